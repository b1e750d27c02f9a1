// X1: who can be faced. An npc's tokens on the viewed scene stand in for it.
import { isInPlay, party } from "../documents/actors.ts";
import { actorsIn, inWorld } from "../documents/importing.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { actorsOnScene } from "../foundry/tokens.ts";
import { actorOf, isOut, type PlainActor } from "../rules/actors.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { mayFace } from "../rules/save/terms.ts";
import { whole } from "../rules/shape.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { secrecyIn } from "../rules/text/item-line.ts";
import { findByName } from "../rules/text/names.ts";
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

/** The name of one who is out also stands for a copy of it that is not. */
export function foeCalled(name: string, thrower: string): PlainActor {
  const foes = knownFoes(thrower);
  const found = findByName(name, foes);
  return (isOut(found) && foes.find((it) => `Actor.${it.copyOf}` === found.uuid && !isOut(it))) || found;
}

/** Those of them that are there to be faced now. */
export function foesAtHand(thrower: string, snapshot: Snapshot): PlainActor[] {
  const near = [...actorsOnScene(), ...party()].map(({ uuid }) => uuid);
  return knownFoes(thrower, snapshot).filter((foe) => (foe.inPlay || near.includes(foe.uuid)) && !isOut(foe));
}

/** A name and how many of it, as in "Wrecker x3". */
export const COUNTED = /^(.+) [x×] ?(\d+)$/i;

/**
 * Brings situations and npcs into play by name, from the world or the system's compendia. "Wrecker x3" makes it three
 * who are not out, and "hidden: Wrecker" brings it in hidden.
 */
export async function bringByName(names: readonly string[]): Promise<void> {
  ensure(game.user.isGM, "gmOnly");
  ensure(names.length, "needsName");
  const ready = await Promise.all([actorsIn("cast"), actorsIn("actors")]);
  const inReach = [...game.actors, ...ready.flat()].filter(({ type }) => type !== "character");
  const wanted = names.map((typed) => {
    const { name: text, secret: hidden } = secrecyIn(typed);
    const [, name = text, count = "1"] = COUNTED.exec(text) ?? [];
    // The world's own may have been renamed, and its links still use the compendium's name.
    const found = findByName(name, inReach);
    return { found, hidden, count: whole(1, LIMITS.consequences)(Number(count), "count") };
  });
  for (const { found, count, hidden } of wanted) {
    const { uuid, id } = await inWorld(found);
    if (!isOut(actorOf(uuid, snapshotFor()))) await send({ action: "bringIn", actor: uuid, hidden });
    const there = snapshotFor()
      .actors()
      .filter((it) => (it.uuid === uuid || it.copyOf === id) && !isOut(it)).length;
    const copy = () => send({ action: "bringCopy", actor: uuid, hidden });
    await Promise.all(Array.from({ length: count - there }, copy));
  }
}
