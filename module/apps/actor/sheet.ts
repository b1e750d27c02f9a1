import { settleThread } from "../../commands/threads.ts";
import { editItem, healHarm, leaveScar, moveItem, setAway, setRetired } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { isReadOnly } from "../../data/format.ts";
import { afterEdits } from "../../foundry/connection.ts";
import { closestTo, isTag } from "../../foundry/dom.ts";
import { reporting } from "../../foundry/notices.ts";
import { actorAt, itemsInOrder, openSheet, templatePath } from "../../foundry/system.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { readCommand, type SaveDraft } from "../../rules/model/commands.ts";
import type { PlainItem } from "../../rules/model/items.ts";
import { parseChange } from "../../text/numbers.ts";
import { popOut, tickClock } from "../../ui/actions.ts";
import { addBeside, listenToAddFields } from "../../ui/add-fields.ts";
import { guarded, repeatable, singleClick } from "../../ui/controls.ts";
import { deleteItem, itemAt } from "../../ui/item-rows.ts";
import { richText } from "../../ui/sheet-fields.ts";
import { SheetMixin } from "../../ui/sheet.ts";
import { commitAll, storeFrom } from "../../ui/storing.ts";
import { appearancesOf } from "../../views/chronicle.ts";
import type { Change } from "../../world/changes.ts";
import { copyOfTable } from "../../world/effect-tables.ts";
import { ownCharacters } from "../../world/party.ts";
import { seenAsStored } from "../../world/seen.ts";
import { CopyWindow } from "../copy/window.ts";
import { PROMPT_ACTIONS } from "../declare/prompt-actions.ts";
import { startRest } from "../rest/window.ts";
import { ANSWER_ACTIONS } from "../save/answer-actions.ts";
import { startThrow } from "../save/starting.ts";
import { TableWindow } from "../table/window.ts";
import { giveItem, mayCopyTo } from "./dropping.ts";
import { actorView, waitingFor } from "./view.ts";

const { ActorSheetV2 } = foundry.applications.sheets;

const SCENES_AT_ONCE = 5;

/** Sheet Only closes a player's sheet when another opens, and hides the button that would close that one. */
const homeActor = () => (game.user.isGM ? undefined : (game.user.character ?? ownCharacters()[0]));

