import { GearData, HarmData } from "../../data/item/models.ts";
import { reporting } from "../../foundry/notices.ts";
import { isNewerWorld } from "../../foundry/settings.ts";
import { itemsInOrder, SYSTEM, templatePath } from "../../foundry/system.ts";
import { loadTemplates } from "../../foundry/templates.ts";
import type { Draft } from "../../rules/commands.ts";
import { ensure } from "../../rules/refusal.ts";
import { parseNumber } from "../../rules/typed-line.ts";
import { healed } from "../../rules/upkeep.ts";
import { copyOfTable, targetedFoes } from "../../table/actions.ts";
import { onChange } from "../../table/changes.ts";
import { send } from "../../table/relay.ts";
import { throwAlone } from "../../table/throwing.ts";
import { listen, type Handlers } from "../controls.ts";
import { askLongRest } from "../dialogs.ts";
import { patchParts } from "../patch.ts";
import { SaveWindow } from "../save/window.ts";
import { popOut } from "../waiting.ts";
import { actorView, waitingFor } from "./actor-view.ts";
import { addTyped, canHold, HELD_TYPES } from "./adding.ts";
import { catchUpAfterEditing, namesake, pickImage, storeField } from "./editing.ts";

const { HandlebarsApplicationMixin } = foundry.applications.api;
const { ActorSheetV2 } = foundry.applications.sheets;

const shifted = (event: Event) => event instanceof MouseEvent && event.shiftKey;

/** The sheet of a character, an npc or a situation. Foundry's own class handles dragging, dropping and sorting. */
// @ts-expect-error The types of Foundry are too deep for the compiler to compare this class with its base (TS2321).
export class FactsAndGritActorSheet extends HandlebarsApplicationMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS = {
    classes: [SYSTEM, "fg-actor-sheet"],
    position: { width: 660 },
    window: { resizable: true },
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
    return super.isEditable && !isNewerWorld();
  }

  override get title(): string {
    return this.actor.token?.name || this.actor.name;
  }

  protected override async _prepareContext(
    options: Parameters<foundry.applications.api.ApplicationV2["_prepareContext"]>[0],
  ) {
    await loadTemplates();
    this.#waiting = JSON.stringify(waitingFor(this.actor));
    const view = await actorView(this.actor, this.isEditable);
    return { ...(await super._prepareContext(options)), ...view, editingSkills: this.#editingSkills };
  }

  protected override _replaceHTML(
    parts: Record<string, HTMLElement>,
    content: HTMLElement,
    options: object,
  ): void {
    super._replaceHTML(patchParts(parts, content), content, options);
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    catchUpAfterEditing(this);
    listen(this.element, this.id, this.#handlers());
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("paste", (event) => this.#onPaste(event));
    this.#stopListening = onChange((change) => {
      if ("card" in change && this.rendered && JSON.stringify(waitingFor(this.actor)) !== this.#waiting)
        void this.render();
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
    if (!(target instanceof HTMLInputElement) || !("grit" in target.dataset))
      return storeField(this.actor, target);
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
      ensure(item.parent?.uuid === actor.uuid || !namesake(actor, item), "alreadyKnown", {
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
    const type = HELD_TYPES.find((it) => it === input.dataset.add);
    if (!type || !text.trim()) return input.focus();
    input.value = "";
    if (!(await reporting(() => addTyped(this.actor, type, text))))
      input.value ||= text.replace(/\s*\n\s*/g, ", ");
  }

  #onPaste(event: ClipboardEvent): void {
    const { target } = event;
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!(target instanceof HTMLInputElement) || !target.dataset.add || !/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = target;
    void this.#add(
      target,
      [value.slice(0, selectionStart ?? 0), text, value.slice(selectionEnd ?? 0)].join("\n"),
    );
  }

  #onKey(event: KeyboardEvent): void {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || !this.isEditable || event.isComposing) return;
    if (key === "Enter" && target instanceof HTMLInputElement && target.dataset.add) {
      event.preventDefault();
      void this.#add(target);
    } else if (
      event.altKey &&
      (key === "ArrowUp" || key === "ArrowDown") &&
      target.closest("[data-item-id]")
    ) {
      event.preventDefault();
      void reporting(() => this.#move(this.#itemAt(target), key === "ArrowUp"));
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

  #throw(terms: Omit<Draft, "actor">, event: Event): Promise<unknown> {
    const draft = { ...terms, actor: this.actor.uuid, foes: targetedFoes() };
    return shifted(event) ? throwAlone(draft) : SaveWindow.start(draft);
  }

  #handlers(): Handlers {
    return {
      popOut,
      throw: (control, event) => this.#throw({ skill: this.#itemAt(control).id ?? "" }, event),
      save: ({ dataset }, event) => this.#throw({ binary: "binary" in dataset }, event),
      table: (control, event) => this.#throw({ table: copyOfTable(this.#itemAt(control)) }, event),
      grit: ({ dataset }) => send({ action: "changeGrit", actor: this.actor.uuid, by: Number(dataset.by) }),
      rest: () => askLongRest([this.actor]),
      portrait: () => pickImage(this.actor),
      add: (control) =>
        control.previousElementSibling instanceof HTMLInputElement &&
        this.#add(control.previousElementSibling),
      open: (control) => this.#itemAt(control).sheet?.render(true),
      delete: (control, event) =>
        shifted(event) ? this.#itemAt(control).delete() : this.#itemAt(control).deleteDialog(),
      healAll: (control) => this.#itemAt(control).delete(),
      heal: (control) => {
        const harm = this.#itemAt(control);
        const level = harm.system instanceof HarmData && healed(harm.system.level);
        return level ? harm.update({ system: { level } }) : harm.delete();
      },
      break: (control) => {
        const gear = this.#itemAt(control);
        return gear.system instanceof GearData && gear.update({ system: { broken: !gear.system.broken } });
      },
      editSkills: () => {
        this.#editingSkills = !this.#editingSkills;
        return this.render();
      },
    };
  }
}
