import type { ActorStep } from "./actor-steps.ts";
import type { Card } from "./cards.ts";
import type { Mode } from "./commands.ts";
import type { Snapshot } from "./snapshot.ts";

export const CARD_EVENTS = [
  "saveOpened",
  "saveChanged",
  "saveRolled",
  "saveSettled",
  "saveCorrected",
  "saveVoided",
  "consequenceDeclared",
  "consequenceAccepted",
  "resistClaimed",
  "resistReleased",
  "resistRolled",
  "consequenceSoftened",
  "consequenceLanded",
  "consequenceWithdrawn",
  "consequenceUndone",
  "factProposed",
  "voteCast",
  "factGained",
  "factRefused",
  "factRetracted",
] as const;
export type CardEvent = (typeof CARD_EVENTS)[number];

export interface CardStep {
  do: "post" | "update";
  card: Card;
  events: CardEvent[];
  /** Who may see the dice, and who rolled them. */
  audience?: { mode: Mode; roller: string };
  /** The Rolls that the card gains with this write, as Foundry's JSON. */
  rolls?: string[];
}

/** One write. A rule answers a command with a list of these, and each is safe to carry out twice. */
export type Step = CardStep | ActorStep | { do: "reveal"; card: string };

export const update = (card: Card, ...events: CardEvent[]): CardStep => ({ do: "update", card, events });

/** A private Save is shown to all before anything public follows from it. */
export function reveal(saves: readonly string[], snapshot: Snapshot): Step[] {
  return saves.filter((card) => snapshot.sight(card) !== "public").map((card) => ({ do: "reveal", card }));
}
