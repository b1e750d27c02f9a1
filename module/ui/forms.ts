import { isTag } from "../foundry/dom.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { type Action, type Commands, readCommand } from "../rules/model/commands.ts";

/** The values of ticked boxes that share a name, as FormDataExtended gives them: for one box, or for several. */
export type CheckedValues = string | null | (string | null)[] | undefined;

export const ticked = (boxes: CheckedValues): string[] => [boxes].flat().flatMap((value) => value ?? []);

function formOf(control: Element): HTMLFormElement {
  const form = control.closest("form");
  if (!form) throw new Error("This control is not in a form.");
  return form;
}

/** The values of the form around a control. `Fields` is unchecked, and must match the names in the template. */
export const formValues = <Fields>(control: Element) =>
  new foundry.applications.ux.FormDataExtended(formOf(control)).object as Fields;

/** Puts these values into fields of the form around a control. */
export function fillFields(control: Element, values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) {
    const input = formOf(control).elements.namedItem(name);
    if (isTag(input, "input") || isTag(input, "select")) input.value = value;
  }
}

/** Parses a control's reference to an Item, which is the actor's UUID and the Item's id with a space between. */
export function itemRefIn(value = ""): { actor: string; item: string } {
  const [actor = "", item = ""] = value.split(" ");
  return { actor, item };
}

export const commandOn = ({ dataset }: HTMLElement) => readCommand(JSON.parse(dataset.command ?? "null"));

/** The command in a control's `data-command`, which must have this action. */
export function commandOfAction<A extends Action>(action: A, control: HTMLElement): Commands[A] {
  const command = commandOn(control);
  ensure(command.action === action, "malformed", { field: "action" });
  return command as Commands[A];
}
