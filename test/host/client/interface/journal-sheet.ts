import { DocumentSheetV2 } from "../applications/document-sheet.ts";
import { TextEditor } from "../applications/text-editor.ts";
import { h, withHTML } from "../core/dom.ts";
import type { JournalEntry } from "../documents/others.ts";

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

  override async _renderHTML() {
    const { pages, isOwner: secrets } = this.document as JournalEntry;
    const articles = pages.contents
      .sort((a, b) => a.sort - b.sort)
      .map(async ({ id, name, title, text }) =>
        h(
          "article",
          { class: "journal-entry-page", "data-page-id": id },
          title.show && h("h2", {}, name),
          withHTML(
            h("section", { class: "journal-page-content" }),
            await TextEditor.enrichHTML(text.content, { secrets }),
          ),
        ),
      );
    return Promise.all(articles);
  }

  override _replaceHTML(articles: unknown, content: HTMLElement) {
    content.tabIndex = 0;
    content.replaceChildren(...(articles as HTMLElement[]));
  }
}
