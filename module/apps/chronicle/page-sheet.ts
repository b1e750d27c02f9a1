import { hooks } from "../../foundry/hooks.ts";
import { templatePath } from "../../foundry/system.ts";
import { loadTemplates } from "../../foundry/templates.ts";
import { guarded } from "../../ui/controls.ts";
import { onChange } from "../../world/changes.ts";
import { AS_HTML, pageAsRead } from "../../world/chronicle-text.ts";
import { chronicle, latestPage, storedPage } from "../../world/chronicle.ts";
import { snapshotFor } from "../../world/snapshot.ts";
import { CopyWindow } from "../copy/window.ts";
import { LinesWindow } from "./lines-window.ts";

const { JournalEntryPageHandlebarsSheet } = foundry.applications.sheets.journal;

/** The types for 13 leave out this class's own members. */
const { EDIT_PARTS } = JournalEntryPageHandlebarsSheet as object as { EDIT_PARTS: Record<string, object> };

const content = { template: templatePath("apps/chronicle-page") };

/** A page of the chronicle, in its reader's language. Its lines are edited in a window that stores one at a time. */
export class ChroniclePageSheet extends JournalEntryPageHandlebarsSheet {
  static override DEFAULT_OPTIONS = {
    actions: {
      editLines: guarded(this.#onEditLines),
      copyPage: guarded(this.#onCopyPage),
      copyChronicle: guarded(this.#onCopyAll),
    },
  };

  static VIEW_PARTS = { content };

  static EDIT_PARTS = { header: EDIT_PARTS.header, content, footer: EDIT_PARTS.footer };

  async _prepareContentContext(context: object): Promise<void> {
    await loadTemplates();
    const { name, title, isOwner } = this.document;
    const page = storedPage(this.document);
    const heading = this.options.mode === "view" && title.show && name;
    Object.assign(context, {
      heading,
      mayEdit: isOwner,
      scenes: page ? pageAsRead(page, AS_HTML, snapshotFor()) : [],
    });
  }

  static #onEditLines(this: ChroniclePageSheet): Promise<unknown> {
    return new LinesWindow(this.document.uuid).open();
  }

  static #onCopyPage(this: ChroniclePageSheet): Promise<unknown> {
    return CopyWindow.show(this.document);
  }

  static #onCopyAll(this: ChroniclePageSheet): Promise<unknown> {
    return CopyWindow.show(this.document.parent);
  }
}

/** Keeps an open chronicle true to the sheets, and opens it at its latest page unless another was asked for. */
export function followChronicle(): void {
  const render = foundry.utils.debounce(() => chronicle()?.render(false), 100);
  onChange((change) => ("all" in change || "actor" in change) && render());
  type Sheet = { document: unknown; goToPage(id: string): unknown };
  hooks.on(
    "renderJournalEntrySheet",
    (
      sheet: Sheet,
      _element: unknown,
      _context: unknown,
      options: { isFirstRender?: boolean; pageId?: string },
    ) => {
      const id =
        sheet.document === chronicle() && options.isFirstRender && !options.pageId && latestPage()?.id;
      if (id) sheet.goToPage(id);
    },
  );
}
