import { send } from "../api/actions.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { notify } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { plural, t } from "../foundry/words.ts";
import { unansweredFailures } from "../rules/consequence/following.ts";
import { passingFacts } from "../rules/upkeep.ts";
import { ask } from "./dialogs.ts";

/** The ids of Foundry's scenes that have been active since this tab last ended one of the game's. */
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

/** Lists every Fact that is only for a scene. Those that were prepared for another start unticked. */
export async function askEndScene(): Promise<void> {
  const snapshot = snapshotFor();
  const everyone = new Set([...game.actors.map(({ uuid }) => uuid), ...actorsOn(game.scenes.contents)]);
  const onStage = actorsOn(game.scenes.filter(({ id, isView }) => isView || played.has(id)));
  const passing = passingFacts(
    [...everyone].flatMap((uuid) => snapshot.actor(uuid) ?? []),
    onStage,
  );
  const failures = unansweredFailures(snapshot).length;
  if (!passing.length && !failures) return void notify("info", t("FG.Scene.NothingPassing"));

  const boxes = passing.map(({ actor, fact, ends }) => ({
    value: `${actor.uuid} ${fact.id}`,
    label: t("FG.Summary.Line", { who: actor.name, what: fact.name }),
    checked: ends,
  }));
  const groups = [
    { heading: t("FG.Scene.Ending"), boxes: boxes.filter((box) => box.checked) },
    { heading: t("FG.Scene.Prepared"), boxes: boxes.filter((box) => !box.checked) },
  ].filter((group) => group.boxes.length);
  const question = t(groups.length ? "FG.Scene.Question" : "FG.Scene.NothingPassing");
  const lines = failures ? [plural("FG.Scene.Failures", failures)] : [];
  const { ticked } = await ask("FG.Scene.End", { question, groups, lines }, { yes: "FG.Scene.End" });
  const facts = ticked.map((value) => value.split(" ")).map(([actor = "", item = ""]) => ({ actor, item }));
  await send({ action: "endScene", facts });
  played.clear();
  noteActiveScene();
}
