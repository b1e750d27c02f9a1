import { ensureWritten } from "../../commands/item-edits.ts";
import { newId, templatePath } from "../../foundry/system.ts";
import * as shape from "../../rules/basics/shape.ts";
import { singleClick } from "../../ui/controls.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { storeFrom } from "../../ui/storing.ts";
import { LiveWindow } from "../../ui/window.ts";
import type { Change } from "../../world/changes.ts";
import {
  addedTo,
  AS_TEXT,
  headingOf,
  lineText,
  publicPart,
  sceneKey,
  scenesOn,
  type Writing,
} from "../../world/chronicle-text.ts";
import { type AddedLine, storedPage, type StoredPage } from "../../world/chronicle.ts";
import { seenAsStored } from "../../world/seen.ts";

/** Where a GM rewords, removes and adds the lines of one page. Each change is stored by itself, beside the entries. */
export class LinesWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-lines-window"],
    window: { title: "FG.Chronicle.Edit", icon: "fa-solid fa-pen", resizable: true },
    position: { width: 600, height: 600 },
    actions: { reword: singleClick(this.#onReword), addLine: singleClick(this.#onAddLine) },
  };

  static override PARTS = { body: { template: templatePath("apps/chronicle-lines") } };

  constructor(readonly uuid: string) {
    super();
  }

  override memento = () => this.uuid;

  protected override follows = (change: Change) => "journal" in change || "all" in change;

  get #page(): StoredPage | undefined {
    const page = foundry.utils.fromUuidSync(this.uuid, { strict: false });
    return page instanceof JournalEntryPage && page.isOwner ? storedPage(page) : undefined;
  }

  protected override isOver = () => !this.#page;

  /** Everyone reads a reworded line, so it starts from what everyone may know. */
  protected context(): object {
    const [page, seen] = [this.#page, seenAsStored()];
    if (!page) return {};
    const row = (id: string, told: string, known = told) => {
      const text = page.reworded[id] ?? known;
      return { id, text, told, isChanged: typeof page.reworded[id] === "string", isRemoved: !text };
    };
    const scenes = scenesOn(page, seen);
    const shown = scenes.map((scene) => ({
      key: sceneKey(scene),
      heading: headingOf(scene),
      summary: scene.ends && row(sceneKey(scene), scene.ends.summary),
      lines: scene.lines.map((line) =>
        row(line.id, lineText(line, AS_TEXT, seen), lineText(publicPart(line), AS_TEXT, seen)),
      ),
      added: addedTo(scene, scenes, page),
    }));
    return {
      scenes: shown.filter(
        (it, index) => it.lines.length || it.added.length || it.summary || (index === 0 && !it.summary),
      ),
    };
  }

  #store(
    system: { reworded: Writing["reworded"] } | { added: Record<string, Partial<AddedLine> | null> },
  ): Promise<void> {
    return ensureWritten(this.#page?.document.update({ system }, { diff: false }));
  }

  protected override altered(
    field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement,
    done: boolean,
  ): void {
    const { line, added } = field.dataset;
    if (!done || !(line ?? added)) return;
    const store = () => {
      const text = shape.line(field.value, "line");
      return this.#store(
        line ? { reworded: { [line]: text } } : { added: { [added ?? ""]: text ? { text } : null } },
      );
    };
    void storeFrom(field, store, () => this.refresh());
  }

  static #onReword(this: LinesWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    const { line, added = "" } = dataset;
    return this.#store(
      line ? { reworded: { [line]: "restore" in dataset ? null : "" } } : { added: { [added]: null } },
    );
  }

  static async #onAddLine(this: LinesWindow, _event: Event, button: HTMLElement): Promise<void> {
    const field = button.closest("form")?.querySelector("input");
    const text = shape.line(field?.value ?? "", "line");
    const latest = Math.max(0, ...Object.values(this.#page?.added ?? {}).map((it) => it?.time ?? 0));
    const line = { text, scene: button.dataset.scene ?? "", time: Math.max(Date.now(), latest + 1) };
    if (field && text) await sendingDrafts([field], () => this.#store({ added: { [newId()]: line } }));
  }
}
