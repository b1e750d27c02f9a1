// Tracks each card's elements. One message may be on the page three times: in the log, popped out and as a notification.
import { newId } from "../../foundry/system.ts";
import type { DraftOwner } from "../../ui/drafts.ts";

/** Each message's card elements, in any browser window. The references are weak, as Foundry drops elements silently. */
const elementsById = new Map<string, WeakRef<HTMLElement>[]>();

export const renderedIds = () => [...elementsById.keys()];

export const cardElementsOf = (id: string) =>
  (elementsById.get(id) ?? []).flatMap((ref) => ref.deref() ?? []).filter((card) => card.isConnected);

/** The prefix of the ids inside one rendered copy of a card. */
export const cardRootId = (card: HTMLElement) => (card.id ||= `fg-card-${newId()}`);

export function noteCardElement(id: string, card: HTMLElement): void {
  elementsById.set(id, [...(elementsById.get(id) ?? []).filter((ref) => ref.deref()), new WeakRef(card)]);
}

export const isPoppedOut = (card: HTMLElement) => card.closest(".chat-popout") !== null;

export const rootOf = (element: HTMLElement) => ({ element, id: cardRootId(element) });

/** A message as an owner of drafts. A draft is refilled into a popped-out card in preference to the one in the log. */
export const draftOwnerOf = ({ id, uuid }: ChatMessage.Implementation): DraftOwner => ({
  key: uuid,
  document: uuid,
  roots: () =>
    cardElementsOf(id ?? "")
      .sort((a, b) => Number(isPoppedOut(b)) - Number(isPoppedOut(a)))
      .map(rootOf),
  dropsFields: true,
});
