import { reporting } from "../foundry/notices.ts";
import { parseNumber } from "../rules/typed-line.ts";

/** What buttons and forms do, by their `data-fg`. */
export type Handlers = Record<string, (control: HTMLElement, event: Event) => unknown>;

/** Work under way, by its owner and control. The name outlives the element, which may be drawn again meanwhile. */
const busy = new Set<string>();

async function run(owner: string, control: HTMLElement, event: Event, handlers: Handlers): Promise<void> {
  const handler = handlers[control.dataset.fg ?? ""];
  if (!handler) return;
  event.preventDefault();
  if ("repeat" in control.dataset) return void reporting(() => handler(control, event));
  const name = `${owner}|${JSON.stringify(control.dataset)}|${control.closest<HTMLElement>("[data-item-id]")?.dataset.itemId}`;
  if (busy.has(name)) return;
  busy.add(name);
  control.ariaBusy = "true";
  await reporting(() => handler(control, event));
  control.ariaBusy = null;
  busy.delete(name);
}

/** Runs the handlers for clicks and submits under `root`: once at a time, unless a control has `data-repeat`. */
export function listen(root: HTMLElement, owner: string, handlers: Handlers): void {
  root.addEventListener("click", (event) => {
    const control =
      event.target instanceof Element &&
      event.target.closest<HTMLElement>("button[data-fg], button[type=submit]");
    if (!control) return;
    // The second half of a double click would hit whatever has moved under the pointer.
    if (event.detail > 1 && !("repeat" in control.dataset)) event.preventDefault();
    else void run(owner, control, event, handlers);
  });
  // Outside a form, Foundry takes Tab and Space on a button for its own keys: next token, and pause.
  root.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.key === " ") event.stopPropagation();
  });
  root.addEventListener("submit", (event) => {
    if (event.target instanceof HTMLFormElement) void run(owner, event.target, event, handlers);
  });
}

/** The values of the form that holds this control. */
export function fieldsOf(control: Element) {
  const form = control.closest("form") ?? undefined;
  const data = new FormData(form);
  const text = (name: string) => String(data.get(name) ?? "");
  return {
    text,
    texts: (name: string) => data.getAll(name).map(String),
    has: (name: string) => data.has(name),
    number: (name: string) => parseNumber(text(name)),
    /** Empties the fields, unless the user has typed on since they were read. */
    clear(...names: string[]) {
      for (const name of names) {
        const input = form?.elements.namedItem(name);
        if (input instanceof HTMLInputElement && input.value === text(name)) input.value = "";
      }
    },
  };
}
