// What the sheets of actors and of Items share.
import { isReadOnly } from "../data/format.ts";
import { closestTo } from "../foundry/dom.ts";
import { SYSTEM } from "../foundry/system.ts";
import { onChange } from "../world/changes.ts";
import { enableReading, guarded } from "./controls.ts";
import { commit } from "./fields.ts";
import { focusInto } from "./focus.ts";
import { LiveMixin } from "./live.ts";
import { changedEditors } from "./rich-text.ts";
import { pickImage, storeField } from "./sheet-fields.ts";
import { commitAll } from "./storing.ts";

/** The part of DocumentSheetV2 that is used here. Its own type is too deep for the compiler to follow in a mixin. */
export declare class DocumentSheet extends foundry.applications.api.ApplicationV2 {
  get document(): Actor.Implementation | Item.Implementation;
  get isEditable(): boolean;
  get isVisible(): boolean;
}

function sheetClass(Base: typeof DocumentSheet) {
  abstract class Sheet extends LiveMixin(Base) {
    static override DEFAULT_OPTIONS = {
      classes: [SYSTEM],
      window: { resizable: true },
      // Each field is stored by itself. On Enter, Foundry would store them all as this user last saw them.
      form: { handler: () => Promise.resolve() },
      actions: { pickImage: guarded(pickImage) },
    };

    // eslint-disable-next-line @typescript-eslint/no-explicit-any, @typescript-eslint/no-useless-constructor -- TypeScript requires this of a mixin.
    constructor(...args: any[]) {
      super(...args);
    }

    #stopWatching: (() => void) | undefined;

    protected draftIdentity = () => ({ key: this.document.uuid, document: this.document.uuid });

    override get isEditable(): boolean {
      return super.isEditable && !isReadOnly();
    }

    /** Coalesces renders: Foundry asks for one at each write to the document, and one command may make several. */
    protected override _canRender(options: object): false | undefined {
      if (!this.rendered || !("renderContext" in options)) return super._canRender(options) ?? undefined;
      // A sheet shows no effects.
      if (!/effect/i.test(String(options.renderContext))) this.refreshLater();
      return false;
    }

    protected override async _onFirstRender(context: object, options: object): Promise<void> {
      await super._onFirstRender(context, options);
      focusInto(this.element);
      // An open editor ignores other people's changes to its text, so the sheet is rendered again once it is saved.
      this.element.addEventListener("save", () => this.refreshLater(), { capture: true });
      // Foundry leaves a sheet open when its viewer may no longer see it.
      this.#stopWatching = onChange(() => {
        if (!this.isVisible) void this.close({ animate: false });
      });
    }

    protected override async _onRender(context: object, options: object): Promise<void> {
      await super._onRender(context, options);
      enableReading(this.element);
    }

    protected override _onChangeForm(
      config: foundry.applications.api.ApplicationV2.FormConfiguration,
      event: Event,
    ): void {
      super._onChangeForm(config, event);
      // Reveal on a secret block is a change within the editor, which Foundry has just stored.
      if (!closestTo(event, "secret-block")) storeField(this, event);
    }

    protected override async _preClose(options: object): Promise<void> {
      this.#stopWatching?.();
      // Foundry may drop the text of an editor that is open when its sheet closes.
      changedEditors(this.element).forEach(commit);
      void commitAll(this.element);
      await super._preClose(options);
    }
  }
  return Sheet;
}

/** Adds the shared behaviour to ActorSheetV2 or ItemSheetV2. */
export const SheetMixin = <Base extends foundry.applications.api.ApplicationV2.AnyConstructor>(base: Base) =>
  sheetClass(base as never) as unknown as ReturnType<typeof sheetClass> & Base;
