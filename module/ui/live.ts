// The mixin for every window and sheet of the system. It renders again when the game changes, morphs the DOM so that
// typing and focus survive, and keeps the user's drafts.
import { bodyOf, isTag } from "../foundry/dom.ts";
import { loadTemplates } from "../foundry/templates.ts";
import type { Change } from "../world/changes.ts";
import { listenToControls } from "./controls.ts";
import { addDraftOwner, type DraftOwner, refillDrafts, saveDraft } from "./drafts.ts";
import { keepFocusNear } from "./focus.ts";
import { Follower } from "./follower.ts";
import { morph } from "./morph.ts";
import { openingPlace, rememberMoves } from "./placement.ts";

const { HandlebarsApplicationMixin } = foundry.applications.api;

/** The render options that say where a window opens. The types for 13 lack those of a detached window. */
interface Opening {
  isFirstRender?: boolean;
  position?: object;
  window?: object & { windowId?: string; detached?: boolean };
}

function liveClass(
  Base: typeof foundry.applications.api.ApplicationV2<foundry.applications.api.ApplicationV2.RenderContext>,
) {
  abstract class Live extends HandlebarsApplicationMixin(Base) {
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript requires this of a mixin.
    constructor(...args: any[]) {
      super(...(args as []));
    }

    /** Which `<details data-lazy>` sections are open, by name. Templates leave out the contents of closed ones. */
    protected readonly unfolded: Record<string, boolean> = {};

    readonly #follower = new Follower({
      follows: (change) => this.follows(change),
      context: () => this.context(),
      draw: (built) => this.render({ built, window: { title: this.title } } as object),
    });

    /** The data for the template. It is compared as JSON, to skip renders that would change nothing. */
    protected abstract context(): object | Promise<object>;

    protected abstract draftIdentity(): Pick<DraftOwner, "key" | "document">;

    /** Whether this change can alter what the window shows. */
    protected follows(change: Change): boolean {
      return "actor" in change || "all" in change;
    }

    protected get draftOwner(): DraftOwner {
      const roots = () => {
        const element = bodyOf(this);
        return element ? [{ element, id: this.id }] : [];
      };
      return { ...this.draftIdentity(), roots };
    }

    /** Renders the window before the next frame, once for any number of calls. */
    refresh(): void {
      this.#follower.redraw();
    }

    /** Like `refresh`, but waits for a half-written command to be finished. */
    protected refreshLater(): void {
      this.#follower.redrawLater();
    }

    async #buildContext(): Promise<object> {
      await loadTemplates();
      // Listening starts here, because the game may change while the first render is being prepared.
      this.#follower.start();
      const context = await this.context();
      this.#follower.noteDrawing(context);
      return context;
    }

    /** A window is given a place, unless its opener has one for it, or puts it in a detached window. */
    protected override _configureRenderOptions(options: Opening): void {
      const hasPlace = Boolean(options.position ?? options.window?.windowId ?? options.window?.detached);
      super._configureRenderOptions(options as object);
      if (options.isFirstRender && !hasPlace)
        options.position = { ...options.position, ...openingPlace(this) };
    }

    /** A render that the Follower asked for comes with the context that it has built. */
    protected override async _prepareContext(options: object) {
      const context = (options as { built?: object }).built ?? (await this.#buildContext());
      return {
        appId: this.id,
        unfolded: this.unfolded,
        ...context,
      } as foundry.applications.api.ApplicationV2.RenderContext;
    }

    /** Morphs the body in place. Foundry would replace it, and lose the typing, the focus and the scroll position. */
    protected override _replaceHTML(
      parts: Record<string, HTMLElement>,
      content: HTMLElement,
      options: object,
    ): void {
      const old = bodyOf({ element: content });
      if (!old || !parts.body) return super._replaceHTML(parts, content, options);
      const refocus = keepFocusNear(old.querySelector(":focus"));
      morph(old, parts.body, this.id);
      refocus();
    }

    #onToggle({ target: fold }: Event): void {
      const name = isTag(fold, "details") && fold.dataset.lazy;
      if (!name || Boolean(this.unfolded[name]) === fold.open) return;
      this.unfolded[name] = fold.open;
      this.refresh();
    }

    protected override async _onFirstRender(context: object, options: object): Promise<void> {
      await super._onFirstRender(context, options);
      listenToControls(this.element);
      rememberMoves(this);
      addDraftOwner(this.draftOwner);
      this.element.addEventListener("input", (event) => saveDraft(this.draftOwner, event));
      this.element.addEventListener("toggle", (event) => this.#onToggle(event), { capture: true });
    }

    protected override async _onRender(context: object, options: object): Promise<void> {
      await super._onRender(context, options);
      refillDrafts(this.draftOwner);
      // See styles/sheet-only.css. Asking this with `body:has()` would make every change to the page slow.
      const bar = this.element.ownerDocument.getElementById("so-main-buttons");
      this.element.classList.toggle("fg-above-bar", bar?.classList.contains("small-display") === true);
    }

    protected override async _preClose(options: object): Promise<void> {
      this.#follower.stop();
      await super._preClose(options);
    }
  }
  return Live;
}

/** Applies to ApplicationV2 or any subclass. The class must have exactly one part, `body`. */
export const LiveMixin = <Base extends foundry.applications.api.ApplicationV2.AnyConstructor>(base: Base) =>
  // The casts are needed because Foundry's types cannot follow a generic base class through a second mixin.
  liveClass(base as never) as unknown as ReturnType<typeof liveClass> & Base;
