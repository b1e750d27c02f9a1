// The actors, Items and journal that notes make.
import { derivedId } from "../rules/derived-id.ts";
import { HARM_LEVELS } from "../rules/limits.ts";
import { RESULTS } from "../rules/result.ts";
import { isRecord } from "../rules/shape.ts";
import type { TypedItem } from "../text/item-line.ts";
import { itemData, type UuidOf } from "../text/making.ts";
import { htmlOf } from "../text/markdown.ts";
import type { ItemType } from "../text/marks.ts";
import { normalise } from "../rules/names.ts";
import { journalOf, type JournalWords } from "./journal.ts";
import type { Notes, Part, Traits } from "./reading.ts";
import { actorTypeOf, isNpc } from "./sections.ts";
import { idOfPart, importIdOf, inOrder, type Fields, type Wanted } from "./wanted.ts";

const under = (prefix: string, data: object): Fields =>
  Object.fromEntries(
    Object.entries(data).flatMap(([key, value]) =>
      isRecord(value)
        ? Object.entries(under(`${prefix}${key}.`, value))
        : value === undefined
          ? []
          : [[prefix + key, value]],
    ),
  );

/** An Item's id. Only Harm, gear and threats can share a name, and those are told apart by their order. */
function itemsOf(
  holder: string,
  items: readonly (TypedItem & { type: ItemType })[],
  uuidOf: UuidOf,
): Wanted[] {
  const [counts, made] = [new Map<string, number>(), new Map<string, Wanted>()];
  for (const item of items) {
    const key = `${item.type} ${item.retired ?? ""} ${normalise(item.name)}`;
    const count = ["harm", "gear", "threat"].includes(item.type) ? (counts.get(key) ?? 0) : 0;
    counts.set(key, count + 1);
    const { type, ...data } = itemData(item.type, item, uuidOf);
    const id = derivedId(holder, key, String(count));
    const earlier = made.get(id)?.fields;
    // Of two lines for one Fact, a secret one wins.
    made.set(id, {
      id,
      type,
      children: [],
      fields: {
        ...earlier,
        ...under("", data),
        ...(earlier?.["system.secret"] === true && { "system.secret": true }),
      },
    });
  }
  return [...made.values()];
}

function tableOf(id: string, { person, traits, rows }: Part): Wanted {
  const { binary = false, factsCount = true, notes } = traits;
  const system = {
    binary,
    factsCount,
    rows: Object.fromEntries(RESULTS.map((it) => [it, rows[it] ?? ""])),
    description: notes && htmlOf(notes),
  };
  return { id, type: "save", fields: under("", { name: person.name, system }), children: [] };
}

/** The fields of an actor, from all the parts that name it. The first to give a field decides. */
function actorFields(parts: readonly [Part, ...Part[]]): Fields {
  const [{ role, person }] = parts;
  const first = <T>(read: (part: Part) => T) => parts.map(read).find((it) => it !== undefined);
  const {
    concept,
    picture,
    knownAs,
    notes,
    grit,
    difficulty = 0,
  }: Traits = Object.assign({}, ...parts.map(({ traits }) => traits).reverse());
  const hidden = parts.some((it) => it.secret || it.person.hidden === true);
  const side = first((it) => (it.role === "foe" ? undefined : it.role)) ?? role;
  const system = isNpc(role)
    ? {
        hidden,
        side,
        modifier: first((it) => it.person.modifier) ?? 0,
        outAt: first((it) => it.person.outAt) ?? HARM_LEVELS.length,
      }
    : role === "character"
      ? { grit }
      : { hidden, difficulty, standing: role === "standing" };
  return under("", {
    name: person.name,
    img: picture,
    prototypeToken: { name: knownAs },
    system: { ...system, concept, notes: notes && htmlOf(notes) },
  });
}

export interface Documents {
  id: string;
  actors: Wanted[];
  tables: Wanted[];
  skills: Wanted[];
  journal: Wanted;
}

/** `inWorld` finds the actors that the notes name without making them. */
export function documentsOf(notes: Notes, inWorld: UuidOf, words: JournalWords): Documents {
  const id = importIdOf(notes.title);
  const byId = new Map<string, [Part, ...Part[]]>();
  const uuids = new Map<string, string>();
  const heldTables = new Map<string, Map<string, Wanted>>();
  for (const part of notes.parts) {
    const own = idOfPart(id, part);
    const holder = part.owner ? idOfPart(id, part.owner) : "";
    if (part.role === "table")
      heldTables.set(
        holder,
        (heldTables.get(holder) ?? new Map<string, Wanted>()).set(own, tableOf(own, part)),
      );
    if (!actorTypeOf(part.role)) continue;
    byId.set(own, [...(byId.get(own) ?? []), part] as [Part, ...Part[]]);
    if (part.role !== "scene" || !uuids.has(normalise(part.person.name)))
      uuids.set(normalise(part.person.name), `Actor.${own}`);
  }
  const uuidOf = (name: string) => uuids.get(normalise(name)) ?? inWorld(name);
  const itemsIn = (parts: readonly Part[]) =>
    parts.flatMap(({ lines }) => lines.flatMap(({ items }) => items));
  const skills = itemsIn(notes.parts.filter(({ role }) => role === "skills")).filter(
    ({ type }) => type === "skill",
  );
  const actors = [...byId].map(([own, parts]): Wanted => {
    const type = actorTypeOf(parts[0].role) ?? "";
    const unrated = type === "character" ? skills.map((it) => ({ ...it, rating: 0 })) : [];
    const items = itemsOf(own, [...unrated, ...itemsIn(parts)], uuidOf);
    return {
      id: own,
      type,
      fields: actorFields(parts),
      children: inOrder([...items, ...(heldTables.get(own)?.values() ?? [])]),
    };
  });
  return {
    id,
    actors: inOrder(actors),
    tables: [...(heldTables.get("")?.values() ?? [])],
    skills: inOrder(itemsOf(id, skills, uuidOf)),
    journal: journalOf(notes, actors, uuidOf, words),
  };
}
