import { importNotes, takeBackNotes } from "../../commands/importing-notes.ts";
import { isTag } from "../../foundry/dom.ts";
import { explain, reporting } from "../../foundry/notices.ts";
import { STARTER_SKILLS } from "../../foundry/settings.ts";
import { openSheet, SYSTEM, templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { Choices } from "../../notes/sections.ts";
import { ensure, refusalOf } from "../../rules/refusal.ts";
import { ROLES } from "../../text/marks.ts";
import { visible } from "../../rules/typography.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { ask } from "../../ui/dialogs.ts";
import { LiveWindow } from "../../ui/window.ts";
import type { Change } from "../../world/changes.ts";
import { madeBy, planOf, type Decisions } from "../../world/notes/imports.ts";
import { CopyWindow } from "../copy/window.ts";
import { SkillsWindow } from "../skills/window.ts";
import { earlierImports, previewOf } from "./view.ts";

/** How many more headings the preview shows at a time. */
const PAGE = 60;

/** The pause in typing after which the notes are read again. */
const PAUSE = 150;

/** Paste notes: Markdown on one side, and what it will make on the other. */
export class NotesWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-notes-window"],
    window: { title: "FG.Notes.Title", icon: "fa-solid fa-paste", resizable: true },
    position: { width: 920, height: 720 },
    actions: {
      choose: repeatable(this.#onChoose),
      resolve: repeatable(this.#onResolve),
      showMore: repeatable(this.#onShowMore),
      example: guarded(this.#onExample),
      make: guarded(this.#onMake),
      openImport: guarded((_event, { dataset }) => openSheet(game.journal.get(dataset.id ?? ""))),
      copyImport: guarded((_event, { dataset }) => CopyWindow.show(game.journal.get(dataset.id ?? ""))),
      takeBack: guarded(this.#onTakeBack),
    },
  };

  static override PARTS = { body: { template: templatePath("apps/notes") } };

  static show = () => new NotesWindow().open();

  readonly #decisions: Required<Decisions>;
  #shown = PAGE;
  readonly #readSoon = foundry.utils.debounce(() => this.refresh(), PAUSE);

  constructor(decisions: Decisions = {}) {
    super();
    this.#decisions = { choices: {}, taken: [], title: "", ...decisions };
  }

  override memento = () => this.#decisions;

  protected override purpose = () => null;

  /** Long notes are not read again at each tick of a clock. Making them reads the world afresh in any case. */
  protected override follows = (change: Change) => "journal" in change && !this.#text;

  get #field() {
    return this.element?.querySelector("textarea");
  }

  get #text(): string {
    return this.#field?.value ?? "";
  }

  protected context(): object {
    if (!this.#text.trim()) return { imports: earlierImports() };
    let preview: object | undefined;
    const refusal = refusalOf(
      () => (preview = previewOf(planOf(this.#text, this.#decisions), this.#decisions.taken, this.#shown)),
    );
    return { preview, refusal: refusal && explain(refusal) };
  }

  #choose(key: string, choice: Choices[string]): void {
    const { choices } = this.#decisions;
    choices[key] = { ...choices[key], ...choice };
    this.refresh();
  }

  #fill(text: string): void {
    if (!this.#field) return;
    this.#field.value = text;
    this.#field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async #load(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    ensure(file.size <= 4 * LIMITS.notes, "notesTooLong");
    const text = await foundry.utils.readTextFromFile(file);
    // What is in the box may be all that there is of it, so a file is added below.
    this.#fill([this.#text.trim(), text].filter(Boolean).join("\n\n"));
  }

  protected override altered(
    field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement,
    done: boolean,
  ): void {
    if (field.name === "title") this.#decisions.title = visible(field.value).slice(0, LIMITS.name);
    if (field.name === "notes" || field.name === "title") this.#readSoon();
    if (done && field.name === "role")
      this.#choose(field.dataset.part ?? "", { role: ROLES.find((it) => it === field.value) });
    if (done && isTag(field, "input") && field.type === "file") void reporting(() => this.#load(field));
  }

  static #onChoose(this: NotesWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#choose(dataset.line ?? "", { [dataset.field ?? ""]: dataset.to === "true" });
  }

  static #onResolve(this: NotesWindow, _event: Event, { dataset }: HTMLElement): void {
    const others = this.#decisions.taken.filter((key) => key !== dataset.conflict);
    this.#decisions.taken = "theirs" in dataset ? [...others, dataset.conflict ?? ""] : others;
    this.refresh();
  }

  static #onShowMore(this: NotesWindow): void {
    this.#shown += PAGE;
    this.refresh();
  }

  static async #onExample(this: NotesWindow): Promise<void> {
    this.#fill(await (await fetch(`systems/${SYSTEM}/assets/example-notes.md`)).text());
  }

  static #onMake(this: NotesWindow): Promise<void> {
    return this.finish(async () => {
      const hadOwnSkills = game.settings.get(SYSTEM, "startingSkills") !== STARTER_SKILLS;
      const { journal, items } = await importNotes(this.#text, this.#decisions);
      await openSheet(journal);
      if (!hadOwnSkills && items.some(({ type }) => type === "skill")) await SkillsWindow.offerChange();
    });
  }

  static async #onTakeBack(this: NotesWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    const { actors, items, journal } = madeBy(dataset.id ?? "");
    const question = t("FG.Notes.TakeBackQuestion", {
      title: journal?.name ?? "",
      count: actors.length + items.length,
    });
    await ask("FG.Notes.TakeBack", { question }, { yes: "FG.Notes.TakeBack" });
    await takeBackNotes(dataset.id ?? "");
  }
}
