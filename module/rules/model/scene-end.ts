import type { Named } from "./actors.ts";

/** The card that marks the end of a scene in the chat log. Posting it has the chronicle written up to that point. */
export interface SceneEnd {
  status: "ended";
  /** The names of the situations that were in play. */
  situations: string[];
  /** X6: the UUID of the one place that ended while the rest of the scene goes on, or else "". */
  place: string;
  /** The situations and npcs that were in it, and for one place, its characters too. */
  cast: Named[];
  /** The GM's answer to "What happened?", or "". */
  summary: string;
  /** The ids of the players who were there. */
  present: string[];
}
