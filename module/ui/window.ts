import { closestTo, isTag } from "../foundry/dom.ts";
import { newId, SYSTEM } from "../foundry/system.ts";
import { inUsersWindow } from "../foundry/workspace.ts";
import { onChange } from "../world/changes.ts";
import { addDraftOwner, deleteDrafts, forgetDraftOwner, hasDraftText } from "./drafts.ts";
import { focusInto } from "./focus.ts";
import { LiveMixin } from "./live.ts";

const { ApplicationV2 } = foundry.applications.api;

/** The windows that are open, or were closed with a draft in them, keyed by their purpose. */
const windows = new Map<string, LiveWindow>();

export const keptWindows = () => [...windows.values()];

export const openWindows = () => keptWindows().filter((app) => app.rendered);

/** The state that every window keeps across a reload, in addition to its `memento`. */
export interface Carried {
  purpose: string;
  cardId: string;
  isOpen: boolean;
  written: string[];
}

/** A window for one task. If it is closed with a draft in it, it reopens as it was left, until the task is over. */
export abstract class LiveWindow extends LiveMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: [SYSTEM],
    position: { width: 460, height: "auto" },
  };

  #stopWatching: (() => void) | undefined;
  #isFinishing = false;
  #isDismissed = false;
  #purpose = "";
  /** The control that had the focus when the window was opened. It gets the focus back when the window closes. */
  #opener: HTMLElement | null = null;

  /** Whether the user has closed the window with a draft in it. */
  protected isPutAway = false;

  /** The id for the first card that this window will post. The window closes once a message with this id exists. */
  cardId = newId();

  /** The data from which lifecycle/resuming.ts rebuilds this window after a reload. */
  memento?(): unknown;

  /** The window's identity: opening a second window with an equal purpose shows the first instead. */
  protected purpose(): unknown {
    return this.memento?.();
  }

  /** Text that the user has written which is no longer in a field, and would be lost with the window. */
  protected written?(): string[];

  /** Whether the window's task has been done or dropped, perhaps by someone else. The window then closes for good. */
  protected isOver?(): boolean;

  /** Called on a field's `input` events, and with `done` set on its `change` event. */
  protected altered?(field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, done: boolean): void;

  protected draftIdentity = () => ({ key: this.#purpose || this.id });

  /** Runs the window's final work and closes it. Typing and clicks are blocked meanwhile, since they would be lost. */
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
    if (windows.get(this.#purpose) === this) deleteDrafts(this.#purpose);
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

  /** Registers this window, or returns the one that has its purpose. Even a closed window watches for its task's end. */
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
    await app.render(inUsersWindow(app));
    if (app.#isDismissed) await app.close({ animate: false });
    if (!app.rendered) return app;
    const focused = app.element.ownerDocument.querySelector<HTMLElement>(":focus");
    if (!app.element.contains(focused)) app.#opener = focused;
    focusInto(app.element);
    return app;
  }

  carried(): Carried {
    const written = this.written?.() ?? [];
    return { purpose: this.#purpose, cardId: this.cardId, isOpen: this.rendered, written };
  }

  /** Restores the state of a window from before a reload. Resolves to undefined if its task is over. */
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
        // Closing the window blurs the focused field, which the browser reports as a change.
        if (this.#isDismissed) return;
        if (isTag(target, "input") || isTag(target, "select") || isTag(target, "textarea"))
          this.altered?.(target, type === "change");
      });
    }
    // A section that unfolds makes the window taller, which must not push it off the screen.
    this.element.addEventListener("toggle", () => this.rendered && this.setPosition({}), { capture: true });
  }

  protected override async _preClose(options: object): Promise<void> {
    this.isPutAway = !this.#isDismissed && (hasDraftText(this.#purpose) || Boolean(this.written?.().length));
    if (!this.isPutAway) this.#forget([]);
    if (!this.element?.matches(":focus-within")) this.#opener = null;
    await super._preClose(options);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    // The user may have moved on while the window was closing.
    if (this.#opener && !this.#opener.ownerDocument.querySelector(":focus"))
      this.#opener.focus({ preventScroll: true });
  }
}
