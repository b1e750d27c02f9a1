// X4: the data of an npc or a situation is partly prepared by a person and partly written by play. This file says which
// fields are which. Reset, copies, duplicates, imports and exports all rely on it.
import { clamped } from "../basics/limits.ts";
import type { ActorSource, PlainActor, Stage } from "./actors.ts";
import type { ItemSource, ItemSystem, Learned } from "./items.ts";
import { itemInUuid } from "./references.ts";
import { HOLDER, type Threat } from "./threat.ts";

/**
 * The fields that only play writes, each with its value before any play. The data models declare exactly these as
 * their play fields. Every other field is prepared.
 */
export const BEFORE_PLAY = {
  actor: {
    inPlay: false,
    hidden: false,
    revealed: false,
    concealed: false,
    removed: {},
    face: null,
    copyOf: "",
    fingerprint: "",
    number: 0,
    lastNumber: 0,
    lastSeen: 0,
    place: null,
  } satisfies Stage,
  fact: { revealed: false, hiddenAgain: false, claims: [], improvised: false },
  harm: { revealed: false, hiddenAgain: false, claims: [], easedTo: 0, easedFrom: 0 },
  gear: { claims: [] },
  clock: { revealed: false, hiddenAgain: false, ticks: [] },
  thread: { revealed: false, hiddenAgain: false, settled: false },
};

export type Hiding = Pick<Stage, "hidden" | "revealed" | "concealed">;

export const isPreparedHidden = ({ hidden, revealed, concealed }: Partial<Hiding>) =>
  hidden ? concealed !== true : revealed === true;

/** The fields that hide or show an actor as a part of preparing it. */
export const hiddenAsPrepared = (hidden: boolean): Hiding => ({ hidden, revealed: false, concealed: false });

/** The fields that hide or show an actor in play, and keep how it was prepared beside that. */
export function hiddenInPlay(before: Hiding, hidden: boolean): Hiding {
  const prepared = isPreparedHidden(before);
  return { hidden, revealed: prepared && !hidden, concealed: !prepared && hidden };
}

export const playFieldsOf = (type: string): ItemSystem =>
  type === "fact" || type === "harm" || type === "gear" || type === "clock" || type === "thread"
    ? BEFORE_PLAY[type]
    : {};

/** Whether a consequence put this Fact or Harm on the sheet. A claim with no card stands for what was there before. */
export const wasLeftByCard = (type: string, { claims = [] }: ItemSystem) =>
  type !== "gear" && claims.length > 0 && claims.every(({ card }) => card);

/** The prepared fields that play has written over, with the values that they had. */
export function overwritten(type: string, item: ItemSystem & { start?: number; size?: number }): ItemSystem {
  const { claims = [], revealed, easedFrom, start = 0, size = 0 } = item;
  const before = claims.find(({ card }) => !card);
  const prepared: ItemSystem = {
    ...(revealed && { secret: true }),
    ...(type === "thread" && { settled: false }),
    ...(easedFrom && { level: easedFrom }),
    ...(type === "clock" && { value: clamped(start, size) }),
    ...(type === "gear" && claims.length > 0 && { broken: before !== undefined }),
    ...(type === "fact" && before && { lasting: before.lasting }),
  };
  return Object.fromEntries(Object.entries(prepared).filter(([key, it]) => it !== Reflect.get(item, key)));
}

/** The fields that take an Item back to how it was prepared. */
export const asPrepared = (type: string, item: ItemSystem): ItemSystem => ({
  ...overwritten(type, item),
  ...playFieldsOf(type),
});

/** Like `asPrepared`, for an Item that stays on its sheet. What the players were shown of it stays told. */
export const asReset = (type: string, item: ItemSystem): ItemSystem => ({
  ...asPrepared(type, item),
  ...((item.revealed || item.hiddenAgain) && { hiddenAgain: true }),
});

/** A character's Items are not reset. They lose only their play fields and their references to cards. */
function withoutCards({ type, system }: ItemSource): ItemSystem {
  const { value, learned, settled } = system as {
    value?: number;
    settled?: boolean;
    learned?: Learned | null;
  };
  return {
    ...playFieldsOf(type),
    ...(type === "clock" && { start: value }),
    ...(settled && { settled }),
    ...(learned && { learned: { ...learned, save: "" } }),
  };
}

