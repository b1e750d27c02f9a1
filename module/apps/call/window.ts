import { openSaves } from "../../commands/sending.ts";
import { termsSeen } from "../../commands/throwing.ts";
import { entriesFor, skillsOf } from "../../commands/typed-save.ts";
import { isTag } from "../../foundry/dom.ts";
import { currentMode } from "../../foundry/generation.ts";
import { skillChoices } from "../../foundry/starter-skills.ts";
import { actorAt, templatePath } from "../../foundry/system.ts";
import { selectedActors } from "../../foundry/tokens.ts";
import { listed, signed, t } from "../../foundry/words.ts";
import { withName } from "../../rules/basics/names.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { actorOf, type PlainActor } from "../../rules/model/actors.ts";
import { OPEN_MODES, type OpenMode, openModeOf } from "../../rules/model/audience.ts";
import type { SaveDraft } from "../../rules/model/commands.ts";
import { baseOf } from "../../rules/model/references.ts";
import { agreedMod } from "../../rules/model/save.ts";
import type { Stakes } from "../../rules/model/threat.ts";
import { DIFFICULTY } from "../../rules/save/entries.ts";
import { isOpposedByDefault, skillCalled } from "../../rules/save/terms.ts";
import type { TypedSave } from "../../text/chat-line.ts";
import { parseNumber } from "../../text/numbers.ts";
import { tickEveryone } from "../../ui/actions.ts";
import { CONSEQUENCE_READER } from "../../ui/consequence-reader.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { formValues, ticked, type CheckedValues } from "../../ui/forms.ts";
import { followTyping } from "../../ui/readings.ts";
import { LiveWindow } from "../../ui/window.ts";
import {
  actorsAt,
  castList,
  castRows,
  findActors,
  likelyActors,
  type Picking,
  searchHint,
} from "../../views/cast.ts";
import { difficultyChoices } from "../../views/difficulty.ts";
import { oddsView } from "../../views/save.ts";
import { stakesChoices } from "../../views/threats.ts";
import { effectTables, tableAt } from "../../world/effect-tables.ts";
import { foesAtHand, targetedFoes } from "../../world/foes.ts";
import { hasOwnSetting, isReadyMade } from "../../world/own-setting.ts";
import { type Seen, seenAsStored } from "../../world/seen.ts";
import { stakesTyped } from "../../world/stakes.ts";

export type Call = Partial<Pick<TypedSave, "facts" | "bonuses" | "binary" | "opposed" | "attempt">> & {
  skill?: string;
  table?: SaveDraft["table"];
  chosen?: string[];
  foes?: string[];
  stakes?: Stakes;
  /** Who was ticked before a reload. */
  resumed?: Pickings;
};

type Pickings = Record<"actor" | "foe", Picking>;

interface Fields {
  actor: CheckedValues;
  skill: string;
  table: string;
  attempt: string;
  binary: boolean;
  opposed: boolean;
  modifier: string;
  foe: CheckedValues;
  stakes?: string;
  typedStakes: string;
  hidden?: boolean;
  difficulty: string;
  contest?: boolean;
  mode: OpenMode;
}

/** The value that stands for the table that the call came with. */
const GIVEN = "given";

/** A targeted npc is the foe, and a selected one may be the thrower. */
function likelyThrowers(): string[] {
  const foes = targetedFoes();
  const mayThrow = (uuid: string) =>
    !foes.includes(uuid) && actorAt(uuid)?.type !== "situation" && !seenAsStored().actor(uuid)?.away;
  const likely = likelyActors().filter(mayThrow);
  return likely.length
    ? likely
    : selectedActors()
        .map(({ uuid }) => uuid)
        .filter(mayThrow);
}

