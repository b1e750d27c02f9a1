// X1: who can be faced. An npc's tokens on the viewed scene stand in for it.
import { actorAt } from "../foundry/system.ts";
import { actorsOnScene, targetedActors } from "../foundry/tokens.ts";
import { isOut, type PlainActor } from "../rules/actors.ts";
import { LIMITS } from "../rules/limits.ts";
import { mayFace } from "../rules/save/terms.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { findByName } from "../rules/text/names.ts";
import { isInPlay, party } from "./actors.ts";
import { snapshotFor } from "./snapshot.ts";

/** Those among these actors, and the tokens on the viewed scene, whom this user could name as the thrower's opponent. */
function foesAmong(
  actors: readonly Actor.Implementation[],
  thrower: string,
  snapshot: Snapshot,
): PlainActor[] {
  const onScene = actorsOnScene();
  return [...onScene, ...actors.filter((actor) => !onScene.some(({ id }) => id === actor.id))]
    .flatMap(({ uuid }) => snapshot.actor(uuid) ?? [])
    .filter((foe) => mayFace(snapshot.actor(thrower), foe) && (foe.owned || !foe.hidden));
}

/** The foes that are in play or on the map, and for an npc the party. Some may be out. */
export const foesInScene = (thrower: string, snapshot: Snapshot) =>
  foesAmong(
    [...game.actors.filter(isInPlay), ...party().filter(({ visible }) => visible)],
    thrower,
    snapshot,
  );

export const foesAtHand = (thrower: string, snapshot: Snapshot) =>
  foesInScene(thrower, snapshot).filter((foe) => !isOut(foe));

/** If the named foe is out, this gives a copy of it that is still standing. */
export function foeCalled(name: string, thrower: string): PlainActor {
  const foes = foesAmong(
    game.actors.filter((it) => it.visible || isInPlay(it)),
    thrower,
    snapshotFor(),
  );
  const found = findByName(name, foes);
  return (isOut(found) && foes.find((it) => `Actor.${it.copyOf}` === found.uuid && !isOut(it))) || found;
}

/** The targeted actors that this thrower can face. With none given, those that a character can. */
export function targetedFoes(thrower = ""): string[] {
  const foes = targetedActors().filter((actor) => mayFace(actorAt(thrower), actor));
  return foes.slice(0, LIMITS.targets).map((actor) => actor.uuid);
}
