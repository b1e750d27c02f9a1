import { declare, type NewDeclaration } from "../api/actions.ts";
import { kindIds, kindOf } from "../data/kinds.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { cardTitle, harmTitle, statusOf } from "../documents/titles.ts";
import { templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { saveOn } from "../rules/cards.ts";
import { suggestedSeverity } from "../rules/consequence/declaration.ts";
import { unansweredFailures } from "../rules/consequence/following.ts";
import { SEVERITIES, type Severity } from "../rules/consequence/state.ts";
import { ensureHarmLevel } from "../rules/effects/harm.ts";
import { HARM_LEVELS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { readingOf } from "../rules/save/state.ts";
import { parseHarm, type TypedConsequence } from "../rules/text/consequence.ts";
import { castList, likelyActors, tickEveryone } from "./cast.ts";
import { guarded, repeatable } from "./controls.ts";
import { fillFields, formValues, ticked, type Ticks } from "./forms.ts";
import { LiveWindow } from "./window.ts";

export interface Declaring extends Partial<TypedConsequence> {
  targets?: string[];
  causes?: string[];
  escalates?: string;
  /** What the form held before a reload, beside its fields. */
  resumed?: { targets: string[]; saves: string[]; queued: NewDeclaration[]; kindPicked: boolean };
}

interface Fields {
  text: string;
  actor: Ticks;
  cause: Ticks;
  kind: string;
  severity: Severity;
  level: string;
  note: string;
  gear: Ticks;
  fact: string;
  on: string;
  lasting: boolean;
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
    },
  };
  static override PARTS = { body: { template: templatePath("apps/declare") } };

  readonly #given: Declaring & { targets: string[] };
  #targets: string[];
  /** The Saves that it may follow from: those that the form was opened with, or else any just failed. */
  readonly #saves: string[];
  readonly #queued: NewDeclaration[];
  /** Until the GM picks a kind, text that starts with a level means Harm. */
  #kindPicked: boolean;

  constructor({ resumed, ...given }: Declaring = {}) {
    super();
    this.#given = { ...given, targets: given.targets ?? likelyActors() };
    this.#targets = resumed?.targets ?? this.#given.targets;
    this.#queued = resumed?.queued ?? [];
    this.#kindPicked = resumed?.kindPicked ?? Boolean(given.kind);
    const failures = () => unansweredFailures(snapshotFor()).map((it) => it.id);
    this.#saves = resumed?.saves ?? (given.escalates ? [] : (given.causes ?? failures()));
  }

  override memento = (): Declaring => ({
    ...this.#given,
    resumed: {
      targets: this.#targets,
      saves: this.#saves,
      queued: this.#queued,
      kindPicked: this.#kindPicked,
    },
  });

  get #usualKind(): string {
    return this.#given.escalates ? "escalation" : "complication";
  }

  protected context(): object {
    const snapshot = snapshotFor();
    const { causes = [], escalates = "", kind = this.#usualKind, level = 1, text, targets } = this.#given;
    const cards = causes.flatMap((id) => snapshot.card(id) ?? []);
    const escalated = snapshot.card(escalates);
    const results = cards.flatMap(({ type, state }) =>
      type === "save" && state.status === "rolled" ? readingOf(state).result : [],
    );
    const severity = this.#given.severity ?? suggestedSeverity(results);
    const cast = castList(targets);
    return {
      text,
      cast,
      escalated: escalated && cardTitle(escalated),
      saves: this.#saves
        .flatMap((id) => snapshot.card(id) ?? [])
        .map((card) => ({
          id: card.id,
          thrower: saveOn(card)?.thrower.uuid,
          label: t("FG.Summary.Card", { title: cardTitle(card), status: statusOf(card) }),
          checked: causes.includes(card.id),
        })),
      kinds: kindIds().map((id) => ({ ...kindOf(id), checked: id === kind })),
      severities: SEVERITIES.map((id) => ({ id, label: t(`FG.Severity.${id}`), checked: id === severity })),
      levels: HARM_LEVELS.map((value) => ({ value, checked: value === level })),
      gear: this.#targets
        .flatMap((uuid) => snapshot.actor(uuid) ?? [])
        .flatMap(({ uuid, name, items }) =>
          items
            .filter((item) => item.type === "gear" && !item.broken)
            .map((item) => ({
              value: `${uuid} ${item.id}`,
              label: t("FG.Summary.Line", { who: name, what: item.name }),
            })),
        ),
      factHolders: cast.all.filter((row) => row.type !== "character"),
      queued: this.#queued.map(({ harm, text: words, kind: id }) =>
        harm ? harmTitle({ level: harm.level ?? 1, name: harm.name ?? "" }) : words || kindOf(id).label,
      ),
    };
  }

  #check(name: string, value: string | number): void {
    const radio = this.element.querySelector<HTMLInputElement>(`input[name="${name}"][value="${value}"]`);
    if (radio) radio.checked = true;
  }

  protected override altered(field: HTMLInputElement | HTMLSelectElement, done: boolean): void {
    if (field.name === "kind") this.#kindPicked = true;
    if (field.name === "cause" && field.matches(":checked") && !this.#targets.length) {
      this.element.querySelector<HTMLElement>(`[name=actor][value="${field.dataset.thrower}"]`)?.click();
    }
    if (field.name === "actor") {
      this.#targets = ticked(formValues<Fields>(field).actor);
      this.refresh();
    }
    if (field.name !== "text" || done) return;
    const harm = parseHarm(field.value);
    if (!this.#kindPicked) this.#check("kind", harm ? "harm" : this.#usualKind);
    if (harm) this.#check("level", harm.level);
  }

  /** What the form says now, or null when nothing has been put in it. */
  #declaration(fields: Fields): NewDeclaration | null {
    const { kind, severity, lasting } = fields;
    const [text, factName] = [fields.text.trim(), fields.fact.trim()];
    if (!text && !factName && !this.#kindPicked) return null;
    const declaration: NewDeclaration = { kind, text, severity };
    if (factName) declaration.fact = { name: factName, on: fields.on ? [fields.on] : [], lasting };
    if (kind === "equipment") {
      declaration.gear = ticked(fields.gear)
        .map((value) => value.split(" "))
        .map(([actor = "", item = ""]) => ({ actor, item }));
    }
    if (kind !== "harm") return declaration;
    const typed = parseHarm(text);
    if (typed) ensureHarmLevel(typed.level);
    const harm = { level: Number(fields.level), name: typed?.name ?? text };
    ensure(harm.name, "harmName");
    return { ...declaration, harm, text: fields.note };
  }

  async #declare(fields: Fields, last: NewDeclaration | null): Promise<void> {
    const declarations = [...this.#queued, ...(last ? [last] : [])];
    ensure(declarations.length, "nothingDeclared");
    const { escalates } = this.#given;
    const on = { targets: ticked(fields.actor), causes: ticked(fields.cause), escalates };
    await this.finish(() => declare(declarations, on, this.cardId));
  }

  static #onDeclare(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const fields = formValues<Fields>(button);
    return this.#declare(fields, this.#declaration(fields));
  }

  static #onNarrated(this: DeclareWindow, _event: Event, button: HTMLElement): Promise<void> {
    const fields = formValues<Fields>(button);
    return this.#declare(
      fields,
      this.#declaration(fields) ?? { kind: this.#usualKind, severity: fields.severity },
    );
  }

  static #onAnother(this: DeclareWindow, _event: Event, button: HTMLElement): void {
    const declaration = this.#declaration(formValues<Fields>(button));
    ensure(declaration, "nothingDeclared");
    this.#queued.push(declaration);
    this.#kindPicked = false;
    this.#check("kind", this.#usualKind);
    fillFields(button, { text: "", note: "", fact: "" });
    for (const box of this.element.querySelectorAll<HTMLInputElement>("[name=gear]")) box.checked = false;
    this.element.querySelector<HTMLElement>("[name=text]")?.focus();
    this.refresh();
  }

  static #onUnqueue(this: DeclareWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#queued.splice(Number(dataset.index), 1);
    this.refresh();
  }
}
