import { carryAcrossReloads } from "../foundry/reloads.ts";
import type { Commands } from "../rules/commands.ts";
import { passingFacts } from "../rules/scene/ending.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { send } from "./sending.ts";

/** The ids of the Foundry Scenes that have been active since this tab last ended a scene of play (X4). */
const played = new Set<string>();

function noteActiveScene(): void {
  if (game.scenes.active) played.add(game.scenes.active.id);
}

export function watchScenes(): void {
  for (const id of carryAcrossReloads("scenes", () => [...played]) ?? []) played.add(id);
  noteActiveScene();
  Hooks.on("createScene", noteActiveScene);
  Hooks.on("updateScene", noteActiveScene);
}

const actorsOn = (scenes: readonly Scene.Implementation[]) =>
  scenes.flatMap(({ tokens }) => tokens.contents.flatMap(({ actor }) => actor?.uuid ?? []));

/** X4: the Facts that end with this scene, and the actors that are in play. */
export function sceneEnding() {
  const snapshot = snapshotFor();
  const onMap = actorsOn(game.scenes.filter(({ id, isView }) => isView || played.has(id)));
  return {
    passing: passingFacts(onMap, snapshot),
    inPlay: snapshot.actorsInScene().filter((it) => it.inPlay),
  };
}

function sparingNothing(): Omit<Commands["endScene"], "action"> {
  const { passing, inPlay } = sceneEnding();
  const facts = passing.map(({ actor, fact }) => ({ actor: actor.uuid, item: fact.id }));
  return { facts, actors: inPlay.map(({ uuid }) => uuid) };
}

export async function finishScene(chosen = sparingNothing()): Promise<void> {
  await send({ action: "endScene", ...chosen });
  played.clear();
  noteActiveScene();
}