/** The GM calls for a Save from one character or from several: one Save each. */
export class CallWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-call-window"],
    window: { title: "FG.Call.Title", icon: "fa-solid fa-bullhorn" },
    actions: { everyone: repeatable(tickEveryone), call: guarded(this.#onCall) },
  };
  static override PARTS = { body: { template: templatePath("apps/call") } };

  readonly #call: Call & { chosen: string[]; foes: string[] };

  readonly #picking: Pickings;
  /** The Binary checkbox's value, restored when the effect table is cleared. */
  #binary: boolean;
  readonly #mode = openModeOf(currentMode(), game.user);

  constructor({ resumed, ...call }: Call = {}) {
    super();
    this.#call = { chosen: likelyThrowers(), foes: targetedFoes(), ...call };
    this.#picking = resumed ?? {
      actor: { chosen: this.#call.chosen, typed: "" },
      foe: { chosen: this.#call.foes, typed: "" },
    };
    this.#binary = call.binary ?? false;
  }

  override memento = (): Call => ({ ...this.#call, resumed: this.#picking });

  protected override purpose = () => [this.#call, this.#mode];

  protected context(): object {
    const { skill = "", table, facts = [], bonuses = [], ...plain } = this.#call;
    const seen = seenAsStored();
    const here = (uuids: string[]) => uuids.filter((uuid) => !seen.actor(uuid)?.away);
    const { actor: picking } = this.#picking;
    const cast = castList(
      here(this.#call.chosen),
      { ...picking, chosen: here(picking.chosen) },
      this.unfolded.others === true,
      seen,
    );
    const throwers = [...cast.near, ...cast.others.filter(({ checked }) => checked)];
    const known = throwers.flatMap((row) => skillsOf(row.uuid));
    const called = withName(skill, known) ?? { name: skill, starter: "" };
    const extras = [
      ...facts.map(({ name, as }) => `${as === "bonus" ? "+" : "−"}${name}`),
      ...bonuses.map(({ label = "", value }) => `${signed(value)} ${label}`.trim()),
    ];
    return {
      attempt: plain.attempt,
      binary: plain.binary ?? table?.binary,
      opposed: plain.opposed ?? isOpposedByDefault(this.#call.foes, seen),
      hasTerms:
        Boolean(plain.binary || plain.opposed || table) || isOpposedByDefault(this.#picking.foe.chosen, seen),
      mayContest: here(picking.chosen).length === 2,
      difficulties: difficultyChoices(0),
      odds: this.#odds(seen),
      cast: { ...cast, others: cast.others.filter((row) => row.type !== "situation") },
      skills: skillChoices(skill ? [...known, called] : known),
      skill: called.starter || called.name,
      table: table && GIVEN,
      tables: [
        ...(table ? [{ uuid: GIVEN, name: table.name }] : []),
        ...effectTables().filter(
          (it) => it.name !== table?.name && !(isReadyMade(it.uuid) && hasOwnSetting()),
        ),
      ],
      extras: listed(extras),
      foes: this.#foesView(seen),
      threats: this.#stakesChoices(),
      modes: OPEN_MODES.map((value) => ({ value, label: t(`FG.Private.Mode.${value}`) })),
      mode: this.#mode,
    };
  }

  /** The foes that are in the scene, and any npc whose name has been typed. */
  #foesView(seen: Seen) {
    const { chosen, typed } = this.#picking.foe;
    const atHand = [...actorsAt(this.#call.foes, seen), ...foesAtHand("", seen)];
    const isOffStage = (it: PlainActor) =>
      it.type === "npc" && !atHand.some(({ uuid }) => baseOf(uuid) === it.uuid);
    const { found = [], hasMore = false } = typed.trim() ? findActors(typed, isOffStage, seen) : {};
    const rows = castRows([...atHand, ...found, ...actorsAt(chosen, seen)], chosen, typed);
    const canFind = game.actors.some(
      ({ type, uuid }) => type === "npc" && !atHand.some((it) => baseOf(it.uuid) === uuid),
    );
    return (canFind || rows.length > 0) && { rows, canFind, hint: searchHint(typed, rows, hasMore) };
  }

  /** Each thrower's chance on the terms in the form, before they have invoked any Fact. */
  #odds(seen: Seen) {
    const form = this.element?.querySelector("form");
    const fields = form && formValues<Fields>(form);
    const saves = (fields && unlessRefused(() => this.#drafts(fields).map(termsSeen))) ?? [];
    return saves.map((save) => {
      const rival = fields?.contest ? saves.find((it) => it !== save) : undefined;
      const { mod, success } = oddsView(save, rival && agreedMod(rival));
      return { name: seen.actor(save.thrower.uuid)?.name, mod, success };
    });
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    followTyping(this.element, "[name=typedStakes]", () => CONSEQUENCE_READER);
    // The odds are read from the form, which the first render has only now made.
    this.refresh();
  }

  #stakesChoices() {
    return stakesChoices(
      this.#call.stakes,
      this.#picking.foe.chosen,
      this.#picking.actor.chosen,
      seenAsStored(),
    );
  }

  #tableFor(value: string) {
    if (value === GIVEN) return this.#call.table;
    return value ? tableAt(value) : undefined;
  }

  protected override async altered(
    { name, value, form }: HTMLInputElement | HTMLSelectElement,
    done: boolean,
  ) {
    const binary = form?.elements.namedItem("binary");
    if (name === "findOthers" || name === "findFoe") {
      this.#picking[name === "findFoe" ? "foe" : "actor"].typed = value;
      return this.refresh();
    }
    if (!done || !isTag(binary, "input")) return;
    if (name === "binary") this.#binary = binary.checked;
    if (name === "table") binary.checked = (await this.#tableFor(value))?.binary ?? this.#binary;
    if (name !== "actor" && name !== "foe") return this.refresh();
    const chosen = (this.#picking[name].chosen = ticked(formValues<Fields>(binary)[name]));
    const opposed = form?.elements.namedItem("opposed");
    if (name === "foe" && isTag(opposed, "input"))
      opposed.checked = this.#call.opposed ?? isOpposedByDefault(chosen, seenAsStored());
    this.refresh();
  }

  /** A Save for each ticked thrower, without the effect table, which may have to be fetched. */
  #drafts({
    actor: chosen,
    skill,
    modifier,
    foe,
    stakes,
    typedStakes,
    hidden = false,
    attempt,
    binary,
    opposed,
    difficulty,
    contest,
  }: Fields): SaveDraft[] {
    const threat = typedStakes.trim()
      ? stakesTyped(typedStakes, ticked(chosen))
      : this.#stakesChoices().find(({ label }) => label === stakes)?.threat;
    const { facts = [], bonuses = [] } = this.#call;
    const faced = ticked(foe).length
      ? ticked(foe)
      : targetedFoes().filter((uuid) => !this.#call.foes.includes(uuid));
    const foes = contest ? [] : faced;
    // A box that is left as the form set it says nothing, so that the thrower's choice of a foe can still change it.
    const isByHand =
      this.#call.opposed !== undefined || opposed !== isOpposedByDefault(ticked(foe), seenAsStored());
    const harder = Number(difficulty) ? [{ label: DIFFICULTY, value: Number(difficulty) }] : [];
    return ticked(chosen).map((actor) => {
      const entries = entriesFor({ facts, bonuses }, actor, foes);
      return {
        actor,
        attempt,
        binary,
        opposed: isByHand ? opposed : undefined,
        foes,
        modifier: modifier.trim() ? parseNumber(modifier) : undefined,
        stakes: threat && { ...threat, hidden },
        ...skillCalled(skill, actorOf(actor, seenAsStored())),
        facts: entries.facts,
        bonuses: [...entries.bonuses, ...harder],
      };
    });
  }

  static async #onCall(this: CallWindow, _event: Event, button: HTMLElement): Promise<void> {
    const fields = formValues<Fields>(button);
    const table = await this.#tableFor(fields.table);
    const drafts = this.#drafts(fields).map((draft) => ({ ...draft, table }));
    await this.finish(() => openSaves(drafts, this.cardId, fields.mode, fields.contest));
  }
}
