// A window can be moved into a second browser window, which has a `document` and DOM classes of its own.
// So elements are told apart by their tags, never by `instanceof`, and reach their document by `ownerDocument`.

export function isTag<T extends keyof HTMLElementTagNameMap>(
  node: unknown,
  tag: T,
): node is HTMLElementTagNameMap[T] {
  return (node as Partial<Element> | null | undefined)?.localName === tag;
}

/** The event's target, or its nearest ancestor, that matches the selector. */
export function closestTo<E extends HTMLElement>({ target }: Event, selector: string): E | null {
  return (target as Partial<Element> | null)?.closest?.<E>(selector) ?? null;
}

/** Creates an element in the main document. A detached window's document adopts it on insertion. */
export function newElement<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]>,
) {
  // eslint-disable-next-line no-restricted-globals -- Any document can make it.
  return Object.assign(document.createElement(tag), properties);
}

/** Whether the screen is a phone's. A detached window is as narrow, but has a mouse. styles/phone.css has the same query. */
export const isHandheld = () => matchMedia("(max-width: 600px) and (pointer: coarse)").matches;

/** The text of some HTML, with a space for each break. */
export function plainText(html: string): string {
  const spaced = html.replace(/<br\b[^>]*>|<\/p>/g, " $&");
  return new DOMParser().parseFromString(spaced, "text/html").body.textContent?.trim() ?? "";
}

/** The element that an application's template rendered, if the application is open. */
export const bodyOf = (app: { element?: HTMLElement }) =>
  app.element?.querySelector<HTMLElement>("[data-application-part]");

/** A Font Awesome icon that a screen reader passes over. */
export const newIcon = (name: string) =>
  newElement("i", { className: `fa-solid fa-${name}`, ariaHidden: "true" });

/** The HTML without Foundry's secret blocks, apart from those that have been revealed. */
export function withoutSecretBlocks(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const secret of body.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  return body.innerHTML;
}
