// Anyone's change can take a field off a card, or the card off the page. Whoever was typing there gets their text back.
import { isEdited, isTextField, type TextField, WRITTEN } from "../apps/fields.ts";
import { tellOfFieldless, tellOfLostText } from "../apps/quoting.ts";
import { closestTo } from "../foundry/dom.ts";

const watched = new Map<Element, MutationObserver>();

/** For a field whose text has gone into a command or a window, and is not lost with it. */
export function stopWatching(field: Element): void {
  watched.get(field)?.disconnect();
  watched.delete(field);
}

function watch(field: TextField): void {
  function look(): void {
    if (field.isConnected || !watched.has(field)) return;
    stopWatching(field);
    tellOfLostText(field);
  }
  let wasShown = field.isConnected;
  const observer = new MutationObserver(() => {
    if (field.isConnected) wasShown = true;
    // A card that is in use is put back as soon as Foundry has replaced it.
    else if (wasShown) setTimeout(look);
  });
  observer.observe(field.ownerDocument.body, { childList: true, subtree: true });
  watched.set(field, observer);
}

/** What is typed on a card, and has not gone into a command or a window. */
export const unsentOn = (card: HTMLElement) =>
  [...card.querySelectorAll<TextField>(WRITTEN)].filter((it) => watched.has(it)).map(({ value }) => value);

/** After a reload, each of those texts is back in a field and watched again, or is quoted. */
export function guardAgain(card: HTMLElement, unsent: readonly string[]): void {
  for (const field of card.querySelectorAll<TextField>(WRITTEN))
    if (isEdited(field) && unsent.includes(field.value)) watch(field);
  const back = unsentOn(card);
  tellOfFieldless(unsent.filter((text) => !back.includes(text)));
}

export function guardText(card: HTMLElement): void {
  card.addEventListener("input", ({ target: field }) => {
    if (!isTextField(field)) return;
    if (!isEdited(field)) stopWatching(field);
    else if (!watched.has(field)) watch(field);
  });
  card.addEventListener("click", (event) =>
    closestTo(event, "[data-action]")?.closest("form")?.querySelectorAll("input").forEach(stopWatching),
  );
}
