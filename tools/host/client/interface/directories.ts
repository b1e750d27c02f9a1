import { escapeHTML, type Data } from "../../common/objects.ts";
import { ContextMenu, menuEntry, type MenuEntry } from "../applications/context-menu.ts";
import { DialogV2 } from "../applications/dialog.ts";
import { h, icon, setDragData } from "../core/dom.ts";
import { collections, configOf, game, getDocumentClass } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { CompendiumCollection } from "../documents/compendium.ts";
import { fromUuid } from "../documents/uuid.ts";
import { Panel } from "./panel.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

interface Entry {
  _id: string;
  name?: unknown;
  img?: unknown;
  uuid?: unknown;
}

const byName = (a: Entry, b: Entry) => String(a.name).localeCompare(String(b.name));

function entryRow(type: string, { _id, name, img, uuid }: Entry) {
  return h(
    "li",
    {
      class: "directory-item entry document",
      "data-entry-id": _id,
      draggable: "true",
      ondragstart: (event: DragEvent) => setDragData(event, { type, uuid }),
      onclick: async () => (await fromUuid(uuid))?.sheet?.render({ force: true }),
    },
    typeof img === "string" &&
      h("img", { class: "thumbnail", src: img, alt: "", loading: "lazy", draggable: "false" }),
    h("a", { class: "entry-name", role: "button", tabindex: 0 }, String(name)),
  );
}

/** A folder is a row of its own here, and its contents stay in the one list. */
const folderRow = ({ id, name }: { id: string | null; name: string }) =>
  h(
    "li",
    { class: "directory-item folder", "data-folder-id": id },
    h("header", { class: "folder-header" }, icon("fa-solid fa-folder"), name),
  );

async function askToCreate(documentName: string) {
  const type = getDocumentClass(documentName);
  const { typeLabels } = configOf(documentName);
  const option = (key: string) =>
    `<option value="${escapeHTML(key)}">${escapeHTML(game.i18n.localize(typeLabels[key] ?? key))}</option>`;
  const answer = (await DialogV2.input({
    window: { title: `Create ${documentName}` },
    content: `<label class="form-group">Name <input type="text" name="name"></label>
      <label class="form-group">Type <select name="type">${type.TYPES.slice(1).map(option).join("")}</select></label>`,
    ok: { label: `Create ${documentName}` },
  })) as Data | null;
  if (answer)
    await type.create(
      { ...answer, name: String(answer.name).trim() || `New ${documentName}` },
      { renderSheet: true },
    );
}

abstract class DocumentDirectory extends AbstractSidebarTab {
  abstract readonly documentName: string;

  get collection() {
    return collections.get(this.documentName);
  }

  draw() {
    const { documentName } = this;
    const creates =
      documentName !== "JournalEntry" && getDocumentClass(documentName).canUserCreate(game.user);
    const create = h(
      "button",
      {
        type: "button",
        class: "create-entry",
        "data-action": "createEntry",
        onclick: () => askToCreate(documentName),
      },
      icon("fa-solid fa-plus"),
      `Create ${documentName}`,
    );
    const entries = this.collection?.filter((entry) => entry.visible).sort(byName) ?? [];
    return [
      h(
        "header",
        { class: "directory-header" },
        h("div", { class: "header-actions action-buttons flexrow" }, creates && create),
      ),
      h(
        "ol",
        { class: "directory-list" },
        ...game.folders.filter(({ type }) => type === documentName).map(folderRow),
        ...entries.map((entry) => entryRow(documentName, entry)),
      ),
      !entries.length && h("p", { class: "hint" }, "Nothing here yet."),
      h("footer", { class: "directory-footer action-buttons" }),
    ];
  }

  override async _onFirstRender() {
    const of = (row: HTMLElement) => this.collection?.get(row.dataset.entryId);
    const entries = [
      menuEntry("Duplicate", game.user.isGM, (row) =>
        of(row)?.clone({ name: `${of(row)?.name} (Copy)` }, { save: true, addSource: true }),
      ),
      menuEntry("Delete", game.user.isGM, (row) => of(row)?.deleteDialog()),
    ];
    Hooks.callAll(`get${this.documentName}ContextOptions`, this, entries);
    new ContextMenu(this.element, ".directory-item[data-entry-id]", entries);
    const forFolders: MenuEntry[] = [];
    Hooks.callAll("getFolderContextOptions", this, forFolders);
    new ContextMenu(this.element, ".folder .folder-header", forFolders);
  }
}

export class ActorDirectory extends DocumentDirectory {
  static override DEFAULT_OPTIONS = { id: "actors" };
  readonly documentName = "Actor";
}

export class ItemDirectory extends DocumentDirectory {
  static override DEFAULT_OPTIONS = { id: "items" };
  readonly documentName = "Item";
}

export class JournalDirectory extends DocumentDirectory {
  static override DEFAULT_OPTIONS = { id: "journal" };
  readonly documentName = "JournalEntry";
}

class Compendium extends Panel {
  static override DEFAULT_OPTIONS = {
    tag: "div",
    classes: ["compendium-directory"],
    window: { frame: true, positioned: true },
    position: { width: 320, top: 70, left: 16 },
  };

  get collection() {
    return this.options.collection as CompendiumCollection;
  }
  override get title() {
    return this.collection.title;
  }

  draw() {
    const { index, documentName } = this.collection;
    return [
      h(
        "ol",
        { class: "directory-list" },
        ...index.contents.sort(byName).map((entry) => entryRow(documentName, entry)),
      ),
    ];
  }
}

export class CompendiumDirectory extends AbstractSidebarTab {
  static override DEFAULT_OPTIONS = { id: "compendium" };

  draw() {
    const row = (pack: CompendiumCollection) => {
      const list = new Compendium({
        id: `compendium-${pack.collection.replace(".", "_")}`,
        collection: pack,
      });
      return h(
        "li",
        {
          class: "directory-item entry compendium",
          "data-pack": pack.collection,
          onclick: () => list.render({ force: true }),
        },
        icon("fa-solid fa-book-atlas"),
        h("a", { class: "entry-name", role: "button", tabindex: 0 }, pack.title),
      );
    };
    return [h("ol", { class: "directory-list" }, ...game.packs.filter((pack) => pack.visible).map(row))];
  }
}
