// A card that is over, and is no longer the latest, folds to its gist. Cards fold only as a new message arrives at
// the end of a log that is scrolled there, so nothing moves under someone who is reading further up.
import { shownSnapshot } from "../../commands/shown.ts";
import { isLogAtBottom } from "../../foundry/chat-log.ts";
import { holdsText } from "../../ui/fields.ts";
import { leadOf } from "../cards/call.ts";
import { cardElementsOf } from "./elements.ts";

/** By message id, for those that have been drawn. */
const isFolded = new Map<string, boolean>();

const hasGist = (card: HTMLElement) => card.querySelector(".fg-gist") !== null;

const latestId = () =>
  leadOf(game.messages.contents.findLast(({ visible }) => visible)?.id ?? "", shownSnapshot());

/** Called at each drawing. A card keeps its state, and starts folded if it is an old one. */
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

/** The `createChatMessage` hook. The new message itself is shown open, even if another comes with it. */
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
