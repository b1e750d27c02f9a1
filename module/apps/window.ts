import { onChange, type Change } from "../documents/changes.ts";
import { isTag } from "../foundry/dom.ts";
import { newId, SYSTEM } from "../foundry/system.ts";
import { loadTemplates } from "../foundry/templates.ts";
import { whereUserIs } from "../foundry/workspace.ts";
import { shieldControls } from "./controls.ts";
import { morphPart } from "./morph.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** A window that follows the game, and keeps what the user is doing in it when it is drawn again. */
export abstract class LiveWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: [SYSTEM],
    position: { width: 460, height: "auto" },
  };

  #stopListening: (() => void) | undefined;
  #due = false;
  #finishing = false;

  /** The id of the first card that this window will post. Once that is there the window's work is done, and it closes. */
  cardId = newId();

  /** For a window whose work must outlast a reload: what its constructor needs to make it again. */
  memento?(): unknown;

  protected abstract context(): object | Promise<object>;

  /** Whether this change can alter what the window shows. */
  protected follows(change: Change): boolean {
    return "actor" in change || "all" in change;
  }

  /** Called when the user alters a field: at each key for text, then once more, with `done`, on leaving it. */
  protected altered?(field: HTMLInputElement | HTMLSelectElement, done: boolean): void;

  /** Draws the window again, before the next frame, and once for any number of calls. */
  protected refresh(): void {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (this.#stopListening) void this.render();
    });
  }

  /** Does what the window is for, and closes it. Of two ways to do so, such as Share and Roll, only the first counts. */
  protected async finish(work: () => Promise<unknown>): Promise<void> {
    if (this.#finishing) return;
    this.#finishing = true;
    await work().finally(() => (this.#finishing = false));
    await this.close({ animate: false });
  }

  open(): Promise<this> {
    return this.render(whereUserIs(this));
  }

  protected override async _prepareContext() {
    await loadTemplates();
    return {
      appId: this.id,
      ...(await this.context()),
    } as foundry.applications.api.ApplicationV2.RenderContext;
  }

  protected override _replaceHTML(
    parts: Record<string, HTMLElement>,
    content: HTMLElement,
    options: object,
  ): void {
    if (!morphPart(parts, content, this.id)) super._replaceHTML(parts, content, options);
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    shieldControls(this.element);
    for (const type of ["input", "change"]) {
      this.element.addEventListener(type, ({ target }) => {
        if (isTag(target, "input") || isTag(target, "select")) this.altered?.(target, type === "change");
      });
    }
    // A section that unfolds makes the window taller, which must not push it off the screen.
    this.element.addEventListener("toggle", () => this.rendered && this.setPosition({}), { capture: true });
    this.#stopListening = onChange((change) => {
      if ("card" in change && change.card.id === this.cardId) void this.close({ animate: false });
      else if (this.follows(change)) this.refresh();
    });
    this.element.querySelector<HTMLElement>("[data-first]")?.focus({ preventScroll: true });
  }

  protected override async _preClose(options: object): Promise<void> {
    this.#stopListening?.();
    this.#stopListening = undefined;
    await super._preClose(options);
  }
}
