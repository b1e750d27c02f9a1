// Where each card is on the page. One message may be there several times: in the log, popped out and as a notification.
import { newId } from "../../foundry/system.ts";
import type { DraftOwner } from "../../ui/drafts.ts";

/** Each message's card elements, in whichever browser window. Foundry does not say when it has dropped one. */
const drawn = new Map<string, WeakRef<HTMLElement>[]>();

export const renderedIds = () => [...drawn.keys()];

export const cardElementsOf = (id: string) =>
  (drawn.get(id) ?? []).flatMap((ref) => ref.deref() ?? []).filter((card) => card.isConnected);

/** What the ids inside one drawing of a card start with. */
export const cardRootId = (card: HTMLElement) => (card.id ||= `fg-card-${newId()}`);

export function noteCardElement(id: string, card: HTMLElement): void {
  drawn.set(id, [...(drawn.get(id) ?? []).filter((ref) => ref.deref()), new WeakRef(card)]);
}

export const isPoppedOut = (card: HTMLElement) => card.closest(".chat-popout") !== null;

export const rootOf = (element: HTMLElement) => ({ element, id: cardRootId(element) });

/** A draft goes back to a popped-out card before the one in the log. */
export const draftOwnerOf = ({ id, uuid }: ChatMessage.Implementation): DraftOwner => ({
  key: uuid,
  document: uuid,
  roots: () =>
    cardElementsOf(id ?? "")
      .sort((a, b) => Number(isPoppedOut(b)) - Number(isPoppedOut(a)))
      .map(rootOf),
  dropsFields: true,
});
