import type { Data } from "../../common/objects.ts";
import { Queue } from "../../common/queue.ts";
import type { RenderOptions } from "../applications/application.ts";
import { ContextMenu, menuEntry } from "../applications/context-menu.ts";
import { h } from "../core/dom.ts";
import { CONFIG, game, ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { isV14 } from "../core/session.ts";
import { deprecated, lacks } from "../core/strict.ts";
import { ChatMessage } from "../documents/chat-message.ts";
import { commands, runCommand } from "./chat-commands.ts";
import { dockChatInput, noteCancelled } from "./chat-input.ts";
import { cardsShow, logInView, showCards, showPip } from "./chat-notifications.ts";
import { ChatPopout } from "./chat-popout.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

/** A message's sender is an h4, as in Foundry. These lead a screen reader down to it. */
export const chatHeadings = () => [
  h("h2", { class: "host-unseen" }, "Chat"),
  h("h3", { class: "host-unseen" }, "Messages"),
];

const messageOf = (element: Element | null) =>
  game.messages.get(element?.closest<HTMLElement>("[data-message-id]")?.dataset.messageId);

/** A card that cannot be drawn is reported and left out. */
async function drawn(message: ChatMessage): Promise<HTMLElement[]> {
  try {
    return message.visible ? [await message.renderHTML()] : [];
  } catch (error) {
    Hooks.onError("ChatLog#render", error, {
      msg: `Chat message ${message.id} failed to render`,
      log: "error",
    });
    return [];
  }
}

export class ChatLog extends AbstractSidebarTab {
  static override DEFAULT_OPTIONS = {
    id: "chat",
    classes: ["chat-sidebar", "active"],
    actions: { deleteMessage: (_: Event, button: HTMLElement) => messageOf(button)?.delete() },
  };

  #log = h("ol", { class: "chat-log plain themed theme-light" });
  #scroll = h(
    "div",
    {
      class: "chat-scroll",
      tabindex: 0,
      role: "log",
      "aria-label": "Chat log",
      onscroll: () => this.#onScroll(),
    },
    this.#log,
  );
  #form = h("form", { class: "chat-form" });
  #drawing = new Queue();
  #atBottom = true;

  get isAtBottom() {
    return this.#atBottom;
  }

  get isPopout() {
    return this.hasFrame;
  }
  get popout(): ChatLog | undefined {
    return this.isPopout ? undefined : ui.sidebar.popouts.chat;
  }

  /** A second log in a window, with its own drawing of each message. */
  override async renderPopout(): Promise<ChatLog> {
    ui.sidebar.popouts.chat ??= new ChatLog({
      id: "chat-popout",
      classes: ["sidebar-popout"],
      window: { frame: true, positioned: true, resizable: true, title: "Chat Log" },
      position: { width: 318, height: 700 },
    });
    return ui.sidebar.popouts.chat.render({ force: true });
  }

  override async _preClose() {
    if (!this.isPopout) return;
    delete ui.sidebar.popouts.chat;
    dockChatInput({ closing: true });
  }

  override _onDetach() {
    this.scrollBottom();
  }
  override _onAttach() {
    this.scrollBottom();
  }

  #rowsOf(id: string) {
    const logs = [this.#log, !this.isPopout && document.querySelector("#chat-notifications .chat-log")];
    return logs.flatMap((log) =>
      log ? [...log.querySelectorAll(`:scope > [data-message-id="${id}"]`)] : [],
    );
  }

  draw() {
    return [...chatHeadings(), this.#scroll, this.#form];
  }

  override _replaceHTML(result: unknown, content: HTMLElement, { isFirstRender }: RenderOptions = {}) {
    if (isFirstRender) super._replaceHTML(result, content);
  }

  override async _onFirstRender() {
    const entries = [
      menuEntry("Pop Out", true, (row) =>
        new ChatPopout({ message: messageOf(row) }).render({ force: true }),
      ),
      menuEntry(
        "Reveal To Everyone",
        (row) => mayChange(row) && isHidden(row),
        (row) => messageOf(row)?.update({ whisper: [], blind: false }),
      ),
      menuEntry("Delete", mayChange, (row) => messageOf(row)?.delete()),
    ];
    Hooks.callAll("getChatMessageContextOptions", this, entries);
    new ContextMenu(this.#log, ".message[data-message-id]", entries);
    await this.renderBatch(CONFIG.ChatMessage.batchSize);
    if (this.isPopout) dockChatInput();
    this.scrollBottom();
  }

  #onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroll;
    if (!clientHeight) return;
    this.#atBottom = scrollHeight - scrollTop - clientHeight < 30;
    if (scrollTop === 0 && !this.#atBottom) void this.renderBatch(CONFIG.ChatMessage.batchSize);
  }

  scrollBottom() {
    this.#atBottom = true;
    this.#scroll.scrollTop = this.#scroll.scrollHeight;
  }

  /** Draws the messages that come before the oldest one shown. */
  renderBatch(size: number) {
    return this.#drawing.add(async () => {
      const messages = game.messages.contents;
      const oldest = messageOf(this.#log.firstElementChild);
      const older = (oldest ? messages.slice(0, messages.indexOf(oldest)) : messages)
        .filter(({ visible }) => visible)
        .slice(-size);
      const rows = (await Promise.all(older.map(drawn))).flat();
      const fromBottom = this.#scroll.scrollHeight - this.#scroll.scrollTop;
      this.#log.prepend(...rows);
      this.#scroll.scrollTop = this.#scroll.scrollHeight - fromBottom;
    });
  }

  postOne(message: ChatMessage, { notify = false } = {}): Promise<void> {
    void this.popout?.postOne(message);
    return this.#drawing.add(async () => {
      for (const row of this.#rowsOf(message.id)) row.remove();
      this.#log.append(...(await drawn(message)));
      if (this.#atBottom || message.isAuthor) {
        while (this.#log.childElementCount > CONFIG.ChatMessage.batchSize)
          this.#log.firstElementChild?.remove();
        this.scrollBottom();
      }
      if (notify) this.notify(message);
    });
  }

  notify(message: ChatMessage) {
    if (!message.visible || logInView()) return;
    if (cardsShow())
      void this.#drawing.add(async () =>
        showCards(game.messages.has(message.id) ? await drawn(message) : []),
      );
    else showPip();
  }

  _shouldShowNotifications() {
    return cardsShow();
  }

  /** Replaces each drawing of the message with a new one. */
  updateMessage(message: ChatMessage, { notify = false } = {}): Promise<void> {
    void this.popout?.updateMessage(message);
    return this.#drawing.add(async () => {
      const rows = this.#rowsOf(message.id);
      for (const row of rows) row.replaceWith(...(await drawn(message)));
      if (!rows.length) await this.#insert(message);
      if (this.#atBottom) this.scrollBottom();
      if (notify) this.notify(message);
    });
  }

  /** Puts a message that has become visible in its place, unless that is above what is drawn. */
  async #insert(message: ChatMessage) {
    const rows = [...this.#log.children];
    const next = rows.find((row) => (messageOf(row)?.timestamp ?? 0) > message.timestamp);
    if (
      !game.messages.has(message.id) ||
      (next && next === rows[0] && game.messages.size > CONFIG.ChatMessage.batchSize)
    )
      return;
    for (const row of await drawn(message)) this.#log.insertBefore(row, next ?? null);
  }

  deleteMessage(id: string): Promise<void> {
    void this.popout?.deleteMessage(id);
    return this.#drawing.add(() => this.#rowsOf(id).forEach((row) => row.remove()));
  }

  async processMessage(typed: string, { speaker = ChatMessage.getSpeaker() } = {}) {
    const message = typed.trim();
    const chatData: Data = { user: game.userId, speaker };
    const createOptions: Data = {};
    if (!message) return undefined;
    if (!Hooks.call("chatMessage", this, message, chatData)) return void noteCancelled();
    if (!(await runCommand(this, message, chatData, createOptions))) return undefined;
    return ChatMessage.create(chatData, createOptions);
  }
}

if (isV14) {
  Object.assign(ChatLog, { CHAT_COMMANDS: commands });
  Object.defineProperty(ChatLog, "MESSAGE_PATTERNS", {
    get: () => deprecated("ChatLog.MESSAGE_PATTERNS", "ChatLog.CHAT_COMMANDS"),
  });
} else lacks(ChatLog, "ChatLog.", "MESSAGE_PATTERNS");
lacks(ChatLog, "ChatLog.", "parse renderMessage");

function mayChange(row: HTMLElement) {
  return game.user.isGM || Boolean(messageOf(row)?.isAuthor && messageOf(row)?.isContentVisible);
}
function isHidden(row: HTMLElement) {
  return Boolean(messageOf(row)?.whisper.length && messageOf(row)?.isContentVisible);
}
