import { escapeHTML, type Data } from "../../common/objects.ts";
import { h, withHTML } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { cleanHTML } from "../core/utils.ts";

interface NotifyOptions {
  localize?: boolean;
  permanent?: boolean;
  progress?: boolean;
  console?: boolean;
  escape?: boolean;
  clean?: boolean;
  format?: Data;
}

const LIFETIME_MS = 5000;
const LOGGED_AS: Record<string, "error" | "warn"> = { error: "error", warning: "warn" };

export class Notifications {
  #list = h("ol", { id: "notifications", "aria-live": "polite" });
  #lastId = 0;

  constructor() {
    document.body.append(this.#list);
  }

  /** The message is HTML. Only the values of `format` are escaped. */
  notify(given: string | Error, type = "info", options: NotifyOptions = {}) {
    const { localize, permanent, progress, format, escape = true, clean = true } = options;
    let message = given instanceof Error ? given.message : String(given);
    if (format)
      message = game.i18n.format(
        message,
        Object.fromEntries(
          Object.entries(format).map(([key, value]) => [key, escape ? escapeHTML(value) : value]),
        ),
      );
    else if (localize) message = game.i18n.localize(message);

    const element: HTMLElement = h(
      "li",
      { class: `notification ${type}`, onclick: () => element.remove() },
      withHTML(h("p"), clean ? cleanHTML(message) : message),
    );
    this.#list.append(element);
    if (progress) element.append(h("progress", { value: 0, "aria-label": "Progress" }));
    if (!permanent && !progress) setTimeout(() => element.remove(), LIFETIME_MS);
    if (options.console ?? true) console[LOGGED_AS[type] ?? "info"](message);
    return { id: ++this.#lastId, type, message, element, remove: () => element.remove() };
  }

  info(message: string | Error, options?: NotifyOptions) {
    return this.notify(message, "info", options);
  }
  success(message: string | Error, options?: NotifyOptions) {
    return this.notify(message, "success", options);
  }
  warn(message: string | Error, options?: NotifyOptions) {
    return this.notify(message, "warning", options);
  }
  error(message: string | Error, options?: NotifyOptions) {
    return this.notify(message, "error", options);
  }
  update({ element }: { element: HTMLElement }, { pct }: { pct: number }) {
    element.querySelector("progress")?.setAttribute("value", String(pct));
    if (pct >= 1) setTimeout(() => element.remove(), 500);
  }
  remove(notification: { remove(): void }) {
    notification.remove();
  }
  clear() {
    this.#list.replaceChildren();
  }
}
