// The actors, Items and journal that notes make.
import { derivedId } from "../rules/basics/derived-id.ts";
import { HARM_LEVELS } from "../rules/basics/limits.ts";
import { normalise } from "../rules/basics/names.ts";
import { Refusal } from "../rules/basics/refusal.ts";
import { actorUuid } from "../rules/model/references.ts";
import { RESULTS } from "../rules/model/result.ts";
import type { TypedItem } from "../text/fields.ts";
import { htmlOf } from "../text/html.ts";
import { actorsNamedBy, type Fields, storedFields, type UuidOf } from "../text/stored.ts";
import { castsOf, type Member } from "./casts.ts";
import { actorTypeOf, type HeldItem, type Holder, isNpc, type Notes } from "./holders.ts";
import { notesPathOf, TRAITS, type Traits, traitsOfType } from "./traits.ts";
import {
  identitiesOf,
  type Identity,
  importIdOf,
  inOrder,
  pairedWith,
  type Wanted,
  type World,
} from "./wanted.ts";

export interface Documents {
  id: string;
  actors: Wanted[];
  tables: Wanted[];
  skills: Wanted[];
  identities: Map<Holder, Identity>;
  /** The id of the Item that each line's Item is. */
  itemIds: Map<TypedItem, string>;
  /** For each scene, the npcs who come into play with it. */
  casts: Map<Holder, Member[]>;
}

const given = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, it]) => it !== undefined));

function traitFields(traits: Traits, type: string): Fields {
  const fields = traitsOfType(type).map((key) => [TRAITS[key].path, traits[key]]);
  return given({ ...Object.fromEntries(fields), [notesPathOf(type)]: traits.notes && htmlOf(traits.notes) });
}

function tableOf(id: string, { person, traits, rows }: Holder): Wanted {
  const fields = {
    name: person.name,
    ...traitFields({ binary: false, factsCount: true, ...traits }, "save"),
    ...Object.fromEntries(RESULTS.map((it) => [`system.rows.${it}`, rows[it] ?? ""])),
  };
  return { id, type: "save", fields, children: [] };
}

/** The fields of an actor that its holders state. The first to state a field decides. */
function statedFields(holders: readonly Holder[], type: string): Fields {
  const first = <T>(read: (holder: Holder) => T) => holders.map(read).find((it) => it !== undefined);
  const traits: Traits = Object.assign({}, ...holders.map((it) => it.traits).reverse());
  return given({
    ...traitFields(traits, type),
    "system.side": first(({ role, isWritten }) => (isWritten && isNpc(role) ? role : undefined)),
    "system.modifier": first((it) => it.person.modifier),
    "system.outAt": first((it) => it.person.outAt),
  });
}

/** The fields of an actor that these notes make, where its holders state none. */
function usualFields(holders: readonly [Holder, ...Holder[]]): Fields {
  const [{ role, person }] = holders;
  if (role === "character") return { name: person.name };
  const staged = { name: person.name, "system.hidden": holders.some((it) => it.person.hidden) };
  if (!isNpc(role)) return { ...staged, "system.difficulty": 0, "system.standing": role === "standing" };
  const side = holders.find((it) => it.role !== "foe")?.role ?? role;
  return { ...staged, "system.side": side, "system.modifier": 0, "system.outAt": HARM_LEVELS.length };
}

/** Only Harm, gear and threats can share a name, and those are told apart by their order. */
function itemsOf(holderKey: string, items: readonly TypedItem[], uuidOf: UuidOf) {
  const counts = new Map<string, number>();
  const made = new Map<string, Wanted>();
  const ids = items.map((item) => {
    const key = `${item.type} ${item.retired ?? ""} ${normalise(item.name)}`;
    const count = ["harm", "gear", "threat"].includes(item.type) ? (counts.get(key) ?? 0) : 0;
    counts.set(key, count + 1);
    const id = derivedId(holderKey, key, String(count));
    const earlier = made.get(id)?.fields;
    const fields = { ...earlier, ...storedFields(item, uuidOf) };
    // Of two lines for one Fact, a secret one wins.
    if (earlier?.["system.secret"]) fields["system.secret"] = true;
    made.set(id, { id, type: item.type, children: [], fields });
    return id;
  });
  return { wanted: [...made.values()], ids };
}

