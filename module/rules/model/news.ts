import type { Named } from "./actors.ts";

export const NEWS_KINDS = ["scene", "revealed", "settled"] as const;

/** A place that has come on show, or an Item that was revealed or settled. */
export interface Tiding {
  /** The place, or the Item's holder. Null for a thread that is on nobody. */
  holder: Named | null;
  /** The Item's id, or "" for a place. */
  item: string;
  name: string;
  /** A place's picture and concept, as they were then. */
  img: string;
  concept: string;
}

/** The small card that tells the table what has just come into the story, or gone out of it. */
export interface News {
  status: (typeof NEWS_KINDS)[number];
  tidings: Tiding[];
}
