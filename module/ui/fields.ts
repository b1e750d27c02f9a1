// A text field shows the stored value, a draft or a refused value. The DOM tells which: `defaultValue` is the stored
// value, and `aria-invalid` marks a refusal.
import { isTag } from "../foundry/dom.ts";
import { storedWhenTypingBegan } from "./typed-over.ts";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export const isTextField = (node: unknown): node is TextField =>
  isTag(node, "textarea") || (isTag(node, "input") && node.type !== "checkbox" && node.type !== "radio");

/** Whether the node is a text field whose value differs from the stored one. */
export const isEdited = (node: unknown): boolean => isTextField(node) && node.value !== node.defaultValue;

/** Selects the fields that hold words or a number, as opposed to a choice or a search. */
export const TEXT_FIELDS = "[type=text], textarea";

export const holdsText = (root: Element) => [...root.querySelectorAll(TEXT_FIELDS)].some(isEdited);

const isStoredNumber = (node: unknown): node is TextField =>
  isTextField(node) && "number" in node.dataset && !isEdited(node);

/** Selects a focused number field's text, so that typing replaces the number. */
export function selectIfNumber(node: unknown): void {
  if (isStoredNumber(node) && node.matches(":focus")) node.select();
}

export const commit = (field: Element) => field.dispatchEvent(new Event("change", { bubbles: true }));

export const isUncommitted = (node: unknown): node is TextField =>
  isTextField(node) && isEdited(node) && !node.ariaInvalid && !node.closest("prose-mirror");

function onKey(event: KeyboardEvent): void {
  const { target: field, key } = event;
  if (!isTextField(field) || event.isComposing) return;
  // A `data-one-line` textarea acts as an input. It is a textarea only so that a long name wraps.
  if (key === "Enter" && "oneLine" in field.dataset) {
    event.preventDefault();
    commit(field);
  }
  if (key === "Escape" && isEdited(field) && (field.defaultValue || field.ariaInvalid)) {
    event.preventDefault();
    event.stopPropagation();
    Object.assign(field, { value: field.defaultValue, ariaInvalid: null });
    selectIfNumber(field);
  }
}

/** Adds the shared keyboard and focus behaviour to the fields under `root`. Escape restores the stored value. */
export function listenToFields(root: HTMLElement): void {
  root.addEventListener("keydown", onKey);
  root.addEventListener("focusin", ({ target }) => selectIfNumber(target));
  root.addEventListener("mousedown", (event) => {
    if (!isStoredNumber(event.target)) return;
    // The click would put the caret beside the number.
    event.preventDefault();
    event.target.focus();
    event.target.select();
  });
  root.addEventListener("beforeinput", ({ target }) => {
    if (isTextField(target) && !isEdited(target)) storedWhenTypingBegan.set(target, target.defaultValue);
  });
  root.addEventListener("input", ({ target }) => {
    if (isTextField(target)) target.ariaInvalid = null;
  });
  // The browser fires no `change` if the text is as it was on focus, though the stored value may differ from it.
  root.addEventListener("focusout", ({ target }) => {
    if (isUncommitted(target)) commit(target);
  });
}