function groupBy<T>(all: readonly T[], keyOf: (it: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const it of all) {
    const group = groups.get(keyOf(it));
    if (group) group.push(it);
    else groups.set(keyOf(it), [it]);
  }
  return groups;
}

/** Points out each line that names an actor or a clock which neither the notes nor the world has. */
function checkNames({ holders, problems }: Notes, identities: Map<Holder, Identity>, uuidOf: UuidOf): void {
  const held: HeldItem[] = holders.flatMap(({ items }) => items);
  const known = [...identities.values()].flatMap((it) => it.known?.items() ?? []);
  const clocks = new Set(
    [...held.map(({ item }) => item), ...known]
      .filter(({ type }) => type === "clock")
      .map(({ name }) => normalise(name)),
  );
  for (const { item, line } of held) {
    const name = actorsNamedBy(item).find((it) => !uuidOf(it));
    if (name) problems.set(line, new Refusal("nobodyCalled", { name }));
    if (item.clock && !clocks.has(normalise(item.clock)))
      problems.set(line, new Refusal("noClock", { name: item.clock }));
  }
}

/** Also adds to the notes' problems the names that cannot be found. */
export function documentsOf(notes: Notes, world: World, id = importIdOf(notes.title)): Documents {
  const identities = identitiesOf(id, notes.holders, world);
  const idOf = (holder?: Holder) => (holder && identities.get(holder)?.id) ?? "";
  const actorHolders = notes.holders.filter(({ role }) => actorTypeOf(role));
  // Of two actors with one name, a person goes before a place, and one of the notes before one of the world.
  const everyone = [
    ...world.actors,
    ...actorHolders.map((it) => ({ id: idOf(it), name: it.person.name, type: actorTypeOf(it.role) ?? "" })),
  ].toSorted((a, b) => Number(a.type !== "situation") - Number(b.type !== "situation"));
  const finderOf = (actors: typeof everyone): UuidOf => {
    const uuids = new Map(actors.map((it) => [normalise(it.name), actorUuid(it.id)]));
    return (name) => uuids.get(normalise(name));
  };
  const uuidOf = finderOf(everyone);
  const tables = groupBy(
    notes.holders.filter(({ role }) => role === "table"),
    ({ owner }) => idOf(owner),
  );
  const tablesOf = (owner: string) => [
    ...new Map(tables.get(owner)?.map((it) => [idOf(it), tableOf(idOf(it), it)])).values(),
  ];
  const itemsIn = (holders: readonly Holder[]) =>
    holders.flatMap(({ items }) => items.map(({ item }) => item));
  const skills = itemsIn(notes.holders.filter(({ role }) => role === "skills"));
  const itemIds = new Map<TypedItem, string>();

  function actorOf(holders: [Holder, ...Holder[]]): Wanted {
    const [own, known] = [idOf(holders[0]), identities.get(holders[0])?.known];
    const type = actorTypeOf(holders[0].role) ?? "";
    const isFound = known !== undefined && known.from !== id;
    const unrated = type === "character" ? skills.map((it) => ({ ...it, rating: 0 })) : [];
    const items = [...unrated, ...itemsIn(holders)];
    const { wanted, ids } = itemsOf(isFound ? `${id} ${own}` : own, items, uuidOf);
    const children = pairedWith(known?.items() ?? [], [...wanted, ...tablesOf(own)]);
    const paired = new Map(wanted.map((it, index) => [it.id, children[index]?.id]));
    for (const [index, item] of items.entries()) itemIds.set(item, paired.get(ids[index] ?? "") ?? "");
    const fields = { ...(!isFound && usualFields(holders)), ...statedFields(holders, type) };
    return { id: own, type, fields, children: inOrder(children), isFound };
  }

  const actors = [...groupBy(actorHolders, idOf).values()].map(actorOf);
  const list = itemsOf(id, skills, uuidOf);
  for (const [index, item] of skills.entries()) itemIds.set(item, list.ids[index] ?? "");
  checkNames(notes, identities, uuidOf);
  const casts = castsOf(notes, idOf, finderOf(everyone.filter(({ type }) => type === "npc")));
  return {
    id,
    actors: inOrder(actors),
    tables: tablesOf(""),
    skills: inOrder(list.wanted),
    identities,
    itemIds,
    casts,
  };
}
