import { type ActorStep, afterSteps } from "./actor-steps.ts";
import type { Named } from "./actors.ts";
import type { Audience } from "./audience.ts";
import type { Card } from "./cards.ts";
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
  "clockFilled",
  "sceneEnded",
  "restTaken",
  "restUndone",
] as const;
export type CardEvent = (typeof CARD_EVENTS)[number];

export interface CardStep {
  do: "post" | "update";
  card: Card;
  events: CardEvent[];
  /** If omitted, a new card is public and an existing card keeps its audience. */
  audience?: Audience;
  /** The Rolls that the card gains with this write, as Foundry's JSON. */
  rolls?: string[];
}

/** One write. A rule answers a command with a list of steps, each of which is idempotent. */
export type Step =
  CardStep | ActorStep | { do: "reveal"; card: string } | { do: "setToken"; token: string; hidden: boolean };

export const update = (card: Card, ...events: CardEvent[]): CardStep => ({ do: "update", card, events });

/** An audience of the GMs and these actors' players. The command's sender is not added to it. */
export function privateTo(actors: readonly Named[], snapshot: Snapshot): Audience {
  const players = actors.flatMap(({ uuid }) => snapshot.actor(uuid)?.owners ?? []);
  return { mode: "gm", players };
}

export const privateAmong = (cards: readonly string[], snapshot: Snapshot) =>
  [...new Set(cards)].filter((card) => snapshot.sight(card) !== "public");

/** Makes these Saves public if they are private. Use it only when the sender chose a public follow-up. */
export const reveal = (saves: readonly string[], snapshot: Snapshot): Step[] =>
  privateAmong(saves, snapshot).map((card) => ({ do: "reveal", card }));

/** The game as these steps will leave it, for a rule that does several things in one command. */
export function gameAfter(snapshot: Snapshot, steps: readonly Step[]): Snapshot {
  const cards = new Map(steps.flatMap((step) => (step.do === "update" ? [[step.card.id, step.card]] : [])));
  return {
    ...snapshot,
    actor: afterSteps(
      snapshot.actor,
      steps.filter((step) => "actor" in step),
    ),
    card: (id) => cards.get(id) ?? snapshot.card(id),
    followers: (id) => snapshot.followers(id).map((card) => cards.get(card.id) ?? card),
  };
}

/** A command's steps, stored before the first is written so that any keeper can finish them. */
export interface Plan {
  id: string;
  steps: Step[];
}

/** The world setting `journal`. */
export type Plans = {
  plan: Plan | null;
  /** The ids of the latest commands whose plans were finished. */
  done: string[];
};
