import type { Named } from "./actors.ts";

/**
 * What a Long Rest did to one Item. For healed Harm, `source` is the deleted Item's JSON, so undo can restore it. For
 * mended gear it is the JSON of the ids of the cards that broke it.
 */
export interface Mending {
  how: "eased" | "healed" | "mended";
  id: string;
  name: string;
  secret: boolean;
  /** The Harm's level before the rest, or 0 for gear. */
  level: number;
  source: string;
}

/** C5: the card of a Long Rest that a GM called. */
export interface Rest {
  status: "rested" | "undone";
  /** The names of the situations that were in play. */
  situations: string[];
  /** The ids of the users who were there. */
  present: string[];
  /** The characters who rested, each with the Grit that they lost. */
  rested: (Named & { grit: number; mendings: Mending[] })[];
}
