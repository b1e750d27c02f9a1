import { ensure } from "../basics/refusal.ts";
import type { FindActor, PlainActor } from "./actors.ts";
import type { Card } from "./cards.ts";
import { type Consequence, isInForce } from "./consequence.ts";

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
  /** X5: whether this user plays at least one character, and all of their characters are away. */
  isAway(user: string): boolean;
  /** Whether this Item was a secret when it was deleted. */
  wasSecret(holder: string, item: string): boolean;
  actor: FindActor;
  /** Every character, and the npcs and situations in play. Use `actor` to find an unlinked token's actor. */
  actorsAtTable(): readonly PlainActor[];
  /** Only the npcs and situations in play, which is cheaper in a world with many characters. */
  actorsInPlay(): readonly PlainActor[];
  /** The actors of the tokens on the active map, each once. No other map counts, whichever one a user is looking at. */
  actorsOnMap(): readonly PlainActor[];
  /** Every world actor. The list can be long, so use it only to look up a name. */
  allActors(): readonly PlainActor[];
  /** The card, brought up to date by `upToDate`. Undefined if it is gone, or its author had no right to write it. */
  card(id: string): Card | undefined;
  /** Who sees the card: everyone ("public"), a few including the sender ("private"), or not the sender ("hidden"). */
  sight(id: string): "public" | "private" | "hidden";
  /** The cards that link to this id, which is a card's, a group's or a clock's: see `linksOf`. */
  followers(id: string): readonly Card[];
  /** The cards that wait for anyone, oldest first. */
  waiting(): readonly Card[];
  /** The failures and Sevens that the GM has not let go, or only the `latest` of them, oldest first. */
  forGMToAnswer(latest?: number): readonly Card[];
  /** How many Resists this actor has claimed and not yet rolled. */
  resistsClaimedBy(actor: string): number;
  /** When a card was posted, in milliseconds on the server's clock. */
  timeOf(id: string): number;
  /** The cards among the last `count` messages of the chat log, oldest first. */
  latest(count: number): readonly Card[];
}

export function ensureGM(snapshot: Snapshot): void {
  ensure(snapshot.sender.isGM, "gmOnly");
}

export function cardOf(id: string, snapshot: Snapshot): Card {
  const card = snapshot.card(id);
  ensure(card, "cardGone");
  // Check this before the card's state, since the reason for any later refusal could give away a hidden Result.
  ensure(snapshot.sender.isGM || snapshot.sight(id) !== "hidden", "cardHidden");
  return card;
}

/** The consequences of one Throw that have not been withdrawn or undone, keyed by card id. */
export function consequencesOf(save: string, snapshot: Snapshot): Map<string, Consequence> {
  return new Map(
    snapshot
      .followers(save)
      .flatMap((it) => (it.type === "consequence" && isInForce(it.state) ? [[it.id, it.state]] : [])),
  );
}

/** C1: whether a consequence has followed from this Save. What a Seven has gained is not its catch. */
export const hasItsConsequence = (save: string, snapshot: Snapshot) =>
  [...consequencesOf(save, snapshot).values()].some(({ gain }) => !gain);
