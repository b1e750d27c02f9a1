import { carryAcrossReloads } from "../foundry/reloads.ts";
import type { Commands } from "../rules/model/commands.ts";
import { whatEnds } from "../rules/scene/ending.ts";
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

/** X4: what would end with this place, or with no place named, with the whole scene. */
export function sceneEnding(situation?: string) {
  const onMap = actorsOn(game.scenes.filter(({ id }) => played.has(id)));
  return whatEnds(situation, onMap, snapshotFor());
}

type Ending = Omit<Commands["endScene"], "action">;

export function sparingNothing(situation?: string): Ending {
  const { passing, leaving } = sceneEnding(situation);
  const facts = passing.map(({ actor, fact }) => ({ actor: actor.uuid, item: fact.id }));
  return { facts, actors: leaving.map(({ uuid }) => uuid), situation };
}

export async function finishScene(ending: Ending): Promise<void> {
  await send({ action: "endScene", ...ending });
  if (ending.situation) return;
  played.clear();
  noteActiveScene();
}
