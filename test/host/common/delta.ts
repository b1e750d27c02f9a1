import { applyChanges, asData, asList, deepClone, type Data } from "./objects.ts";
import type { Source } from "./protocol.ts";

/** An unlinked token's actor: the world actor with the token's own changes laid over it. */
export function withDelta(base: Data, delta: unknown): Source {
  const { items, ...changes } = asData(delta);
  const set = Object.entries(changes).filter(([key, value]) => key !== "_id" && value !== null);
  const actor = applyChanges(deepClone(base), Object.fromEntries(set));
  const byId = new Map(asList<Source>(actor.items).map((item) => [item._id, item]));
  for (const item of asList<Source>(items)) {
    if (item._tombstone) byId.delete(item._id);
    else byId.set(item._id, deepClone(item));
  }
  return { ...actor, _id: String(base._id), items: [...byId.values()] };
}
