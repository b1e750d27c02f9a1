// A finished card that is no longer the latest folds to a one-line gist. Cards fold only when a message arrives while
// the log is scrolled to the bottom, so nothing moves under someone who is reading further up.
import { seenNow } from "../../commands/shown.ts";
import { isLogAtBottom } from "../../foundry/chat-log.ts";
import { holdsText } from "../../ui/fields.ts";
import { leadOf } from "../cards/call.ts";
import { cardElementsOf } from "./elements.ts";

/** Whether each rendered card is folded, by message id. */
const isFolded = new Map<string, boolean>();

const hasGist = (card: HTMLElement) => card.querySelector(".fg-gist") !== null;

const latestId = () => leadOf(game.messages.contents.findLast(({ visible }) => visible)?.id ?? "", seenNow());

/** Called at each render. A card stays as it was, and starts folded unless it is the latest. */
export function showFolding(id: string, card: HTMLElement): void {
  const folded = hasGist(card) && !holdsText(card) && (isFolded.get(id) ?? id !== latestId());
  isFolded.set(id, folded);
  card.classList.toggle("folded", folded);
}

export function unfold(within: HTMLElement): void {
  const card = within.closest<HTMLElement>(".fg-card");
  isFolded.set(card?.dataset.card ?? "", false);
  card?.classList.remove("folded");
  card?.focus({ preventScroll: true });
}

const isBeingUsed = (card: HTMLElement) => card.matches(":hover, :has(input:focus)") || holdsText(card);

/** Handles the `createChatMessage` hook. The new card itself is shown unfolded, even if another arrives with it. */
export function foldEarlierCards(message: ChatMessage.Implementation): void {
  if (!message.visible) return;
  for (const [id, folded] of isLogAtBottom() ? isFolded : []) {
    const cards = folded ? [] : cardElementsOf(id);
    if (!cards.length || !cards.every(hasGist) || cards.some(isBeingUsed)) continue;
    isFolded.set(id, true);
    for (const card of cards) showFolding(id, card);
  }
  isFolded.set(message.id ?? "", false);
}
