// Where each card is on the page. One message may be there several times: in the log, popped out and as a notification.
import { newId } from "../foundry/system.ts";

/** Each message's card elements, in whichever browser window. Foundry does not say when it has dropped one. */
const drawn = new Map<string, WeakRef<HTMLElement>[]>();

export const drawnIds = () => [...drawn.keys()];

export const drawingsOf = (id: string) =>
  (drawn.get(id) ?? []).flatMap((ref) => ref.deref() ?? []).filter((card) => card.isConnected);

/** What the ids inside one drawing of a card start with. */
export const cardRootId = (card: HTMLElement) => (card.id ||= `fg-card-${newId()}`);

const awaited = new Map<string, (card: HTMLElement) => void>();

/** Calls back once, with a card's drawing: now if it has one, or else when Foundry gets to it. */
export function whenDrawn(id: string, callback: (card: HTMLElement) => void): void {
  const [card] = drawingsOf(id);
  if (card) callback(card);
  else awaited.set(id, callback);
}

export function noteDrawing(id: string, card: HTMLElement): void {
  drawn.set(id, [...(drawn.get(id) ?? []).filter((ref) => ref.deref()), new WeakRef(card)]);
  awaited.get(id)?.(card);
  awaited.delete(id);
}
