type Child = Node | string | false | null | undefined;
type Attribute = string | number | boolean | null | undefined | ((event: never) => unknown);

/** Builds an element. An attribute named "on…" is a listener; one that is false or missing is left out. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function withHTML<T extends Element>(element: T, html: string): T {
  element.innerHTML = html;
  return element;
}

export const icon = (classes: string) => h("i", { class: classes, "aria-hidden": "true" });

export function iconButton(label: string, glyph: string, attributes: Record<string, Attribute> = {}) {
  const named = { type: "button", "aria-label": label, "data-tooltip-text": label };
  return h(
    "button",
    { ...named, ...attributes, class: `icon ${String(attributes.class ?? "")}` },
    icon(`fa-solid fa-${glyph}`),
  );
}

/** In another browser window, a target need not be an instance of this window's `Element`. */
export const closest = (event: Event, selector: string) =>
  (event.target as Partial<Element> | null)?.closest?.<HTMLElement>(selector) ?? null;

export const setDragData = (event: DragEvent, data: unknown) =>
  event.dataTransfer?.setData("text/plain", JSON.stringify(data));
