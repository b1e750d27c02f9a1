import { closest, h } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { cleanHTML } from "../core/utils.ts";
import { inEveryWindow, windowOf } from "../core/windows.ts";

const DELAY_MS = 500;

export class TooltipManager {
  tooltip = h("aside", { id: "tooltip", role: "tooltip", hidden: true });
  element: HTMLElement | null = null;
  #timer: number | undefined;

  constructor() {
    document.body.append(this.tooltip);
    inEveryWindow(({ document }) => this.#listen(document));
  }

  #listen(document: Document) {
    document.addEventListener("pointerdown", () => this.deactivate());
    document.addEventListener("pointerover", (event) => {
      const element = closest(event, "[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
      if (element && element === this.element) return;
      this.deactivate();
      if (element)
        this.#timer = window.setTimeout(() => element.isConnected && this.activate(element), DELAY_MS);
    });
  }

  activate(element: HTMLElement, given: { text?: string; html?: string } = {}) {
    const { tooltip, tooltipText, tooltipHtml } = element.dataset;
    const text = given.text ?? tooltipText ?? (tooltip === "" ? element.ariaLabel : null);
    if (text === null || given.html)
      this.tooltip.innerHTML = cleanHTML(given.html ?? tooltipHtml ?? game.i18n.localize(tooltip ?? ""));
    else this.tooltip.textContent = text;
    this.element = element;
    const { document, innerWidth, innerHeight } = windowOf(element);
    document.body.append(this.tooltip);
    this.tooltip.hidden = !this.tooltip.innerHTML;
    this.tooltip.classList.add("active");

    const { left, width, top, bottom } = element.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = this.tooltip;
    this.tooltip.style.left = `${Math.max(4, Math.min(left + (width - offsetWidth) / 2, innerWidth - offsetWidth - 4))}px`;
    this.tooltip.style.top = `${bottom + offsetHeight + 8 < innerHeight ? bottom + 4 : top - offsetHeight - 4}px`;
  }

  deactivate() {
    clearTimeout(this.#timer);
    this.element = null;
    this.tooltip.hidden = true;
    this.tooltip.classList.remove("active");
  }
}
