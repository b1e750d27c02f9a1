// The rules refer to an actor by its UUID, and to an Item by its holder's UUID and its own id. Some stored fields hold a
// bare id or an Item's UUID, and are turned into those here.

export interface ItemAt {
  actor: string;
  item: string;
}

/** The UUID of the world actor with this id. */
export const actorUuid = (id: string) => `Actor.${id}`;

/** A document's own id. For a token's synthetic actor, that is its base actor's. */
export const idIn = (uuid: string) => uuid.slice(uuid.lastIndexOf(".") + 1);

/** The UUID of the world actor: the base actor's for a token's synthetic actor, and otherwise the same UUID. */
export const baseOf = (uuid: string) => actorUuid(idIn(uuid));

export const isTokenActor = ({ uuid }: { uuid: string }) => uuid.startsWith("Scene.");

export const itemUuid = ({ actor, item }: ItemAt) => `${actor}.Item.${item}`;

/** The Item that a UUID names, or undefined if the text is not the UUID of an Item on an actor. */
export function itemInUuid(text: string): ItemAt | undefined {
  const [actor, item] = text.split(".Item.");
  return actor && item ? { actor, item } : undefined;
}
