import { send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { kindIds, kindOf } from "../../data/kinds.ts";
import { currentMode } from "../../foundry/generation.ts";
import { notify } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { listed, t } from "../../foundry/words.ts";
import { HARM_LEVELS } from "../../rules/basics/limits.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { suggestedSeverity } from "../../rules/consequence/declaration.ts";
import { causesFor, unansweredToList } from "../../rules/consequence/following.ts";
import { threatFrom } from "../../rules/consequence/threats.ts";
import { actorOf } from "../../rules/model/actors.ts";
import { saveOn } from "../../rules/model/cards.ts";
import type { NewDeclaration } from "../../rules/model/commands.ts";
import { SEVERITIES } from "../../rules/model/consequence.ts";
import { detailsOf } from "../../rules/model/details.ts";
import type { Result } from "../../rules/model/result.ts";
import { readingOf } from "../../rules/model/save.ts";
import { actorsOnStage } from "../../rules/stage/presence.ts";
import { harmIn, type TypedConsequence } from "../../text/consequence.ts";
import { tickEveryone } from "../../ui/actions.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { declareOnScreen } from "../../ui/declaring.ts";
import { draftFields, sendingDrafts } from "../../ui/drafts.ts";
import { isEdited } from "../../ui/fields.ts";
import { commandOfAction, fillFields, formValues, ticked } from "../../ui/forms.ts";
import { LiveWindow } from "../../ui/window.ts";
import { actorsAt, castList, castRows, likelyActors } from "../../views/cast.ts";
import { promptsInForm } from "../../views/prompts.ts";
import type { Change } from "../../world/changes.ts";
import { dealOthers } from "../../world/prompts.ts";
import { seenAsStored } from "../../world/seen.ts";
import { cardTitle, harmTitle, statusOf } from "../../world/titles.ts";
import { aimOf, choicesFor, declarationIn, type DeclareFields, fieldsFor, isFilled } from "./fields.ts";

export interface Declaring extends Partial<TypedConsequence> {
  targets?: string[];
  causes?: string[];
  escalates?: string;
  /** The draft in the field of the card that the form was opened from. Declaring here clears that draft. */
  onCard?: string;
  /** X9: a prompt to be reworded, which the form starts with. */
  prompt?: NewDeclaration;
  /** The form's state from before a reload, apart from its fields' drafts. */
  resumed?: Progress;
}

interface Progress {
  targets: string[];
  queued: NewDeclaration[];
  /** The names of the choices that the GM has made by hand. The form suggests the others from what is typed. */
  picked: string[];
  /** The Harm level last parsed from the text. The text overrules the GM's click only when this level changes. */
  typedLevel?: number;
  /** The result of `stateOfCauses` when the form was opened. */
  causesAtOpening: string;
}

function resultsOf(saves: readonly string[]): Result[] {
  const seen = seenAsStored();
  return saves
    .flatMap((id) => seen.card(id) ?? [])
    .flatMap(({ type, state }) =>
      type === "save" && state.status === "rolled" ? readingOf(state).result : [],
    );
}

const queuedTitle = ({ harm, text, kind }: NewDeclaration) =>
  harm ? harmTitle({ level: harm.level ?? 1, name: harm.name ?? "" }) : text || kindOf(kind).label;

/** A fingerprint of the cards that the form was opened from, to detect when they change. */
function stateOfCauses({ causes = [], escalates }: Declaring): string {
  const seen = seenAsStored();
  return JSON.stringify(
    (escalates ? [escalates] : causes).map((id) => [
      Boolean(seen.card(id)),
      resultsOf([id]),
      seen.followers(id).filter(({ type }) => type === "consequence").length,
    ]),
  );
}

/** C1, C2: the GM's form for one consequence, or several together. */
export class DeclareWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-declare-window"],
    window: { title: "FG.Declare.Title", icon: "fa-solid fa-bolt" },
    position: { width: 480 },
    actions: {
      everyone: repeatable(tickEveryone),
      declare: guarded(this.#onDeclare),
      narrated: guarded(this.#onNarrated),
      another: guarded(this.#onAnother),
      unqueue: guarded(this.#onUnqueue),
      keep: guarded(this.#onKeep),
      declareOffered: guarded(this.#onPrompt),
      reword: guarded(this.#onReword),
      dealOthers: repeatable((_event, { dataset }) => dealOthers(dataset.save ?? "")),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/declare") } };

  readonly #given: Declaring & { targets: string[] };
  readonly #progress: Progress;
  readonly #inPrivate: boolean;
  #search = "";

  constructor({ resumed, ...given }: Declaring = {}) {
    super();
    const targets = given.targets ?? likelyActors();
    this.#given = { ...given, targets };

    const picked = (["kind", "severity"] as const).filter((choice) => given[choice] ?? given.prompt);
    this.#progress = resumed ?? { targets, queued: [], picked, causesAtOpening: stateOfCauses(given) };
    this.#inPrivate =
      currentMode() !== "public" ||
      Boolean(given.escalates && seenAsStored().sight(given.escalates) !== "public");
  }

  override memento = (): Declaring => ({ ...this.#given, resumed: this.#progress });

  protected override purpose = () => [this.#given, this.#inPrivate];

  protected override written = () => this.#progress.queued.map(queuedTitle);

  /**
   * The form is over once its card is deleted, has another Result or gains a consequence, in two cases. A closed form
   * has no button left to reopen it. An open form with the card's text unedited would declare that text twice.
   */
  protected override isOver = () =>
    (this.isPutAway ||
      (Boolean(this.#given.text) && !isEdited(this.element?.querySelector("[name=text]")))) &&
    stateOfCauses(this.#given) !== this.#progress.causesAtOpening;

  protected override follows(change: Change): boolean {
    return "card" in change || "dealt" in change || super.follows(change);
  }

  get #usualKind(): string {
    return this.#given.escalates ? "escalation" : "complication";
  }

  protected context(): object {
    const seen = seenNow();
    const start = this.#given.prompt && fieldsFor(this.#given.prompt);
    const {
      escalates = "",
      kind = this.#usualKind,
      level = 1,
      text,
      targets,
      causes: given = [],
    } = { ...this.#given, ...start };
    const { queued, targets: aimed } = this.#progress;
    const escalated = seen.card(escalates);
    // The Save that the form was opened from stays ticked for any target (C4). Only added targets bring their Saves.
    const further = given.length ? aimed.filter((uuid) => !targets.includes(uuid)) : aimed;
    const causes = escalates ? [] : [...given, ...causesFor(further, seen)];
    const offered = new Set(
      escalates ? [] : [...given, ...unansweredToList(seen).map(({ id }) => id), ...causes],
    );
    const severity =
      (start ?? this.#given).severity ?? suggestedSeverity(resultsOf(causes), kind === "harm" ? level : 0);
    const cast = castList(
      targets,
      { chosen: aimed, typed: this.#search },
      this.unfolded.others === true,
      seen,
    );
    const nameOf = (uuid: string) => seen.actor(uuid)?.name ?? [];
    return {
      text,
      start,
      prompts: !queued.length && !start && promptsInForm(causes, seen),
      cast,
      inPrivate: this.#inPrivate,
      escalated: escalated && cardTitle(escalated),
      saves: [...offered]
        .flatMap((id) => seen.card(id) ?? [])
        .map((card) => ({
          id: card.id,
          thrower: saveOn(card)?.thrower.uuid,
          label: t("FG.Summary.Card", { title: cardTitle(card), status: statusOf(card) }),
          checked: causes.includes(card.id),
        })),
      kinds: kindIds().map((id) => ({ ...kindOf(id), checked: id === kind })),
      severities: SEVERITIES.map((id) => ({ id, label: t(`FG.Severity.${id}`), checked: id === severity })),
      levels: HARM_LEVELS.map((value) => ({ value, checked: value === level })),
      ...choicesFor(aimed, seen, start),
      factHolders: castRows(
        [...actorsOnStage(seen), ...actorsAt([...aimed, start?.on ?? ""], seen)],
        [],
      ).filter(({ type, uuid }) => type !== "character" || uuid === start?.on),
      queued: queued.map((it) =>
        t("FG.Summary.Line", { who: listed((it.targets ?? []).flatMap(nameOf)), what: queuedTitle(it) }),
      ),
    };
  }

  #check(name: string, value: string | number): void {
    const radio = this.element.querySelector<HTMLInputElement>(`input[name="${name}"][value="${value}"]`);
    if (radio) radio.checked = true;
  }

  /** Suggests the kind, level and severity, where the GM has not chosen them by hand. */
  #suggest(): void {
    const progress = this.#progress;
    const form = this.element.querySelector("form");
    if (!form) return;
    const harm = harmIn(formValues<DeclareFields>(form).text);
    if (!progress.picked.includes("kind")) this.#check("kind", harm ? "harm" : this.#usualKind);
    if (harm && harm.level !== progress.typedLevel) this.#check("level", harm.level);
    progress.typedLevel = harm?.level;
    const { kind, level, cause } = formValues<DeclareFields>(form);
    const shownKind = form.querySelector(".fg-chosen-kind");
    if (shownKind) shownKind.textContent = kindOf(kind).label;
    if (!progress.picked.includes("severity"))
      this.#check(
        "severity",
        suggestedSeverity(resultsOf(ticked(cause)), kind === "harm" ? Number(level) : 0),
      );
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    this.#suggest();
  }

  static async #onPrompt(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const { blows, targets, causes } = commandOfAction("declare", button);
    const { inPrivate } = formValues<DeclareFields>(button);
    await this.finish(() => declareOnScreen(blows, { targets, causes, inPrivate }, this.cardId));
  }

  static async #onReword(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const {
      blows: [prompt],
      targets,
      causes,
    } = commandOfAction("declare", button);
    await this.close();
    await new DeclareWindow({ targets: prompt?.targets ?? targets, causes, prompt }).open();
  }

  protected override altered(field: HTMLInputElement | HTMLSelectElement): void {
    const progress = this.#progress;
    if (field.name === "kind" || field.name === "severity") progress.picked.push(field.name);
    if (field.name === "cause" && field.matches(":checked") && !progress.targets.length) {
      progress.targets = [field.dataset.thrower ?? ""];
      this.refresh();
    }
    if (field.name === "actor") progress.targets = ticked(formValues<DeclareFields>(field).actor);
    if (field.name === "findOthers") this.#search = field.value;
    if (field.name === "actor" || field.name === "findOthers") this.refresh();
    this.#suggest();
  }

  /** The declaration in the form's fields, or null if the form is empty. */
  #declaration(fields: DeclareFields): NewDeclaration | null {
    const isSaid = isFilled(fields) || this.#progress.picked.includes("kind");
    return isSaid ? { ...aimOf(fields), ...declarationIn(fields) } : null;
  }

  async #declare(fields: DeclareFields, last: NewDeclaration | null): Promise<void> {
    const declarations = [...this.#progress.queued, ...(last ? [last] : [])];
    ensure(declarations.length, "nothingDeclared");
    const { escalates, onCard } = this.#given;
    const on = {
      targets: ticked(fields.actor),
      causes: ticked(fields.cause),
      escalates,
      inPrivate: fields.inPrivate,
    };
    const used = draftFields().filter((it) => it.name === "declaration" && it.value === onCard);
    await this.finish(() => sendingDrafts(used, () => declareOnScreen(declarations, on, this.cardId)));
  }

  static #onDeclare(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const fields = formValues<DeclareFields>(button);
    return this.#declare(fields, this.#declaration(fields));
  }

  static #onNarrated(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const fields = formValues<DeclareFields>(button);
    return this.#declare(
      fields,
      this.#declaration(fields) ?? {
        kind: this.#usualKind,
        severity: fields.severity,
        ...detailsOf(fields),
        ...aimOf(fields),
      },
    );
  }

  static #onAnother(this: DeclareWindow, _event: Event, button: HTMLElement): void {
    const declaration = this.#declaration(formValues<DeclareFields>(button));
    ensure(declaration, "nothingDeclared");
    this.#progress.queued.push(declaration);
    this.#progress.picked = [];
    fillFields(button, { text: "", note: "", fact: "", clock: "", ticks: "" });
    for (const box of this.element.querySelectorAll<HTMLInputElement>("[name=gear]")) box.checked = false;
    this.element.querySelector<HTMLElement>("[name=text]")?.focus();
    this.refresh();
  }

  /** X3: keeps the declaration as a threat. The form stays filled in, so that it can also be declared. */
  static async #onKeep(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const [fields, seen] = [formValues<DeclareFields>(button), seenAsStored()];
    const severity = this.#progress.picked.includes("severity") ? fields.severity : undefined;
    const threat = threatFrom({ ...declarationIn(fields), severity }, seen);
    const { uuid, name } = actorOf(fields.holder ?? "", seen);
    await send({ action: "keepThreat", actor: uuid, threat });
    notify("info", t("FG.Threat.Kept", { title: threat.name, name }));
  }

  static #onUnqueue(this: DeclareWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#progress.queued.splice(Number(dataset.index), 1);
    this.refresh();
  }
}
