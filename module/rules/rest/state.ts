import type { Named } from "../actors.ts";

/** What a Long Rest did to one Item. `source` is all that was stored of Harm that it healed, as JSON. */
export interface Mending {
  how: "eased" | "healed" | "mended";
  id: string;
  name: string;
  secret: boolean;
  /** The level that Harm had. */
  level: number;
  source: string;
}

/** C5: the card of a Long Rest that a GM called. */
export interface Rest {
  status: "rested" | "undone";
  /** The names of the situations that were in play. */
  situations: string[];
  /** Each with the Grit that they lost. */
  rested: (Named & { grit: number; mendings: Mending[] })[];
}
