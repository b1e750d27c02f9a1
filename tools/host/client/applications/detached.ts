/** Foundry 14's `foundry.applications.detached`: the browser windows beside the main one. */
import { randomID } from "../../common/objects.ts";
import { Hooks } from "../core/hooks.ts";
import { lacks } from "../core/strict.ts";
import { furnish, type BrowserWindow } from "../core/windows.ts";
import type { ApplicationV2 } from "./application.ts";

interface Opening {
  id?: string;
  position?: { width?: number; height?: number };
  source?: Window;
}

function copyStyles({ document: page }: Window) {
  const loads = [...document.querySelectorAll('style, link[rel="stylesheet"]')].map((original) => {
    const copy = page.importNode(original, true);
    const loaded = new Promise((resolve) =>
      ["load", "error"].forEach((end) => copy.addEventListener(end, resolve)),
    );
    page.head.append(copy);
    return loaded;
  });
  return Promise.all(loads);
}

function copyClasses({ document: page }: Window) {
  page.body.className = `${document.body.className} detached`;
}

class DetachedWindowManager {
  windows = new Map<string, { window: BrowserWindow; applications: Map<string, ApplicationV2> }>();

  constructor() {
    addEventListener("pagehide", () => this.#opened().forEach((win) => win.close()));
    new MutationObserver(() => {
      for (const win of this.#opened()) copyClasses(win);
    }).observe(document.body, { attributeFilter: ["class"] });
  }

  #opened() {
    return Array.from(this.windows.values(), (entry) => entry.window);
  }

  get focused() {
    return [...this.#opened(), window].find((win) => win.document.hasFocus()) ?? null;
  }

  async openWindow({ id = randomID(), position, source = window }: Opening = {}) {
    const { width = 600, height = 600 } = position ?? {};
    const win = source.open("", id, `popup,width=${width},height=${height}`) as BrowserWindow | null;
    if (!win) throw new Error("The browser blocked the detached window.");
    // Without a doctype, a blank page is laid out in quirks mode.
    win.document.write(`<!doctype html><base href="${document.baseURI}"><body>`);
    win.document.close();
    win.document.title = document.title;
    win.document.documentElement.lang = document.documentElement.lang;
    copyClasses(win);
    for (const name of ["foundry", "game", "ui"]) Reflect.set(win, name, Reflect.get(window, name));
    furnish(Object.assign(win, { id }));
    this.windows.set(id, { window: win, applications: new Map() });
    const closed = new Promise((resolve) => win.addEventListener("pagehide", resolve));
    void closed.then(() => this._onWindowClosed(win));
    await Promise.race([copyStyles(win), closed]);
    if (!this.windows.has(id)) throw new Error("The detached window was closed before it had loaded.");
    Hooks.callAll("openDetachedWindow", id, win);
    return win as BrowserWindow & { id: string };
  }

  checkEmpty(win: Window | null | undefined) {
    for (const entry of this.windows.values()) {
      if (entry.window !== win || entry.applications.size) continue;
      this._onWindowClosed(win);
      win.close();
    }
  }

  querySelector(selector: string) {
    return this.querySelectorAll(selector)[0] ?? null;
  }

  querySelectorAll(selector: string) {
    return [window, ...this.#opened()].flatMap((win) => [...win.document.querySelectorAll(selector)]);
  }

  _onWindowClosed(win: Window) {
    for (const [id, entry] of this.windows) {
      if (entry.window !== win) continue;
      this.windows.delete(id);
      for (const app of entry.applications.values()) void app.close();
      Hooks.callAll("closeDetachedWindow", id, win);
    }
  }
}
lacks(DetachedWindowManager.prototype, "DetachedWindowManager#", "adoptNodes copyAttributes importNodes");

export const detached = new DetachedWindowManager();
