import { copyOfTable, send, targetedFoes } from "../../api/actions.ts";
import { throwAlone } from "../../api/throwing.ts";
import { isReadOnly } from "../../data/format.ts";
import { GearData, HarmData } from "../../data/item/models.ts";
import { onChange } from "../../documents/changes.ts";
import { closestTo, isTag } from "../../foundry/dom.ts";
import { reporting } from "../../foundry/notices.ts";
import { itemsInOrder, openSheet, SYSTEM, templatePath } from "../../foundry/system.ts";
import { loadTemplates } from "../../foundry/templates.ts";
import { canHold, namesake } from "../../rules/actors.ts";
import type { Draft } from "../../rules/commands.ts";
import { ensure } from "../../rules/refusal.ts";
import { parseNumber } from "../../rules/text/numbers.ts";
import { healed } from "../../rules/upkeep.ts";
import { guarded, repeatable, shieldControls } from "../controls.ts";
import { askLongRest } from "../dialogs.ts";
import { morphPart } from "../morph.ts";
import { SaveWindow } from "../save/window.ts";
import { popOut } from "../waiting.ts";
import { actorView, waitingFor } from "./actor-view.ts";
import { addTyped, ITEM_TYPES } from "./adding.ts";
import { catchUpAfterEditing, pickImage, storeField } from "./editing.ts";

const { HandlebarsApplicationMixin } = foundry.applications.api;
const { ActorSheetV2 } = foundry.applications.sheets;

