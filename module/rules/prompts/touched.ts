// X9: what a Save touched, from which prompts grow. Only what every player may know is ever named.
import { isHarmLevel } from "../basics/limits.ts";
import {
  actorOf,
  isAmong,
  isOut,
  itemsOfType,
  type Named,
  nameForCard,
  type PlainActor,
} from "../model/actors.ts";
import { isClockPublic } from "../model/clock.ts";
import type { NewDeclaration } from "../model/commands.ts";
import { isSecret } from "../model/items.ts";
import { itemUuid } from "../model/references.ts";
import type { Entry, Save } from "../model/save.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { lendersTo, markOf } from "../save/entries.ts";
import { isNear, placesNear, whereMade } from "../stage/places.ts";
import { isOnShow } from "../stage/presence.ts";
import type { Source } from "./table.ts";

export interface Touched {
  source: Source;
  /** Tells it from all else in the game. */
  key: string;
  /** The name that a prompt may say. */
  what: string;
  /** What a prompt about it does, besides saying so. */
  effects?: Partial<NewDeclaration>;
  /** Whom a Fact that the prompt leaves goes on, if not the thrower. */
  holder?: string;
}

function dangerClocksOf(holder: PlainActor): Touched[] {
  const running = itemsOfType(holder, "clock").filter(
    ({ pressure, value, size }) => pressure && value < size,
  );
  return running.map((clock) => {
    const at = { actor: holder.uuid, item: clock.id };
    const isPublic = isClockPublic(holder, clock);
    return {
      source: isPublic ? "clock" : "secretClock",
      key: itemUuid(at),
      what: isPublic ? clock.name : "",
      effects: { tick: { clock: at } },
    };
  });
}

/** A Fact or a Harm that hindered, or gear that was used, as it is on its sheet now. */
function invokedIn(entry: Entry, { thrower }: Save, snapshot: Snapshot): Touched | [] {
  const holder = snapshot.actor(entry.holder?.uuid ?? "");
  const item = holder?.items.find(({ id }) => id === entry.item);
  if (!holder || !item || holder.hidden || entry.secret || isSecret(item)) return [];
  const at = { actor: holder.uuid, item: item.id };
  const found = { key: itemUuid(at), what: item.name };
  const isOwn = holder.uuid === thrower.uuid;
  if (item.type === "gear") return item.broken ? [] : { ...found, source: "gear", effects: { gear: [at] } };
  if (markOf(entry) !== "penalty") return [];
  if (item.type !== "harm" || !isOwn) return { ...found, source: isOwn ? "flaw" : "hazard" };
  const harm = { name: item.name, level: item.level + 1 };
  return isHarmLevel(harm.level) ? { ...found, source: "harm", effects: { harm } } : [];
}

const asPerson = (actor: PlainActor, source: Source): Touched => ({
  source,
  key: actor.uuid,
  what: nameForCard(actor).name,
  holder: actor.uuid,
});

/** Those whom the thrower has a bond with, and who are in sight. */
function bondsOf(thrower: PlainActor, snapshot: Snapshot): PlainActor[] {
  const bonds = itemsOfType(thrower, "fact").filter(({ secret, retired }) => !secret && !retired);
  return bonds
    .flatMap(({ about }) => snapshot.actor(about ?? "") ?? [])
    .filter(
      (it) => it.type !== "situation" && isOnShow(it) && !it.away && isNear(it, [thrower.uuid], snapshot),
    );
}

/** X10: the open threads of the thrower, or of one who is faced. A secret one could not be named. */
const threadsOf = (holder: PlainActor): Touched[] =>
  itemsOfType(holder, "thread")
    .filter(({ secret, settled }) => !holder.hidden && !secret && !settled)
    .map(({ id, name }) => ({
      source: "thread",
      key: itemUuid({ actor: holder.uuid, item: id }),
      what: name,
    }));

function alliesWhoHelped({ entries }: Save, snapshot: Snapshot): PlainActor[] {
  const helpers = entries.flatMap(
    ({ holder, value, secret }) => (value > 0 && !secret && holder?.uuid) || [],
  );
  return [...new Set(helpers)]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter(({ type, side }) => type === "npc" && side === "ally");
}

/** The danger clocks that are near a Save: those of whom it faced, of its place and of its thrower. */
export function clocksNear(save: Save, snapshot: Snapshot): Touched[] {
  const present = [...save.foes, save.thrower].flatMap(({ uuid }) => snapshot.actor(uuid) ?? []);
  return [...placesNear([whereMade(save, snapshot)], snapshot), ...present].flatMap(dangerClocksOf);
}

export function touchedBy(save: Save, snapshot: Snapshot): Touched[] {
  const thrower = actorOf(save.thrower.uuid, snapshot);
  const inSight = (some: readonly Named[]) =>
    some
      .flatMap(({ uuid }) => snapshot.actor(uuid) ?? [])
      .filter((it) => !it.hidden && !isOut(it) && !it.away);
  const faced = inSight([...save.foes, ...(save.rival ? [save.rival] : [])]);
  const lenders = inSight([...lendersTo(save, snapshot.actor), ...alliesWhoHelped(save, snapshot)]);
  const bonds = bondsOf(thrower, snapshot).filter((it) => !isAmong([...faced, ...lenders], it));
  return [
    ...clocksNear(save, snapshot),
    ...save.entries.flatMap((entry) => invokedIn(entry, save, snapshot)),
    ...faced.map((it) => asPerson(it, it.side === "foe" || it.type === "character" ? "foe" : "person")),
    ...lenders.map((it) => ({ ...asPerson(it, "lender"), effects: { targets: [it.uuid] } })),
    ...bonds.map((it) => asPerson(it, "bond")),
    ...[thrower, ...faced].flatMap(threadsOf),
  ];
}
