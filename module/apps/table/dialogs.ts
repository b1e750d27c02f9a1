// X4: the GM is shown what will go, before a scene ends or a situation is reset.
import { finishScene, sceneEnding } from "../../commands/ending.ts";
import { send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { plural, t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { actorOf, isCopy, type PlainActor } from "../../rules/model/actors.ts";
import { isDisposable } from "../../rules/scene/copies.ts";
import { type Played, playedOn, stillToLandOn } from "../../rules/scene/resetting.ts";
import { ask } from "../../ui/dialogs.ts";
import { itemRefIn } from "../../ui/forms.ts";
import { seenAsStored } from "../../world/seen.ts";
import { cardTitle, harmTitle } from "../../world/titles.ts";

function leavingLabel(actor: PlainActor): string {
  const name = actor.ownName;
  if (!isCopy(actor)) return name;
  return t(isDisposable(actor) ? "FG.Scene.Copy" : "FG.Scene.KeptCopy", { name });
}

function whatCanGo(situation?: string) {
  const { passing, leaving } = sceneEnding(situation);
  const facts = passing.map(({ actor, fact }) => ({
    value: `${actor.uuid} ${fact.id}`,
    label: t("FG.Summary.Line", { who: actor.name, what: fact.name }),
    checked: true,
  }));
  const actors = leaving.map((actor) => ({ value: actor.uuid, label: leavingLabel(actor), checked: true }));
  return [
    { heading: t("FG.Scene.Leaving"), boxes: actors },
    { heading: t("FG.Scene.Ending"), boxes: facts },
  ].filter((group) => group.boxes.length);
}

/** Asks what ends with the scene. If more has come into it meanwhile, the GM is asked again, with their ticks kept. */
async function chooseWhatGoes(
  situation?: string,
  chosen = new Map<string, boolean>(),
  value = "",
): Promise<{ ticked: string[]; typed: string }> {
  const groups = whatCanGo(situation).map(({ heading, boxes }) => ({
    heading,
    boxes: boxes.map((box) => ({ ...box, checked: chosen.get(box.value) ?? box.checked })),
  }));
  const { failures, calls } = sceneEnding(situation);
  const question = t(groups.length ? "FG.Scene.Question" : "FG.Scene.NothingPassing");
  const waiting = seenAsStored().waiting().length - calls.length;
  const lines = [
    failures.length > 0 && plural("FG.Scene.Failures", failures.length),
    calls.length > 0 && plural("FG.Scene.Calls", calls.length),
    waiting > 0 && plural("FG.Scene.Waiting", waiting),
  ].filter((it) => it !== false);
  const title = situation ? "FG.Place.EndThis" : "FG.Scene.End";
  const field = { label: t("FG.Scene.Summary"), hint: t("FG.Scene.SummaryHint"), value };
  const { ticked, typed } = await ask(title, { question, groups, lines, field }, { yes: title });
  const shown = new Map(
    groups.flatMap(({ boxes }) => boxes.map(({ value }) => [value, ticked.includes(value)] as const)),
  );
  const isComplete = whatCanGo(situation).every(({ boxes }) => boxes.every(({ value }) => shown.has(value)));
  return isComplete ? { ticked, typed } : chooseWhatGoes(situation, shown, typed);
}

export async function askEndScene(situation?: string): Promise<void> {
  ensure(game.user.isGM, "gmOnly");
  const { ticked, typed: summary } = await chooseWhatGoes(situation);
  await finishScene({
    facts: ticked.filter((value) => value.includes(" ")).map(itemRefIn),
    actors: ticked.filter((value) => !value.includes(" ")),
    situation,
    summary,
  });
}

/** X1: takes an actor out of play. That deletes an untouched copy, so only then is the GM asked first. */
export async function askSetAside(uuid: string): Promise<void> {
  const actor = actorOf(uuid, seenAsStored());
  if (isDisposable(actor)) {
    const question = t("FG.Table.DeleteCopy", { name: actor.name });
    await ask("FG.Table.Delete", { question }, { yes: "FG.Table.Delete" });
  }
  await send({ action: "setAside", actor: uuid });
}

/** What a reset does about one thing that play did, in a sentence or two. */
function resetLine(played: Played): string {
  if (played.was === "shown") return t("FG.Scene.HiddenAgain", { name: played.holder.ownName });
  if (played.was === "hidden") return t("FG.Scene.NoLongerHidden", { name: played.holder.ownName });
  if (played.was === "removed") return t("FG.Scene.ComesBack", { name: played.item.name });
  const { item } = played;
  const name = item.type === "harm" ? harmTitle(item) : item.name;
  if (played.was === "added") return t("FG.Scene.Goes", { name });
  const { secret, value, ...others } = played.prepared;
  const sentences = [
    item.type === "clock" && value !== undefined && t("FG.Scene.Rewound", { name, value, size: item.size }),
    secret && t("FG.Scene.Hidden", { name }),
    Object.keys(others).length > 0 && t("FG.Scene.Restored", { name }),
  ];
  return sentences.filter(Boolean).join(" ");
}

export async function askReset(uuid: string): Promise<void> {
  const seen = seenNow();
  const actor = actorOf(uuid, seen);
  const played = playedOn(actor, seen);
  const groups = [...new Set(played.map(({ holder }) => holder.uuid))].map((holder) => ({
    heading: actorOf(holder, seen)[holder === uuid ? "ownName" : "name"],
    boxes: played
      .filter((it) => it.holder.uuid === holder)
      .map((it) => ({ value: `${holder} ${it.id}`, label: resetLine(it), checked: true })),
  }));
  const lines = stillToLandOn(actor, seen).map((card) =>
    t("FG.Scene.StillToLand", { what: cardTitle(card) }),
  );
  const question = `${t("FG.Scene.ResetQuestion", { name: actor.ownName })} ${t("FG.Scene.Question")}`;
  const { ticked } = await ask("FG.Command.reset", { question, groups, lines }, { yes: "FG.Command.reset" });
  await send({ action: "reset", actor: uuid, only: ticked.map(itemRefIn) });
}
