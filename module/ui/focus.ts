import { isEdited, isTextField } from "./fields.ts";

const FOCUSABLE = ":is(input, select, textarea, button, summary):not(:disabled)";

/** Makes a plain element one that the focus can rest on. Foundry's keys, such as Backspace for a token, are off there. */
export function madeFocusable(element: HTMLElement): HTMLElement {
  element.tabIndex = -1;
  element.dataset.keyboardFocus = "true";
  return element;
}

/** Focuses a window that has just opened. Without a `data-first` control, it leaves a user who is typing alone. */
export function focusInto(root: HTMLElement): void {
  const body = root.querySelector<HTMLElement>("[data-application-part], .fg-card");
  const first = root.querySelector<HTMLElement>("[data-first]");
  if (!first && isEdited(root.ownerDocument.activeElement)) return;
  if (body) madeFocusable(body);
  (first ?? body)?.focus({ preventScroll: true });
}

/** Focuses the window's body when a text field has been removed, so that the next keys do not go into a neighbour. */
function stopTyping(near: (Element | null | undefined)[]): void {
  const body = near.find((it) => it?.isConnected)?.closest<HTMLElement>("[data-application-part]");
  if (body) madeFocusable(body).focus({ preventScroll: true });
}

/** Returns a function to call after a render. If the render removed `control`, a neighbour gets the focus. */
export function keepFocusNear(control: Element | null): () => void {
  const row = control?.closest("li");
  const near = [row?.nextElementSibling, row?.previousElementSibling];
  for (let parent = control?.parentElement; parent; parent = parent.parentElement) near.push(parent);
  return () => {
    const { activeElement, body } = control?.ownerDocument ?? {};
    if (activeElement !== body || control?.isConnected) return;
    if (isTextField(control)) return stopTyping(near);
    const controls = near.flatMap(
      (it) => (it?.isConnected && it.querySelector<HTMLElement>(FOCUSABLE)) || [],
    );
    controls.find((it) => it.checkVisibility())?.focus({ preventScroll: true });
  };
}
