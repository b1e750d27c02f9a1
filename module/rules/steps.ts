import type { Mode } from "./commands.ts";
import type { Card, World } from "./world.ts";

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

export const GRIT_REASONS = ["gained", "spent", "takenBack", "returned", "rest", "hand"] as const;
export type GritReason = (typeof GRIT_REASONS)[number];

export type NewItem = { id: string; name: string } & (
  | { type: "harm"; system: { level: number; cause: string } }
  | { type: "fact"; system: { lasting: boolean; learned?: { save: string; from: string } } }
);

export interface GritStep {
  do: "grit";
  actor: string;
  change: { by: number } | { to: number };
  why: GritReason;
  /** What it was gained for or spent on. */
  what: string;
  /** C4: the Throw whose Grit this gives or takes back. */
  save?: string;
}

export interface CardStep {
  do: "post" | "update";
  card: Card;
  events: CardEvent[];
  /** Who may see the dice, and who rolled them. */
  audience?: { mode: Mode; roller: string };
}

/** One write. A decision is a list of these, and each is safe to carry out twice. */
export type Step =
  | CardStep
  | GritStep
  | { do: "reveal"; card: string }
  | { do: "addItem"; actor: string; item: NewItem }
  | { do: "removeItems"; actor: string; items: string[] }
  | { do: "setBroken"; actor: string; item: string; broken: boolean };

export const update = (card: Card, ...events: CardEvent[]): CardStep => ({ do: "update", card, events });

/** A private Save is shown to all before anything public follows from it. */
export function reveal(saves: readonly string[], world: World): Step[] {
  return saves.filter((card) => world.sight(card) !== "public").map((card) => ({ do: "reveal", card }));
}
