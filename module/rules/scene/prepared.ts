// X4: what the GM prepared, told from what play has done to it.
import type { ItemFields } from "../actor-steps.ts";
import type { ActorSource, PlainActor, PlainItem } from "../actors.ts";

/** A consequence left this Fact, or the GM typed it on the Table. A claim with no card stands for what was there before. */
export const wasLeftInPlay = (item: PlainItem) =>
  item.type === "fact" && item.claims.length > 0 && item.claims.every(({ card }) => card);

function fieldsToRestore(item: PlainItem): ItemFields {
  const before = "claims" in item ? item.claims.find(({ card }) => !card) : undefined;
  return {
    ...("revealed" in item && item.revealed && { secret: true, revealed: false }),
    ...(item.type === "clock" && item.value > 0 && { value: 0, ticks: [] }),
    ...(item.type === "gear" && item.claims.length > 0 && { broken: before !== undefined, claims: [] }),
    ...(item.type === "fact" && before && { lasting: before.lasting, claims: [] }),
  };
}

/** The Items that a reset removes, and those that it changes. */
export function marksOfPlay({ items }: PlainActor) {
  const removed = items.filter((item) => item.type === "harm" || wasLeftInPlay(item));
  const changed = items
    .filter((item) => !removed.includes(item))
    .map((item) => ({ item, fields: fieldsToRestore(item) }))
    .filter(({ fields }) => Object.keys(fields).length);
  return { removed, changed, count: removed.length + changed.length };
}

/** All that is stored of an actor, as a reset would leave it. */
export function preparedSource(actor: PlainActor): ActorSource {
  const { removed, changed } = marksOfPlay(actor);
  const source = actor.source();
  const items = source.items
    .filter(({ _id }) => !removed.some(({ id }) => id === _id))
    .map((it) => ({
      ...it,
      system: { ...it.system, ...changed.find(({ item }) => item.id === it._id)?.fields },
    }));
  return { ...source, items };
}
