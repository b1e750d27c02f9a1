import { send } from "../api/actions.ts";
import { gritOf } from "../documents/actors.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { notify } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { actorsOnScene } from "../foundry/tokens.ts";
import { listed, plural, t } from "../foundry/words.ts";
import { dialogWhereUserIs } from "../foundry/workspace.ts";
import { ensure } from "../rules/refusal.ts";
import { passingFacts } from "../rules/upkeep.ts";

async function confirm(title: string, question: string, lines: string[]): Promise<boolean> {
  const content = await render("apps/confirm", { question, lines });
  const answer = await foundry.applications.api.DialogV2.confirm({
    ...dialogWhereUserIs(),
    classes: [SYSTEM, "fg-confirm"],
    window: { title },
    content,
    yes: { label: title },
    no: { label: "FG.Cancel" },
  });
  return answer === true;
}

/** Asks which of several characters is meant. */
export async function askWhichCharacter(
  actors: readonly Actor.Implementation[],
): Promise<Actor.Implementation | undefined> {
  let chosen: Actor.Implementation | undefined;
  function choose(this: { close(): unknown }, _event: Event, { dataset }: HTMLElement): void {
    chosen = actors[Number(dataset.index)];
    this.close();
  }
  await foundry.applications.api.DialogV2.wait({
    ...dialogWhereUserIs(),
    classes: [SYSTEM, "fg-choice-window"],
    window: { title: "FG.Save.WhoThrows" },
    position: { width: 320 },
    content: await render("apps/choice", {
      actors: actors.map(({ name, img, token }) => ({ name: token?.name || name, img })),
    }),
    actions: { choose },
    buttons: [{ action: "cancel", label: "FG.Cancel" }],
    render: (_event, dialog) => dialog.element.querySelector<HTMLElement>("[data-action=choose]")?.focus(),
  });
  return chosen;
}

/** C5: says how much Grit will go before it does. */
export async function askLongRest(characters: readonly Actor.Implementation[]): Promise<void> {
  ensure(characters.length, "noCharacter");
  const losing = characters.filter(gritOf);
  const lines = losing.map((actor) => t("FG.Rest.Loses", { name: actor.name, grit: gritOf(actor) }));
  if (lines.length && !(await confirm("FG.Rest.Title", t("FG.Rest.Question"), lines))) return;
  await send({ action: "longRest", actors: characters.map((actor) => actor.uuid) });
  notify(
    "info",
    plural("FG.Rest.Done", characters.length, { names: listed(characters.map((actor) => actor.name)) }),
  );
}

export async function askEndScene(): Promise<void> {
  const snapshot = snapshotFor();
  const present = [...new Set([...game.actors, ...actorsOnScene()])];
  const passing = passingFacts(present.flatMap((actor) => snapshot.actor(actor.uuid) ?? []));
  if (!passing.length) return void notify("info", t("FG.Scene.NothingPassing"));
  const lines = passing.map(({ actor, fact }) => t("FG.Summary.Line", { who: actor.name, what: fact.name }));
  if (!(await confirm("FG.Scene.End", plural("FG.Scene.Question", lines.length), lines))) return;
  await send({
    action: "endScene",
    facts: passing.map(({ actor, fact }) => ({ actor: actor.uuid, item: fact.id })),
  });
}
