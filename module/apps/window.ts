import { onChange, type Change } from "../documents/changes.ts";
import { bodyOf, closestTo, isTag } from "../foundry/dom.ts";
import { newId, SYSTEM } from "../foundry/system.ts";
import { loadTemplates } from "../foundry/templates.ts";
import { whereUserIs } from "../foundry/workspace.ts";
import { shieldControls } from "./controls.ts";
import { holdsText } from "./fields.ts";
import { focusInto } from "./focus.ts";
import { morphPart } from "./morph.ts";
import { tellOfUnsent } from "./quoting.ts";
import { retypeWindow, typedIn, type Typed, unsentIn } from "./typing.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** By their purpose: the windows that are open, and those that were closed with unsent work in them. */
const windows = new Map<string, LiveWindow>();

export const keptWindows = () => [...windows.values()];

export const openWindows = () => keptWindows().filter((app) => app.rendered);

/** What any window carries across a reload, beside its `memento`. */
export interface Carried {
  purpose: string;
  cardId: string;
  isOpen: boolean;
  typed: Typed[];
  /** All the text that would be lost with it. */
  unsent: string[];
}

/** A window that follows the game, and keeps what the user is doing in it when it is drawn again. */
export abstract class LiveWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: [SYSTEM],
    position: { width: 460, height: "auto" },
  };

  #stopListening: (() => void) | undefined;
  #isOpen = false;
  #due = false;
  #finishing = false;
  #dismissed = false;
  #typed: Typed[] = [];
  #purpose = "";

  /** Whether the user has closed it with work in it. */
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

  protected abstract context(): object | Promise<object>;

  /** Whether this change can alter what the window shows. */
  protected follows(change: Change): boolean {
    return "actor" in change || "all" in change;
  }

  /** Called when the user alters a field: at each key for text, then once more, with `done`, on leaving it. */
  protected altered?(field: HTMLInputElement | HTMLSelectElement, done: boolean): void;

  /** Draws the window again, before the next frame, and once for any number of calls. */
  protected refresh(): void {
    if (this.isOver?.()) return this.#abandon();
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (this.#isOpen) void this.render();
    });
  }

  /** Does what the window is for, and closes it. Meanwhile it takes no typing or clicks, which would be lost with it. */
  protected async finish(work: () => Promise<unknown>): Promise<void> {
    if (this.#finishing) return;
    this.#setFinishing(true);
    await work().finally(() => this.#setFinishing(false));
    await this.dismiss();
  }

  #setFinishing(finishing: boolean): void {
    this.#finishing = finishing;
    this.element?.classList.toggle("fg-finishing", finishing);
  }

  #holdBack = (event: Event): void => {
    if (!this.#finishing || !closestTo(event, ".window-content")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** Closes a window whose work is over. One that its user closes comes back as they left it. */
  dismiss(): Promise<unknown> {
    this.#dismissed = true;
    this.#forget();
    return this.close({ animate: false });
  }

  #abandon(): void {
    if (this.#dismissed) return;
    tellOfUnsent(this.carried().unsent, this.title);
    void this.dismiss();
  }

  /** Until then it follows the game, also while it is closed. */
  #forget(): void {
    this.#stopListening?.();
    this.#stopListening = undefined;
    if (windows.get(this.#purpose) === this) windows.delete(this.#purpose);
  }

  #listen(): void {
    this.#stopListening ??= onChange((change) => {
      if (game.messages.has(this.cardId)) void this.dismiss();
      else if (!this.#isOpen || this.follows(change)) this.refresh();
    });
  }

  /** This window, or the one that already has its purpose. */
  #kept(): this {
    this.#purpose ||= JSON.stringify([this.constructor.name, this.purpose()]);
    const app = (windows.get(this.#purpose) ?? this) as this;
    windows.set(this.#purpose, app);
    return app;
  }

  async open(): Promise<this> {
    const app = this.#kept();
    await app.render(whereUserIs(app));
    if (app.rendered) focusInto(app.element);
    return app;
  }

  carried(): Carried {
    const typed = this.#isOpen ? this.#typing() : this.#typed;
    const unsent = [...(this.written?.() ?? []), ...unsentIn(typed)];
    return { purpose: this.#purpose, cardId: this.cardId, isOpen: this.#isOpen, typed, unsent };
  }

  /** Takes the place of a window from before a reload, unless that is over. A closed one gets its typing on opening. */
  async resume({ purpose, cardId, isOpen, typed }: Carried): Promise<this | undefined> {
    this.isPutAway = !isOpen;
    if (this.isOver?.()) return undefined;
    this.#purpose = purpose;
    const app = this.#kept();
    app.cardId = cardId;
    app.#listen();
    if (!isOpen) app.#typed = typed;
    return isOpen ? app.open() : app;
  }

  #typing(): Typed[] {
    const body = bodyOf(this);
    return body ? typedIn(body, this.id) : [];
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
    this.#setFinishing(this.#finishing);
    for (const type of ["beforeinput", "click"])
      this.element.addEventListener(type, this.#holdBack, { capture: true });
    shieldControls(this.element);
    for (const type of ["input", "change"]) {
      this.element.addEventListener(type, ({ target }) => {
        // Closing takes the focus from a field, which the browser reports as a change.
        if (this.#dismissed) return;
        if (isTag(target, "input") || isTag(target, "select")) this.altered?.(target, type === "change");
      });
    }
    // A section that unfolds makes the window taller, which must not push it off the screen.
    this.element.addEventListener("toggle", () => this.rendered && this.setPosition({}), { capture: true });
    this.#isOpen = true;
    this.isPutAway = false;
    this.#listen();
    const body = bodyOf(this);
    if (body) retypeWindow(body, this.id, this.#typed.splice(0));
  }

  protected override async _preClose(options: object): Promise<void> {
    this.#isOpen = false;
    this.isPutAway = !this.#dismissed && (holdsText(this.element) || Boolean(this.written?.().length));
    if (this.isPutAway) this.#typed = this.#typing();
    else this.#forget();
    await super._preClose(options);
  }
}
