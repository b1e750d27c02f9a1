// S2: which of a thrower's Facts are likely to matter, so that the Save window can offer those first.
import type { Invocable, PlainActor } from "../actors.ts";
import { originalOf } from "../scene/kin.ts";
import { isNear } from "../scene/places.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Terms } from "./state.ts";

/** Whether this user may know that a Fact about this actor is about the one whom they see. */
export const isRecognised = (actor: PlainActor) => actor.owned || !(actor.hidden || actor.isDisguised);

/** Those whom this user can write a Fact about. */
export const aboutCandidates = (snapshot: Snapshot) =>
  snapshot.allActors().filter((it) => !it.copyOf && (it.owned || ((it.inPlay || it.isPlayed) && !it.hidden)));

/** 2 for a Fact about someone who is faced, 1 for one about someone who is present, and otherwise 0. */
export function bondIn(save: Terms, item: Invocable, snapshot: Snapshot): number {
  if (item.type !== "fact" || !item.about) return 0;
  const isMeant = (actor: PlainActor | undefined) =>
    actor && isRecognised(actor) && [actor.uuid, originalOf(actor)].includes(item.about ?? "");
  if ([...save.foes, save.rival].some((it) => it && isMeant(snapshot.actor(it.uuid)))) return 2;
  const isPresent = (actor: PlainActor) => !actor.away && isNear(actor, [save.thrower.uuid], snapshot);
  return Number(snapshot.actorsInScene().some((it) => isMeant(it) && isPresent(it)));
}
