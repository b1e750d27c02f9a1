// X4: the GM is shown what will go, before a scene ends or a situation is reset.
import { send } from "../../api/actions.ts";
import { finishScene, sceneEnding } from "../../api/ending.ts";
import { snapshotFor } from "../../documents/snapshot.ts";
import { plural, t } from "../../foundry/words.ts";
import { actorOf } from "../../rules/actors.ts";
import { unansweredFailures } from "../../rules/consequence/following.ts";
import { ensure } from "../../rules/refusal.ts";
import { marksOfPlay } from "../../rules/scene/prepared.ts";
import { ask } from "../dialogs.ts";
import { heldAt } from "../forms.ts";

/** Facts that were prepared start unticked. */
function whatCanGo() {
  const { passing, inPlay } = sceneEnding();
  // A situation that is not in play has nothing to do with this scene.
  const facts = passing
    .filter(({ actor, ends }) => ends || actor.inPlay || actor.type !== "situation")
    .map(({ actor, fact, ends }) => ({
      value: `${actor.uuid} ${fact.id}`,
      label: t("FG.Summary.Line", { who: actor.name, what: fact.name }),
      checked: ends,
    }));
  const leaving = inPlay.map(({ uuid, name, copyOf }) => ({
    value: uuid,
    label: copyOf ? t("FG.Scene.Copy", { name }) : name,
    checked: true,
  }));
  return [
    { heading: t("FG.Scene.Leaving"), boxes: leaving },
    { heading: t("FG.Scene.Ending"), boxes: facts.filter((box) => box.checked) },
    { heading: t("FG.Scene.Prepared"), boxes: facts.filter((box) => !box.checked) },
  ].filter((group) => group.boxes.length);
}

/** Each thing can be spared. If more has come into the scene meanwhile, the GM is asked again, with their ticks kept. */
async function chooseWhatGoes(chosen = new Map<string, boolean>()): Promise<string[]> {
  const groups = whatCanGo().map(({ heading, boxes }) => ({
    heading,
    boxes: boxes.map((box) => ({ ...box, checked: chosen.get(box.value) ?? box.checked })),
  }));
  const failures = unansweredFailures(snapshotFor()).length;
  const question = t(groups.length ? "FG.Scene.Question" : "FG.Scene.NothingPassing");
  const waiting = snapshotFor().waiting().length;
  const lines = [
    failures > 0 && plural("FG.Scene.Failures", failures),
    waiting > 0 && plural("FG.Scene.Waiting", waiting),
  ].filter((it) => it !== false);
  const { ticked } = await ask("FG.Scene.End", { question, groups, lines }, { yes: "FG.Scene.End" });
  const shown = new Map(
    groups.flatMap(({ boxes }) => boxes.map(({ value }) => [value, ticked.includes(value)] as const)),
  );
  const isComplete = whatCanGo().every(({ boxes }) => boxes.every(({ value }) => shown.has(value)));
  return isComplete ? ticked : chooseWhatGoes(shown);
}

export async function askEndScene(): Promise<void> {
  ensure(game.user.isGM, "gmOnly");
  const ticked = await chooseWhatGoes();
  await finishScene({
    facts: ticked.filter((value) => value.includes(" ")).map(heldAt),
    actors: ticked.filter((value) => !value.includes(" ")),
  });
}

/** X1: only a copy is deleted by that, so only then is the GM asked. */
export async function askSetAside(uuid: string): Promise<void> {
  const { copyOf, name } = actorOf(uuid, snapshotFor());
  if (copyOf)
    await ask(
      "FG.Table.Delete",
      { question: t("FG.Table.DeleteCopy", { name }) },
      { yes: "FG.Table.Delete" },
    );
  await send({ action: "setAside", actor: uuid });
}

export async function askReset(uuid: string): Promise<void> {
  const actor = actorOf(uuid, snapshotFor());
  const { removed, changed } = marksOfPlay(actor);
  const lines = [
    ...removed.map(({ name }) => t("FG.Scene.Goes", { name })),
    ...changed.flatMap(({ item: { name }, fields }) => [
      ...(fields.secret ? [t("FG.Scene.Hidden", { name })] : []),
      ...("value" in fields
        ? [t("FG.Scene.Emptied", { name })]
        : "claims" in fields
          ? [t("FG.Scene.Restored", { name })]
          : []),
    ]),
  ];
  const question = t("FG.Scene.ResetQuestion", { name: actor.name });
  await ask("FG.Command.reset", { question, lines }, { yes: "FG.Command.reset" });
  await send({ action: "reset", actor: uuid });
}
