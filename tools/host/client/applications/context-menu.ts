import { closest, h } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { isV14 } from "../core/session.ts";
import { deprecated } from "../core/strict.ts";
import { windowOf } from "../core/windows.ts";

type Shown = boolean | ((target: HTMLElement) => boolean);

/** Foundry 13 reads the first three keys, and 14 the last three. */
export interface MenuEntry {
  name?: string;
  condition?: Shown;
  callback?: (target: HTMLElement) => unknown;
  label?: string;
  visible?: Shown;
  onClick?: (event: Event, target: HTMLElement) => unknown;
}

export function menuEntry(label: string, visible: Shown, run: (target: HTMLElement) => unknown): MenuEntry {
  return isV14
    ? { label, visible, onClick: (_, target) => run(target) }
    : { name: label, condition: visible, callback: run };
}

let openMenu: HTMLElement | undefined;
const closeMenu = () => openMenu?.remove();

export class ContextMenu {
  menuItems: MenuEntry[];

  constructor(
    container: HTMLElement,
    selector: string,
    menuItems: MenuEntry[],
    { eventName = "contextmenu" } = {},
  ) {
    this.menuItems = menuItems;
    container.addEventListener(eventName, (event) => {
      const target = closest(event, selector);
      if (!target) return;
      event.preventDefault();
      event.stopPropagation();
      this.#open(target, event as MouseEvent);
    });
  }

  #open(target: HTMLElement, { clientX, clientY }: MouseEvent) {
    closeMenu();
    const rows = this.menuItems.flatMap((entry) => {
      if (isV14 && (entry.name ?? entry.condition ?? entry.callback) !== undefined) {
        deprecated("A context menu entry with name, condition or callback", "label, visible and onClick");
      }
      const shown = (isV14 ? entry.visible : entry.condition) ?? true;
      if (!(typeof shown === "function" ? shown(target) : shown)) return [];
      const onclick = (event: Event) => (isV14 ? entry.onClick?.(event, target) : entry.callback?.(target));
      return h(
        "li",
        { class: "context-item", onclick },
        game.i18n.localize((isV14 ? entry.label : entry.name) ?? ""),
      );
    });
    if (!rows.length) return;
    const { document, innerWidth, innerHeight } = windowOf(target);
    document.addEventListener("click", closeMenu, { once: true });
    const menu = document.body.appendChild(
      h(
        "nav",
        { id: "context-menu", "aria-label": "Context menu" },
        h("menu", { class: "context-items" }, ...rows),
      ),
    );
    openMenu = menu;
    menu.style.left = `${Math.min(clientX, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(clientY, innerHeight - menu.offsetHeight)}px`;
  }
}
