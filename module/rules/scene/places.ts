// X6: when the party splits, each situation in play is a place. An actor with no place is everywhere.
import type { ActorStep } from "../actor-steps.ts";
import { actorOf, isSituationInPlay, partyAmong, type FindActor, type PlainActor } from "../actors.ts";
import { ensure } from "../refusal.ts";
import type { Terms } from "../save/state.ts";
import type { Snapshot } from "../snapshot.ts";

interface Scene {
  actor: FindActor;
  actorsInScene(): readonly PlainActor[];
}

/** X7: a standing thing is in play, but is no part of any one scene. */
export const isPlace = (actor: PlainActor) => isSituationInPlay(actor) && !actor.standing;

export const isStandingThing = (actor: PlainActor) => isSituationInPlay(actor) && actor.standing;

/** The UUID of the place that an actor is in, or null. A place is in itself. */
export function placeOf(actor: PlainActor, scene: Pick<Scene, "actor">): string | null {
  const place = actor.type === "situation" ? actor : scene.actor(`Actor.${actor.place}`);
  return place && isPlace(place) ? place.uuid : null;
}

/** What an actor's `place` stores for this situation. Refuses one that is not a place. */
export function placeIdOf(situation: string, scene: Pick<Scene, "actor">): string {
  const place = actorOf(situation, scene);
  ensure(isPlace(place), "notAPlace", { name: place.name });
  return situation.slice("Actor.".length);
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

/** The places that these actors are in, or all of them if one of the actors has none. */
export const placesNear = (actors: readonly string[], scene: Pick<Snapshot, "actor" | "actorsInPlay">) =>
  scene.actorsInPlay().filter((it) => isPlace(it) && isNear(it, actors, scene));

/** Every actor in the scene, the actors of unlinked tokens included. */
export const everyoneIn = (scene: Scene) =>
  scene.actorsInScene().flatMap((it) => [it, ...it.tokenActors.flatMap((uuid) => scene.actor(uuid) ?? [])]);

/** The situation itself, and the characters and npcs who have been put in it. */
export const allAt = (situation: string, scene: Scene) =>
  everyoneIn(scene).filter((it) => it.uuid === situation || `Actor.${it.place}` === situation);

/** The steps that take everyone out of a situation that is no longer a place. */
export const emptying = (situation: string, scene: Scene): ActorStep[] =>
  allAt(situation, scene).flatMap(({ uuid }) =>
    uuid === situation ? [] : { do: "setActor", actor: uuid, fields: { place: null } },
  );

/** X7: the characters whose players own a standing thing among these actors. They answer a consequence for it. */
export function crewOf(actors: readonly string[], scene: Scene): PlainActor[] {
  const owners = actors.flatMap((uuid) => (scene.actor(uuid)?.standing && scene.actor(uuid)?.owners) || []);
  if (!owners.length) return [];
  return partyAmong(scene.actorsInScene()).filter((it) => it.owners.some((id) => owners.includes(id)));
}
