import { closestTo, isTag } from "../foundry/dom.ts";
import { newId, SYSTEM } from "../foundry/system.ts";
import { whereUserIs } from "../foundry/workspace.ts";
import { onChange } from "../world/changes.ts";
import { addDraftOwner, deleteDrafts, forgetDraftOwner, hasDraftText } from "./drafts.ts";
import { focusInto } from "./focus.ts";
import { LiveMixin } from "./live.ts";

const { ApplicationV2 } = foundry.applications.api;

/** By their purpose: the windows that are open, and those that were closed with unsent text in them. */
const windows = new Map<string, LiveWindow>();

export const keptWindows = () => [...windows.values()];

export const openWindows = () => keptWindows().filter((app) => app.rendered);

/** What any window carries across a reload, beside its `memento`. */
export interface Carried {
  purpose: string;
  cardId: string;
  isOpen: boolean;
  written: string[];
}

/** A window for one piece of work. Its user can close it and find it again as they left it, until that work is over. */
export abstract class LiveWindow extends LiveMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: [SYSTEM],
    position: { width: 460, height: "auto" },
  };

  #stopWatching: (() => void) | undefined;
  #isFinishing = false;
  #isDismissed = false;
  #purpose = "";

  /** Whether the user has closed it with text in it. */
  protected isPutAway = false;

  /** The id of the first card that this window will post. Once that is there the window's work is done, and it closes. */
  cardId = newId();

  /** For a window whose work must outlast a reload: what its constructor needs to make it again. */
  memento?(): unknown;

  /** Two windows with one purpose are the same window. */
  protected purpose(): unknown {
    return this.memento?.();
  }

  /** What the user has written that is no longer in a field, and would be lost with the window. */
  protected written?(): string[];

  /** Whether what the window is for has been done or dropped, perhaps by someone else. It then closes for good. */
  protected isOver?(): boolean;

  /** Called when the user alters a field: at each key for text, then once more, with `done`, on leaving it. */
  protected altered?(field: HTMLInputElement | HTMLSelectElement, done: boolean): void;

  protected draftIdentity = () => ({ key: this.#purpose || this.id });

  /** Does what the window is for, and closes it. Meanwhile it takes no typing or clicks, which would be lost with it. */
  protected async finish(work: () => Promise<unknown>): Promise<void> {
    if (this.#isFinishing) return;
    this.#setFinishing(true);
    try {
      await work();
      await this.dismiss();
    } finally {
      this.#setFinishing(false);
      this.#closeIfOver();
    }
  }

  #setFinishing(isFinishing: boolean): void {
    this.#isFinishing = isFinishing;
    this.element?.classList.toggle("fg-finishing", isFinishing);
  }

  #holdBack = (event: Event): void => {
    if (!this.#isFinishing || !closestTo(event, ".window-content")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** Closes a window whose work is done, and deletes its drafts. */
  dismiss(): Promise<unknown> {
    deleteDrafts(this.#purpose);
    return this.#closeForGood([]);
  }

  #closeForGood(written: string[]): Promise<unknown> {
    this.#isDismissed = true;
    this.#forget(written);
    return this.close({ animate: false });
  }

  #closeIfOver(): void {
    if (this.#isDismissed) return;
    if (game.messages.has(this.cardId)) void this.dismiss();
    else if (!this.#isFinishing && this.isOver?.()) void this.#closeForGood(this.written?.() ?? []);
  }

  #forget(written: string[]): void {
    this.#stopWatching?.();
    if (windows.get(this.#purpose) !== this) return;
    windows.delete(this.#purpose);
    forgetDraftOwner(this.draftOwner, written);
  }

  /** Gives this window, or the one that already has its purpose. A kept window watches for its end, also while closed. */
  #kept(): this {
    this.#purpose ||= JSON.stringify([this.constructor.name, this.purpose()]);
    const known = windows.get(this.#purpose);
    if (known) return known as this;
    windows.set(this.#purpose, this);
    addDraftOwner(this.draftOwner);
    this.#stopWatching = onChange(() => this.#closeIfOver());
    return this;
  }

  async open(): Promise<this> {
    const app = this.#kept();
    await app.render(whereUserIs(app));
    if (app.#isDismissed) await app.close({ animate: false });
    if (app.rendered) focusInto(app.element);
    return app;
  }

  carried(): Carried {
    const written = this.written?.() ?? [];
    return { purpose: this.#purpose, cardId: this.cardId, isOpen: this.rendered, written };
  }

  /** Takes the place of a window from before a reload, unless that is over. */
  async resume({ purpose, cardId, isOpen }: Carried): Promise<this | undefined> {
    this.isPutAway = !isOpen;
    if (this.isOver?.()) return undefined;
    this.#purpose = purpose;
    const app = this.#kept();
    app.cardId = cardId;
    return isOpen ? app.open() : app;
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.isPutAway = false;
    this.#setFinishing(this.#isFinishing);
    for (const type of ["beforeinput", "click"])
      this.element.addEventListener(type, this.#holdBack, { capture: true });
    for (const type of ["input", "change"]) {
      this.element.addEventListener(type, ({ target }) => {
        // Closing takes the focus from a field, which the browser reports as a change.
        if (this.#isDismissed) return;
        if (isTag(target, "input") || isTag(target, "select")) this.altered?.(target, type === "change");
      });
    }
    // A section that unfolds makes the window taller, which must not push it off the screen.
    this.element.addEventListener("toggle", () => this.rendered && this.setPosition({}), { capture: true });
  }

  protected override async _preClose(options: object): Promise<void> {
    this.isPutAway = !this.#isDismissed && (hasDraftText(this.#purpose) || Boolean(this.written?.().length));
    if (!this.isPutAway) this.#forget([]);
    await super._preClose(options);
  }
}
