// The handlers of `data-action` controls, in windows and on cards. A form's action is on its submit button, which
// Enter in one of its fields also clicks.
import { closestTo } from "../foundry/dom.ts";
import { reporting } from "../foundry/notices.ts";
import { followClicksIn } from "../foundry/workspace.ts";
import { listenToFields } from "./fields.ts";

type Handler<Owner> = (this: Owner, event: MouseEvent, control: HTMLElement) => unknown;

/** The id of the card that a control is on, or "". On the card of a group's call, each row has its own id. */
export const cardAt = (control: Element) => control.closest<HTMLElement>("[data-card]")?.dataset.card ?? "";

/** Each owner's controls whose action is running. They are kept by name, since a render may replace the element. */
const busy = new WeakMap<object, Set<string>>();

/** Wraps an action that runs on every click, such as +1 Grit. A refusal is shown to the user. */
export function repeatable<Owner>(handler: Handler<Owner>) {
  return function (this: unknown, event: MouseEvent, control: HTMLElement): void {
    event.preventDefault();
    void reporting(() => handler.call(this as Owner, event, control));
  };
}

/** Wraps an action to ignore the second half of a double click, which might hit a control that has just moved there. */
export function singleClick<Owner>(handler: Handler<Owner>) {
  return repeatable<Owner>(function (event, control) {
    return event.detail > 1 ? undefined : handler.call(this, event, control);
  });
}

/** Wraps an action to ignore the second half of a double click, and any click while the action is running. */
export function guarded<Owner>(handler: Handler<Owner>) {
  return function (this: unknown, event: MouseEvent, control: HTMLElement): void {
    event.preventDefault();
    const owner = this as Owner & object;
    const underWay = busy.get(owner) ?? new Set<string>();
    const name = JSON.stringify([
      control.dataset,
      control.closest<HTMLElement>("[data-item-id]")?.dataset.itemId,
      cardAt(control),
    ]);
    if (event.detail > 1 || underWay.has(name) || control.matches(".fg-pending")) return;
    busy.set(owner, underWay.add(name));
    control.ariaBusy = "true";
    void reporting(() => handler.call(owner, event, control)).then(() => {
      control.ariaBusy = null;
      underWay.delete(name);
    });
  };
}

/** Sets up the controls under `root`: blocks form submission and Foundry's keys, and tracks which window is in use. */
export function listenToControls(root: HTMLElement): void {
  followClicksIn(root);
  listenToFields(root);
  root.addEventListener("submit", (event) => event.preventDefault());
  // Enter in a picker's search box picks the match, if there is only one. It must not submit the surrounding form.
  root.addEventListener("keydown", (event) => {
    const search = closestTo(event, ".fg-picker [type=search]");
    if (!search || event.key !== "Enter") return;
    event.preventDefault();
    const found = search.closest(".fg-picker")?.querySelectorAll<HTMLElement>("[data-found]");
    if (found?.length === 1) found[0]?.click();
  });
  // Outside a form, Foundry takes some keys on a button for its own: next token, pause, and delete the selected token.
  root.addEventListener("keydown", (event) => {
    if (["Tab", " ", "Backspace", "Delete"].includes(event.key)) event.stopPropagation();
    // `data-keyboard-focus` turns Foundry's keys off, so such an element gives up the focus to let Escape close the window.
    const parked = event.key === "Escape" && closestTo(event, "[data-keyboard-focus]");
    if (parked && parked === event.target) parked.blur();
  });
}

/** Foundry disables every control of a read-only sheet or journal, including the buttons that change nothing. */
export function enableReading(root: HTMLElement): void {
  for (const button of root.querySelectorAll("[data-reads]")) button.removeAttribute("disabled");
}

/** Dispatches `data-action` clicks as ApplicationV2 does, for an element that is not a window, such as a card. */
export function attachActions(
  root: HTMLElement,
  owner: object,
  actions: Record<string, ReturnType<typeof guarded>>,
): void {
  listenToControls(root);
  root.addEventListener("click", (event) => {
    const control = closestTo(event, "[data-action]");
    if (control) actions[control.dataset.action ?? ""]?.call(owner, event, control);
  });
}
