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
  #expanded = false;

  get expanded() {
    return this.#expanded;
  }

  draw() {
    const buttons = Object.entries(TABS).map(([tab, [label, glyph]]) => {
      const button = iconButton(label, glyph, {
        "data-action": "tab",
        "data-group": "primary",
        "data-tab": tab,
        "aria-pressed": "false",
        oncontextmenu: (event: Event) => {
          event.preventDefault();
          if (tab === "chat") void ui.chat.renderPopout();
        },
      });
      button.append(h("span", { class: "notification-pip" }));
      return button;
    });
    const toggle = iconButton("Expand or Collapse", "left-right", {
      "data-action": "toggleState",
      onclick: () => this.toggleExpanded(),
    });
    return [
      h("nav", { id: "sidebar-tabs", class: "tabs", "aria-label": "Sidebar" }, ...buttons, toggle),
      h("div", { id: "sidebar-content" }, ...Object.keys(TABS).map((id) => h("section", { id }))),
    ];
  }

  expand() {
    this.toggleExpanded(true);
  }

  collapse() {
    this.toggleExpanded(false);
  }

  toggleExpanded(expanded = !this.#expanded) {
    this.#expanded = expanded;
    this.#show();
    Hooks.callAll("collapseSidebar", this, !expanded);
  }

  /** A click opens its tab, or folds the sidebar away if that tab is the open one. */
  override _onClickTab(event: MouseEvent) {
    if (event.button !== 0) return;
    const before = this.tabGroups.primary;
    super._onClickTab(event);
    if (!this.#expanded || before === this.tabGroups.primary) this.toggleExpanded();
  }

  /** This does not expand the sidebar. */
  override changeTab(tab: string, group: string) {
    if (group !== "primary" || !(tab in TABS))
      throw new Error(`not implemented in the host: the sidebar tab ${group}.${tab}`);
    if (tab === this.tabGroups.primary) return;
    this.tabGroups.primary = tab;
    this.#show();
    Hooks.callAll("changeSidebarTab", ui[tab as keyof typeof TABS]);
  }

  #show() {
    const tab = this.tabGroups.primary;
    this.element.querySelector("#sidebar-content")?.classList.toggle("expanded", this.#expanded);
    for (const button of this.element.querySelectorAll<HTMLElement>("#sidebar-tabs [data-tab]"))
      button.ariaPressed = String(this.#expanded && button.dataset.tab === tab);
    for (const panel of this.element.querySelectorAll(".sidebar-tab"))
      panel.classList.toggle("active", panel.id === tab);
    drawStale();
    dockChatInput();
    if (tab === "chat") ui.chat.scrollBottom();
  }
}
