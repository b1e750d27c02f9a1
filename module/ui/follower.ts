// How a window, an embed or a page of the chronicle keeps up with the game. Each has one Follower, which hears of every
// change, builds the template's data once for any number of them, and draws only if that data is new.
import { isHalfWritten } from "../commands/this-tab.ts";
import { type Change, onChange } from "../world/changes.ts";

/** The longest that a screen waits for the rest of a half-written command, so as to render only once for it. */
export const PLAN_WITHIN = 500;

const isOwnClick = (change: Change) => "outbox" in change || "unstored" in change || "saveWindow" in change;

export interface View {
  /** Whether this change can alter what is shown. */
  follows(change: Change): boolean;
  /** The data for the template. It is compared as JSON. */
  context(): object | Promise<object>;
  draw(context: object): Promise<unknown>;
}

export class Follower {
  readonly #view: View;
  #stopListening: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The context that is on the screen, as JSON. */
  #shown: string | undefined;
  #isDue = false;
  #mustDraw = false;
  #isChecking = false;

  constructor(view: View) {
    this.#view = view;
  }

  start(): void {
    this.#stopListening ??= onChange((change) => this.#hear(change));
  }

  stop(): void {
    this.#stopListening?.();
    this.#stopListening = undefined;
  }

  /** Call this with a context that is being drawn at someone else's request. */
  noteDrawing(context: object): void {
    this.#shown = JSON.stringify(context);
    // A check that is under way may be about to draw older data over it.
    if (this.#isChecking) this.redraw();
  }

  /** Draws before the next frame, even if the context is the same. */
  redraw(): void {
    this.#mustDraw = true;
    this.#checkSoon();
  }

  /** Like `redraw`, but waits for a half-written command to be finished. */
  redrawLater(): void {
    this.#mustDraw = true;
    this.checkLater();
  }

  /** Draws before the next frame, if the context has changed. */
  #checkSoon(): void {
    this.#isDue = true;
    if (this.#isChecking) return;
    this.#isChecking = true;
    queueMicrotask(() => void this.#checkWhileDue());
  }

  #hear(change: Change): void {
    if (this.#view.follows(change)) this.fallBehind(change);
    // The command that the timer waits for may be whole now.
    else if ("plan" in change && this.#timer) this.checkLater();
  }

  /** Called for each change that the view follows. */
  protected fallBehind(change: Change): void {
    if (isOwnClick(change)) this.#checkSoon();
    else this.checkLater();
  }

  /** Like `#checkSoon`, but waits for a half-written command to be finished. */
  protected checkLater(): void {
    const isWaiting = isHalfWritten();
    if (isWaiting && this.#timer) return;
    clearTimeout(this.#timer);
    const check = () => {
      this.#timer = undefined;
      this.#checkSoon();
    };
    this.#timer = setTimeout(check, isWaiting ? PLAN_WITHIN : 0);
  }

  async #checkWhileDue(): Promise<void> {
    try {
      while (this.#isDue && this.#stopListening) {
        this.#isDue = false;
        await this.#drawIfChanged();
      }
    } finally {
      this.#isChecking = false;
    }
  }

  async #drawIfChanged(): Promise<void> {
    const mustDraw = this.#mustDraw;
    this.#mustDraw = false;
    const context = await this.#view.context();
    const json = JSON.stringify(context);
    if (!this.#stopListening || (json === this.#shown && !mustDraw)) return;
    this.#shown = json;
    await this.#view.draw(context);
  }
}
