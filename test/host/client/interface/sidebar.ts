import { h, iconButton } from "../core/dom.ts";
import { ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { dockChatInput } from "./chat-input.ts";
import type { ChatLog } from "./chat-log.ts";
import { drawStale, Panel } from "./panel.ts";

export const TABS = {
  chat: ["Chat Messages", "comments"],
  combat: ["Combat Encounters", "shield-halved"],
  actors: ["Actors", "user"],
  items: ["Items", "suitcase"],
  journal: ["Journal", "book-open"],
  compendium: ["Compendium Packs", "book-atlas"],
  settings: ["Game Settings", "gears"],
} as const;

export class Sidebar extends Panel {
  static override DEFAULT_OPTIONS = { id: "sidebar", tag: "div" };
  override tabGroups = { primary: "chat" };
  popouts: { chat?: ChatLog } = {};
  readonly expanded = true;

  draw() {
    const buttons = Object.entries(TABS).map(([tab, [label, glyph]]) =>
      iconButton(label, glyph, {
        "data-action": "tab",
        "data-group": "primary",
        "data-tab": tab,
        "aria-pressed": String(tab === "chat"),
      }),
    );
    return [
      h("nav", { id: "sidebar-tabs", class: "tabs", "aria-label": "Sidebar" }, ...buttons),
      h("div", { id: "sidebar-content" }, ...Object.keys(TABS).map((id) => h("section", { id }))),
    ];
  }

  expand() {}

  override changeTab(tab: string, group: string) {
    if (group !== "primary" || !(tab in TABS))
      throw new Error(`not implemented in the host: the sidebar tab ${group}.${tab}`);
    this.tabGroups.primary = tab;
    for (const button of this.element.querySelectorAll<HTMLElement>("#sidebar-tabs [data-tab]"))
      button.ariaPressed = String(button.dataset.tab === tab);
    for (const panel of this.element.querySelectorAll(".sidebar-tab"))
      panel.classList.toggle("active", panel.id === tab);
    drawStale();
    dockChatInput();
    if (tab === "chat") ui.chat.scrollBottom();
    Hooks.callAll("changeSidebarTab", ui[tab as keyof typeof TABS]);
  }
}
