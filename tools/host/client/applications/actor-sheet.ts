/* eslint @typescript-eslint/no-unused-vars: ["error", { args: "none" }] -- subclasses use these arguments */
import type { Data } from "../../common/objects.ts";
import { closest, setDragData } from "../core/dom.ts";
import { game, getDocumentClass } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { performIntegerSort } from "../core/utils.ts";
import type { Actor } from "../documents/actor.ts";
import type { Document } from "../documents/document.ts";
import type { Item } from "../documents/item.ts";
import type { RenderOptions } from "./application.ts";
import { DocumentSheetV2 } from "./document-sheet.ts";
import { TextEditor } from "./text-editor.ts";

export class ActorSheetV2 extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS = { position: { width: 600 } };

  get actor() {
    return this.document as Actor;
  }
  get token() {
    return this.actor.token;
  }

  override async _onRender(context: Data, options: RenderOptions) {
    await super._onRender(context, options);
    const canDrag = this._canDragStart(".draggable");
    for (const row of this.element.querySelectorAll<HTMLElement>(".draggable")) {
      row.draggable = canDrag;
      row.ondragstart = (event) => {
        if (canDrag) void this._onDragStart(event);
        if (event.dataTransfer?.items.length) event.stopPropagation();
      };
    }
    const canDrop = this._canDragDrop("");
    const accept = (handle: (event: DragEvent) => unknown) => (event: DragEvent) => {
      event.preventDefault();
      handle.call(this, event);
    };
    this.element.ondragover = canDrop ? accept(this._onDragOver) : null;
    this.element.ondrop = canDrop ? accept(this._onDrop) : null;
  }

  _canDragStart(selector: string) {
    return this.isEditable;
  }
  _canDragDrop(selector: string) {
    return this.isEditable;
  }
  _onDragOver(event: DragEvent) {}

  async _onDragStart(event: DragEvent) {
    if ("link" in (event.target as HTMLElement).dataset) return;
    const item = this.actor.items.get((event.currentTarget as HTMLElement).dataset.itemId);
    if (item) setDragData(event, item.toDragData());
  }

  async _onDrop(event: DragEvent) {
    const data = TextEditor.getDragEventData(event);
    if (!Hooks.call("dropActorSheetData", this.actor, this, data)) return;
    if (!["Actor", "Item", "Folder"].includes(String(data.type))) return;
    await this._onDropDocument(event, await getDocumentClass(String(data.type)).fromDropData(data));
  }

  async _onDropDocument(event: DragEvent, document: Document): Promise<unknown> {
    if (document.documentName === "Item") return this._onDropItem(event, document as Item);
    return document.documentName === "Actor"
      ? this._onDropActor(event, document)
      : this._onDropFolder(event, document);
  }

  async _onDropActor(event: DragEvent, actor: Document): Promise<unknown> {
    return null;
  }
  async _onDropFolder(event: DragEvent, folder: Document): Promise<unknown> {
    return null;
  }

  async _onDropItem(event: DragEvent, item: Item): Promise<unknown> {
    if (!this.actor.isOwner) return null;
    if (item.parent?.uuid === this.actor.uuid)
      return (await this._onSortItem(event, item))?.length ? item : null;
    const data = item.pack
      ? game.items.fromCompendium(item, { clearFolder: true, keepId: true })
      : item.toObject();
    return (
      (await getDocumentClass("Item").create(data, {
        parent: this.actor,
        keepId: !this.actor.items.has(item.id),
      })) ?? null
    );
  }

  _onSortItem(event: DragEvent, item: Item) {
    const row = closest(event, "[data-item-id]");
    const target = this.actor.items.get(row?.dataset.itemId);
    if (!target || target === item) return undefined;
    const rows = [...(row?.parentElement?.children ?? [])] as HTMLElement[];
    const siblings = rows
      .flatMap(({ dataset }) => this.actor.items.get(dataset.itemId) ?? [])
      .filter((other) => other !== item);
    const updates = performIntegerSort(item, { target, siblings }).map((move) => ({
      ...move.update,
      _id: move.target.id,
    }));
    return this.actor.updateEmbeddedDocuments("Item", updates);
  }
}
