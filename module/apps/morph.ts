// Foundry draws a window or a message again by replacing it, which loses typing, focus, scroll and a click that is
// half made. Morphing the old element into the new one keeps them.
import { Idiomorph } from "idiomorph";
import { isTag } from "../foundry/dom.ts";

/** What the user, or Foundry, has done to an element. No template takes it away. */
const UNTEMPLATED = ["aria-busy", "draggable"];
/** The attributes through which idiomorph would reset a field or a fold. */
const STATE = ["value", "checked", "open"];

const isTickBox = (input: HTMLInputElement) => input.type === "checkbox" || input.type === "radio";

/**
 * Idiomorph pairs elements by id, and one card can be on the page several times. So templates give a `data-key`,
 * which is unique only within its keyed parent, and the ids are made from those. A field's name serves as its key.
 */
export function giveIds(root: Element, rootId: string): void {
  for (const element of root.querySelectorAll<HTMLElement>(
    ":is([data-key], [data-item-id], [name]):not([id], prose-mirror *)",
  )) {
    const { key, itemId } = element.dataset;
    const name =
      element.getAttribute("name") +
      (isTag(element, "input") && isTickBox(element) ? `=${element.value}` : "");
    const parent = element.parentElement?.closest("[id]");
    element.id = `${parent && parent !== root && root.contains(parent) ? parent.id : rootId}/${encodeURIComponent(key ?? itemId ?? name)}`;
  }
}

const chosenBy = (select: HTMLSelectElement) => [...select.options].find((it) => it.defaultSelected)?.value;

/**
 * A field or a fold keeps what the user did to it until the template gives it a new value, and a field that is
 * being typed in keeps it even then. So does one whose change is on its way. Any other with `data-sync` shows what
 * the template says.
 */
function keepsState(old: HTMLElement, fresh: Node): boolean {
  if (old.ariaBusy === "true") return true;
  if (old.dataset?.sync !== undefined) return false;
  if (isTag(old, "details") && isTag(fresh, "details")) return old.dataset.open === fresh.dataset.open;
  if (isTag(old, "select") && isTag(fresh, "select")) {
    return chosenBy(old) === chosenBy(fresh) && [...fresh.options].some((it) => it.value === old.value);
  }
  if (
    !(isTag(old, "input") || isTag(old, "textarea")) ||
    !(isTag(fresh, "input") || isTag(fresh, "textarea"))
  )
    return false;
  if (isTag(old, "input") && isTag(fresh, "input") && isTickBox(old)) {
    return old.value === fresh.value && old.defaultChecked === fresh.defaultChecked;
  }
  return old.defaultValue === fresh.defaultValue || (old.matches(":focus") && old.value !== old.defaultValue);
}

export const isOpenEditor = (element: Element) => element.matches("prose-mirror:is([open], .active)");

/** Foundry's custom elements build their own insides. One is swapped whole, and an editor never while it is open. */
function needsSwapping(old: HTMLElement, fresh: HTMLElement): boolean {
  if (isOpenEditor(old)) return false;
  return "source" in fresh.dataset
    ? old.dataset.source !== fresh.dataset.source
    : old.innerHTML !== fresh.innerHTML;
}

/** Makes the contents of `old` look like those of `fresh`, which is used up. */
export function morph(old: HTMLElement, fresh: HTMLElement, rootId: string): void {
  for (const root of [old, fresh]) giveIds(root, rootId);
  const keeping = new Set<Node>();
  const afterwards: (() => unknown)[] = [];
  Idiomorph.morph(old, [...fresh.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(from, to) {
        const [before, after] = [from as HTMLElement, to as HTMLElement];
        if (before.localName?.includes("-")) {
          if (needsSwapping(before, after)) afterwards.push(() => before.replaceWith(after));
          return false;
        }
        const keeps = keepsState(before, after);
        if (keeps) keeping.add(before);
        if (isTag(before, "select") && isTag(after, "select")) {
          const { value } = keeps ? before : after;
          afterwards.push(() => (before.value = value));
        } else if (keeps && isTag(before, "input") && isTag(after, "input") && !isTickBox(before))
          before.defaultValue = after.defaultValue;
        return true;
      },
      beforeAttributeUpdated: (name, element) =>
        !UNTEMPLATED.includes(name) && !(keeping.has(element) && STATE.includes(name)),
    },
  });
  for (const finish of afterwards) finish();
}

/** For `_replaceHTML` of a window with one part. Returns false at its first drawing, when there is none to morph. */
export function morphPart(
  { body }: Record<string, HTMLElement>,
  content: HTMLElement,
  appId: string,
): boolean {
  const old = content.querySelector<HTMLElement>("[data-application-part=body]");
  if (old && body) morph(old, body, appId);
  return old !== null;
}
