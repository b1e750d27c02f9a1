// Foundry renders a window or a message again by replacing it, which loses typing, focus, scroll position and a click
// in progress. Morphing the old element into the new one keeps them.
import { Idiomorph } from "idiomorph";
import { isTag } from "../foundry/dom.ts";
import { isEdited, isTextField, selectIfNumber } from "./fields.ts";

/** Attributes that scripts set and templates do not. A morph leaves them alone. */
const UNTEMPLATED = ["aria-busy", "draggable"];
/** The attributes through which idiomorph would reset a field or a `<details>`. */
const STATE = ["value", "checked", "open", "aria-invalid"];

const isTickBox = (input: HTMLInputElement) => input.type === "checkbox" || input.type === "radio";

const KEYED = ":is([data-key], [data-item-id], [name], [data-action], details):not([id], prose-mirror *)";

function keyOf(element: HTMLElement): string {
  const { key, itemId, action } = element.dataset;
  const name = element.getAttribute("name");
  const value = isTag(element, "input") && isTickBox(element) ? `=${element.value}` : "";
  return key ?? itemId ?? (name ? name + value : (action ?? element.localName));
}

/**
 * Idiomorph pairs elements by id, and may replace any that has none. One card can be on the page several times, so
 * templates give no ids. They are made here, for each control and each element with a `data-key`, from its own key
 * and those of its ancestors.
 */
export function giveIds(root: Element, rootId: string): void {
  const counts = new Map<string, number>();
  for (const element of root.querySelectorAll<HTMLElement>(KEYED)) {
    const parent = element.parentElement?.closest("[id]");
    const scope = parent && parent !== root && root.contains(parent) ? parent.id : rootId;
    const id = `${scope}/${encodeURIComponent(keyOf(element))}`;
    const earlier = counts.get(id) ?? 0;
    counts.set(id, earlier + 1);
    const unique = earlier ? `${id}#${earlier}` : id;
    if (element.id !== unique) element.id = unique;
  }
}

const chosenBy = (select: HTMLSelectElement) => [...select.options].find((it) => it.defaultSelected)?.value;

/**
 * Whether an element keeps its state through a morph. A text field keeps a draft or a value in flight. A `<details>`,
 * checkbox or select keeps the user's choice until the template's value changes, unless it has `data-sync`.
 */
function keepsState(old: HTMLElement, fresh: Node): boolean {
  if (old.ariaBusy === "true") return true;
  if (old.dataset?.sync !== undefined) return false;
  if (isTag(old, "details") && isTag(fresh, "details")) return old.dataset.open === fresh.dataset.open;
  if (isTag(old, "select") && isTag(fresh, "select")) {
    return chosenBy(old) === chosenBy(fresh) && [...fresh.options].some((it) => it.value === old.value);
  }
  if (isTag(old, "input") && isTag(fresh, "input") && isTickBox(old))
    return old.value === fresh.value && old.defaultChecked === fresh.defaultChecked;
  return isEdited(old);
}

export const isOpenEditor = (element: Element) => element.matches("prose-mirror:is([open], .active)");

/** Foundry's custom elements build their own contents, so a changed one is replaced whole. An open editor never is. */
function needsSwapping(old: HTMLElement, fresh: HTMLElement): boolean {
  if (isOpenEditor(old)) return false;
  return "source" in fresh.dataset
    ? old.dataset.source !== fresh.dataset.source
    : old.innerHTML !== fresh.innerHTML;
}

/** Most of a render is unchanged, and `isEqualNode` detects that far faster than a morph does. */
const isUpToDate = (old: HTMLElement, fresh: Node) =>
  old.isEqualNode(fresh) && old.dataset?.sync === undefined && !old.querySelector?.("[data-sync]");

/** Work that has to wait until the morph is over. */
type Afterwards = () => unknown;

/** Readies a field for being morphed. `keeps` says whether it keeps what the user has put in it. */
function readyField(old: HTMLElement, fresh: HTMLElement, keeps: boolean): Afterwards | undefined {
  if (isTag(old, "select") && isTag(fresh, "select")) {
    const { value } = keeps ? old : fresh;
    return () => (old.value = value);
  }
  if (!isTextField(old)) return undefined;
  if (!keeps) return () => selectIfNumber(old);
  // The draft stays in the field, which must still learn the newly stored value.
  if (isTag(old, "input") && isTag(fresh, "input")) old.defaultValue = fresh.defaultValue;
  return undefined;
}

/** Updates the contents of `old` to match `fresh`. Nodes are moved out of `fresh`, so it cannot be used again. */
export function morph(old: HTMLElement, fresh: HTMLElement, rootId: string): void {
  for (const root of [old, fresh]) giveIds(root, rootId);
  const keeping = new Set<Node>();
  const afterwards: (Afterwards | undefined)[] = [];

  /** Returns whether idiomorph is to morph this node. */
  function beforeNodeMorphed(from: Node, to: Node): boolean {
    const [before, after] = [from as HTMLElement, to as HTMLElement];
    const isCustomElement = before.localName?.includes("-");
    if (isCustomElement) {
      if (needsSwapping(before, after)) afterwards.push(() => before.replaceWith(after));
      return false;
    }
    // A `data-live` element is filled by a script, not by the template.
    if (before.dataset?.live !== undefined || isUpToDate(before, after)) return false;
    const keeps = keepsState(before, after);
    if (keeps) keeping.add(before);
    afterwards.push(readyField(before, after, keeps));
    return true;
  }

  const beforeAttributeUpdated = (name: string, element: Node) =>
    !UNTEMPLATED.includes(name) && !(keeping.has(element) && STATE.includes(name));

  Idiomorph.morph(old, [...fresh.childNodes], {
    morphStyle: "innerHTML",
    callbacks: { beforeNodeMorphed, beforeAttributeUpdated },
  });
  for (const finish of afterwards) finish?.();
}
