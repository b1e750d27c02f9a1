// X1: who can be faced. An npc's tokens on the viewed scene stand in for it.
import { isInPlay, party } from "../documents/actors.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { actorsOnScene } from "../foundry/tokens.ts";
import { isOut, type PlainActor } from "../rules/actors.ts";
import { mayFace } from "../rules/save/terms.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { send } from "./actions.ts";

/** All that this user could name as this thrower's opponent: those on the scene, then those in the directory. */
export function knownFoes(thrower = "", snapshot = snapshotFor()): PlainActor[] {
  const onScene = actorsOnScene();
  const isKnown = (actor: Actor.Implementation) => actor.visible || isInPlay(actor);
  const listed = game.actors.filter((actor) => isKnown(actor) && !onScene.some(({ id }) => id === actor.id));
  return [...onScene, ...listed]
    .flatMap(({ uuid }) => snapshot.actor(uuid) ?? [])
    .filter((foe) => mayFace(snapshot.actor(thrower), foe) && (foe.owned || !foe.hidden));
}

/** Those of them that are there to be faced now. */
export function foesAtHand(thrower: string, snapshot: Snapshot): PlainActor[] {
  const near = [...actorsOnScene(), ...party()].map(({ uuid }) => uuid);
  return knownFoes(thrower, snapshot).filter((foe) => (foe.inPlay || near.includes(foe.uuid)) && !isOut(foe));
}

export function bringCopyOf(actor: string): Promise<void> {
  const tokens = actorsOnScene().filter(({ uuid }) => uuid.endsWith(`.${actor}`)).length;
  return send({ action: "bringCopy", actor, tokens });
}
