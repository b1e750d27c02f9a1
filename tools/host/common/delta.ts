import { applyChanges, asData, asList, deepClone, type Data } from "./objects.ts";
import type { Source } from "./protocol.ts";

/** An unlinked token's actor: the world actor with the token's own changes laid over it. */
export function withDelta(base: Data, delta: unknown): Source {
  const { items, effects, ...changes } = asData(delta);
  const set = Object.entries(changes).filter(([key, value]) => key !== "_id" && value !== null);
  const actor = applyChanges(deepClone(base), Object.fromEntries(set));
  return {
    ...actor,
    _id: String(base._id),
    items: overlaid(actor.items, items),
    effects: overlaid(actor.effects, effects),
  };
}

function overlaid(inherited: unknown, own: unknown): Source[] {
  const byId = new Map(asList<Source>(inherited).map((it) => [it._id, it]));
  for (const it of asList<Source>(own)) {
    if (it._tombstone) byId.delete(it._id);
    else byId.set(it._id, deepClone(it));
  }
  return [...byId.values()];
}
