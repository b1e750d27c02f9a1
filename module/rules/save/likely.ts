// S2: which of a thrower's Facts are likely to matter, so that the Save window can offer those first.
import type { PlainActor } from "../model/actors.ts";
import type { Invocable } from "../model/items.ts";
import type { Terms } from "../model/save.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { isNear } from "../stage/places.ts";

/** 2 for a Fact about someone who is faced, 1 for one about someone who is present, and otherwise 0. */
export function bondIn(save: Terms, item: Invocable, snapshot: Snapshot): number {
  if (item.type !== "fact" || !item.about) return 0;
  const isMeant = (actor: PlainActor | undefined) =>
    actor && [actor.uuid, actor.original].includes(item.about ?? "");
  if ([...save.foes, save.rival].some((it) => it && isMeant(snapshot.actor(it.uuid)))) return 2;
  const isPresent = (actor: PlainActor) => !actor.away && isNear(actor, [save.thrower.uuid], snapshot);
  return Number(snapshot.actorsAtTable().some((it) => isMeant(it) && isPresent(it)));
}
