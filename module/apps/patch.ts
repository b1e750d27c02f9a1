// Foundry draws a part again by replacing it, which loses typing, focus, scroll and a click that is half made.
// Patching the part in place keeps them all.

const keyOf = (node: Node) =>
  (node instanceof HTMLElement && (node.dataset.key ?? node.dataset.itemId)) || "";

const kindOf = (node: Node) =>
  `${node.nodeName}|${keyOf(node)}|${node instanceof Element ? node.getAttribute("name") : ""}`;

function patchAttributes(old: Element, fresh: Element): void {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "draggable") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
}

const chosenBy = (select: HTMLSelectElement) =>
  [...select.options].find((option) => option.defaultSelected)?.value;

/**
 * A field keeps what the user put in it until the template gives it a new value; one that is being typed in
 * keeps it even then. A `data-sync` field always shows what the template says. Returns what to do once patched.
 */
function planState(old: Element, fresh: Element): (() => unknown) | undefined {
  const sync = fresh.hasAttribute("data-sync");
  if (old instanceof HTMLDetailsElement && fresh instanceof HTMLDetailsElement) {
    return old.dataset.open === fresh.dataset.open ? undefined : () => (old.open = fresh.open);
  }
  if (old instanceof HTMLSelectElement && fresh instanceof HTMLSelectElement) {
    const value = sync || chosenBy(old) !== chosenBy(fresh) ? fresh.value : old.value;
    const fallback = fresh.value;
    return () => (old.value = [...old.options].some((option) => option.value === value) ? value : fallback);
  }
  if (
    old instanceof HTMLInputElement &&
    fresh instanceof HTMLInputElement &&
    /checkbox|radio/.test(old.type)
  ) {
    const checked = sync || old.defaultChecked !== fresh.defaultChecked ? fresh.defaultChecked : old.checked;
    return () => (old.checked = checked);
  }
  const isField = (it: Element) => it instanceof HTMLInputElement || it instanceof HTMLTextAreaElement;
  if (!isField(old) || !isField(fresh) || old.defaultValue === fresh.defaultValue) return undefined;
  const typing = old.matches(":focus") && old.value !== old.defaultValue;
  return typing ? undefined : () => old.value !== fresh.defaultValue && (old.value = fresh.defaultValue);
}

/** Foundry's custom elements build their own insides. One is swapped whole, and an editor never while it is open. */
function patchCustom(old: Element, fresh: Element): void {
  const editing = old.matches("prose-mirror:is([open], .active)");
  const source = "data-source";
  const same = fresh.hasAttribute(source)
    ? old.getAttribute(source) === fresh.getAttribute(source)
    : old.innerHTML === fresh.innerHTML;
  if (!editing && !same) old.replaceWith(fresh);
}

function patchChildren(old: Element, fresh: Element): void {
  const spare = new Map<string, ChildNode[]>();
  for (const node of [...old.childNodes].reverse()) {
    const kind = kindOf(node);
    (spare.get(kind) ?? spare.set(kind, []).get(kind))?.push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(kindOf(node))?.pop(), node] as const);
  for (const node of [...spare.values()].flat()) node.remove();

  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    // Moving an element takes its focus away, so the others are moved around the one that has it.
    if (kept instanceof Element && kept.matches(":focus-within")) place = kept;
    if (kept && kept === place) place = kept.nextSibling;
    else old.insertBefore(kept ?? node, place);
  }
  for (const [kept, node] of pairs) {
    if (kept instanceof Element && node instanceof Element) patch(kept, node);
    else if (kept && kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
  }
}

/** Makes `old` look like `fresh`, which is used up. Children are matched by `data-key`, then by order. */
export function patch(old: Element, fresh: Element): void {
  if (old.localName.includes("-")) return patchCustom(old, fresh);
  const settle = planState(old, fresh);
  patchAttributes(old, fresh);
  patchChildren(old, fresh);
  settle?.();
}

/** Patches the parts that are on show, and returns the others for Foundry to put in. */
export function patchParts(
  parts: Record<string, HTMLElement>,
  content: HTMLElement,
): Record<string, HTMLElement> {
  const others = Object.entries(parts).filter(([id, fresh]) => {
    const old = content.querySelector(`[data-application-part="${id}"]`);
    if (old) patch(old, fresh);
    return !old;
  });
  return Object.fromEntries(others);
}
