// A document that notes want. Its id comes from their title and its name, so the same notes make the same documents.
import { derivedId } from "../rules/basics/derived-id.ts";
import { normalise } from "../rules/basics/names.ts";
import { isRetired, type ItemSource } from "../rules/model/items.ts";
import type { Fields } from "../text/stored.ts";
import { actorTypeOf, type Holder } from "./holders.ts";
import { headingText } from "./title.ts";

export interface Wanted {
  id: string;
  type: string;
  fields: Fields;
  /** An actor's Items, or a journal's pages. */
  children: Wanted[];
  /** It was there already under this name, and these notes did not make it. */
  isFound?: boolean;
}

/** An actor of the world. `from` is the id of the import that made it, if one did. */
export interface KnownActor {
  id: string;
  type: string;
  name: string;
  from?: string;
  items(): readonly ItemSource[];
}

export interface World {
  actors: readonly KnownActor[];
  /** The ids of the pages that this import's journal has. */
  pages: ReadonlySet<string>;
  /** Whether a name that the world has is that actor. A macro's import makes its own. */
  joins: boolean;
}

const SORT_STEP = 100_000;

export const importIdOf = (title: string) => derivedId("notes", normalise(title));

export const inOrder = (documents: readonly Wanted[]): Wanted[] =>
  documents.map((it, index) => ({ ...it, fields: { ...it.fields, sort: (index + 1) * SORT_STEP } }));

export interface Identity {
  id: string;
  /** The world's actor that it is. */
  known?: KnownActor;
  /** The world has an actor of this name, which these notes did not make. */
  hasNamesake: boolean;
}

/** Says which document each holder is. Two with one name and type are the same, so an npc can be under several scenes. */
export function identitiesOf(
  importId: string,
  holders: readonly Holder[],
  world: World,
): Map<Holder, Identity> {
  const keyOf = (type: string | undefined, name: string) => `${type} ${normalise(name)}`;
  const byId = new Map(world.actors.map((it) => [it.id, it]));
  const own = new Map(
    world.actors.filter(({ from }) => from === importId).map((it) => [keyOf(it.type, it.name), it]),
  );
  const others = new Map(
    world.actors.filter(({ from }) => from !== importId).map((it) => [keyOf(it.type, it.name), it]),
  );
  const keyFor = ({ role, person }: Holder) => keyOf(actorTypeOf(role), person.name);
  const apart = new Set(holders.filter(({ person }) => person.isAnother).map(keyFor));
  const identities = new Map<Holder, Identity>();
  const idFor = ({ role, owner }: Holder, name: string) =>
    derivedId((owner && identities.get(owner)?.id) ?? importId, actorTypeOf(role) ?? role, normalise(name));
  const named = new Set(holders.map((it) => idFor(it, it.person.name)));
  for (const holder of holders) {
    const [id, key] = [idFor(holder, holder.person.name), keyFor(holder)];
    // An actor answers to the name that it was given on its sheet, and to the whole of the heading that it was made from.
    const renamed = [own.get(key), own.size ? byId.get(idFor(holder, headingText(holder.line))) : undefined];
    const made = byId.get(id) ?? renamed.find((it) => it && !named.has(it.id));
    const namesake = made ? undefined : others.get(key);
    const known = made ?? (world.joins && !apart.has(key) ? namesake : undefined);
    identities.set(holder, { id: known?.id ?? id, known, hasNamesake: namesake !== undefined });
  }
  return identities;
}

/** Gives a wanted Item the id of the actor's Item of its name, if it has no Item of its own there. */
export function pairedWith(held: readonly ItemSource[], wanted: readonly Wanted[]): Wanted[] {
  const ids = new Set(held.map(({ _id }) => _id));
  const taken = new Set(wanted.map(({ id }) => id));
  const keyOf = (type: string, name: unknown, retired: unknown) =>
    `${type} ${retired === true} ${normalise(String(name))}`;
  const free = new Map(
    held
      .filter(({ _id }) => !taken.has(_id ?? ""))
      .map((it) => [keyOf(it.type, it.name, isRetired(it)), it._id ?? ""]),
  );
  return wanted.map((it) => {
    const key = keyOf(it.type, it.fields.name, it.fields["system.retired"]);
    const id = ids.has(it.id) ? undefined : free.get(key);
    if (!id) return it;
    free.delete(key);
    return { ...it, id, isFound: true };
  });
}