/** The sheet of a character, an npc or a situation. Foundry's own class handles dragging, dropping and sorting. */
// eslint-disable-next-line @typescript-eslint/ban-ts-comment -- Only the sheet that is checked first gets the error.
// @ts-ignore The types of Foundry are too deep for the compiler to compare this class with its base (TS2321).
export class FactsAndGritActorSheet extends SheetMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-actor-sheet"],
    position: { width: 660 },
    window: { controls: [{ action: "copyAsText", label: "FG.Copy.Title", icon: "fa-solid fa-file-lines" }] },
    // The rich-text editor's own controls have a `data-action` too, so no name here may be one of theirs.
    actions: {
      ...ANSWER_ACTIONS,
      ...PROMPT_ACTIONS,
      settle: guarded(this.#onSettle),

      popOut: guarded(popOut),
      copyAsText: guarded(this.#onCopyAsText),
      throwSkill: guarded(this.#onThrowSkill),
      rollSave: guarded(this.#onRollSave),
      rollTable: guarded(this.#onRollTable),
      changeGrit: repeatable(this.#onChangeGrit),
      rest: guarded(this.#onRest),
      addItems: repeatable(addBeside),
      tickClock,
      openTable: guarded(TableWindow.show),
      editItem: repeatable(this.#onEditItem),
      deleteItem: guarded(this.#onDeleteItem),
      heal: singleClick(this.#onHeal),
      retire: singleClick(this.#onRetire),
      scar: guarded(this.#onScar),
      setAway: singleClick(this.#onSetAway),
      giveItem: guarded(this.#onGiveItem),
      goHome: guarded(() => openSheet(homeActor())),
      keepCopy: guarded(this.#onKeepCopy),
      toggleBroken: repeatable(this.#onToggleBroken),
      editSkills: repeatable(this.#onEditSkills),
      showEarlier: repeatable(this.#onShowEarlier),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/actor") } };

  editingSkills = false;
  /** How many of its scenes the sheet shows under In the chronicle. */
  #scenesShown = SCENES_AT_ONCE;

  /** A window whose height is "auto" cannot be resized, so each type is given one. */
  constructor(options: { document: Actor.Implementation }) {
    super({ position: { height: options.document.type === "character" ? 720 : 560 }, ...options });
  }

  override get title(): string {
    const actor = seenAsStored(this.actor).actor(this.actor.uuid);
    return (this.actor.token ? actor?.name : actor?.ownName) ?? "";
  }

  protected async context(): Promise<object> {
    const seen = seenNow(this.actor);
    const actor = seen.actor(this.actor.uuid);
    if (!actor) return { limited: true };
    return {
      ...actorView(actor, { editable: this.isEditable, isInPack: Boolean(this.actor.pack) }, seen),
      tables: itemsInOrder(this.actor)
        .filter(({ type }) => type === "save")
        .map(({ id, name }) => ({ id, name })),
      notes: actor.canRead && (await richText(this.actor, "system.notes")),
      past: appearancesOf(actor, this.unfolded.past ? this.#scenesShown : 0, seen),
      waiting: waitingFor(actor, seen),
      editingSkills: this.editingSkills,
      home:
        game.modules.get("sheet-only")?.active === true && homeActor() !== this.actor && homeActor()?.name,
    };
  }

  static #onSettle(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): Promise<void> {
    return settleThread(itemAt(this.actor, button));
  }

  /** An npc's sheet also shows the bonds that others have with it. */
  protected override follows(change: Change): boolean {
    return "actor" in change
      ? change.actor === this.actor.uuid ||
          (this.actor.type === "npc" && actorAt(change.actor)?.type === "character")
      : !(
          ("journal" in change && this.actor.type === "character") ||
          "sidebar" in change ||
          "saveWindow" in change
        );
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    listenToAddFields(this.element);
  }

  protected override _onChangeForm(
    config: foundry.applications.api.ApplicationV2.FormConfiguration,
    event: Event,
  ): void {
    const { target } = event;
    if (!isTag(target, "input") || !("grit" in target.dataset)) return super._onChangeForm(config, event);
    // The send is not awaited: the outbox holds the command, and the field shows its effect optimistically.
    const post = () => {
      const command = readCommand({
        action: "changeGrit",
        actor: this.actor.uuid,
        ...parseChange(target.value),
      });
      void reporting(() => send(command));
    };
    void storeFrom(target, post, () => this.refresh());
  }

  /** Allows drops on a sheet that this user cannot edit, so that gear can be handed to a friend. */
  protected override _canDragDrop(): boolean {
    return !isReadOnly() && !this.actor.pack;
  }

  protected override async _onDropItem(
    event: DragEvent,
    item: Item.Implementation,
  ): Promise<Item.Implementation | null> {
    let copies = false;
    await reporting(async () => (copies = await mayCopyTo(this.actor, item)));
    return copies ? super._onDropItem(event, item) : null;
  }

  #onKey(event: KeyboardEvent): void {
    const { altKey, key } = event;
    const row = closestTo(event, "[data-item-id]");
    if (!this.isEditable || !row || !altKey || (key !== "ArrowUp" && key !== "ArrowDown")) return;
    event.preventDefault();
    void reporting(() => moveItem(this.actor, itemAt(this.actor, row), key === "ArrowUp"));
  }

  /** Starts a Save once pending edits have been stored. A refused value in the clicked row stops the Save. */
  async #throw(
    termsOf: () => Omit<SaveDraft, "actor">,
    { shiftKey }: MouseEvent,
    row?: HTMLElement,
  ): Promise<unknown> {
    const fields = row?.closest("li");
    if (fields) await commitAll(fields);
    await afterEdits();
    ensure(!fields?.querySelector("[aria-invalid=true]"), "fixThis");
    return startThrow({ ...termsOf(), actor: this.actor.uuid }, shiftKey);
  }

  static #onThrowSkill(
    this: FactsAndGritActorSheet,
    event: MouseEvent,
    button: HTMLElement,
  ): Promise<unknown> {
    return this.#throw(() => ({ skill: itemAt(this.actor, button).id ?? "" }), event, button);
  }

  static #onRollSave(this: FactsAndGritActorSheet, event: MouseEvent): Promise<unknown> {
    return this.#throw(() => ({}), event);
  }

  static #onRollTable(
    this: FactsAndGritActorSheet,
    event: MouseEvent,
    button: HTMLElement,
  ): Promise<unknown> {
    return this.#throw(() => ({ table: copyOfTable(itemAt(this.actor, button)) }), event);
  }

  static #onChangeGrit(this: FactsAndGritActorSheet, _event: Event, { dataset }: HTMLElement): Promise<void> {
    return send({ action: "changeGrit", actor: this.actor.uuid, by: Number(dataset.by) });
  }

  static #onRest(this: FactsAndGritActorSheet): Promise<unknown> {
    return startRest([this.actor]);
  }

  static #onEditItem(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): unknown {
    return openSheet(itemAt(this.actor, button));
  }

  static #onDeleteItem(this: FactsAndGritActorSheet, event: MouseEvent, button: HTMLElement): Promise<void> {
    return deleteItem(itemAt(this.actor, button), event, button, this);
  }

  /** The Item of a row as the sheet shows it, with optimistic edits applied. */
  #shownAt(control: Element): PlainItem | undefined {
    const { id } = itemAt(this.actor, control);
    return seenNow(this.actor)
      .actor(this.actor.uuid)
      ?.items.find((item) => item.id === id);
  }

  static async #onHeal(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): Promise<void> {
    const harm = this.#shownAt(button);
    if (harm?.type === "harm") await healHarm(itemAt(this.actor, button), harm, "whole" in button.dataset);
  }

  static #onRetire(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): Promise<void> {
    return setRetired(itemAt(this.actor, button), !("back" in button.dataset));
  }

  static #onScar(this: FactsAndGritActorSheet, _event: Event, { dataset }: HTMLElement): Promise<void> {
    return leaveScar(this.actor, dataset.harm ?? "");
  }

  static #onSetAway(this: FactsAndGritActorSheet, _event: Event, { dataset }: HTMLElement): Promise<void> {
    return setAway(this.actor, "away" in dataset);
  }

  static async #onToggleBroken(
    this: FactsAndGritActorSheet,
    _event: Event,
    button: HTMLElement,
  ): Promise<void> {
    const gear = this.#shownAt(button);
    if (gear?.type === "gear") await editItem(itemAt(this.actor, button), { broken: !gear.broken });
  }

  static #onGiveItem(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): Promise<void> {
    return giveItem(itemAt(this.actor, button));
  }

  static #onCopyAsText(this: FactsAndGritActorSheet): Promise<unknown> {
    return CopyWindow.show(this.actor);
  }

  static #onKeepCopy(this: FactsAndGritActorSheet): Promise<void> {
    return send({ action: "keepCopy", actor: this.actor.uuid });
  }

  static #onShowEarlier(this: FactsAndGritActorSheet): void {
    this.#scenesShown *= 2;
    this.refresh();
  }

  static #onEditSkills(this: FactsAndGritActorSheet): Promise<unknown> {
    this.editingSkills = !this.editingSkills;
    return this.render();
  }
}