/** An Item's data, cleared of play, for creating a new Item. `holderType` is the type of its new actor, if any. */
export const asNewItem = <Source extends ItemSource>(item: Source, holderType?: string): Source => ({
  ...item,
  system: {
    ...item.system,
    ...(holderType === "character" ? withoutCards(item) : asPrepared(item.type, item.system)),
  },
});

/** Makes a threat's references to its own holder and clocks relative, since UUIDs would still name the original. */
function withoutSelf(item: ItemSource, { items }: ActorSource, uuids: readonly unknown[]): ItemSource {
  const { about } = item.system as { about?: string | null };
  if (about && uuids.includes(about)) return { ...item, system: { ...item.system, about: null } };
  if (item.type !== "threat") return item;
  const { tick, fact } = item.system as Threat;
  const clock = items.find(({ _id }) => _id === itemInUuid(tick.clock)?.item)?._id ?? tick.clock;
  const on = fact.on.map((uuid) => (uuids.includes(uuid) ? HOLDER : uuid));
  return { ...item, system: { ...item.system, tick: { ...tick, clock }, fact: { ...fact, on } } };
}

/** The prepared Items that play has taken off this actor. */
export function removedItems(
  { removed = {} }: Partial<Stage>,
  isHeld: (id: string) => boolean,
): ItemSource[] {
  return Object.entries(removed).flatMap(([id, json]) =>
    json && !isHeld(id) ? (JSON.parse(json) as ItemSource) : [],
  );
}

/** The fields that keep the prepared ones among these Items, which play is about to remove. Null if there are none. */
export function keepingPrepared(holder: PlainActor, ids: readonly string[]): Pick<Stage, "removed"> | null {
  if (holder.type === "character") return null;
  const isPrepared = ({ type, system }: ItemSource) =>
    !wasLeftByCard(type, system) && !(system as ItemSystem).improvised;
  const prepared = holder.source().items.filter((it) => ids.includes(it._id ?? "") && isPrepared(it));
  const entries = prepared.map((it) => {
    const system = { ...it.system, ...asReset(it.type, it.system) };
    return [it._id, JSON.stringify({ ...it, system })] as const;
  });
  return prepared.length ? { removed: Object.fromEntries(entries) } : null;
}

/** X1: a disguise that only a token gave the actor goes onto its prototype token, or a new one would show its own name. */
function disguiseOf({ name, system, prototypeToken = {} }: ActorSource): Pick<ActorSource, "prototypeToken"> {
  const { face } = system as Partial<Stage>;
  const known = face?.name.replace(/ \(\d+\)$/, "");
  if (!face || known === name || (prototypeToken.name || name) !== name) return {};
  const texture = { ...prototypeToken.texture, src: face.img };
  return { prototypeToken: { ...prototypeToken, name: known, texture } };
}

function asNewCharacter<Source extends ActorSource>(source: Source, uuids: readonly unknown[]): Source {
  const { history = [] } = source.system as { history?: object[] };
  const fresh = {
    receipts: {},
    place: null,
    turns: [],
    history: history.map((line) => ({ ...line, save: "" })),
  };
  const items = source.items.map((item) => withoutSelf(asNewItem(item, source.type), source, uuids));
  return { ...source, items, system: { ...source.system, ...fresh } };
}

/** The data of an actor for a duplicate, a copy, an export or an import. `uuids` are those that the original had. */
export function asNewActor<Source extends ActorSource>(source: Source, uuids: readonly unknown[]): Source {
  if (source.type === "character") return asNewCharacter(source, uuids);
  const held = source.items.filter(({ type, system }) => !wasLeftByCard(type, system));
  const removed = removedItems(source.system, (id) => held.some(({ _id }) => _id === id));
  const items = [...held, ...removed].map((item) => withoutSelf(asNewItem(item, source.type), source, uuids));
  const stage = { ...BEFORE_PLAY.actor, hidden: isPreparedHidden(source.system) };
  return { ...source, ...disguiseOf(source), items, system: { ...source.system, ...stage } };
}
