/** Draws the page, and keeps it in step with the world. */
import { listenToKeys } from "../core/keyboard.ts";
import type { Written } from "../../common/protocol.ts";
import { instances } from "../applications/application.ts";
import { closest, h, setDragData } from "../core/dom.ts";
import { CONFIG, ui } from "../core/globals.ts";
import { inEveryWindow } from "../core/windows.ts";
import { afterWrite } from "../documents/backend.ts";
import type { ChatMessage } from "../documents/chat-message.ts";
import type { Document } from "../documents/document.ts";
import { fromUuid } from "../documents/uuid.ts";
import { Board, Hotbar, Players } from "./board.ts";
import { canvasEvents, releaseMissing } from "./canvas.ts";
import { dockChatInput } from "./chat-input.ts";
import { chatHeadings, ChatLog } from "./chat-log.ts";
import { CombatTracker } from "./combat-tracker.ts";
import { ActorDirectory, CompendiumDirectory, ItemDirectory, JournalDirectory } from "./directories.ts";
import { markStale, type Panel } from "./panel.ts";
import { Settings } from "./settings.ts";
import { Sidebar } from "./sidebar.ts";

const LISTED = ["name", "img", "ownership"];

function followChat({ action, data, options }: Written, messages: ChatMessage[]) {
  if (action === "delete") for (const { _id } of data) void ui.chat.deleteMessage(_id);
  else if (action === "create")
    for (const message of messages.slice(-CONFIG.ChatMessage.batchSize))
      void ui.chat.postOne(message, { notify: true });
  else if (options.render !== false) for (const message of messages) void ui.chat.updateMessage(message);
}

function follow(board: Panel, written: Written, documents: Document[]) {
  const { documentName, action, data, parentUuid } = written;
  if (documentName === "ChatMessage") return followChat(written, documents as ChatMessage[]);
  if (documentName === "Token") releaseMissing();
  const affected: Record<string, Panel[]> = {
    Actor: [ui.actors, board],
    ActiveEffect: [board],
    Item: parentUuid ? [] : [ui.items],
    JournalEntry: [ui.journal],
  };
  if (action !== "update" || data.some((changes) => LISTED.some((key) => key in changes)))
    markStale(...(affected[documentName] ?? []));
  if (documentName === "Token" || documentName === "Scene") markStale(board);
  if (documentName === "Macro" || (documentName === "User" && data.some((changes) => "hotbar" in changes)))
    markStale(ui.hotbar);
  if (documentName === "User") markStale(ui.players);
  markStale(ui.combat);
}

function listen({ document }: Window) {
  document.addEventListener("click", async (event) => {
    const { uuid, formula, mode } =
      closest(event, "a[data-link], a.inline-roll[data-formula]")?.dataset ?? {};
    if (uuid) await (await fromUuid(uuid))?.sheet?.render({ force: true });
    else if (formula) await ui.chat.processMessage(`/${mode} ${formula}`);
  });
  document.addEventListener("dragstart", (event) => {
    const { type, uuid } = closest(event, "a[data-link]")?.dataset ?? {};
    if (uuid) setDragData(event, { type, uuid });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter") closest(event, "a.entry-name")?.click();
    if (event.key !== "Escape" || event.defaultPrevented) return;
    const field = closest(event, "input, textarea, select, [contenteditable]");
    if (field) field.blur();
    else if (!document.activeElement?.hasAttribute("data-keyboard-focus"))
      for (const app of instances.values())
        if (app.hasFrame && app.element.ownerDocument === document) void app.close();
  });
}

export async function drawPage() {
  const notifications = h(
    "div",
    { id: "chat-notifications" },
    ...chatHeadings(),
    h("ol", { class: "chat-log plain themed theme-light" }),
  );
  const left = h(
    "div",
    { id: "ui-left" },
    h("section", { id: "board" }),
    notifications,
    h("section", { id: "players" }),
    h("section", { id: "hotbar" }),
  );
  document.body.prepend(
    h("main", { id: "interface" }, left, h("div", { id: "sidebar" }), h("div", { id: "windows" })),
  );

  const board = new Board();
  const panels = {
    sidebar: new Sidebar(),
    chat: new ChatLog(),
    combat: new CombatTracker(),
    actors: new ActorDirectory(),
    items: new ItemDirectory(),
    journal: new JournalDirectory(),
    compendium: new CompendiumDirectory(),
    settings: new Settings(),
    players: new Players(),
    hotbar: new Hotbar(),
  };
  Object.assign(ui, panels);
  for (const panel of [board, ...Object.values(panels)]) await panel.render({ force: true });
  dockChatInput();
  ui.chat.scrollBottom();

  afterWrite.add((written, documents) => follow(board, written, documents));
  canvasEvents.addEventListener("change", () => markStale(board, ui.combat));
  addEventListener("resize", () => dockChatInput());
  inEveryWindow(listen);
  inEveryWindow(listenToKeys);
}
