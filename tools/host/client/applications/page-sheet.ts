import type { Data } from "../../common/objects.ts";
import type { RenderOptions } from "./application.ts";
import { DocumentSheetV2 } from "./document-sheet.ts";
import { HandlebarsApplicationMixin } from "./handlebars-mixin.ts";

type Parts = Record<string, { template: string }>;

/** A page in view mode has no frame, and its journal puts it in place. Foundry's own edit parts are left out. */
export class JournalEntryPageHandlebarsSheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static override DEFAULT_OPTIONS: Data = {
    mode: "edit",
    includeTOC: false,
    classes: ["journal-sheet", "journal-entry-page"],
    position: { width: 600, height: 680 },
  };

  static VIEW_PARTS: Parts = {};

  static EDIT_PARTS: Parts = { header: { template: "" }, footer: { template: "" } };

  /** The headings that the page adds to its journal's table of contents. */
  toc: Record<string, { text: string }> = {};

  override async _onRender(context: Data, options: RenderOptions) {
    await super._onRender(context, options);
    if (!this.options.includeTOC) return;
    const headings = this.element.querySelectorAll(":is(h1, h2, h3, h4, h5, h6):not([data-no-toc])");
    this.toc = Object.fromEntries(Array.from(headings, (it, index) => [index, { text: it.textContent }]));
  }

  get isView() {
    return this.options.mode === "view";
  }

  override _configureRenderParts() {
    const { VIEW_PARTS, EDIT_PARTS } = this.constructor as typeof JournalEntryPageHandlebarsSheet;
    return Object.fromEntries(
      Object.entries(this.isView ? VIEW_PARTS : EDIT_PARTS).filter(([, { template }]) => template),
    );
  }

  override async _preparePartContext(partId: string, context: Data, options: RenderOptions) {
    await super._preparePartContext(partId, context, options);
    if (partId === "content") await this._prepareContentContext(context);
    return context;
  }

  async _prepareContentContext(context: Data): Promise<unknown> {
    return context;
  }
}
