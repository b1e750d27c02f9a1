// A field shows what is stored, or what its user is typing, or a value that is marked as refused. Which of these it is
// can be read from the field: its default value is what is stored, and `aria-invalid` marks a refusal.
import { isTag } from "../foundry/dom.ts";
import { begunOver } from "./typed-over.ts";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export const isTextField = (node: unknown): node is TextField =>
  isTag(node, "textarea") || (isTag(node, "input") && node.type !== "checkbox" && node.type !== "radio");

/** Whether it holds typing that is not stored. */
export const isEdited = (node: unknown): boolean => isTextField(node) && node.value !== node.defaultValue;

/** The fields that hold words or a number, as opposed to a choice or a search. */
export const WRITTEN = "[type=text], textarea";

export const holdsText = (root: Element) => [...root.querySelectorAll(WRITTEN)].some(isEdited);

const isStoredNumber = (node: unknown): node is TextField =>
  isTextField(node) && "number" in node.dataset && !isEdited(node);

/** What is typed into a number replaces it. */
export function selectIfNumber(node: unknown): void {
  if (isStoredNumber(node) && node.matches(":focus")) node.select();
}

export const commit = (field: Element) => field.dispatchEvent(new Event("change", { bubbles: true }));

export const isUncommitted = (node: unknown): node is TextField =>
  isTextField(node) && isEdited(node) && !node.ariaInvalid && !node.closest("prose-mirror");

function onKey(event: KeyboardEvent): void {
  const { target: field, key } = event;
  if (!isTextField(field) || event.isComposing) return;
  // Such a textarea is only there so that a long name wraps.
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

/** Gives the fields under `root` these ways. Escape takes a field back to what is stored. */
export function tendFields(root: HTMLElement): void {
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
    if (isTextField(target) && !isEdited(target)) begunOver.set(target, target.defaultValue);
  });
  root.addEventListener("input", ({ target }) => isTextField(target) && (target.ariaInvalid = null));
  // The browser reports no change for text that is as it was on entering the field, though the store may not be.
  root.addEventListener("focusout", ({ target }) => isUncommitted(target) && commit(target));
}
