import { listen } from "../apps/controls.ts";
import { patch } from "../apps/patch.ts";
import { keepAtBottom } from "../foundry/chat-log.ts";
import { isNewerWorld } from "../foundry/settings.ts";
import { iconPath, SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { linkedTo, linksOf, waitingIds } from "../table/card-index.ts";
import { writtenOn } from "../table/cards.ts";
import type { Change } from "../table/changes.ts";
import { unfinishedPlan } from "../table/journal.ts";
import { worldFor } from "../table/world.ts";
import { cardHandlers } from "./card-handlers.ts";
import { consequenceCard } from "./consequence-card.ts";
import { proposalCard } from "./proposal-card.ts";
import { saveCard } from "./save-card.ts";

type Message = ChatMessage.Implementation;

/** How long to watch for Foundry to swap a message for its new drawing. */
const SWAP_WITHIN = 5000;

/** How long to put off drawing for a command that is half written, so that cards are drawn once, at its end. */
const PLAN_WITHIN = 500;

/** Spares a search of the page for a card that is new, or too old to be in the log. */
const everDrawn = new Set<string>();

const selectorFor = (id: string) => `.fg-card[data-card="${id}"]`;

/** One message may be on show several times: in the log, in a pop-out and as a notification. */
const drawings = (id: string) =>
  everDrawn.has(id) ? [...document.querySelectorAll<HTMLElement>(selectorFor(id))] : [];

async function markupFor(message: Message): Promise<string | undefined> {
  if (message.type === "welcome")
    return render("cards/welcome", { isGM: game.user.isGM, img: iconPath("journal") });
  const world = worldFor();
  const card = world.card(message.id ?? "");
  if (!card) return writtenOn(message) && render("cards/untrusted", {});
  if (card.type === "save") return render("cards/save", await saveCard(card.id, card.state, world));
  if (card.type === "proposal") return render("cards/proposal", proposalCard(card.id, card.state, world));
  return render("cards/consequence", await consequenceCard(card.id, card.state, world));
}

async function elementFor(message: Message): Promise<HTMLElement | undefined> {
  // Foundry draws a private or blind roll for everyone, and leaves the hiding to the card.
  const markup = message.isContentVisible && !isNewerWorld() ? await markupFor(message) : undefined;
  if (!markup) return undefined;
  const element = Object.assign(document.createElement("div"), {
    className: `${SYSTEM} fg-card`,
    innerHTML: markup,
    tabIndex: -1,
  });
  element.dataset.card = message.id ?? "";
  return element;
}

const isInUse = (card: HTMLElement) =>
  card.matches(":focus-within, :has(details[open])") ||
  [...card.querySelectorAll("input")].some(
    (input) => input.value !== input.defaultValue && input.type === "text",
  );

/** Foundry replaces a message at each update. A card that is being typed in is patched and put back. */
function carryOver(old: HTMLElement, id: string): void {
  const holder = old.closest(".chat-log, .window-content");
  if (!holder || !isInUse(old)) return;
  const focused = old.matches(":focus-within") && document.activeElement;
  const observer = new MutationObserver(() => {
    if (old.isConnected) return;
    observer.disconnect();
    const fresh = holder.querySelector(selectorFor(id));
    if (!fresh) return;
    fresh.replaceWith(old);
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    patchCard(old, fresh);
  });
  observer.observe(holder, { childList: true, subtree: true });
  setTimeout(() => observer.disconnect(), SWAP_WITHIN);
}

/** When the focused button goes, the keyboard stays on its card. */
function patchCard(old: HTMLElement, fresh: Element): void {
  const focused = old.matches(":focus-within");
  patch(old, fresh);
  if (focused && !old.matches(":focus-within")) old.focus({ preventScroll: true });
}

export class FactsAndGritMessage<
  Type extends ChatMessage.SubType = ChatMessage.SubType,
> extends ChatMessage<Type> {
  /** Foundry shows authors their own rolls, but the keeper is the author of other people's shared Saves. */
  override get isContentVisible(): boolean {
    const kept = this.type === "save" && this.author?.isGM && this.whisper.length > 0;
    return kept ? this.whisper.includes(game.user.id) : super.isContentVisible;
  }

  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const html = await super.renderHTML(options);
    const card = await elementFor(this);
    if (!card || !this.id) return html;
    listen(card, this.id, cardHandlers(this.id));
    html.querySelector(".message-content")?.replaceChildren(card);
    const earlier = drawings(this.id);
    for (const old of earlier) carryOver(old, this.id);
    if (earlier.length) keepAtBottom();
    everDrawn.add(this.id);
    return html;
  }
}

const due = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

async function redrawDue(): Promise<void> {
  const ids = [...due];
  due.clear();
  keepAtBottom();
  for (const id of ids) {
    const message = game.messages.get(id);
    const fresh = message && drawings(id).length > 0 && (await elementFor(message));
    if (fresh) for (const old of drawings(id)) patchCard(old, fresh.cloneNode(true) as Element);
  }
}

function affectedBy(change: Change): string[] {
  if ("all" in change)
    return [...document.querySelectorAll<HTMLElement>(".fg-card")].flatMap((it) => it.dataset.card ?? []);
  if ("actor" in change) return waitingIds();
  if (!("card" in change)) return [];
  const { card } = change;
  const kin = [...linksOf(card).flatMap((link) => [link, ...linkedTo(link)]), ...linkedTo(card.id)];
  return [...kin, ...(card.type === "consequence" ? waitingIds() : [])].filter((id) => id !== card.id);
}

/** A card's buttons also depend on other cards and on actors, whose changes Foundry does not draw it again for. */
export function redrawAffected(change: Change): void {
  for (const id of affectedBy(change)) due.add(id);
  clearTimeout(timer);
  if (due.size) timer = setTimeout(() => void redrawDue(), unfinishedPlan() ? PLAN_WITHIN : 0);
}
