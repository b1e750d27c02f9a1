import type { Data } from "../../common/objects.ts";
import type { RenderOptions } from "../applications/application.ts";
import { sheetClassFor } from "../applications/sheet-config.ts";
import { DocumentSheetV2 } from "../applications/document-sheet.ts";
import { TextEditor } from "../applications/text-editor.ts";
import { h, withHTML } from "../core/dom.ts";
import type { JournalEntry, JournalEntryPage } from "../documents/others.ts";

/** Shows each page, and edits none. */
export class JournalEntrySheet extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS = {
    tag: "div",
    classes: ["journal-sheet"],
    window: { resizable: true },
    position: { width: 600, height: 640 },
  };

  override get title() {
    return this.document.name;
  }

  readonly #pageSheets = new Map<string | null, DocumentSheetV2>();

  async #contentOf(page: JournalEntryPage) {
    const { id, type, name, title, text, isOwner: secrets } = page;
    if (type === "text") {
      const html = await TextEditor.enrichHTML(text.content, { secrets });
      return [
        title.show && h("h2", {}, name),
        withHTML(h("section", { class: "journal-page-content" }), html),
      ];
    }
    const options = {
      id: "{id}-view",
      tag: "div",
      document: page,
      mode: "view",
      window: { frame: false, positioned: false },
    };
    const sheet = this.#pageSheets.get(id) ?? new (sheetClassFor(page))(options);
    this.#pageSheets.set(id, sheet);
    return [(await sheet.render({ force: true })).element];
  }

  override async _renderHTML() {
    const pages = (this.document as JournalEntry).pages.contents.sort((a, b) => a.sort - b.sort);
    const contents = await Promise.all(pages.map((page) => this.#contentOf(page)));
    return pages.map(({ id }, index) =>
      h("article", { class: "journal-entry-page", "data-page-id": id }, ...(contents[index] ?? [])),
    );
  }

  getPageSheet(id: string) {
    return this.#pageSheets.get(id);
  }

  goToPage(id: unknown) {
    this.element.querySelector(`[data-page-id="${String(id)}"]`)?.scrollIntoView();
  }

  override async _onRender(context: Data, options: RenderOptions) {
    await super._onRender(context, options);
    if (options.pageId) this.goToPage(options.pageId);
  }

  override _onClose(options: Data) {
    super._onClose(options);
    for (const sheet of this.#pageSheets.values()) void sheet.close({ animate: false });
    this.#pageSheets.clear();
  }

  override _replaceHTML(articles: unknown, content: HTMLElement) {
    content.tabIndex = 0;
    content.replaceChildren(...(articles as HTMLElement[]));
  }
}
