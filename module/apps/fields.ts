// A field shows what is stored, or what its user is typing, or a value that is marked as refused. Which of these it is
// can be read from the field: its default value is what is stored, and `aria-invalid` marks a refusal.
import { isTag } from "../foundry/dom.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { begunOver, typedOverNotice } from "./typed-over.ts";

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

/** Each field's latest write, until that is answered. */
const storing = new WeakMap<Element, { text: string | undefined; done: Promise<boolean> }>();

/**
 * Stores what a field holds, and then has it drawn again as it is stored. Refused text stays in it. Resolves to
 * whether it was stored.
 */
export function storeFrom(field: HTMLElement, store: () => unknown, redraw: () => unknown): Promise<boolean> {
  const text = isTextField(field) ? field.value : undefined;
  const earlier = storing.get(field);
  if (text !== undefined && earlier?.text === text) return earlier.done;
  if (text !== undefined && !earlier && !isEdited(field)) return Promise.resolve(true);
  field.ariaBusy = "true";
  const typedOver = isTextField(field) && typedOverNotice(field);
  const done: Promise<boolean> = reporting(store).then((stored) => {
    if (stored && typedOver) notify("warning", typedOver, { permanent: true });
    if (storing.get(field)?.done !== done) return stored;
    storing.delete(field);
    field.ariaBusy = null;
    if (isTextField(field) && field.value === text) {
      field.ariaInvalid = stored ? null : "true";
      if (stored) field.defaultValue = text;
    }
    redraw();
    return stored;
  });
  storing.set(field, { text, done });
  return done;
}

/** Stores what is still being typed under `root`. Resolves once each such field is stored or refused. */
export function commitAll(root: HTMLElement): Promise<unknown> {
  const fields = [...root.querySelectorAll("input, textarea")];
  for (const field of fields) if (isUncommitted(field)) commit(field);
  return Promise.all(fields.map(async (field) => storing.get(field)?.done));
}

const isUncommitted = (node: unknown): node is TextField =>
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
