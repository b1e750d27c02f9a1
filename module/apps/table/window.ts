import { setAway } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { thisTab } from "../../commands/this-tab.ts";
import { closestTo } from "../../foundry/dom.ts";
import { reporting } from "../../foundry/notices.ts";
import { actorAt, openSheet, templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { isPlace } from "../../rules/stage/places.ts";
import { popOut, tickClock } from "../../ui/actions.ts";
import { addBeside, holderAt, listenToAddFields } from "../../ui/add-fields.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { isEdited } from "../../ui/fields.ts";
import { itemRefIn } from "../../ui/forms.ts";
import { deleteItem, itemAt } from "../../ui/item-rows.ts";
import { followTyping } from "../../ui/readings.ts";
import { LiveWindow } from "../../ui/window.ts";
import { openChronicle } from "../../views/chronicle.ts";
import { importAdventure } from "../../world/importing.ts";
import { cardsWrittenBy, unfinishedPlan } from "../../world/plans.ts";
import { cardTitle } from "../../world/titles.ts";
import { CallWindow } from "../call/window.ts";
import { PROMPT_ACTIONS } from "../declare/prompt-actions.ts";
import { DeclareWindow } from "../declare/window.ts";
import { HandoutWindow } from "../handout/window.ts";
import { NotesWindow } from "../notes/window.ts";
import { RestWindow } from "../rest/window.ts";
import { ANSWER_ACTIONS } from "../save/answer-actions.ts";
import { ScreenWindow } from "../screen/window.ts";
import { actorsOfRow, arranging, ARRANGING_ACTIONS } from "./arranging.ts";
import { CAMPAIGN_ACTIONS } from "./campaign.ts";
import { askEndScene, askReset, askSetAside } from "./dialogs.ts";
import { listenToDrops } from "./dropping.ts";
import { cycleInvocation } from "./invoking.ts";
import { callWithThreat, revealSecret } from "./item-actions.ts";
import { hasHadBreak, lastTime } from "./last-time.ts";
import { namesStartedBy, offStageView } from "./off-stage.ts";
import { START_READER, startFrom } from "./starting.ts";
import { tableView } from "./view.ts";

/** What to tell the GM of a plan that a failing write has stopped. */
function stuckOn(): string | false {
  const plan = thisTab.keeper.isStuck() && unfinishedPlan();
  if (!plan) return false;
  const [card] = cardsWrittenBy(plan);
  return t("FG.Table.Stuck", { what: card ? cardTitle(card) : t("FG.Table.Upkeep") });
}

/** The Table: everyone's overview of the scene, the party and what waits. The GM runs the scene from this window. */
export class TableWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "facts-and-grit-table",
    classes: ["fg-table-window"],
    window: { title: "FG.Table.Title", icon: "fa-solid fa-users", resizable: true },
    position: { width: 400, height: 820, left: 64, top: 60 },
    actions: {
      ...ANSWER_ACTIONS,
      ...ARRANGING_ACTIONS,
      ...PROMPT_ACTIONS,
      ...CAMPAIGN_ACTIONS,

      tickClock,
      popOut: guarded(popOut),
      call: guarded(() => new CallWindow().open()),
      callWith: callWithThreat,
      declare: guarded(() => new DeclareWindow().open()),
      endScene: guarded((_event, { dataset }) => askEndScene(dataset.situation)),
      rest: guarded(() => new RestWindow().open()),
      pasteNotes: guarded(NotesWindow.show),
      shareScreen: guarded(ScreenWindow.show),
      handOut: guarded(() => new HandoutWindow().open()),
      openSheet: repeatable((_event, { dataset }) => openSheet(actorAt(dataset.actor ?? ""))),
      changeGrit: repeatable((_event, { dataset }) =>
        send({ action: "changeGrit", actor: dataset.actor ?? "", by: Number(dataset.by) }),
      ),
      mark: repeatable((_event, { dataset }) => cycleInvocation(itemRefIn(dataset.at))),
      reveal: revealSecret,
      bringIn: guarded((_event, { dataset }) =>
        send({ action: "bringIn", actor: dataset.actor ?? "", hidden: "hidden" in dataset }),
      ),
      show: guarded((_event, button) =>
        Promise.all(actorsOfRow(button).map((actor) => send({ action: "setHidden", actor, hidden: false }))),
      ),
      setAside: guarded((_event, { dataset }) => askSetAside(dataset.actor ?? "")),
      bringCopy: repeatable((_event, { dataset }) =>
        send({ action: "bringCopy", actor: dataset.actor ?? "" }),
      ),
      reset: guarded((_event, { dataset }) => askReset(dataset.actor ?? "")),
      start: guarded(this.#onStart),
      unfold: repeatable(this.#onUnfold),
      menu: repeatable(this.#onMenu),
      writeOn: repeatable(this.#onWriteOn),
      addItems: repeatable(addBeside),
      editItem: repeatable((_event, button) => openSheet(itemAt(holderAt(button), button))),
      deleteItem: guarded(this.#onDeleteItem),
      setAway: repeatable((_event, { dataset }) => setAway(actorAt(dataset.actor ?? ""), "away" in dataset)),
      openChronicle: repeatable(openChronicle),
      openAdventure: guarded(async () => openSheet(await importAdventure())),
      retry: guarded(() => thisTab.takeOverIfNeeded()),
      skip: guarded(() => thisTab.takeOverIfNeeded({ skipping: true })),
    },
  };

  static override PARTS = { body: { template: templatePath("apps/table") } };

  static show = () => new TableWindow().open();

  /** The actors whose pen button the GM has clicked. Their Items can be added, edited and deleted. */
  readonly #writingOn: Set<string>;
  /** The text in the two fields that search for an actor. */
  readonly #typed = { situation: "", findOffStage: "" };

  /** The key of the row whose menu is open. */
  #menuOf: string | undefined;

  constructor(writingOn: readonly string[] = []) {
    super();
    this.#writingOn = new Set(writingOn);
    this.unfolded.last = hasHadBreak();
  }

  override memento = () => [...this.#writingOn];
  protected override purpose = () => null;

  protected override follows = () => true;

  protected context(): object {
    const seen = seenNow();
    return {
      ...tableView(seen, {
        writingOn: game.user.isGM ? this.#writingOn : new Set(),
        unfolded: this.unfolded,
        menuOf: this.#menuOf,
      }),
      last: lastTime(seen, this.unfolded.last),
      stuck: stuckOn(),
      offStage: game.user.isGM && this.unfolded.offStage && offStageView(this.#typed.findOffStage, seen),
      names: namesStartedBy(this.#typed.situation, seen),
    };
  }

  protected override altered(field: HTMLInputElement | HTMLSelectElement, done: boolean): void {
    const { name, value } = field;
    if (name === "place" && done)
      void reporting(() => arranging(actorsOfRow(field), { place: value })).then(() =>
        this.#showMenu(undefined),
      );
    if (name !== "situation" && name !== "findOffStage") return;
    this.#typed[name] = value;
    this.refresh();
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    listenToAddFields(this.element);
    this.element.addEventListener("keydown", (event) => this.#closeMenuOnEscape(event), { capture: true });
    // A menu closes once it has been used, but for the tools that are often wanted twice.
    this.element.addEventListener("click", (event) => {
      if (closestTo(event, ".fg-row-menu button:not([data-stays])")) this.#showMenu(undefined);
    });
    followTyping(this.element, "[name=situation]", () => START_READER);
    if (game.user.isGM) listenToDrops(this.element);
  }

  #showMenu(row: string | undefined): void {
    this.#menuOf = row;
    this.refresh();
  }

  /** Escape closes an open menu, and only then the window. */
  #closeMenuOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.#menuOf) return;
    event.stopImmediatePropagation();
    this.element.querySelector<HTMLElement>("[data-action=menu][aria-expanded=true]")?.focus();
    this.#showMenu(undefined);
  }

  static #onMenu(this: TableWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#showMenu(dataset.row === this.#menuOf ? undefined : dataset.row);
  }

  /** Opens or closes what a button names. Of the marks in a row of copies, only one is open at a time. */
  static async #onUnfold(this: TableWindow, _event: Event, button: HTMLElement): Promise<void> {
    const isOpen = button.ariaExpanded === "true";
    for (const mark of button.closest(".fg-kin")?.querySelectorAll<HTMLElement>("[data-fold]") ?? [])
      this.unfolded[mark.dataset.fold ?? ""] = false;
    this.unfolded[button.dataset.fold ?? ""] = !isOpen;
    await this.render();
    if (button.dataset.fold === "offStage" && !isOpen)
      this.element.querySelector<HTMLElement>("[name=situation]")?.focus();
  }

  static async #onStart(this: TableWindow, _event: Event, button: HTMLElement): Promise<void> {
    const field = button.closest("form")?.querySelector("input");
    if (field) await startFrom(field);
    // A situation with nothing on it yet is about to be written on.
    for (const it of seenNow().actorsAtTable())
      if (isPlace(it) && !it.items.length) this.#writingOn.add(it.uuid);
    this.refresh();
  }

  static #onDeleteItem(this: TableWindow, event: MouseEvent, button: HTMLElement): Promise<void> {
    return deleteItem(itemAt(holderAt(button), button), event, button, this);
  }

  static async #onWriteOn(this: TableWindow, _event: Event, button: HTMLElement): Promise<void> {
    const { actor = "" } = button.dataset;
    const row = button.closest("li");
    const field = () => row?.querySelector("textarea");
    // The field is not closed while it holds a draft.
    if (this.#writingOn.has(actor) && !isEdited(field())) this.#writingOn.delete(actor);
    else this.#writingOn.add(actor);
    if (row?.querySelector(".fg-kin")) this.unfolded[actor] = true;
    await this.render();
    field()?.focus();
  }
}
