// Who comes into play with a scene: the npcs under it, and those of its "With:" lines.
import { Refusal, refusalOf } from "../rules/basics/refusal.ts";
import { actorUuid } from "../rules/model/references.ts";
import { listedIn } from "../text/items.ts";
import type { Line } from "../text/outline.ts";
import { ensurePerson, type Person, readPerson } from "../text/person.ts";
import type { UuidOf } from "../text/stored.ts";
import { spoken } from "../text/vocabulary.ts";
import type { Holder, Notes } from "./holders.ts";

export interface Member {
  uuid: string;
  person: Person;
  /** The "With:" line that names the npc, if one does. */
  line?: Line;
}

/** The people in "Marine x4, Holt and Crake". A name that is known as a whole is not taken apart. */
function peopleIn(names: string, uuidOf: UuidOf): Person[] {
  const read = (text: string) => readPerson(text, { isNpc: true, isWhole: true });
  const isKnown = (text: string) => !read(text).note && uuidOf(read(text).person.name) !== undefined;
  const parts = isKnown(names) ? [names] : listedIn(names);
  return parts
    .flatMap((part) => (isKnown(part) ? part : part.split(spoken` ${"and"} `)))
    .map((it) => read(it).person);
}

/** Also adds to the notes' problems the names that cannot be found. */
export function castsOf({ holders, problems }: Notes, idOf: (holder: Holder) => string, npcUuidOf: UuidOf) {
  function named({ line, names }: Holder["companions"][number]): Member[] {
    return peopleIn(names, npcUuidOf).flatMap((person) => {
      const uuid = npcUuidOf(person.name);
      const problem = uuid
        ? refusalOf(() => ensurePerson(person))
        : new Refusal("nobodyCalled", { name: person.name });
      if (problem) problems.set(line, problem);
      return uuid && !problem ? { uuid, person, line } : [];
    });
  }
  function castOf({ cast, companions }: Holder): Member[] {
    const members = [
      ...cast.map((it) => ({ uuid: actorUuid(idOf(it)), person: it.person })),
      ...companions.flatMap(named),
    ];
    const largest = new Map<string, Member>();
    for (const member of members) {
      if ((member.person.count ?? 1) > (largest.get(member.uuid)?.person.count ?? 0))
        largest.set(member.uuid, member);
    }
    return [...largest.values()];
  }
  return new Map(holders.filter(({ role }) => role === "scene").map((it) => [it, castOf(it)]));
}
