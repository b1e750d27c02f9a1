// Anyone's change can take a field off a card, or the card off the page. Text that was typed there is then quoted,
// unless a command has stored it. While that command is on its way, the answer to it decides.
import { firstSentSince, isDoneAfterReload } from "../keeper/outbox.ts";
import { isEdited, isTextField, type TextField, WRITTEN } from "./fields.ts";
import { tellOfFieldless, tellOfLostText, tellOfRefused } from "./quoting.ts";

const watched = new Map<TextField, MutationObserver>();

function stopWatching(field: TextField): void {
  watched.get(field)?.disconnect();
  watched.delete(field);
}

/** It waits a moment, since a card that is in use is put back as soon as Foundry has replaced it. */
function quoteIfGone(field: TextField): void {
  setTimeout(() => {
    if (field.isConnected || !watched.has(field)) return;
    stopWatching(field);
    tellOfLostText(field);
  });
}

function watch(field: TextField): void {
  if (watched.has(field)) return;
  let wasShown = field.isConnected;
  const observer = new MutationObserver(() => {
    if (field.isConnected) wasShown = true;
    else if (wasShown) quoteIfGone(field);
  });
  observer.observe(field.ownerDocument.body, { childList: true, subtree: true });
  watched.set(field, observer);
}

export function guardText(card: HTMLElement): void {
  card.addEventListener("input", ({ target: field }) => {
    if (isTextField(field)) (isEdited(field) ? watch : stopWatching)(field);
  });
}

/** The fields on any card whose text is neither stored nor on its way. */
export const unsentFields = () => [...watched.keys()];

export const unsentWithin = (root: Element | null) => unsentFields().filter((it) => root?.contains(it));

/** Text that is on its way, with the id of its command. It has none while its sender is still being asked something. */
export interface Sent {
  texts: string[];
  command?: string;
}

const underWay = new Set<Sent & { fields?: TextField[]; since?: number }>();

/**
 * Runs work that stores what these fields hold, and then clears them. If it fails, their text is unsent again.
 * Meanwhile the text is selected, so that what is typed next takes its place and is kept.
 */
export async function sendFrom<T>(fields: TextField[], work: () => Promise<T>): Promise<T> {
  const texts = fields.map(({ value }) => value);
  const unchanged = () => fields.filter(({ value }, index) => value === texts[index]);
  const sending = { fields, texts, since: performance.now() };
  fields.forEach(stopWatching);
  fields.find((it) => it.matches(":focus"))?.select();
  underWay.add(sending);
  try {
    const result = await work();
    for (const field of unchanged()) field.value = field.defaultValue;
    return result;
  } catch (error) {
    for (const field of unchanged()) {
      field.selectionStart = field.selectionEnd;
      watch(field);
      quoteIfGone(field);
    }
    tellOfRefused(...texts.filter((text, index) => text !== fields[index]?.value));
    throw error;
  } finally {
    underWay.delete(sending);
  }
}

export const sentFrom = (card: HTMLElement) =>
  [...underWay].flatMap(({ fields = [] }) => fields.filter((it) => card.contains(it) && !watched.has(it)));

/** To carry across a reload. */
export const allSent = (): Sent[] =>
  [...underWay].map(({ texts, command, since }) => ({
    texts,
    command: since === undefined ? command : firstSentSince(since),
  }));

/** After a reload, text that was on its way stays out of its field, and is quoted if its command is not done. */
export async function followSent(sent: Sent): Promise<void> {
  underWay.add(sent);
  if (!(await isDoneAfterReload(sent.command))) tellOfRefused(...sent.texts);
  underWay.delete(sent);
}

/** After a reload, each unsent text of a card is back in a field and watched again, or is quoted. */
export function guardAgain(card: HTMLElement, unsent: readonly string[]): void {
  const fields = [...card.querySelectorAll<TextField>(WRITTEN)].filter(isEdited);
  fields.filter(({ value }) => unsent.includes(value)).forEach(watch);
  tellOfFieldless(unsent.filter((text) => !fields.some(({ value }) => value === text)));
}
