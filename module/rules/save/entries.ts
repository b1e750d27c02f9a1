// Turns an Item on a sheet into an entry of a Save, and keeps an open Save's entries in step with the sheets.
import { normalise } from "../basics/names.ts";
import { type FindActor, isUnseen, type Named, nameForCard, type PlainActor } from "../model/actors.ts";
import type { ActorLookups } from "../model/card-types.ts";
import type { Invoked } from "../model/commands.ts";
import { type Invocable, isInvocable, isSecret } from "../model/items.ts";
import { isTokenActor } from "../model/references.ts";
import type { Entry, Terms } from "../model/save.ts";
import { placeOf, placesNear } from "../stage/places.ts";

/** S2: a Fact is identified by its holder and its name. Harm is invoked as a Fact, so the two share their keys. */
export function keyOf(actor: string, item: Invocable): string {
  return `${item.type === "gear" ? "gear" : "fact"}|${actor}|${normalise(item.name)}`;
}

export function valueOf(item: Invocable, as: Invoked["as"]): number {
  if (item.type === "gear") return item.broken ? 0 : item.bonus;
  const weight = item.type === "fact" ? item.weight : 1;
  return as === "bonus" ? weight : 0 - weight;
}

/** The part of an entry that is read from its Item. A hidden token's Facts are as secret as it is. */
export const readFrom = (holder: PlainActor, item: Invocable, as: Invoked["as"]) => ({
  key: keyOf(holder.uuid, item),
  source: item.type,
  item: item.id,
  name: item.name,
  value: valueOf(item, as),
  hinders: as === "penalty",
  secret: holder.hidden || isSecret(item),
});

/** Whether an entry was invoked as a bonus or as a penalty. Gear always counts as "bonus", whatever its value. */
export const markOf = ({ source, value, hinders }: Entry) =>
  source !== "gear" && (hinders || value < 0) ? "penalty" : "bonus";

/** Whether the GM put this actor on a Save while it was hidden, and has not shown it since. Its terms then stay as they were put. */
const isStillUnseen = (who: Named, find: FindActor) => isUnseen(who) && find(who.uuid)?.hidden !== false;

/** The actor, unless it has been deleted, or is a token on a map that is no longer active. */
function stillThere({ uuid }: Named, find: FindActor): PlainActor | undefined {
  const actor = find(uuid);
  return actor && isTokenActor(actor) && actor.hidden && actor.map === "other" ? undefined : actor;
}

/** The entry as its Item reads on the sheet, or null if the Item can no longer be invoked. */
function currentEntry(entry: Entry, { thrower }: Terms, find: FindActor): Entry | null {
  if (!entry.holder || isDifficulty(entry) || isStillUnseen(entry.holder, find)) return entry;
  const holder = stillThere(entry.holder, find);
  if (!holder || (entry.inPlay && !holder.inPlay)) return null;
  // X5: a character who is away lends no Facts.
  if (holder.away && holder.uuid !== thrower.uuid) return null;
  const items = holder.items.filter(isInvocable);
  // S2: a Fact is identified by its holder and name, so one that was deleted and typed again still counts.
  const item =
    items.find((it) => it.id === entry.item) ?? items.find((it) => keyOf(holder.uuid, it) === entry.key);
  return item ? { ...entry, ...readFrom(holder, item, markOf(entry)) } : null;
}

/** The label of the number that a call's difficulty adds. It is stored in English, and shown in each user's language. */
export const DIFFICULTY = "Difficulty";

export const isDifficulty = ({ source, holder }: Entry) => source === "number" && holder !== null;

/**
 * X6, S2: a Save is made in its thrower's place, whose difficulty counts once, as the GM's own entry. A thrower who has
 * no place takes a difficulty only if there is just one place that they could be in.
 */
export function inItsPlace<T extends Terms>(terms: T, sheets: Omit<ActorLookups, "isAway">): T {
  const places = placesNear([terms.thrower.uuid], sheets);
  const difficulties = (places.length === 1 ? places : []).map((place): Entry => ({
    key: `difficulty|${place.uuid}`,
    source: "number",
    name: "",
    value: place.difficulty,
    holder: nameForCard(place),
    item: "",
    hinders: false,
    inPlay: true,
    secret: place.hidden,
    by: "",
    byName: "",
  }));
  const counted = difficulties.filter(({ key, value }) => value && !terms.waived.includes(key));
  const thrower = sheets.actor(terms.thrower.uuid);
  const place = (thrower && placeOf(thrower, sheets)) ?? "";
  return { ...terms, place, entries: [...counted, ...terms.entries.filter((it) => !isDifficulty(it))] };
}

/** S2: the other characters whose Facts or gear helped this Save. A rival's do not count as lent. */
export function lendersTo({ entries, thrower, rival }: Terms, find: FindActor): Named[] {
  const holders = entries.flatMap(({ holder, value, secret }) => (value > 0 && !secret && holder) || []);
  const lenders = holders.filter(
    ({ uuid }) => ![thrower.uuid, rival?.uuid].includes(uuid) && find(uuid)?.type === "character",
  );
  return [...new Map(lenders.map((it) => [it.uuid, it])).values()];
}

export function modifierOf(foes: readonly Named[], find: FindActor): number {
  const modifiers = foes.flatMap(({ uuid }) => find(uuid)?.modifier ?? []);
  return modifiers.length ? Math.max(...modifiers) : 0;
}

/** S2: an open Save follows the sheets. A Skill that has been deleted is thrown at 0. */
export function currentTerms<T extends Terms>(stored: T, sheets: Omit<ActorLookups, "isAway">): T {
  const [terms, find] = [inItsPlace(stored, sheets), sheets.actor];
  const entries = terms.entries.map((entry) => currentEntry(entry, terms, find));
  const thrower = find(terms.thrower.uuid);
  const skill = thrower?.items.find((it) => it.id === terms.skill?.id);
  const foes = terms.foes.filter((foe) => isStillUnseen(foe, find) || stillThere(foe, find));
  const followsFoes = terms.modifierFollows && !foes.some((foe) => isStillUnseen(foe, find));
  return {
    ...terms,
    skill:
      skill?.type === "skill"
        ? { id: skill.id, name: skill.name, starter: skill.starter, rating: skill.rating }
        : terms.skill && { ...terms.skill, id: "", rating: 0 },
    ownModifier: terms.ownModifier === null ? null : (thrower?.modifier ?? 0),
    entries: [...new Map(entries.flatMap((entry) => (entry ? [[entry.key, entry]] : []))).values()],
    foes,
    dropped: [...terms.dropped, ...terms.entries.filter((_, index) => !entries[index])],
    modifier: followsFoes ? modifierOf(foes, find) : terms.modifier,
  };
}