/** The sheet of a character, an npc or a situation. Foundry's own class handles dragging, dropping and sorting. */
// @ts-expect-error The types of Foundry are too deep for the compiler to compare this class with its base (TS2321).
export class FactsAndGritActorSheet extends HandlebarsApplicationMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS = {
    classes: [SYSTEM, "fg-actor-sheet"],
    position: { width: 660 },
    window: { resizable: true },
    // The rich-text editor's own controls have a `data-action` too, so no name here may be one of theirs.
    actions: {
      popOut: guarded(popOut),
      throwSkill: guarded(this.#onThrowSkill),
      rollSave: guarded(this.#onRollSave),
      rollTable: guarded(this.#onRollTable),
      changeGrit: repeatable(this.#onChangeGrit),
      rest: guarded(this.#onRest),
      pickImage: guarded(pickImage),
      addItems: repeatable(this.#onAddItems),
      editItem: repeatable(this.#onEditItem),
      deleteItem: guarded(this.#onDeleteItem),
      heal: guarded(this.#onHeal),
      toggleBroken: guarded(this.#onToggleBroken),
      editSkills: repeatable(this.#onEditSkills),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/actor") } };

  #editingSkills = false;
  #waiting = "";
  #stopListening: (() => void) | undefined;

  /** A window whose height is "auto" cannot be resized, so each type is given one. */
  constructor(options: { document: Actor.Implementation }) {
    super({ position: { height: options.document.type === "character" ? 720 : 560 }, ...options });
  }

  override get isEditable(): boolean {
    return super.isEditable && !isReadOnly();
  }

  override get title(): string {
    return this.actor.token?.name || this.actor.name;
  }

  protected override async _prepareContext(
    options: Parameters<foundry.applications.api.ApplicationV2["_prepareContext"]>[0],
  ) {
    await loadTemplates();
    const waiting = waitingFor(this.actor);
    this.#waiting = JSON.stringify(waiting);
    const view = await actorView(this.actor, this.isEditable);
    return {
      ...(await super._prepareContext(options)),
      ...view,
      waiting,
      editingSkills: this.#editingSkills,
    };
  }

  protected override _replaceHTML(
    parts: Record<string, HTMLElement>,
    content: HTMLElement,
    options: object,
  ): void {
    if (!morphPart(parts, content, this.id)) super._replaceHTML(parts, content, options);
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    catchUpAfterEditing(this);
    shieldControls(this.element);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("paste", (event) => this.#onPaste(event));
    this.#stopListening = onChange((change) => {
      if (!this.rendered) return;
      const waitingChanged = "card" in change && JSON.stringify(waitingFor(this.actor)) !== this.#waiting;
      if (waitingChanged || "all" in change) void this.render();
    });
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#stopListening?.();
  }

  protected override _onChangeForm(
    config: foundry.applications.api.ApplicationV2.FormConfiguration,
    event: Event,
  ): void {
    super._onChangeForm(config, event);
    const { target } = event;
    if (!isTag(target, "input") || !("grit" in target.dataset)) return storeField(this.actor, event);
    void reporting(() =>
      send({ action: "changeGrit", actor: this.actor.uuid, to: parseNumber(target.value) }),
    );
  }

  protected override async _onDropItem(
    event: DragEvent,
    item: Item.Implementation,
  ): Promise<Item.Implementation | null> {
    const { actor } = this;
    const fits = await reporting(() => {
      ensure(canHold(actor, item.type), "situationCannot", { name: actor.name });
      ensure(item.parent?.uuid === actor.uuid || !namesake(actor.items.contents, item), "alreadyKnown", {
        name: actor.name,
        fact: item.name,
      });
    });
    return fits ? super._onDropItem(event, item) : null;
  }

  #itemAt(control: Element): Item.Implementation {
    const item = this.actor.items.get(control.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "");
    ensure(item, "itemGone");
    return item;
  }

  /** The field is emptied at once, so that a second Enter adds nothing, and filled again after a refusal. */
  async #add(input: HTMLInputElement, text = input.value): Promise<void> {
    const type = ITEM_TYPES.find((it) => it === input.dataset.add);
    if (!type || !text.trim()) return input.focus();
    input.value = "";
    if (!(await reporting(() => addTyped(this.actor, type, text))))
      input.value ||= text.replace(/\s*\n\s*/g, ", ");
  }

  #onPaste(event: ClipboardEvent): void {
    const { target } = event;
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!isTag(target, "input") || !target.dataset.add || !/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = target;
    void this.#add(
      target,
      [value.slice(0, selectionStart ?? 0), text, value.slice(selectionEnd ?? 0)].join("\n"),
    );
  }

  #onKey(event: KeyboardEvent): void {
    const { target, key } = event;
    const row = closestTo(event, "[data-item-id]");
    if (!this.isEditable || event.isComposing) return;
    if (key === "Enter" && isTag(target, "input") && target.dataset.add) {
      event.preventDefault();
      void this.#add(target);
    } else if (event.altKey && (key === "ArrowUp" || key === "ArrowDown") && row) {
      event.preventDefault();
      void reporting(() => this.#move(this.#itemAt(row), key === "ArrowUp"));
    }
  }

  async #move(item: Item.Implementation, up: boolean): Promise<void> {
    const list = itemsInOrder(this.actor).filter((it) => it.type === item.type);
    const target = list[list.indexOf(item) + (up ? -1 : 1)];
    if (!target) return;
    const siblings = list.filter((it) => it !== item);
    const moves = foundry.utils.performIntegerSort(item, { target, siblings, sortBefore: up });
    await this.actor.updateEmbeddedDocuments(
      "Item",
      moves.map((move) => ({ _id: move.target.id, ...move.update })),
    );
  }

  #throw(terms: Omit<Draft, "actor">, { shiftKey }: MouseEvent): Promise<unknown> {
    const draft = { ...terms, actor: this.actor.uuid, foes: targetedFoes() };
    return shiftKey ? throwAlone(draft) : SaveWindow.start(draft);
  }

  static #onThrowSkill(
    this: FactsAndGritActorSheet,
    event: MouseEvent,
    button: HTMLElement,
  ): Promise<unknown> {
    return this.#throw({ skill: this.#itemAt(button).id ?? "" }, event);
  }

  static #onRollSave(
    this: FactsAndGritActorSheet,
    event: MouseEvent,
    { dataset }: HTMLElement,
  ): Promise<unknown> {
    return this.#throw({ binary: "binary" in dataset }, event);
  }

  static #onRollTable(
    this: FactsAndGritActorSheet,
    event: MouseEvent,
    button: HTMLElement,
  ): Promise<unknown> {
    return this.#throw({ table: copyOfTable(this.#itemAt(button)) }, event);
  }

  static #onChangeGrit(this: FactsAndGritActorSheet, _event: Event, { dataset }: HTMLElement): Promise<void> {
    return send({ action: "changeGrit", actor: this.actor.uuid, by: Number(dataset.by) });
  }

  static #onRest(this: FactsAndGritActorSheet): Promise<void> {
    return askLongRest([this.actor]);
  }

  static async #onAddItems(
    this: FactsAndGritActorSheet,
    _event: Event,
    { previousElementSibling: field }: HTMLElement,
  ): Promise<void> {
    if (isTag(field, "input")) await this.#add(field);
  }

  static #onEditItem(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): unknown {
    return openSheet(this.#itemAt(button));
  }

  static #onDeleteItem(
    this: FactsAndGritActorSheet,
    { shiftKey }: MouseEvent,
    button: HTMLElement,
  ): Promise<unknown> {
    return shiftKey ? this.#itemAt(button).delete() : this.#itemAt(button).deleteDialog();
  }

  static #onHeal(this: FactsAndGritActorSheet, _event: Event, button: HTMLElement): Promise<unknown> {
    const harm = this.#itemAt(button);
    const level =
      !("whole" in button.dataset) && harm.system instanceof HarmData && healed(harm.system.level);
    return level ? harm.update({ system: { level } }) : harm.delete();
  }

  static async #onToggleBroken(
    this: FactsAndGritActorSheet,
    _event: Event,
    button: HTMLElement,
  ): Promise<void> {
    const gear = this.#itemAt(button);
    if (gear.system instanceof GearData) await gear.update({ system: { broken: !gear.system.broken } });
  }

  static #onEditSkills(this: FactsAndGritActorSheet): Promise<unknown> {
    this.#editingSkills = !this.#editingSkills;
    return this.render();
  }
}
