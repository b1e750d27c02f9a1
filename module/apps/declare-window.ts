import { templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { SEVERITIES } from "../rules/commands.ts";
import { ensureHarmLevel, suggestedSeverity } from "../rules/consequence/blow.ts";
import { HARM_LEVELS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { readingOf, saveOn } from "../rules/save/state.ts";
import { parseHarm, type TypedBlow } from "../rules/typed-line.ts";
import { declare, type NewBlow } from "../table/actions.ts";
import { unansweredFailures } from "../table/failures.ts";
import { kindIds, kindOf } from "../table/kinds.ts";
import { cardTitle, harmTitle, statusOf } from "../table/titles.ts";
import { worldFor } from "../table/world.ts";
import { castList, likelyActors, tickEveryone } from "./cast.ts";
import { fieldsOf, type Handlers } from "./controls.ts";
import { LiveWindow } from "./window.ts";

export interface Declaring extends Partial<TypedBlow> {
  targets?: string[];
  causes?: string[];
  escalates?: string;
}

/** C1, C2: the GM's form for one consequence, or several together. */
export class DeclareWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-declare-window"],
    window: { title: "FG.Declare.Title", icon: "fa-solid fa-bolt" },
    position: { width: 480 },
  };
  static override PARTS = { body: { template: templatePath("apps/declare") } };

  readonly #given: Declaring & { targets: string[] };
  #targets: string[];
  /** The Saves that it may follow from: those that the form was opened with, or else any just failed. */
  readonly #saves: string[];
  #queued: NewBlow[] = [];
  /** Until the GM picks a kind, text that starts with a level means Harm. */
  #kindPicked: boolean;

  constructor(given: Declaring = {}) {
    super();
    this.#given = { ...given, targets: given.targets ?? likelyActors() };
    this.#targets = this.#given.targets;
    this.#kindPicked = Boolean(given.kind);
    this.#saves = given.escalates ? [] : (given.causes ?? unansweredFailures().map((it) => it.id));
  }

  get #usualKind(): string {
    return this.#given.escalates ? "escalation" : "complication";
  }

  protected context(): object {
    const world = worldFor();
    const { causes = [], escalates = "", kind = this.#usualKind, level = 1, text, targets } = this.#given;
    const cards = causes.flatMap((id) => world.card(id) ?? []);
    const escalated = world.card(escalates);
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
        .flatMap((id) => world.card(id) ?? [])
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
        .flatMap((uuid) => world.holder(uuid) ?? [])
        .flatMap(({ uuid, name, items }) =>
          items
            .filter((item) => item.type === "gear" && !item.broken)
            .map((item) => ({
              value: `${uuid} ${item.id}`,
              label: t("FG.Summary.Line", { who: name, what: item.name }),
            })),
        ),
      bearers: cast.all.filter((row) => row.type !== "character"),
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
      this.#targets = fieldsOf(field).texts("actor");
      this.refresh();
    }
    if (field.name !== "text" || done) return;
    const harm = parseHarm(field.value);
    if (!this.#kindPicked) this.#check("kind", harm ? "harm" : this.#usualKind);
    if (harm) this.#check("level", harm.level);
  }

  /** What the form says now, or null when nothing has been put in it. */
  #blow(control: HTMLElement): NewBlow | null {
    const fields = fieldsOf(control);
    const kind = fields.text("kind");
    const text = fields.text("text").trim();
    const factName = fields.text("fact").trim();
    if (!text && !factName && !this.#kindPicked) return null;
    const blow: NewBlow = { kind, text, severity: fields.text("severity") === "severe" ? "severe" : "minor" };
    if (factName)
      blow.fact = { name: factName, on: fields.texts("on").filter(Boolean), lasting: fields.has("lasting") };
    if (kind === "equipment") {
      blow.gear = fields
        .texts("gear")
        .map((value) => value.split(" "))
        .map(([actor = "", item = ""]) => ({ actor, item }));
    }
    if (kind !== "harm") return blow;
    const typed = parseHarm(text);
    if (typed) ensureHarmLevel(typed.level);
    const harm = { level: fields.number("level"), name: typed?.name ?? text };
    ensure(harm.name, "harmName");
    return { ...blow, harm, text: fields.text("note") };
  }

  async #declare(control: HTMLElement, blow: NewBlow | null): Promise<void> {
    const blows = [...this.#queued, ...(blow ? [blow] : [])];
    ensure(blows.length, "nothingDeclared");
    const { texts } = fieldsOf(control);
    await declare(blows, {
      targets: texts("actor"),
      causes: texts("cause"),
      escalates: this.#given.escalates,
    });
    await this.close({ animate: false });
  }

  protected handlers(): Handlers {
    return {
      everyone: tickEveryone,
      declare: (form) => this.#declare(form, this.#blow(form)),
      narrated: (control) => {
        const severity = fieldsOf(control).text("severity") === "severe" ? "severe" : "minor";
        return this.#declare(control, this.#blow(control) ?? { kind: this.#usualKind, severity });
      },
      another: (control) => {
        const blow = this.#blow(control);
        ensure(blow, "nothingDeclared");
        this.#queued.push(blow);
        this.#kindPicked = false;
        this.#check("kind", this.#usualKind);
        fieldsOf(control).clear("text", "note", "fact");
        for (const box of this.element.querySelectorAll<HTMLInputElement>("[name=gear]")) box.checked = false;
        this.element.querySelector<HTMLElement>("[name=text]")?.focus();
        this.refresh();
      },
      unqueue: ({ dataset }) => {
        this.#queued.splice(Number(dataset.index), 1);
        this.refresh();
      },
    };
  }
}
