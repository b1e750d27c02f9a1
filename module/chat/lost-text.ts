// Anyone's change can take a field off a card, or the card off the page. Whoever was typing there gets their text back.
import { isEdited, isTextField, type TextField } from "../apps/fields.ts";
import { tellOfLostText } from "../apps/focus.ts";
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
  // A card that is in use is put back as soon as Foundry has replaced it.
  const observer = new MutationObserver(() => field.isConnected || setTimeout(look));
  observer.observe(field.ownerDocument.body, { childList: true, subtree: true });
  watched.set(field, observer);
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
