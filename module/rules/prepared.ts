// X4: the data of an npc or a situation is partly prepared by a person and partly written by play. This file says which
// fields are which. Reset, copies, duplicates, imports and exports all rely on it.
import type { ItemFields } from "./actor-steps.ts";
import type { ActorSource, ItemSource, Stage } from "./actors.ts";
import { clamped } from "./clocks/state.ts";
import { HOLDER, type Threat } from "./threats/state.ts";

/**
 * The fields that only play writes, each with its value before any play. The data models declare exactly these as
 * their play fields. Every other field is prepared.
 */
export const BEFORE_PLAY = {
  actor: {
    inPlay: false,
    hidden: false,
    face: null,
    copyOf: "",
    fingerprint: "",
    number: 0,
    lastNumber: 0,
    place: null,
  } satisfies Stage,
  fact: { revealed: false, claims: [] },
  harm: { revealed: false, claims: [], easedTo: 0 },
  gear: { claims: [] },
  clock: { revealed: false, ticks: [] },
};

const playFieldsOf = (type: string): ItemFields =>
  type === "fact" || type === "harm" || type === "gear" || type === "clock" ? BEFORE_PLAY[type] : {};

/** Whether a consequence put this Fact or Harm on the sheet. A claim with no card stands for what was there before. */
export const wasLeftByCard = (type: string, { claims = [] }: ItemFields) =>
  type !== "gear" && claims.length > 0 && claims.every(({ card }) => card);

/** The prepared fields that play has written over, with the values that they had. */
export function overwritten(type: string, item: ItemFields & { start?: number; size?: number }): ItemFields {
  const { claims = [], revealed, start = 0, size = 0 } = item;
  const before = claims.find(({ card }) => !card);
  const prepared: ItemFields = {
    ...(revealed && { secret: true }),
    ...(type === "clock" && { value: clamped(start, size) }),
    ...(type === "gear" && claims.length > 0 && { broken: before !== undefined }),
    ...(type === "fact" && before && { lasting: before.lasting }),
  };
  return Object.fromEntries(Object.entries(prepared).filter(([key, it]) => it !== Reflect.get(item, key)));
}

/** The fields that take an Item back to how it was prepared. */
export const asPrepared = (type: string, item: ItemFields): ItemFields => ({
  ...overwritten(type, item),
  ...playFieldsOf(type),
});

/** A character's Items are not reset. They lose only their play fields and their references to cards. */
function withoutCards({ type, system }: ItemSource): ItemFields {
  const { value, learned } = system as { value?: number; learned?: object | null };
  return {
    ...playFieldsOf(type),
    ...(type === "clock" && { start: value }),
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
  const clock = items.find(({ _id }) => tick.clock.endsWith(`.Item.${_id}`))?._id ?? tick.clock;
  const on = fact.on.map((uuid) => (uuids.includes(uuid) ? HOLDER : uuid));
  return { ...item, system: { ...item.system, tick: { ...tick, clock }, fact: { ...fact, on } } };
}

/** The data of an actor for a duplicate, a copy, an export or an import. `uuids` are those that the original had. */
export function asNewActor<Source extends ActorSource>(source: Source, uuids: readonly unknown[]): Source {
  const isCharacter = source.type === "character";
  const items = source.items
    .filter(({ type, system }) => isCharacter || !wasLeftByCard(type, system))
    .map((item) => withoutSelf(asNewItem(item, source.type), source, uuids));
  const { history = [], hidden, inPlay } = source.system as Partial<Stage> & { history?: object[] };
  // An actor that is hidden while out of play was prepared as hidden, so it stays hidden.
  const stage = { ...BEFORE_PLAY.actor, hidden: hidden === true && !inPlay };
  const fresh = isCharacter
    ? { receipts: {}, place: null, turns: [], history: history.map((line) => ({ ...line, save: "" })) }
    : stage;
  return { ...source, items, system: { ...source.system, ...fresh } };
}
