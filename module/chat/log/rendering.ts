// Puts cards on the page.
import { callRenderCardHook } from "../../api/hooks.ts";
import { seenNow } from "../../commands/shown.ts";
import { keepAtBottom } from "../../foundry/chat-log.ts";
import { newElement } from "../../foundry/dom.ts";
import { acceptDrops } from "../../foundry/drops.ts";
import { callOf } from "../../rules/save/calls.ts";
import { CONSEQUENCE_READER } from "../../ui/consequence-reader.ts";
import { attachActions } from "../../ui/controls.ts";
import { addDraftOwner, refillDrafts, saveDraft, sweepDrafts } from "../../ui/drafts.ts";
import { holdsText } from "../../ui/fields.ts";
import { morph } from "../../ui/morph.ts";
import { followTyping } from "../../ui/readings.ts";
import { CARD_ACTIONS } from "../cards/actions.ts";
import { deleteWithLead } from "../cards/call.ts";
import { isToldByConsequence } from "../cards/clock.ts";
import { cardElement } from "../cards/element.ts";
import { dropThreat } from "../cards/next-steps.ts";
import { cardElementsOf, cardRootId, draftOwnerOf, noteCardElement, rootOf } from "./elements.ts";
import { showFolding } from "./folding.ts";

type Message = ChatMessage.Implementation;

/** How long to watch for Foundry to replace a message's element with the newly rendered one. */
const SWAP_WITHIN = 5000;

/** The elements that a card's templates made, as opposed to those that modules have added. */
const templated = new WeakSet<Element>();

/** For a card that replaces an earlier render: a clone from before modules added to it. */
const beforeModules = new WeakMap<HTMLElement, HTMLElement>();

function finishRendering(message: Message, card: HTMLElement): void {
  for (const element of card.querySelectorAll("*")) templated.add(element);
  const id = message.id ?? "";
  const [lead] = callOf(id, seenNow());
  const { classList } = card.closest(".chat-message") ?? {};
  classList?.toggle("fg-call-lead", lead?.id === id);
  classList?.toggle("fg-in-call", lead !== undefined && lead.id !== id);
  classList?.toggle("fg-told", isToldByConsequence(id, seenNow()));
  refillDrafts(draftOwnerOf(message), () => [rootOf(card)]);
  sweepDrafts();
  showFolding(id, card);
  const rows = card.querySelectorAll<HTMLElement>(".fg-call > [data-card]");
  for (const element of rows.length ? rows : [card])
    callRenderCardHook(game.messages.get(element.dataset.card ?? "") ?? message, element);
}

function removeAdditions(card: HTMLElement): void {
  for (const element of card.querySelectorAll(":not([data-live] *)"))
    if (!templated.has(element)) element.remove();
}

/** Morphs a card in place. What modules added is removed first, since the `renderCard` hook lets them add it again. */
export function morphCard(message: Message, card: HTMLElement, fresh: HTMLElement): void {
  const focused = card.matches(":focus-within");
  removeAdditions(card);
  morph(card, fresh, cardRootId(card));
  // If the focused button was removed, the focus stays on its card.
  if (focused && !card.matches(":focus-within")) card.focus({ preventScroll: true });
  finishRendering(message, card);
}

const isInUse = (card: HTMLElement) => card.matches(":focus-within, :has(details[open])") || holdsText(card);

/** Foundry replaces a message at each update. A card that is being used is put back, and updated in place. */
function carryOver(message: Message, old: HTMLElement): void {
  const container = old.closest(".chat-log, .window-content");
  if (!container || !isInUse(old)) return;

  const focused = old.matches(":focus") ? old : old.querySelector<HTMLElement>(":focus");
  const observer = new MutationObserver(() => {
    if (old.isConnected) return;
    observer.disconnect();
    const fresh = container.querySelector<HTMLElement>(`.fg-card[data-card="${message.id}"]`);
    const plain = fresh && beforeModules.get(fresh);
    if (!plain) return;
    fresh.replaceWith(old);
    const { activeElement, body } = old.ownerDocument;
    if (activeElement === body) focused?.focus({ preventScroll: true });
    morphCard(message, old, plain);
  });
  observer.observe(container, { childList: true, subtree: true });
  setTimeout(() => observer.disconnect(), SWAP_WITHIN);
}

/** The card takes the place of the message's stored summary. Elements that modules have put in or beside that stay. */
function replaceSummary(message: Message, content: Element, card: HTMLElement): void {
  const stored = newElement("template", { innerHTML: message.content }).content.firstElementChild
    ?.textContent;
  const summary = [...content.querySelectorAll("p")].find((it) => stored && it.textContent?.includes(stored));
  if (summary) summary.replaceWith(card, ...summary.children);
  else content.prepend(card);
}

/** Called once Foundry has rendered a message, and its `renderChatMessageHTML` hook has fired. */
export async function renderCard(message: Message, html: HTMLElement): Promise<void> {
  const card = await cardElement(message);
  const content = html.querySelector(".message-content");
  if (!card || !content || !message.id) return;
  attachActions(card, message, CARD_ACTIONS);
  addDraftOwner(draftOwnerOf(message));
  card.addEventListener("input", (event) => saveDraft(draftOwnerOf(message), event));
  // A folded card opens when a draft is put back into it.
  card.addEventListener("change", () => showFolding(message.id ?? "", card));
  if (game.user.isGM) {
    followTyping(card, "[name=declaration]", () => CONSEQUENCE_READER);
    acceptDrops(card, dropThreat);
    html.addEventListener("click", (event) => deleteWithLead(message, event));
  }
  replaceSummary(message, content, card);
  const earlier = cardElementsOf(message.id);
  for (const old of earlier) carryOver(message, old);
  if (earlier.length) {
    beforeModules.set(card, card.cloneNode(true) as HTMLElement);
    keepAtBottom();
  }
  noteCardElement(message.id, card);
  finishRendering(message, card);
}
