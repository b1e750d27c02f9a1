// X6: when the party splits, each situation in play is a place. An actor with no place is everywhere.
import { ensure } from "../basics/refusal.ts";
import type { ActorStep } from "../model/actor-steps.ts";
import { actorOf, type FindActor, isSituationInPlay, partyAmong, type PlainActor } from "../model/actors.ts";
import { idIn } from "../model/references.ts";
import type { Terms } from "../model/save.ts";
import type { Snapshot } from "../model/snapshot.ts";

interface Scene {
  actor: FindActor;
  actorsAtTable(): readonly PlainActor[];
}

/** X7: a standing thing is in play, but is no part of any one scene. */
export const isPlace = (actor: PlainActor) => isSituationInPlay(actor) && !actor.standing;

export const isStandingThing = (actor: PlainActor) => isSituationInPlay(actor) && actor.standing;

/** The UUID of the place that an actor is in, or null. A place is in itself. */
export function placeOf(actor: PlainActor, scene: Pick<Scene, "actor">): string | null {
  const place = actor.type === "situation" ? actor : scene.actor(actor.place ?? "");
  return place && isPlace(place) ? place.uuid : null;
}

/** What an actor's `place` stores for this situation. Refuses one that is not a place. */
export function placeIdOf(situation: string, scene: Pick<Scene, "actor">): string {
  const place = actorOf(situation, scene);
  ensure(isPlace(place), "notAPlace", { name: place.name });
  return idIn(situation);
}

/** Whether an actor is where any of these others is. With no others named, everyone is near. */
export function isNear(actor: PlainActor, others: readonly string[], scene: Pick<Scene, "actor">): boolean {
  const own = placeOf(actor, scene);
  const theirs = others.flatMap((uuid) => scene.actor(uuid) ?? []).map((it) => placeOf(it, scene));
  return own === null || !theirs.length || theirs.some((place) => place === null || place === own);
}

/** The UUID that `isNear` measures a Save from: its place while that is in play, and otherwise its thrower. */
export function whereMade(
  { place, thrower }: Pick<Terms, "place" | "thrower">,
  scene: Pick<Scene, "actor">,
): string {
  const situation = scene.actor(place);
  return situation && isPlace(situation) ? place : thrower.uuid;
}

type Places = Pick<Snapshot, "actor" | "actorsAtTable" | "actorsInPlay">;

/** X6: a hidden situation waits backstage, and counts for nothing, until someone who is not hidden is put in it. */
export const isWaitingBackstage = (actor: PlainActor, scene: Scene) =>
  isPlace(actor) && actor.hidden && allAt(actor.uuid, scene).every(({ hidden }) => hidden);

/** The places of the scene that is being played. */
export const placesInUse = (scene: Places) =>
  scene.actorsInPlay().filter((it) => isPlace(it) && !isWaitingBackstage(it, scene));

/** X6: the places that these actors draw on. One who has no place draws on every place that is not hidden. */
export function placesNear(actors: readonly string[], scene: Places): PlainActor[] {
  if (!actors.length) return placesInUse(scene);
  const theirs = actors.map((uuid) => {
    const actor = scene.actor(uuid);
    return actor ? placeOf(actor, scene) : null;
  });
  const isDrawnOn = ({ uuid, hidden }: PlainActor) =>
    theirs.includes(uuid) || (!hidden && theirs.includes(null));
  return scene.actorsInPlay().filter((it) => isPlace(it) && isDrawnOn(it));
}

/** Every actor in the scene, the actors of unlinked tokens included. */
export const everyoneIn = (scene: Scene) =>
  scene.actorsAtTable().flatMap((it) => [it, ...it.tokenActors.flatMap((uuid) => scene.actor(uuid) ?? [])]);

/** The situation itself, and the characters and npcs who have been put in it. */
export const allAt = (situation: string, scene: Scene) =>
  everyoneIn(scene).filter((it) => it.uuid === situation || it.place === situation);

/** The steps that take everyone out of a situation that is no longer a place. */
export const emptying = (situation: string, scene: Scene): ActorStep[] =>
  allAt(situation, scene).flatMap(({ uuid }) =>
    uuid === situation ? [] : { do: "setActor", actor: uuid, fields: { place: null } },
  );

/** X7: the characters whose players own a standing thing among these actors. They answer a consequence for it. */
export function crewOf(actors: readonly string[], scene: Scene): PlainActor[] {
  const owners = actors.flatMap((uuid) => (scene.actor(uuid)?.standing && scene.actor(uuid)?.owners) || []);
  if (!owners.length) return [];
  return partyAmong(scene.actorsAtTable()).filter((it) => it.owners.some((id) => owners.includes(id)));
}

/** What the scene is called by, or the one place in it. */
export const situationsNamed = (snapshot: Snapshot, situation?: string) =>
  snapshot
    .actorsInPlay()
    .filter((it) => isPlace(it) && !it.hidden && (!situation || it.uuid === situation))
    .map(({ name }) => name);
