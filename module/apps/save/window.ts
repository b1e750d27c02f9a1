import { sendOrKeep } from "../../commands/by-post.ts";
import { openSaves, send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { termsSeen } from "../../commands/throwing.ts";
import type { Entered } from "../../dice/entered.ts";
import { currentMode } from "../../foundry/generation.ts";
import { reporting } from "../../foundry/notices.ts";
import { pause, templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { saveOn } from "../../rules/model/cards.ts";
import type { Bonus, SaveDraft } from "../../rules/model/commands.ts";
import { revisionOf } from "../../rules/model/save.ts";
import { markOf } from "../../rules/save/entries.ts";
import { guarded, repeatable, singleClick } from "../../ui/controls.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { formValues } from "../../ui/forms.ts";
import { storeFrom } from "../../ui/storing.ts";
import { LiveWindow, openWindows } from "../../ui/window.ts";
import { announce, type Change } from "../../world/changes.ts";
import { targetedFoes } from "../../world/foes.ts";
import { adjustmentBy } from "./adjustments.ts";
import { NumberBox } from "./number-box.ts";
import { askForDice } from "./real-dice.ts";
import { faceTargetedFoes, type Session, SharedSession, UnsharedSession } from "./session.ts";
import { windowView } from "./view.ts";

type SaveMemento = { draft: SaveDraft; attempt: string } | { card: string };

/** Where a Save is built: Facts are marked, numbers added and the odds read. */
export class SaveWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-save-window"],
    window: { icon: "fa-solid fa-dice" },
    actions: {
      mark: repeatable(this.#onMark),
      strike: singleClick(this.#onStrike),
      challenge: singleClick(this.#onChallenge),
      addNumber: singleClick(this.#onAddNumber),
      quickNumber: repeatable(this.#onQuickNumber),
      roll: guarded(this.#onRoll),
      enterDice: guarded(this.#onEnterDice),
      share: guarded(this.#onShare),
      backOut: guarded(this.#onBackOut),
      settle: guarded(this.#onSettle),
      done: guarded(this.#onDone),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/save") } };

  static #forDraft(draft: SaveDraft): SaveWindow {
    const aimed = { ...draft, foes: draft.foes ?? targetedFoes(draft.actor) };
    const { thrower } = termsSeen(aimed);
    return new SaveWindow(new UnsharedSession(aimed), t("FG.Save.WindowTitle", { name: thrower.name }));
  }

  static #forCard(card: string): SaveWindow | undefined {
    const seen = seenNow();
    const shown = seen.card(card);
    const session = new SharedSession(card, (shown && saveOn(shown)?.thrower.uuid) ?? "");
    const save = session.save(seen);
    if (!save) return undefined;
    const title = t(shown?.type === "save" ? "FG.Save.WindowTitle" : "FG.Resist.By", {
      name: save.thrower.name,
    });
    return new SaveWindow(session, title);
  }

  static start(draft: SaveDraft): Promise<SaveWindow> {
    return SaveWindow.#forDraft(draft).open();
  }

  /** Opens the window for a click on a Skill. If that actor's window is open already, it switches to the Skill. */
  static async startWithSkill(draft: SaveDraft): Promise<SaveWindow> {
    const isTheirs = (app: LiveWindow): app is SaveWindow => {
      const open = app instanceof SaveWindow && app.session instanceof UnsharedSession && app.session.draft;
      return open && open.actor === draft.actor && !open.table;
    };
    const app = await (openWindows().findLast(isTheirs) ?? SaveWindow.#forDraft(draft)).open();
    app.session.adjust({ skill: draft.skill });
    return app;
  }

  /** Opens the window on a shared Save or a Resist. */
  static async join(card: string): Promise<SaveWindow | undefined> {
    const app = SaveWindow.#forCard(card);
    if (app) faceTargetedFoes(card);
    return app?.open();
  }

  static fromMemento(was: SaveMemento): SaveWindow | undefined {
    if ("card" in was) return SaveWindow.#forCard(was.card);
    const app = SaveWindow.#forDraft(was.draft);
    app.#attempt = was.attempt;
    return app;
  }

  static openOn = (card: string) =>
    openWindows().find((app): app is SaveWindow => app instanceof SaveWindow && app.#card === card);

  readonly session: Session;
  readonly #title: string;
  #filter = "";
  #revision = 0;
  /** The attempt's text, as this user last typed it. */
  #attempt = "";
  #unhook: (() => void) | undefined;

  private constructor(session: Session, title: string) {
    super();
    this.session = session;
    this.#title = title;
  }

  override get title(): string {
    return this.#title;
  }

  get #card(): string | undefined {
    return this.session instanceof SharedSession ? this.session.card : undefined;
  }

  get #numbers(): NumberBox | undefined {
    return NumberBox.in(this.element);
  }

  override memento = (): SaveMemento =>
    this.session instanceof UnsharedSession
      ? { draft: this.session.draft, attempt: this.#attempt }
      : { card: this.#card ?? "" };

  protected override purpose = () =>
    this.session instanceof SharedSession ? [this.session.card, this.session.thrower] : this.memento();

  protected override written = () =>
    this.session instanceof UnsharedSession && this.#attempt ? [this.#attempt] : [];

  /** Adds hooks, so that the window also follows the user's targets and roll mode. */
  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    const onTarget = Hooks.on("targetToken", (user) => {
      if (!user.isSelf) return;
      const foes = targetedFoes(this.session.save(seenNow())?.thrower.uuid);
      if (this.#card) faceTargetedFoes(this.#card);
      else if (foes.length) void reporting(() => this.session.adjust({ foes }));
      this.refresh();
    });
    queueMicrotask(() => announce({ saveWindow: true }));
    const onSetting = Hooks.on("clientSettingChanged", () => this.refresh());
    this.#unhook = () => {
      Hooks.off("targetToken", onTarget);
      Hooks.off("clientSettingChanged", onSetting);
    };
  }

  /** The foot grows with each part of the Mod, which must not push it off the screen. */
  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    if (this.rendered) this.setPosition({});
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#unhook?.();
    announce({ saveWindow: true });
  }

  protected override follows(change: Change): boolean {
    if ("outbox" in change) return "card" in change.outbox && change.outbox.card === this.#card;
    return "card" in change ? change.card.id === this.#card : "saveWindow" in change || super.follows(change);
  }

  protected override isOver = () => !this.session.save(seenNow());

  protected context(): object {
    const seen = seenNow();
    const save = this.session.save(seen);
    if (!save) return {};
    this.#revision = revisionOf(save);
    return windowView(this.session, save, seen, {
      filter: this.#filter,
      counted: this.#numbers?.countedIn(save, seen) ?? save,
    });
  }

  async #changing(change: unknown): Promise<void> {
    try {
      await change;
    } finally {
      this.refresh();
    }
  }

  #addBonus = (bonus: Bonus) => this.#changing(this.session.addBonus(bonus));

  protected override altered(field: HTMLInputElement | HTMLSelectElement, done: boolean): void {
    const { name, value } = field;
    if (name === "filter") this.#filter = value;
    if (name === "filter" || field.closest(".fg-numbers")) return this.refresh();
    const change = done && adjustmentBy(field, this.session);
    if (!change) return;
    if (name === "attempt") this.#attempt = value;
    void storeFrom(
      field,
      () => this.session.adjust(change()),
      () => this.refresh(),
    );
  }

  /** Adds any typed number, runs `work` and closes. A refused field stops the Save, which would otherwise omit it. */
  #closingAfter(work: () => Promise<unknown>): Promise<void> {
    return this.finish(async () => {
      const adding = this.#numbers?.isEmpty ? undefined : this.#numbers?.add(this.#addBonus);
      // An unreadable value is refused within one task, so there is no need to wait for the keeper's answer.
      const task = pause(0);
      await Promise.race([Promise.all([adding, task]), task]);
      const refused = this.element.querySelector<HTMLElement>("[aria-invalid=true]");
      refused?.focus();
      ensure(!refused, "fixThis");
      await Promise.all([adding, work()]);
    });
  }

  roll(entered?: Entered): Promise<void> {
    return this.#closingAfter(() => this.session.roll(this.#revision, this.cardId, entered));
  }

  /** Marks a Fact as helping or hindering. A click on the mark that it already has removes the mark. */
  static #onMark(this: SaveWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    const { actor = "", item = "", entry: key = "" } = dataset;
    const as = dataset.as === "penalty" ? "penalty" : "bonus";
    const entry = this.session.save(seenNow())?.entries.find((it) => it.key === key);
    return this.#changing(
      entry && markOf(entry) === as ? this.session.strike(key) : this.session.invoke({ actor, item, as }),
    );
  }

  static #onStrike(this: SaveWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    return this.#changing(this.session.strike(dataset.entry ?? ""));
  }

  static #onChallenge(this: SaveWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    return this.#changing(this.session.adjust({ foes: [], rival: dataset.actor }));
  }

  static #onAddNumber(this: SaveWindow): unknown {
    return this.#numbers?.add(this.#addBonus);
  }

  static #onQuickNumber(this: SaveWindow, _event: Event, { dataset }: HTMLElement): unknown {
    return this.#numbers?.addQuick(this.#addBonus, dataset.value ?? "");
  }

  static #onRoll(this: SaveWindow): Promise<void> {
    return this.roll();
  }

  static async #onEnterDice(this: SaveWindow): Promise<void> {
    const save = this.session.save(seenNow());
    if (save) await this.roll(await askForDice(save));
  }

  static async #onShare(this: SaveWindow): Promise<void> {
    const session = this.session;
    if (session instanceof UnsharedSession)
      await this.#closingAfter(() => openSaves([session.draft], this.cardId, currentMode()));
  }

  static #onDone(this: SaveWindow): Promise<unknown> {
    return this.#closingAfter(() => Promise.resolve());
  }

  static #onBackOut(this: SaveWindow): Promise<void> {
    return sendOrKeep({ action: "releaseResist", card: this.#card ?? "" });
  }

  static #onSettle(this: SaveWindow, _event: Event, button: HTMLElement): Promise<void> {
    const as = button.dataset.as === "impossible" ? "impossible" : "trivial";
    const { because } = formValues<{ because: string }>(button);
    const fields = [...(button.closest("form")?.elements ?? [])];
    return sendingDrafts(fields, () => send({ action: "settleSave", card: this.#card ?? "", as, because }));
  }
}
