import { newElement } from "../foundry/dom.ts";
import { SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { dialogWhereUserIs } from "../foundry/workspace.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { isRecord } from "../rules/basics/shape.ts";
import { seenAsStored } from "../world/seen.ts";
import { formValues, ticked, type CheckedValues } from "./forms.ts";

interface Question {
  question: string;
  lines?: string[];
  /** A line for the user to write. */
  field?: { label: string; hint: string; value: string };
  /** Lists of checkboxes, each under its heading. */
  groups?: { heading: string; boxes: { value: string; label: string; checked: boolean }[] }[];
}

/** Asks in a dialog. `answers` maps each action to its button's label. Cancel or closing throws a silent Refusal. */
export async function ask(title: string, question: Question, answers: Record<string, string>) {
  const button = ([action, label]: [string, string]) => ({
    action,
    label,
    callback: (_event: Event, pressed: HTMLButtonElement) => ({
      action,
      ticked: ticked(formValues<{ box: CheckedValues }>(pressed).box),
      typed: formValues<{ typed?: string }>(pressed).typed ?? "",
    }),
  });
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    ...dialogWhereUserIs(),
    classes: [SYSTEM, "fg-confirm"],
    window: { title },
    position: { width: 420 },
    // Foundry cleans content that is a string, which would drop a field's `maxlength`.
    content: newElement("div", { innerHTML: await render("apps/confirm", question) }),
    buttons: [
      ...Object.entries(answers).map(button),
      { action: "cancel", label: "FG.Cancel", default: !question.field },
    ],
  });
  ensure(isRecord(answer), "cancelled");
  return answer as { action: string; ticked: string[]; typed: string };
}

/** Asks which of several characters is meant. */
export async function askWhichCharacter(
  actors: readonly Actor.Implementation[],
  title = "FG.Save.WhoThrows",
): Promise<Actor.Implementation | undefined> {
  let chosen: Actor.Implementation | undefined;
  function choose(this: { close(): unknown }, _event: Event, { dataset }: HTMLElement): void {
    chosen = actors[Number(dataset.index)];
    this.close();
  }
  await foundry.applications.api.DialogV2.wait({
    ...dialogWhereUserIs(),
    classes: [SYSTEM, "fg-choice-window"],
    window: { title },
    position: { width: 320 },
    content: await render("apps/choice", {
      actors: actors
        .map(({ uuid }) => seenAsStored().actor(uuid))
        .map((it) => ({ name: it?.name, img: it?.img })),
    }),
    actions: { choose },
    buttons: [{ action: "cancel", label: "FG.Cancel" }],
    render: (_event, dialog) => dialog.element.querySelector<HTMLElement>("[data-action=choose]")?.focus(),
  });
  return chosen;
}
