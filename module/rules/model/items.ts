// Items as the rules see them: plain data, read from the documents by world/items.ts.
import { isSameName } from "../basics/names.ts";
import type { Threat } from "./threat.ts";

/** S6: how a Fact was learned: the Save's card id and subject, the time, and the Facts that hindered. */
export interface Learned {
  save: string;
  from: string;
  when: number;
  hindered: string[];
}

/** C1: records that a landed consequence put this Fact or Harm on a sheet, or broke this gear. */
export interface Claim {
  /** The id of the consequence's card, or "" if the Fact or breakage was there before any consequence. */
  card: string;
  lasting: boolean;
  /** The consequence revealed a secret Fact, so undoing it makes the Fact secret again. */
  reveals?: boolean;
}

/** X2: one change of a clock. `id` names the consequence or command that made it, and is "" for a direct edit. */
export interface Tick {
  id: string;
  by: number;
  /** The clock's size at the time. */
  size: number;
}

interface Secrecy {
  secret: boolean;
  /** X4: the Item was secret until it was shown in play, so a reset hides it again. */
  revealed: boolean;
  /** A reset has made the Item secret again. The cards that showed it in the meantime still do. */
  hiddenAgain: boolean;
}

export type PlainItem = { id: string; name: string } & (
  | { type: "skill"; rating: number; aliases: string[]; starter: string }
  | ({
      type: "fact";
      weight: number;
      lasting: boolean;
      /** X4: a passing Fact that was written during play. A reset does not bring it back. */
      improvised: boolean;
      learned: Learned | null;
      retired: boolean;
      /** S2: the UUID of the actor that this Fact is about, or null. */
      about: string | null;
      claims: Claim[];
    } & Secrecy)
  | ({
      type: "harm";
      level: number;
      /** The level that it was last eased to on its sheet, or 0. */
      easedTo: number;
      /** X4: the level that it had before it was first eased, or 0. */
      easedFrom: number;
      cause: string;
      claims: Claim[];
    } & Secrecy)
  | { type: "gear"; bonus: number; quantity: number; broken: boolean; claims: Claim[] }
  | ({
      type: "clock";
      value: number;
      start: number;
      size: number;
      pressure: boolean;
      ticks: Tick[];
    } & Secrecy)
  | ({ type: "threat" } & Threat)
  | ({
      type: "thread";
      settled: boolean;
      /** When it was written, in milliseconds since 1970. */
      since: number;
    } & Secrecy)
);

export type Fact = Extract<PlainItem, { type: "fact" }>;

export type Harm = Extract<PlainItem, { type: "harm" }>;

export type Clock = Extract<PlainItem, { type: "clock" }>;

/** X10: one line for something that is not settled. */
export type Thread = Extract<PlainItem, { type: "thread" }>;

/** Some of the fields of an Item's `system`. */
export type ItemSystem = Partial<
  Omit<Extract<PlainItem, { type: "fact" }>, "id" | "name" | "type"> &
    Pick<Extract<PlainItem, { type: "gear" }>, "broken"> &
    Pick<Thread, "settled"> &
    Pick<Clock, "value" | "ticks"> & { level: number; easedTo: number; easedFrom: number; rating: number }
>;

/** An Item as Foundry stores it. */
export interface ItemSource {
  _id: string | null;
  name: string;
  type: string;
  img?: string | null;
  system: object;
}

/** S2, C3: the Items that a Save can invoke, in the order in which they are offered. */
export const INVOCABLE = ["fact", "harm", "gear"] as const;

export type Invocable = Extract<PlainItem, { type: (typeof INVOCABLE)[number] }>;

/** S6: whether a Fact is retired. Accepts either a `PlainItem` or a Foundry Item. */
export const isRetired = (item: object) =>
  Reflect.get("system" in item ? Object(item.system) : item, "retired") === true;

export const isInvocable = (item: PlainItem): item is Invocable =>
  INVOCABLE.some((type) => type === item.type) && !isRetired(item);

/** S2, X2, X3: whether only the GMs and the holder's owners may know of this Item. Threats are always secret. */
export const isSecret = (item: PlainItem) => item.type === "threat" || ("secret" in item && item.secret);

/** S2, T1: the Fact, Skill, clock or thread in `items` that has this name. Harm, gear and retired Facts may share names. */
export function namesake<T extends { type: string; name: string }>(
  items: readonly T[],
  { type, name }: { type: string; name: string },
): T | undefined {
  if (!["fact", "skill", "clock", "thread"].includes(type)) return undefined;
  return items.find((item) => item.type === type && !isRetired(item) && isSameName(item.name, name));
}

/** X4: a Fact that is only for this scene. */
export const isPassing = (item: { type: string; lasting?: boolean; retired?: boolean }) =>
  item.type === "fact" && !item.lasting && !item.retired;
