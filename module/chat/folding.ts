// A card that is over, and is no longer the latest, folds to its gist. Cards fold only as a new message arrives at
// the end of a log that is scrolled there, so nothing moves under someone who is reading further up.
import { shownSnapshot } from "../api/actions.ts";
import { holdsText } from "../apps/fields.ts";
import { cardTitle, saveTitle, statusOf } from "../documents/titles.ts";
import { isLogAtBottom } from "../foundry/chat-log.ts";
import { SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { t } from "../foundry/words.ts";
import type { Card } from "../rules/cards.ts";
import { isStillFull } from "../rules/clocks/announcing.ts";
import { isUnanswered } from "../rules/consequence/following.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { waits } from "../rules/waiting.ts";
import { leadOf, verdictOf } from "./call-card.ts";
import { drawingsOf } from "./drawn.ts";
import { followedFrom, lessonView } from "./save-card.ts";

/** By message id, for those that have been drawn. */
const isFolded = new Map<string, boolean>();

function isOver(card: Card, snapshot: Snapshot): boolean {
  if (waits(card)) return false;
  if (snapshot.sender.isGM) return !isUnanswered(card, snapshot);
  return !lessonView(card.type === "proposal" ? card.state.save : card.id, snapshot);
}

function gistOf(card: Card, all: readonly Card[], snapshot: Snapshot) {
  if (card.type === "clock" && !isStillFull(card, snapshot))
    return { title: cardTitle(card), label: t("FG.Clock.NoLonger") };
  if (card.type !== "save")
    return {
      title: cardTitle(card),
      label: statusOf(card),
      tone: card.type === "consequence" && card.state.gain ? "" : card.state.status,
    };
  return {
    ...verdictOf(card),
    // The message of a single Save names its thrower.
    title: all.length > 1 ? cardTitle(card) : saveTitle(card.state),
    note: [card === all[0] && card.state.attempt, ...followedFrom(card.id, snapshot)]
      .filter(Boolean)
      .join(" → "),
  };
}

/** The markup that stands for these cards once they are folded, or "" while they are not to be. */
export async function gistFor(cards: readonly Card[], snapshot: Snapshot): Promise<string> {
  const folds = game.settings.get(SYSTEM, "foldCards") && cards.every((card) => isOver(card, snapshot));
  return folds ? render("cards/gist", { lines: cards.map((card) => gistOf(card, cards, snapshot)) }) : "";
}

const hasGist = (card: HTMLElement) => card.querySelector(".fg-gist") !== null;

const latestId = () =>
  leadOf(game.messages.contents.findLast(({ visible }) => visible)?.id ?? "", shownSnapshot());

/** Called at each drawing. A card keeps its state, and starts folded if it is an old one. */
export function showFolding(id: string, card: HTMLElement): void {
  const folded = hasGist(card) && (isFolded.get(id) ?? id !== latestId());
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
    const cards = folded ? [] : drawingsOf(id);
    if (!cards.length || !cards.every(hasGist) || cards.some(isBeingUsed)) continue;
    isFolded.set(id, true);
    for (const card of cards) showFolding(id, card);
  }
  isFolded.set(message.id ?? "", false);
}
