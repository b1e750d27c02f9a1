import { importNotes, setsSkills } from "../../commands/importing-notes.ts";
import { closestTo, isHandheld, isTag } from "../../foundry/dom.ts";
import { explain, reporting } from "../../foundry/notices.ts";
import { STARTER_SKILLS } from "../../foundry/settings.ts";
import { openSheet, SYSTEM, templatePath } from "../../foundry/system.ts";
import { plural, t } from "../../foundry/words.ts";
import type { Notes } from "../../notes/holders.ts";
import { isMarkable, labelToTeach, MARKS, siblingsOf, withAnother, withMark } from "../../notes/marking.ts";
import { ensureDecoded, readNotes } from "../../notes/reading.ts";
import { lacksMarks, withEarlierMarks } from "../../notes/remarking.ts";
import { withTitle } from "../../notes/title.ts";
import { LIMITS } from "../../rules/basics/limits.ts";
import { ensure, refusalOf, refuse } from "../../rules/basics/refusal.ts";
import { visible } from "../../rules/basics/typography.ts";
import { ALL_MEANS } from "../../text/labels.ts";
import { type Line, withAllUnder } from "../../text/outline.ts";
import { guarded, repeatable, singleClick } from "../../ui/controls.ts";
import { ask } from "../../ui/dialogs.ts";
import { LiveWindow } from "../../ui/window.ts";
import type { Change } from "../../world/changes.ts";
import { notesFor } from "../../world/notes/exporting.ts";
import { pastedAsMarkdown } from "../../world/notes/html.ts";
import {
  copiedOriginIn,
  freeTitle,
  importedJournals,
  type NotesPlan,
  planOf,
} from "../../world/notes/imports.ts";
import { journalAsText, lastPasted } from "../../world/notes/journals.ts";
import { teachLabel, worldLabels } from "../../world/notes/labels.ts";
import { CopyWindow } from "../copy/window.ts";
import { SkillsWindow } from "../skills/window.ts";
import { linesView, type Picked, REACHES, shownLines } from "./lines.ts";
import { changesOf, labelsView, playersView, seemsOther, summaryOf } from "./view.ts";

/** How many more lines the preview shows each time that it is scrolled to its end. */
const PAGE = 150;

/** The milliseconds without typing after which notes are read again. Long ones take longer to read, so they wait longer. */
const pauseFor = (text: string) => Math.min(200 + text.length / 100, 2000);

const TABS = ["notes", "players", "changes"] as const;

export interface NotesState {
  /** The id of the journal that is being read as notes, or "". */
  journal: string;
  /** The keys of the changes that the GM has agreed to. */
  ticked: string[];
}

const earlierNotes = ({ id }: NotesPlan) => readNotes(lastPasted(id), worldLabels());

const journalAt = ({ dataset }: HTMLElement) => game.journal.get(dataset.id ?? "");

