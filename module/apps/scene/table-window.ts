import { send, shownSnapshot } from "../../api/actions.ts";
import { bringByName, COUNTED } from "../../api/foes.ts";
import { stakesOf } from "../../api/threats.ts";
import type { Change } from "../../documents/changes.ts";
import { chronicle } from "../../documents/chronicle.ts";
import { importAdventure } from "../../documents/importing.ts";
import { cardTitle } from "../../documents/titles.ts";
import { actorAt, openSheet, templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { isStuck, resume } from "../../keeper/keeper.ts";
import { stepsOf, unfinishedPlan } from "../../keeper/plan.ts";
import { secrecyIn } from "../../rules/text/item-line.ts";
import { visible } from "../../rules/text/typography.ts";
import { addBeside, holderAt, listenToAddFields } from "../adding.ts";
import { ANSWER_ACTIONS } from "../answer-actions.ts";
import { CallWindow } from "../call-window.ts";
import { tickClock } from "../clocks.ts";
import { guarded, repeatable } from "../controls.ts";
import { DeclareWindow } from "../declare/window.ts";
import { isEdited } from "../fields.ts";
import { fillFields, formValues, heldAt } from "../forms.ts";
import { HandoutWindow } from "../handout-window.ts";
import { RestWindow } from "../rest-window.ts";
import { deleteItem, itemAt } from "../sheets/item-edits.ts";
import { setAway } from "../sheets/story.ts";
import { popOut } from "../waiting.ts";
import { LiveWindow } from "../window.ts";
import { askEndScene, askReset, askSetAside } from "./dialogs.ts";
import { tendDrops } from "./dropping.ts";
import { lastTime } from "./last-time.ts";
import { cycleMark } from "./marking.ts";
import { tableView } from "./table-view.ts";

/** What to tell the GM of a plan that a failing write has stopped. */
function stuckOn(): string | false {
  const plan = isStuck() && unfinishedPlan();
  if (!plan) return false;
  const [card] = stepsOf(plan).flatMap((step) =>
    step.do === "post" || step.do === "update" ? step.card : [],
  );
  return t("FG.Table.Stuck", { what: card ? cardTitle(card) : t("FG.Table.Upkeep") });
}

/** How things stand, for everyone. The GM runs the scene from it. */
export class TableWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "facts-and-grit-table",
    classes: ["fg-table-window"],
    window: { title: "FG.Table.Title", icon: "fa-solid fa-users", resizable: true },
    position: { width: 400, height: 820, left: 64, top: 60 },
    actions: {
      ...ANSWER_ACTIONS,
      tickClock,
      popOut: guarded(popOut),
      call: guarded(() => new CallWindow().open()),
      callWith: guarded((_event, { dataset }) => {
        const { actor, item } = heldAt(dataset.at);
        const foes = actorAt(actor)?.type === "npc" && { foes: [actor], opposed: true };
        return new CallWindow({ ...foes, stakes: stakesOf(actorAt(actor)?.items.get(item)) }).open();
      }),
      declare: guarded(() => new DeclareWindow().open()),
      endScene: guarded(askEndScene),
      rest: guarded(() => new RestWindow().open()),
      handOut: guarded(() => new HandoutWindow().open()),
      openSheet: repeatable((_event, { dataset }) => openSheet(actorAt(dataset.actor ?? ""))),
      changeGrit: repeatable((_event, { dataset }) =>
        send({ action: "changeGrit", actor: dataset.actor ?? "", by: Number(dataset.by) }),
      ),
      mark: repeatable((_event, { dataset }) => cycleMark(heldAt(dataset.at))),
      reveal: guarded((_event, { dataset }) => send({ action: "reveal", secret: heldAt(dataset.at) })),
      bringIn: guarded((_event, { dataset }) =>
        send({ action: "bringIn", actor: dataset.actor ?? "", hidden: "hidden" in dataset }),
      ),
      show: guarded((_event, { dataset }) =>
        send({ action: "setHidden", actor: dataset.actor ?? "", hidden: false }),
      ),
      setAside: guarded((_event, { dataset }) => askSetAside(dataset.actor ?? "")),
      bringCopy: repeatable((_event, { dataset }) =>
        send({ action: "bringCopy", actor: dataset.actor ?? "" }),
      ),
      reset: guarded((_event, { dataset }) => askReset(dataset.actor ?? "")),
      start: guarded(this.#onStart),
      writeOn: repeatable(this.#onWriteOn),
      addItems: repeatable(addBeside),
      editItem: repeatable((_event, button) => openSheet(itemAt(holderAt(button), button))),
      deleteItem: guarded(this.#onDeleteItem),
      setAway: repeatable((_event, { dataset }) => setAway(actorAt(dataset.actor ?? ""), "away" in dataset)),
      openChronicle: repeatable(() => openSheet(chronicle())),
      openAdventure: guarded(async () => openSheet(await importAdventure())),
      retry: guarded(() => resume()),
      skip: guarded(() => resume({ skipping: true })),
    },
  };

  static override PARTS = { body: { template: templatePath("apps/table") } };

  static show = () => new TableWindow().open();

  /** The actors whose pen the GM has clicked. Their Items can be edited and deleted, and new ones typed. */
  readonly #writingOn: Set<string>;

  constructor(writingOn: readonly string[] = []) {
    super();
    this.#writingOn = new Set(writingOn);
  }

  override memento = () => [...this.#writingOn];
  protected override purpose = () => null;

  protected override follows(change: Change): boolean {
    return !("plan" in change) || isStuck() || this.element.querySelector(".fg-alert") !== null;
  }

  protected async context(): Promise<object> {
    const last = await lastTime(shownSnapshot());
    return { ...tableView(shownSnapshot(), this.#writingOn), last, stuck: stuckOn() };
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    listenToAddFields(this.element);
    if (game.user.isGM) tendDrops(this.element);
  }

  static async #onStart(this: TableWindow, _event: Event, button: HTMLElement): Promise<void> {
    const { situation } = formValues<{ situation: string }>(button);
    const typed = visible(situation);
    const { name, secret: hidden } = secrecyIn(typed);
    await (COUNTED.test(name) ? bringByName([typed]) : send({ action: "startSituation", name, hidden }));
    if (formValues<{ situation: string }>(button).situation === situation)
      fillFields(button, { situation: "" });
  }

  static #onDeleteItem(this: TableWindow, event: MouseEvent, button: HTMLElement): Promise<void> {
    return deleteItem(itemAt(holderAt(button), button), event, button, this);
  }

  static async #onWriteOn(this: TableWindow, _event: Event, button: HTMLElement): Promise<void> {
    const { actor = "" } = button.dataset;
    const field = () => button.closest("li")?.querySelector("textarea");
    // The field stays for as long as something is typed in it.
    if (this.#writingOn.has(actor) && !isEdited(field())) this.#writingOn.delete(actor);
    else this.#writingOn.add(actor);
    await this.render();
    field()?.focus();
  }
}
