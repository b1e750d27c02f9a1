import type { Consequence } from "./consequence/state.ts";
import type { Proposal } from "./learning.ts";
import { ensure } from "./refusal.ts";
import type { Save } from "./save/state.ts";

/** A card's copy of who an actor was. */
export interface Named {
  uuid: string;
  name: string;
}

export interface Person {
  id: string;
  name: string;
  isGM: boolean;
}

export type Held = { id: string; name: string } & (
  | { type: "skill"; rating: number }
  | { type: "fact"; weight: number; secret: boolean; lasting: boolean; learnedFrom: string }
  | { type: "harm"; level: number }
  | { type: "gear"; bonus: number; broken: boolean }
);

export interface Holder extends Named {
  type: "character" | "npc" | "situation";
  /** Whether the sender owns it. A GM owns all. */
  owned: boolean;
  /** A player's character, or a situation in play: any thrower may call on its Facts. */
  atHand: boolean;
  grit: number;
  modifier: number;
  items: readonly Held[];
  /** C4: whether this Throw's Grit has been gained. */
  paidFor(save: string): boolean;
  /** The Throw that the latest change of Grit was gained for, or "". */
  justGainedFor: string;
}

export type Card = { id: string } & (
  | { type: "save"; state: Save }
  | { type: "consequence"; state: Consequence }
  | { type: "proposal"; state: Proposal }
);

export interface HouseRules {
  cap: number | null;
  opposed: boolean;
  payOnSuccess: boolean;
}

/** All that a rule may look at, as it is for the sender of one command. */
export interface World {
  sender: Person;
  /** The id of the command being decided. */
  cause: string;
  house: HouseRules;
  kinds: readonly string[];
  connected(): readonly Person[];
  holder(uuid: string): Holder | undefined;
  /** Only cards that can be trusted. */
  card(id: string): Card | undefined;
  /** Whether the sender may see the card, and whether everyone may. */
  sight(id: string): "public" | "private" | "hidden";
  /** The consequences and proposals that name this card as their cause. */
  followers(id: string): readonly Card[];
  /** The cards that wait for someone. */
  waiting(): readonly Card[];
}

export const named = ({ uuid, name }: Named): Named => ({ uuid, name });

export function ensureGM(world: World): void {
  ensure(world.sender.isGM, "gmOnly");
}

export function holderOf(uuid: string, world: World): Holder {
  const holder = world.holder(uuid);
  ensure(holder, "actorGone");
  return holder;
}

export function ownHolder(uuid: string, world: World): Holder {
  const holder = holderOf(uuid, world);
  ensure(holder.owned, "notOwner", { name: holder.name });
  return holder;
}

export function cardOf(id: string, world: World): Card {
  const card = world.card(id);
  ensure(card, "cardGone");
  // Before any other check: the reason for a refusal could give a hidden Result away.
  ensure(world.sender.isGM || world.sight(id) !== "hidden", "cardHidden");
  return card;
}
