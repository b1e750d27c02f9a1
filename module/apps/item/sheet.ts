import { moveItem } from "../../commands/item-edits.ts";
import { EffectTableData, FactData, HarmData, SkillData, ThreatData } from "../../data/item/models.ts";
import { kindIds, kindOf } from "../../data/kinds.ts";
import { isSecretFromUser } from "../../documents/item.ts";
import { skillLabel, skillName, starterOf } from "../../foundry/starter-skills.ts";
import { actorAt, templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { HARM_LEVELS } from "../../rules/basics/limits.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { SEVERITIES } from "../../rules/model/consequence.ts";
import { itemInUuid } from "../../rules/model/references.ts";
import { RESULTS } from "../../rules/model/result.ts";
import { kindOfThreat, type Threat } from "../../rules/model/threat.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { richText } from "../../ui/sheet-fields.ts";
import { SheetMixin } from "../../ui/sheet.ts";
import { commitAll } from "../../ui/storing.ts";
import { aboutChoices } from "../../views/bonds.ts";
import { RESULT_ICONS } from "../../views/save.ts";
import { originOf } from "../../views/story.ts";
import type { Change } from "../../world/changes.ts";
import { plainItem } from "../../world/items.ts";
import { seenAsStored } from "../../world/seen.ts";
import { giveItem, takersOf } from "../actor/dropping.ts";
import { useItem } from "../save/starting.ts";
import { addToHotbar } from "./hotbar.ts";

const { ItemSheetV2 } = foundry.applications.sheets;

function threatView(threat: Threat, own: Actor.Implementation | null) {
  const { clock } = threat.tick;
  const kind = kindOfThreat(threat);
  const at = itemInUuid(clock);
  return {
    isHarm: kind === "harm",
    kind,
    kinds: [...new Set([...kindIds(), kind])].map(kindOf),
    severities: SEVERITIES.map((value) => ({ value, label: t(`FG.Severity.${value}`) })),
    gear: threat.gear.join(", "),
    clock: at
      ? (actorAt(at.actor)?.items.get(at.item)?.name ?? t("FG.Threat.ClockGone"))
      : (own?.items.get(clock)?.name ?? clock),
  };
}

/** Where a Fact was learned, and whom it is about. One that no actor holds has no secrets of a holder to keep. */
function factView(item: Item.Implementation) {
  const { parent, id, pack } = item;
  const seen = seenAsStored(parent ?? undefined);
  const fact = parent ? seen.actor(parent.uuid)?.items.find((it) => it.id === id) : plainItem(item);
  if (fact?.type !== "fact") return {};
  const name = parent ? seen.nameAbout(parent.uuid, fact.id) : seen.recognised(fact.about ?? "")?.ownName;
  const present = fact.about === null ? null : { uuid: fact.about, name: name ?? t("FG.Fact.Someone") };
  return {
    origin: originOf(fact),
    aboutChosen: fact.about,
    about: !pack && aboutChoices(present, parent?.uuid, seen),
  };
}

// eslint-disable-next-line @typescript-eslint/ban-ts-comment -- Only the sheet that is checked first gets the error.
// @ts-ignore The types of Foundry are too deep for the compiler to compare this class with its base (TS2321).
export class FactsAndGritItemSheet extends SheetMixin(ItemSheetV2) {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-item-sheet"],
    position: { width: 460 },
    actions: {
      useItem: guarded(this.#onUseItem),
      giveItem: guarded(this.#onGive),
      toHotbar: guarded(this.#onToHotbar),
      moveRow: repeatable(this.#onMove),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/item") } };

  /** A window whose height is "auto" cannot be resized, so each type is given one. */
  constructor(options: { document: Item.Implementation }) {
    super({
      position: { height: ["save", "threat"].includes(options.document.type) ? 720 : 440 },
      ...options,
    });
  }

  override get isVisible(): boolean {
    return super.isVisible && !isSecretFromUser(this.item);
  }

  override get title(): string {
    const { name, system } = this.item;
    return system instanceof SkillData ? skillName({ name, starter: starterOf(name, system.starter) }) : name;
  }

  protected override follows = (change: Change) => "all" in change;

  protected async context(): Promise<object> {
    const { img, type, system, limited, parent } = this.item;
    const face = {
      img,
      name: this.title,
      typeLabel: t(`TYPES.Item.${type}`),
      editable: this.isEditable,
    };
    if (limited) return { ...face, limited: true };
    const table = system instanceof EffectTableData ? system : undefined;
    return {
      ...face,
      system,
      synced: { sync: "" },
      is: { [type]: true },
      resets: parent && parent.type !== "character" && !parent.pack,
      levels: HARM_LEVELS.map((level) => ({ value: level, label: t(`FG.Harm.Level.${level}`) })),
      rows: RESULTS.map((result) => ({
        result,
        icon: RESULT_ICONS[result],
        label: t(`FG.Result.${result}`),
        text: table?.rows[result],
        fallback: t(`FG.Meaning.${result}`),
      })),
      cause: system instanceof HarmData && skillLabel(system.cause),
      threat: system instanceof ThreatData && threatView(system.threat, parent),
      ...(system instanceof FactData && factView(this.item)),
      canGive: takersOf(this.item).length > 0,
      canMove: parent && this.isEditable,
      hasMacro: type === "skill" || type === "save",
      description: await richText(this.item, "system.description"),
    };
  }

  /** A schema's fields refer to one another, so they are added after the context has been compared as JSON. */
  protected override async _preparePartContext(part: string, context: object, options: object) {
    const base = await super._preparePartContext(part, context as never, options as never);
    return { ...base, fields: (this.item.system as foundry.abstract.DataModel.Any).schema.fields };
  }

  static #onGive(this: FactsAndGritItemSheet): Promise<void> {
    return giveItem(this.item);
  }

  static #onToHotbar(this: FactsAndGritItemSheet): Promise<void> {
    return addToHotbar(this.item);
  }

  static #onMove(this: FactsAndGritItemSheet, _event: Event, { dataset }: HTMLElement): unknown {
    return this.item.parent && moveItem(this.item.parent, this.item, "up" in dataset);
  }

  static async #onUseItem(this: FactsAndGritItemSheet): Promise<void> {
    await commitAll(this.element);
    ensure(!this.element.querySelector("[aria-invalid=true]"), "fixThis");
    return useItem(this.item);
  }
}
