import { send } from "../api/actions.ts";
import { gritOf } from "../documents/actors.ts";
import { faceOf } from "../documents/faces.ts";
import { notify } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { listed, plural, t } from "../foundry/words.ts";
import { dialogWhereUserIs } from "../foundry/workspace.ts";
import { ensure } from "../rules/refusal.ts";
import { isRecord } from "../rules/shape.ts";
import { formValues, ticked, type Ticks } from "./forms.ts";

interface Question {
  question: string;
  lines?: string[];
  /** Lists of boxes to tick, each under its heading. */
  groups?: { heading: string; boxes: { value: string; label: string; checked: boolean }[] }[];
}

/** `answers` are the labels of its buttons, by their actions. Closing it, or Cancel, is a refusal that nobody is told of. */
export async function ask(title: string, question: Question, answers: Record<string, string>) {
  const button = ([action, label]: [string, string]) => ({
    action,
    label,
    callback: (_event: Event, pressed: HTMLButtonElement) => ({
      action,
      ticked: ticked(formValues<{ box: Ticks }>(pressed).box),
    }),
  });
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    ...dialogWhereUserIs(),
    classes: [SYSTEM, "fg-confirm"],
    window: { title },
    position: { width: 420 },
    content: await render("apps/confirm", question),
    buttons: [
      ...Object.entries(answers).map(button),
      { action: "cancel", label: "FG.Cancel", default: true },
    ],
  });
  ensure(isRecord(answer), "cancelled");
  return answer as { action: string; ticked: string[] };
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
      actors: actors.map((actor) => faceOf(actor)),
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
  if (lines.length)
    await ask("FG.Rest.Title", { question: t("FG.Rest.Question"), lines }, { yes: "FG.Rest.Title" });
  await send({ action: "longRest", actors: characters.map((actor) => actor.uuid) });
  notify(
    "info",
    plural("FG.Rest.Done", characters.length, { names: listed(characters.map((actor) => actor.name)) }),
  );
}
