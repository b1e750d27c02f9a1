// X11: asks for the faces of real dice. Each takes one click or one key, and the last one closes the dialog.
import type { Entered } from "../../dice/entered.ts";
import { SYSTEM } from "../../foundry/system.ts";
import { render } from "../../foundry/templates.ts";
import { t } from "../../foundry/words.ts";
import { dialogWhereUserIs } from "../../foundry/workspace.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import type { Terms } from "../../rules/model/save.ts";
import { diceView } from "../../views/save.ts";

/** A digit clicks that face of the first die that has none yet. */
function listenForDigits(dialog: HTMLElement): void {
  dialog.addEventListener("keydown", (event) => {
    if (!/^[1-6]$/.test(event.key)) return;
    // Foundry would run the hotbar's macro of that number.
    event.stopPropagation();
    const open = dialog.querySelector(".fg-faces:not(:has([aria-pressed=true]))");
    open?.querySelector<HTMLElement>(`[data-face="${event.key}"]`)?.click();
  });
  dialog.querySelector<HTMLElement>("[data-face]")?.focus();
}

/** Throws a silent Refusal if the dialog is closed first. Only a GM is asked for the GM's dice (T2). */
export async function askForDice({ thrower, opposed }: Terms): Promise<Entered> {
  const names = opposed && game.user.isGM ? [thrower.name, t("FG.GM")] : [thrower.name];
  const faces = names.flatMap(() => [0, 0]);

  function choose(this: { close(): unknown }, _event: Event, button: HTMLElement): void {
    const row = button.parentElement;
    for (const other of row?.children ?? []) other.ariaPressed = String(other === button);
    faces[Number(row?.dataset.die)] = Number(button.dataset.face);
    if (faces.every(Boolean)) this.close();
  }

  const throwers = names.map((name, index) => ({
    name,
    dice: [0, 1].map((die) => ({
      index: 2 * index + die,
      label: t("FG.Dice.Die", { name, number: die + 1 }),
    })),
  }));
  await foundry.applications.api.DialogV2.wait({
    ...dialogWhereUserIs(),
    classes: [SYSTEM, "fg-dice-window"],
    window: { title: "FG.Dice.Real" },
    position: { width: 360 },
    content: await render("apps/real-dice", { throwers, faces: diceView([1, 2, 3, 4, 5, 6]) }),
    actions: { choose },
    buttons: [{ action: "cancel", label: "FG.Cancel" }],
    render: (_event, dialog) => listenForDigits(dialog.element),
  });
  const [first, second, third, fourth] = faces;
  ensure(first && second && faces.every(Boolean), "cancelled");
  return { dice: [first, second], against: third && fourth ? [third, fourth] : undefined };
}
