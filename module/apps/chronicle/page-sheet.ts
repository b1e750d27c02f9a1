import { newElement } from "../../foundry/dom.ts";
import { hooks } from "../../foundry/hooks.ts";
import { templatePath } from "../../foundry/system.ts";
import { loadTemplates, render } from "../../foundry/templates.ts";
import { enableReading, guarded } from "../../ui/controls.ts";
import { LiveBlock } from "../../ui/live-block.ts";
import { AS_HTML, pageAsRead } from "../../world/chronicle-text.ts";
import { chronicle, latestPage, storedPage } from "../../world/chronicle.ts";
import { seenAsStored } from "../../world/seen.ts";
import { CopyWindow } from "../copy/window.ts";
import { LinesWindow } from "./lines-window.ts";

const { JournalEntryPageHandlebarsSheet } = foundry.applications.sheets.journal;

/** The types for 13 leave out this class's own members. */
const { EDIT_PARTS } = JournalEntryPageHandlebarsSheet as object as { EDIT_PARTS: Record<string, object> };

const content = { template: templatePath("apps/chronicle-page") };

async function pageElement(context: object): Promise<HTMLElement> {
  const holder = newElement("div", { innerHTML: await render("apps/chronicle-page", context) });
  return holder.querySelector<HTMLElement>(".fg-page") ?? holder;
}

/** A page of the chronicle, in its reader's language. Its lines are edited in a window that stores one at a time. */
export class ChroniclePageSheet extends JournalEntryPageHandlebarsSheet {
  static override DEFAULT_OPTIONS = {
    includeTOC: true,
    actions: {
      editLines: guarded(this.#onEditLines),
      copyPage: guarded(this.#onCopyPage),
      copyChronicle: guarded(this.#onCopyAll),
    },
  };

  static VIEW_PARTS = { content };

  static EDIT_PARTS = {
    header: EDIT_PARTS.header,
    content: { ...content, classes: ["scrollable"], scrollable: [""] },
    footer: EDIT_PARTS.footer,
  };

  #block: LiveBlock | undefined;

  #content(): object {
    const { name, title, isOwner } = this.document;
    const page = storedPage(this.document);
    return {
      heading: this.options.mode === "view" && title.show && { name, level: title.level },
      mayEdit: isOwner,
      scenes: page ? pageAsRead(page, AS_HTML, seenAsStored()) : [],
    };
  }

  async _prepareContentContext(context: object): Promise<void> {
    await loadTemplates();
    Object.assign(context, this.#content());
  }

  /** Foundry renders the page again when it is written. What it tells also depends on the sheets as they are now. */
  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    enableReading(this.element);
    this.#block?.stop();
    const root = this.element.querySelector<HTMLElement>(".fg-page");
    if (!root) return;
    this.#block = new LiveBlock(root, {
      follows: (change) => "all" in change || "actor" in change,
      context: () => this.#content(),
      render: pageElement,
    });
    this.#block.start();
    // The sheets may have changed while the page was being rendered.
    this.#block.checkWhenInSight();
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#block?.stop();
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

/** Opens the chronicle at its latest page, unless another was asked for, and lets any journal's reader use our buttons. */
export function adjustJournals(): void {
  type Sheet = { document: unknown; goToPage(id: string): unknown };
  hooks.on(
    "renderJournalEntrySheet",
    (
      sheet: Sheet,
      element: HTMLElement,
      _context: unknown,
      options: { isFirstRender?: boolean; pageId?: string },
    ) => {
      enableReading(element);
      const id =
        sheet.document === chronicle() && options.isFirstRender && !options.pageId && latestPage()?.id;
      if (id) sheet.goToPage(id);
    },
  );
}