/** Paste notes: the text on one side, and on the other a preview in which a click marks a line. */
export class NotesWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-notes-window"],
    window: { title: "FG.Notes.Title", icon: "fa-solid fa-paste", resizable: true },
    position: { width: 1000, height: 720 },
    actions: {
      pick: singleClick(this.#onPick),
      reach: repeatable(this.#onReach),
      mark: guarded(this.#onMark),
      another: singleClick(this.#onAnother),
      markAgain: singleClick(this.#onMarkAgain),
      undo: repeatable(this.#onUndo),
      forget: guarded(this.#onForget),
      view: repeatable(this.#onView),
      nextProblem: repeatable(this.#onNextProblem),
      tickGone: repeatable(this.#onTickGone),
      keepBoth: singleClick(this.#onKeepBoth),
      showMore: repeatable(this.#onShowMore),
      example: guarded(this.#onExample),
      make: guarded(this.#onMake),
      openImport: guarded((_event, button) => openSheet(journalAt(button))),
      editImport: guarded(this.#onEditImport),
      copyImport: guarded((_event, button) => CopyWindow.show(journalAt(button))),
    },
  };

  static override PARTS = { body: { template: templatePath("apps/notes") } };

  static show = () => new NotesWindow().open();

  /** Read as notes. An import gives its own notes back. Any other journal gets a new title, and is left as it is. */
  static async read(journal: JournalEntry.Implementation | undefined): Promise<void> {
    ensure(journal, "nothingToCopy");
    const title = t("FG.Notes.Prepared", { title: journal.name });
    const text = copiedOriginIn(journal) ? await notesFor([journal]) : journalAsText(journal, title).text;
    const window = await new NotesWindow({ journal: journal.id ?? "" }).open();
    if (!window.#text) window.#fill(text);
  }

  readonly #state: NotesState;
  #tab: (typeof TABS)[number] = "notes";
  #shown = PAGE;
  #hasSeenChanges = false;
  #previewed = "";
  #picked: Picked | undefined;
  /** The text before each click that has changed it since the GM last typed. */
  #earlier: string[] = [];
  /** The line to bring into view once it is rendered, and the last problem that was shown so. */
  #sought: number | undefined;
  #lastProblem = -1;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor({ journal = "", ticked = [] }: Partial<NotesState> = {}) {
    super();
    this.#state = { journal, ticked };
  }

  override memento = () => this.#state;

  protected override purpose = () => this.#state.journal;

  /** Long notes are not read again at each tick of a clock. Making them reads the world afresh in any case. */
  protected override follows = (change: Change) => "journal" in change && !this.#text;

  get #field() {
    return this.element?.querySelector("textarea");
  }

  get #text(): string {
    return this.#field?.value ?? "";
  }

  #notes(): Notes {
    return readNotes(this.#text, worldLabels());
  }

  #preview(plan: NotesPlan): object {
    const { ticked } = this.#state;
    const { title, problems } = plan.notes;
    const changes = changesOf(plan, ticked);
    const tab = this.#tab === "changes" && !changes.count ? "notes" : this.#tab;
    const lines = shownLines(plan);
    const all = {
      notes: () => lines,
      players: () => playersView(plan, ticked),
      changes: () => changes.groups,
    }[tab]();
    const page = all.slice(0, this.#shown);
    return {
      title,
      isKnown: plan.isKnown,
      lacksMarks: plan.isKnown && lacksMarks(plan.notes, earlierNotes(plan)),
      summary: summaryOf(plan),
      setsSkills: setsSkills(plan),
      problems: problems.size > 0 && plural("FG.Notes.Problems", problems.size),
      canUndo: this.#earlier.length > 0,
      canTickAll: changes.canTickAll,
      changeCount: changes.count,
      asksFirst: changes.hasQuestions && !this.#hasSeenChanges,
      tab: { [tab]: true },
      shown: tab === "notes" ? linesView(plan, page as Line[], this.#picked, ticked) : page,
      hasMore: all.length > page.length,
    };
  }

  protected context(): object {
    const labels = labelsView();
    this.#previewed = this.#text;
    if (!this.#text.trim())
      return { labels, imports: importedJournals().map(({ id, name }) => ({ id, name })) };
    let preview: object | undefined;
    const refusal = refusalOf(() => (preview = this.#preview(planOf(this.#text, this.#state))));
    return { labels, preview, refusal: refusal && explain(refusal) };
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("paste", (event) => this.#onPaste(event));
    this.element.addEventListener("scroll", (event) => this.#onScroll(event), { capture: true });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    const row = this.element.querySelector(`.fg-note[data-at="${this.#sought}"]`);
    this.#sought = undefined;
    row?.scrollIntoView({ block: "nearest" });
    row?.querySelector("button")?.focus({ preventScroll: true });
    // A draft that was put back, after a reload or a closing, has no preview yet.
    if (this.#text.trim() && this.element.querySelector("[data-key=empty]")) this.refresh();
  }

  /** Text from a word processor or a web page keeps its headings and lists. */
  #onPaste(event: ClipboardEvent): void {
    const field = this.#field;
    const markdown =
      event.target === field && pastedAsMarkdown(event.clipboardData?.getData("text/html") ?? "");
    if (!field || !markdown) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = field;
    this.#rewrite(
      [value.slice(0, selectionStart), markdown, value.slice(selectionEnd)].filter(Boolean).join("\n"),
    );
  }

  #onScroll(event: Event): void {
    const pane = closestTo(event, ".fg-preview");
    const isNearEnd = pane && pane.scrollHeight - pane.scrollTop < 2 * pane.clientHeight;
    if (isNearEnd && pane.querySelector("[data-action=showMore]")) this.#showMore();
  }

  /** Escape closes the menu, and not the window. */
  #onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.#picked) return;
    event.stopPropagation();
    this.#closeMenu();
  }

  #closeMenu(): void {
    this.#sought = this.#picked?.at;
    this.#picked = undefined;
    this.refresh();
  }

  #view(tab: (typeof TABS)[number]): void {
    this.#tab = tab;
    this.#hasSeenChanges ||= tab === "changes";
    this.element.querySelector(".fg-preview")?.scrollTo(0, 0);
    this.refresh();
  }

  /** Selects a line in the text too, where the GM can break it or reword it. */
  #select({ from, to }: Line): void {
    const field = this.#field;
    if (!field || isHandheld()) return;
    // A browser scrolls to a field's caret only as the field gets the focus.
    field.setSelectionRange(from, from);
    field.focus();
    field.setSelectionRange(from, to);
  }

  #showMore(): void {
    this.#shown += PAGE;
    this.refresh();
  }

  #fill(text: string): void {
    const field = this.#field;
    if (!field) return;
    const { scrollTop } = field;
    Object.assign(field, { value: text, scrollTop });
    field.dispatchEvent(new Event("input", { bubbles: true }));
    clearTimeout(this.#pause);
    this.refresh();
  }

  /** Changes the text in a way that Undo can take back. */
  #rewrite(text: string): void {
    const earlier = [...this.#earlier, this.#text];
    this.#fill(text);
    this.#earlier = earlier.filter(Boolean);
  }

  async #load(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    ensure(file.size <= 4 * LIMITS.notes, "notesTooLong");
    const text = await foundry.utils.readTextFromFile(file);
    ensureDecoded(text);
    // What is in the box may be all that there is of it, so a file is added below.
    this.#rewrite([this.#text.trim(), text].filter(Boolean).join("\n\n"));
  }

  #retitle(field: HTMLInputElement): void {
    const title = visible(field.value).slice(0, LIMITS.name);
    field.value = field.defaultValue;
    if (title && title !== field.defaultValue) this.#rewrite(withTitle(this.#notes(), title));
  }

  protected override altered(
    field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement,
    done: boolean,
  ): void {
    if (field.name === "notes" && !done) {
      this.#earlier = [];
      this.#picked = undefined;
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.refresh(), pauseFor(field.value));
    }
    if (!done || !isTag(field, "input")) return;
    if (field.name === "title") void reporting(() => this.#retitle(field));
    if (field.type === "file") void reporting(() => this.#load(field));
    if (field.name === "tick") {
      const others = this.#state.ticked.filter((key) => key !== field.value);
      this.#state.ticked = field.checked ? [...others, field.value] : others;
      this.refresh();
    }
  }

  /** The notes, and the line of them that a control belongs to. */
  #lineOf(control: HTMLElement): { notes: Notes; line: Line } {
    // Until the preview has caught up with the typing, its lines may not be those of the text.
    if (this.#previewed !== this.#text) {
      this.refresh();
      refuse("cancelled");
    }
    const [notes, at] = [this.#notes(), Number(control.closest<HTMLElement>("[data-at]")?.dataset.at)];
    const line = withAllUnder(notes.lines).find((it) => it.at === at && isMarkable(it));
    ensure(line, "cancelled");
    return { notes, line };
  }

  static #onPick(this: NotesWindow, _event: Event, button: HTMLElement): void {
    const { line } = this.#lineOf(button);
    const { at } = line;
    this.#select(line);
    this.#picked = this.#picked?.at === at ? undefined : { at, reach: "line" };
    this.#sought = at;
    this.refresh();
  }

  static #onReach(this: NotesWindow, _event: Event, { dataset }: HTMLElement): void {
    if (this.#picked) this.#picked.reach = REACHES.find((it) => it === dataset.reach) ?? "line";
    this.refresh();
  }

  static async #onMark(this: NotesWindow, _event: Event, button: HTMLElement): Promise<void> {
    const [{ notes, line }, picked] = [this.#lineOf(button), this.#picked];
    const mark = MARKS.find((it) => it === button.dataset.mark);
    const means = ALL_MEANS.find((it) => it === button.dataset.mark);
    if (picked?.reach === "label") await teachLabel(labelToTeach(line) ?? "", means);
    else if (mark)
      this.#rewrite(
        withMark(notes, picked?.reach === "siblings" ? siblingsOf(line, notes) : [line], mark, worldLabels()),
      );
    this.#picked = picked;
    this.#closeMenu();
  }

  static #onAnother(this: NotesWindow, _event: Event, button: HTMLElement): void {
    const { notes, line } = this.#lineOf(button);
    const meaning = notes.meanings.get(line);
    if (meaning?.is === "holder") this.#rewrite(withAnother(notes, line, !meaning.holder.person.isAnother));
  }

  static #onMarkAgain(this: NotesWindow): void {
    const plan = planOf(this.#text, this.#state);
    this.#rewrite(withEarlierMarks(plan.notes, earlierNotes(plan), worldLabels()));
  }

  static #onUndo(this: NotesWindow): void {
    const earlier = this.#earlier;
    this.#fill(earlier.pop() ?? this.#text);
    this.#earlier = earlier;
  }

  static async #onForget(this: NotesWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    await teachLabel(dataset.label ?? "");
    this.refresh();
  }

  static #onView(this: NotesWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#view(TABS.find((it) => it === dataset.view) ?? "notes");
  }

  static #onNextProblem(this: NotesWindow): void {
    const plan = planOf(this.#text, this.#state);
    const lines = shownLines(plan);
    const problems = lines.filter((it) => plan.notes.problems.has(it));
    const next = problems.find(({ at }) => at > this.#lastProblem) ?? problems[0];
    if (!next) return;
    this.#tab = "notes";
    this.#shown = Math.max(this.#shown, lines.indexOf(next) + PAGE);
    this.#sought = this.#lastProblem = next.at;
    this.refresh();
  }

  static #onTickGone(this: NotesWindow): void {
    const { ticked } = this.#state;
    this.#state.ticked = [
      ...new Set([...ticked, ...changesOf(planOf(this.#text, this.#state), ticked).goneKeys]),
    ];
    this.refresh();
  }

  #keepBoth(): void {
    const notes = this.#notes();
    this.#state.ticked = [];
    this.#rewrite(withTitle(notes, freeTitle(notes.title)));
  }

  static #onKeepBoth(this: NotesWindow): void {
    this.#keepBoth();
  }

  static #onShowMore(this: NotesWindow): void {
    this.#showMore();
  }

  static async #onExample(this: NotesWindow): Promise<void> {
    this.#fill(await (await fetch(`systems/${SYSTEM}/assets/example-notes.md`)).text());
  }

  static async #onEditImport(this: NotesWindow, _event: Event, button: HTMLElement): Promise<void> {
    const journal = journalAt(button);
    if (journal) this.#fill(await notesFor([journal]));
  }

  static async #onMake(this: NotesWindow): Promise<void> {
    const plan = planOf(this.#text, this.#state);
    if (!this.#hasSeenChanges && seemsOther(plan)) {
      const question = t("FG.Notes.SameTitle", { title: plan.notes.title });
      const { action } = await ask(
        "FG.Notes.Title",
        { question },
        { both: "FG.Notes.KeepBoth", update: "FG.Notes.Update" },
      );
      if (action === "both") this.#keepBoth();
    }
    // What would be deleted, hushed or kept is shown before anything is written.
    const { hasQuestions } = changesOf(planOf(this.#text, this.#state), this.#state.ticked);
    if (hasQuestions && !this.#hasSeenChanges) return this.#view("changes");
    await this.finish(async () => {
      const hadOwnSkills = game.settings.get(SYSTEM, "startingSkills") !== STARTER_SKILLS;
      const { journal, items } = await importNotes(this.#text, this.#state);
      await openSheet(journal);
      if (!hadOwnSkills && items.some(({ type }) => type === "skill")) await SkillsWindow.offerChange();
    });
  }
}
