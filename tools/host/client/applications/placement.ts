import { windowOf } from "../core/windows.ts";
import type { ApplicationV2, RenderOptions } from "./application.ts";
import { detached } from "./detached.ts";
import { drawControls } from "./frame.ts";

export const mainWorkspace = () => document.getElementById("windows") ?? document.body;

/** Which browser window an application is in, and which other applications go where it goes. */
export class Placement {
  windowId: string | undefined;
  parent: Placement | undefined;
  children = new Set<Placement>();
  app: ApplicationV2;

  constructor(app: ApplicationV2) {
    this.app = app;
  }

  get #entry() {
    return detached.windows.get(this.windowId ?? "");
  }

  /** The first application of a detached window fills it. Any other floats over that one. */
  get fillsWindow() {
    return this.#entry?.applications.values().next().value === this.app;
  }

  setParent(parent: Placement | undefined) {
    this.parent?.children.delete(this);
    this.parent = parent;
    parent?.children.add(this);
  }

  /** Goes where a render's options say, or else where the parent is. */
  async follow({ window: wanted = {} }: RenderOptions) {
    if (wanted.windowId && detached.windows.has(wanted.windowId)) this.#move(wanted.windowId);
    else if (wanted.detached && (!this.windowId || this.parent)) await this.detach();
    else if (wanted.detached === false) this.attach();
    else if (this.parent) this.#move(this.parent.windowId);
  }

  async detach() {
    const { element } = this.app;
    const position = { width: element.offsetWidth, height: element.offsetHeight };
    const win = await detached.openWindow({ position, source: windowOf(element) });
    this.setParent(undefined);
    this.#move(win.id);
    detached.checkEmpty(win);
  }

  attach() {
    this.#move(undefined);
  }

  /** For an application that has closed. */
  leave() {
    this.setParent(undefined);
    for (const { app } of this.children) void app.close();
    const left = this.#register(undefined);
    detached.checkEmpty(left);
  }

  /** Answers with the detached window that was left. */
  #register(windowId: string | undefined) {
    const left = this.#entry;
    left?.applications.delete(this.app.id);
    this.windowId = windowId;
    this.#entry?.applications.set(this.app.id, this.app);
    return left?.window;
  }

  #move(windowId: string | undefined) {
    const { app } = this;
    if (windowId === this.windowId || !app.element) return;
    const from = app.element.ownerDocument;
    const left = this.#register(windowId);
    (this.#entry?.window.document.body ?? mainWorkspace()).append(app.element);
    app.classList.toggle("host-fills-window", this.fillsWindow);
    if (this.fillsWindow) app.element.style.maxHeight = "";
    drawControls(app);
    app.setPosition();
    app[windowId ? "_onDetach" : "_onAttach"](from, app.element.ownerDocument);
    for (const child of this.children) child.#move(windowId);
    detached.checkEmpty(left);
  }
}
