// Foundry's sidebar starts collapsed. A new card then shows for five seconds, and an updated one not at all. So a small
// window lists the cards that wait for this user and are out of sight.
import { SaveWindow } from "../apps/save/window.ts";
import { TableWindow } from "../apps/table/window.ts";
import { leadOf } from "../chat/cards/call.ts";
import { cardElementsOf } from "../chat/log/elements.ts";
import { seenNow } from "../commands/shown.ts";
import { showChat } from "../foundry/chat-log.ts";
import { isHandheld } from "../foundry/dom.ts";
import { templatePath } from "../foundry/system.ts";
import { awaitingSender } from "../rules/consequence/following.ts";
import { type Card, isForGMToAnswer } from "../rules/model/cards.ts";
import { popOut } from "../ui/actions.ts";
import { guarded } from "../ui/controls.ts";
import { SideWindow } from "../ui/side-window.ts";
import { openWindows } from "../ui/window.ts";
import { waitingList } from "../views/waiting.ts";
import { onChange } from "../world/changes.ts";
import { ownCharacters } from "../world/party.ts";

/** How long to let Foundry render a card, or move its sidebar, before checking whether the card is visible. */
const SETTLING = 400;

/** `mayScroll` counts a card that has scrolled away as visible. It is for failed Throws, which hold nobody up. */
function isInSight(card: HTMLElement, mayScroll: boolean): boolean {
  const { top, bottom, left } = card.getBoundingClientRect();
  // This is a quick exit, since most cards in a long log are far above the screen.
  if (bottom < 0 && !mayScroll) return false;
  if (card.closest("#chat-notifications") || !card.checkVisibility({ visibilityProperty: true }))
    return false;
  const log = (!mayScroll && card.closest(".chat-scroll")?.getBoundingClientRect()) || { top, bottom };
  // The margins keep a sliver of a card, which shows none of its buttons, from counting as visible.
  return (
    bottom > log.top + 40 && top < log.bottom - 40 && left < (card.ownerDocument.defaultView?.innerWidth ?? 0)
  );
}

/** A reminder's key. It includes the status, so that a card which moves on to another stage reminds again. */
const matterOf = (card: Card) => `${card.id} ${card.state.status}`;

export class Reminders extends SideWindow {
  static override DEFAULT_OPTIONS = {
    ...SideWindow.DEFAULT_OPTIONS,
    id: "facts-and-grit-reminders",
    classes: ["fg-reminders"],
    window: { title: "FG.Waiting.ForYou", icon: "fa-solid fa-bell" },
    actions: { popOut: guarded(popOut) },
  };
  static override PARTS = { body: { template: templatePath("apps/reminders") } };

  #unseen: Card[] = [];

  static watch(): void {
    const app = new Reminders();
    const review = foundry.utils.debounce(() => void app.#review(), SETTLING);
    onChange((change) => ("card" in change || "all" in change || "sidebar" in change) && review());
    for (const hook of [
      "renderChatInput",
      "renderChatPopout",
      "closeChatPopout",
      "closeSaveWindow",
      "renderTableWindow",
      "closeTableWindow",
      "renderFactsAndGritActorSheet",
      "closeFactsAndGritActorSheet",
    ])
      Hooks.on(hook as "renderChatInput", review);
    review();
  }

  async #review(): Promise<void> {
    const snapshot = seenNow();
    const awaiting = awaitingSender(snapshot);
    const before = this.#unseen.map(matterOf).join();
    // No reminder is needed while the Table, or a sheet on a phone, is open, since those list the waiting cards.
    const isListed =
      openWindows().some((app) => app instanceof TableWindow && !app.minimized) ||
      (isHandheld() && ownCharacters().some(({ sheet }) => sheet?.rendered));
    this.#unseen = awaiting.filter(
      (card) =>
        !isListed &&
        ![card.id, leadOf(card.id, snapshot)]
          .flatMap(cardElementsOf)
          .some((it) => isInSight(it, isForGMToAnswer(card))) &&
        !SaveWindow.openOn(card.id),
    );
    const matters = this.#unseen.map(matterOf);
    if (matters.join() !== before) await this.show(matters, 12);
  }

  protected context(): object {
    return {
      waiting: waitingList(
        this.#unseen.map(({ id }) => id),
        seenNow(),
      ),
    };
  }
}

/** Opens the chat for the welcome card, which a newcomer would not find in a collapsed sidebar. */
export function showWelcome(message: ChatMessage.Implementation): void {
  if (message.type === "welcome" && message.visible && (game.user.isGM || !ownCharacters().length))
    showChat();
}
