import { isReadOnly } from "../../data/format.ts";
import { EffectTableData, ThreatData } from "../../data/item/models.ts";
import { kindIds, kindOf } from "../../data/kinds.ts";
import { isSecretFromUser } from "../../documents/item.ts";
import { actorAt, SYSTEM, templatePath } from "../../foundry/system.ts";
import { loadTemplates } from "../../foundry/templates.ts";
import { t } from "../../foundry/words.ts";
import { SEVERITIES } from "../../rules/consequence/state.ts";
import { HARM_LEVELS } from "../../rules/limits.ts";
import { ensure } from "../../rules/refusal.ts";
import { RESULTS } from "../../rules/result.ts";
import { kindOfThreat, type Threat } from "../../rules/threats/state.ts";
import { guarded } from "../controls.ts";
import { commitAll } from "../fields.ts";
import { morphPart } from "../morph.ts";
import { useItem } from "../save/starting.ts";
import { RESULT_ICONS } from "../save/view.ts";
import { pickImage, richText, storeField } from "./editing.ts";
import { NO_SUBMITTING, tendSheet } from "./lifetime.ts";
import { originOf } from "./story.ts";

const { HandlebarsApplicationMixin } = foundry.applications.api;
const { ItemSheetV2 } = foundry.applications.sheets;

function threatView(threat: Threat, own: Actor.Implementation | null) {
  const { clock } = threat.tick;
  const kind = kindOfThreat(threat);
  const [holder = "", id = ""] = clock.split(".Item.");
  return {
    isHarm: kind === "harm",
    kinds: [...new Set([...kindIds(), kind])].map((it) => ({ ...kindOf(it), selected: it === kind })),
    severities: SEVERITIES.map((it) => ({
      id: it,
      label: t(`FG.Severity.${it}`),
      selected: it === threat.severity,
    })),
    gear: threat.gear.join(", "),
    clock: id
      ? (actorAt(holder)?.items.get(id)?.name ?? t("FG.Threat.ClockGone"))
      : (own?.items.get(clock)?.name ?? clock),
  };
}

// eslint-disable-next-line @typescript-eslint/ban-ts-comment -- It strikes whichever sheet is checked first, so it cannot be expected.
// @ts-ignore The types of Foundry are too deep for the compiler to compare this class with its base (TS2321).
export class FactsAndGritItemSheet extends HandlebarsApplicationMixin(ItemSheetV2) {
  static override DEFAULT_OPTIONS = {
    classes: [SYSTEM, "fg-item-sheet"],
    position: { width: 460 },
    window: { resizable: true },
    form: NO_SUBMITTING,
    actions: { pickImage: guarded(pickImage), useItem: guarded(this.#onUseItem) },
  };
  static override PARTS = { body: { template: templatePath("apps/item") } };

  /** A window whose height is "auto" cannot be resized, so each type is given one. */
  constructor(options: { document: Item.Implementation }) {
    super({
      position: { height: ["save", "threat"].includes(options.document.type) ? 720 : 440 },
      ...options,
    });
  }

  override get isEditable(): boolean {
    return super.isEditable && !isReadOnly();
  }

  #beforeClosing: (() => void) | undefined;

  override get isVisible(): boolean {
    return super.isVisible && !isSecretFromUser(this.item);
  }

  override get title(): string {
    return this.item.name;
  }

  protected override async _prepareContext(
    options: Parameters<foundry.applications.api.ApplicationV2["_prepareContext"]>[0],
  ) {
    await loadTemplates();
    const context = await super._prepareContext(options);
    const { img, type, system, limited, parent } = this.item;
    const face = {
      ...context,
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
      is: { [type]: true },
      resets: parent && parent.type !== "character" && !parent.pack,
      levels: HARM_LEVELS.map((level) => ({ level, label: t(`FG.Harm.Level.${level}`) })),
      rows: RESULTS.map((result) => ({
        result,
        icon: RESULT_ICONS[result],
        label: t(`FG.Result.${result}`),
        text: table?.rows[result],
        fallback: t(`FG.Meaning.${result}`),
      })),
      threat: system instanceof ThreatData && threatView(system.threat, parent),
      origin: originOf(this.item),
      description: await richText(this.item, "system.description"),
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
    this.#beforeClosing = tendSheet(this, () => false);
  }

  protected override async _preClose(options: object): Promise<void> {
    this.#beforeClosing?.();
    await super._preClose(options);
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    // Foundry disables every control of a sheet that cannot be edited, but a table can be rolled from a compendium.
    this.element.querySelector("[data-action=useItem]")?.removeAttribute("disabled");
  }

  protected override _onChangeForm(
    config: foundry.applications.api.ApplicationV2.FormConfiguration,
    event: Event,
  ): void {
    super._onChangeForm(config, event);
    storeField(this, event);
  }

  static async #onUseItem(this: FactsAndGritItemSheet): Promise<void> {
    await commitAll(this.element);
    ensure(!this.element.querySelector("[aria-invalid=true]"), "fixThis");
    return useItem(this.item);
  }
}
