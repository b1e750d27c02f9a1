import type { FindActor, PlainActor } from "./actors.ts";
import type { Card } from "./cards.ts";
import { ensure } from "./refusal.ts";

export interface Person {
  id: string;
  name: string;
  isGM: boolean;
}

export interface HouseRules {
  cap: number | null;
  opposed: boolean;
  payOnSuccess: boolean;
}

/** All that a rule may look at: the game at one moment, as it is for the user who sends a command. */
export interface Snapshot {
  sender: Person;
  commandId: string;
  /** Milliseconds since 1970. */
  now: number;
  house: HouseRules;
  /** The ids of the kinds of consequence, those of modules included. */
  kinds: readonly string[];
  connected(): readonly Person[];
  isGM(user: string): boolean;
  /** X5: whether this user plays any character, and all of those are away. */
  isAway(user: string): boolean;
  /** Whether this Item is a secret, or was when it was deleted. */
  isSecret(holder: string, item: string): boolean;
  actor: FindActor;
  /** Every character, and the npcs and situations that are in play. Those of unlinked tokens are found only by `actor`. */
  actorsInScene(): readonly PlainActor[];
  /** The whole directory. It can be long, so this is only for looking up a name. */
  allActors(): readonly PlainActor[];
  /** The card as `current` gives it. Leaves out one that its author had no right to write. */
  card(id: string): Card | undefined;
  /** Whether everyone may see the card, or the sender among a few, or the sender not at all. */
  sight(id: string): "public" | "private" | "hidden";
  /** The cards that follow from this card, or belong to this group of Saves: see `linksOf`. */
  followers(id: string): readonly Card[];
  /** The cards that wait for anyone, oldest first. */
  waiting(): readonly Card[];
  /** The failed Throws that the GM has not let go, oldest first. */
  failures(): readonly Card[];
  /** How many Resists this actor has claimed and not yet rolled. */
  resistsClaimedBy(actor: string): number;
  /** The cards among the last `count` messages of the chat log, oldest first. */
  latest(count: number): readonly Card[];
}

export function ensureGM(snapshot: Snapshot): void {
  ensure(snapshot.sender.isGM, "gmOnly");
}

export function cardOf(id: string, snapshot: Snapshot): Card {
  const card = snapshot.card(id);
  ensure(card, "cardGone");
  // Before any other check: the reason for a refusal could give a hidden Result away.
  ensure(snapshot.sender.isGM || snapshot.sight(id) !== "hidden", "cardHidden");
  return card;
}
