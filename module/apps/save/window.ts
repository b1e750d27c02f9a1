import { reporting } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import type { Command, Draft } from "../../rules/commands.ts";
import { objectionTo } from "../../rules/decide.ts";
import { takesOwnPenalty } from "../../rules/learning.ts";
import { revisionOf, type Save } from "../../rules/save/state.ts";
import { isThrower } from "../../rules/save/terms.ts";
import { parseNumber } from "../../rules/typed-line.ts";
import type { World } from "../../rules/world.ts";
import { openSaves, targetedFoes } from "../../table/actions.ts";
import type { Change } from "../../table/changes.ts";
import { send } from "../../table/relay.ts";
import { termsOf } from "../../table/throwing.ts";
import { saveTitle } from "../../table/titles.ts";
import { worldFor } from "../../table/world.ts";
import { fieldsOf, type Handlers } from "../controls.ts";
import { LiveWindow } from "../window.ts";
import { holdersFor, offersFor } from "./offers.ts";
import { PrivateSession, SharedSession, type Adjustment, type Session } from "./session.ts";
import { oddsView, partsOf } from "./view.ts";

/** A list shorter than this needs no filter. */
const LONG_LIST = 8;
const QUICK_NUMBERS = [-3, -2, -1, 1];

/** Where a Save is built: Facts are marked, numbers added and the odds read. */
export class SaveWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = { classes: ["fg-save-window"], window: { icon: "fa-solid fa-dice" } };
  static override PARTS = { body: { template: templatePath("apps/save") } };

  static #shared = new Map<string, SaveWindow>();

  static start(draft: Draft): Promise<unknown> {
    const aimed = { foes: targetedFoes(), ...draft };
    const { thrower } = termsOf(aimed);
    return new SaveWindow(new PrivateSession(aimed), t("FG.Save.WindowTitle", { name: thrower.name })).open();
  }

  /** Opens the window on a shared Save or a Resist. */
  static async join(card: string): Promise<void> {
    const session = new SharedSession(card);
    const world = worldFor();
    const save = session.save(world);
    if (!save) return;
    const title = t(world.card(card)?.type === "save" ? "FG.Save.WindowTitle" : "FG.Resist.By", {
      name: save.thrower.name,
    });
    const known = SaveWindow.#shared.get(card);
    const window = known?.rendered ? known : new SaveWindow(session, title);
    SaveWindow.#shared.set(card, window);
    await window.open();
  }

  readonly #session: Session;
  readonly #title: string;
  #filter = "";
  #revision = 0;

  private constructor(session: Session, title: string) {
    super();
    this.#session = session;
    this.#title = title;
  }

  override get title(): string {
    return this.#title;
  }

  get #card(): string | undefined {
    return this.#session instanceof SharedSession ? this.#session.card : undefined;
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    if (this.#card && SaveWindow.#shared.get(this.#card) === this) SaveWindow.#shared.delete(this.#card);
  }

  protected override follows(change: Change): boolean {
    return "card" in change ? change.card.id === this.#card : super.follows(change);
  }

  protected override refresh(): void {
    if (this.#session.save(worldFor())) super.refresh();
    else void this.close();
  }

  #lesson(save: Save, world: World): string | false {
    const learns =
      save.factsCount && isThrower(save, world) && world.holder(save.thrower.uuid)?.type === "character";
    return learns && t(takesOwnPenalty(save) ? "FG.Learn.Open" : "FG.Learn.Hint");
  }

  protected context(): object {
    const world = worldFor();
    const session = this.#session;
    const save = session.save(world);
    if (!save) return {};
    const card = this.#card;
    const allows = (command: Command) => !objectionTo(command, world);
    const skills = world.holder(save.thrower.uuid)?.items.filter((item) => item.type === "skill") ?? [];
    const choices =
      save.skill && !skills.some((it) => it.id === save.skill?.id) ? [save.skill, ...skills] : skills;
    const offers = offersFor(save, world, this.#filter, game.user.isGM ? targetedFoes() : []);
    const canSettle = card && allows({ action: "settleSave", card, as: "trivial", because: "" });
    this.#revision = revisionOf(save);
    return {
      save,
      offers,
      canSettle,
      heading: save.table && saveTitle(save),
      locked: save.status === "locked",
      filterable: offers.count >= LONG_LIST || this.#filter,
      skills: choices.map(({ id, name, rating }) => ({
        id,
        label: `${name} ${signed(rating)}`,
        selected: id === save.skill?.id,
      })),
      modifier: signed(save.modifier),
      can: {
        skill: session.mayAdjust({ skill: "" }, world),
        attempt: session.mayAdjust({ attempt: "" }, world),
        binary: session.mayAdjust({ binary: false }, world),
        oppose: session.mayAdjust({ opposed: true }, world),
        roll: !card || allows({ action: "lockSave", card, revision: this.#revision }),
        backOut: card && allows({ action: "releaseResist", card }),
        share: !card,
      },
      isResist: world.card(card ?? "")?.type === "consequence",
      quick: QUICK_NUMBERS.map((value) => ({ value, label: signed(value) })),
      parts: partsOf(save, world, (key) => session.mayStrike(key, world)),
      odds: oddsView(save),
      lesson: this.#lesson(save, world),
      facts:
        canSettle &&
        holdersFor(save, world).flatMap((holder) =>
          holder.items.filter((it) => it.type === "fact" && !it.secret),
        ),
    };
  }

  async #changing(change: unknown): Promise<void> {
    try {
      await change;
    } finally {
      this.refresh();
    }
  }

  protected override altered(field: HTMLInputElement | HTMLSelectElement, done: boolean): void {
    const { name, value } = field;
    if (name === "filter") {
      this.#filter = value;
      return this.refresh();
    }
    const checked = field instanceof HTMLInputElement && field.checked;
    const changes: Record<string, () => Adjustment> = {
      skill: () => ({ skill: value }),
      attempt: () => ({ attempt: value }),
      binary: () => ({ binary: checked }),
      opposed: () => ({ opposed: checked }),
      modifier: () => ({ modifier: parseNumber(value || "0") }),
    };
    const change = done && changes[name];
    if (!change) return;
    // A field that was refused stops the roll until it is put right, or the Save would be rolled without it.
    void reporting(() => this.#session.adjust(change())).then((taken) => {
      if (field.type === "text") field.setCustomValidity(taken ? "" : t("FG.Save.FixThis"));
      this.refresh();
    });
  }

  #isValid(): boolean {
    return [...this.element.querySelectorAll("input")].every((input) => input.reportValidity());
  }

  async #closingAfter(work: () => Promise<unknown>): Promise<void> {
    if (!this.#isValid()) return;
    await work();
    await this.close({ animate: false });
  }

  protected handlers(): Handlers {
    const session = this.#session;
    const card = this.#card ?? "";
    return {
      mark: ({ dataset, ariaPressed }) => {
        const { actor = "", item = "", entry = "" } = dataset;
        const as = dataset.as === "penalty" ? "penalty" : "bonus";
        return this.#changing(
          ariaPressed === "true" ? session.strike(entry) : session.invoke({ actor, item, as }),
        );
      },
      strike: ({ dataset }) => this.#changing(session.strike(dataset.entry ?? "")),
      number: async (control) => {
        const fields = fieldsOf(control);
        const value = control.dataset.value ? Number(control.dataset.value) : fields.number("value");
        await this.#changing(session.addBonus({ label: fields.text("label"), value }));
        fields.clear("label", "value");
      },
      roll: () => this.#closingAfter(() => session.roll(this.#revision)),
      share: () => session instanceof PrivateSession && this.#closingAfter(() => openSaves([session.draft])),
      backOut: () => send({ action: "releaseResist", card }),
      settle: (control) => {
        const as = control.dataset.as === "impossible" ? "impossible" : "trivial";
        return send({ action: "settleSave", card, as, because: fieldsOf(control).text("because") });
      },
      stay: () => undefined,
      close: () => this.close({ animate: false }),
    };
  }
}
