// X9: the buttons beside the prompts on a card and on the Table.
import type { NewDeclaration } from "../../rules/model/commands.ts";
import { readConsequence } from "../../text/consequence.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { commandOfAction } from "../../ui/forms.ts";
import { dealOthers } from "../../world/prompts.ts";
import { DeclareWindow } from "./window.ts";

/** The line that says this declaration on a card, or undefined if it has effects that only the form can hold. */
function lineFor({ kind, severity, text = "", harm, fact, gear, tick, targets }: NewDeclaration) {
  if (harm ?? fact ?? tick ?? targets ?? gear?.[0]) return undefined;
  const line = [severity === "severe" && severity, kind !== "complication" && `${kind}:`, text]
    .filter(Boolean)
    .join(" ");
  const reading = readConsequence(line);
  return reading.kind === kind && reading.text === text ? line : undefined;
}

/** Puts a prompt in the field beside it, or else in the form. */
async function reword(button: HTMLElement): Promise<void> {
  const { blows, targets, causes } = commandOfAction("declare", button);
  const [prompt] = blows;
  const field = button.closest(".fg-declaring")?.querySelector<HTMLInputElement>("[name=declaration]");
  const line = prompt && lineFor(prompt);
  if (field && line) {
    field.value = line;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
  } else await new DeclareWindow({ targets: prompt?.targets ?? targets, causes, prompt }).open();
}

export const PROMPT_ACTIONS = {
  reword: guarded((_event, button) => reword(button)),
  dealOthers: repeatable((_event, { dataset }) => dealOthers(dataset.save ?? "")),
};
