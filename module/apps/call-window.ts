import { openSaves, targetedFoes } from "../api/actions.ts";
import { knownFoes } from "../api/foes.ts";
import { effectTables, entriesFor, skillsOf, tableAt } from "../api/typed-save.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { isTag } from "../foundry/dom.ts";
import { currentMode } from "../foundry/generation.ts";
import { houseRules } from "../foundry/settings.ts";
import { actorAt, templatePath } from "../foundry/system.ts";
import { selectedActors } from "../foundry/tokens.ts";
import { listed, signed, t } from "../foundry/words.ts";
import { actorOf, isOut } from "../rules/actors.ts";
import { OPEN_MODES, type OpenMode, openModeOf } from "../rules/audience.ts";
import type { Draft } from "../rules/commands.ts";
import { skillCalled } from "../rules/save/terms.ts";
import type { TypedSave } from "../rules/text/chat-line.ts";
import { normalise } from "../rules/text/names.ts";
import { parseNumber } from "../rules/text/numbers.ts";
import type { Stakes } from "../rules/threats/state.ts";
import { castList, foeChoices, likelyActors, tickEveryone } from "./cast.ts";
import { guarded, repeatable } from "./controls.ts";
import { formValues, ticked, type Ticks } from "./forms.ts";
import { stakesChoices } from "./threats.ts";
import { LiveWindow } from "./window.ts";

export type Call = Partial<Pick<TypedSave, "facts" | "bonuses" | "binary" | "opposed" | "attempt">> & {
  skill?: string;
  table?: Draft["table"];
  chosen?: string[];
  foes?: string[];
  stakes?: Stakes;
};

interface Fields {
  actor: Ticks;
  skill: string;
  table: string;
  attempt: string;
  binary: boolean;
  opposed: boolean;
  modifier: string;
  foe: string;
  stakes?: string;
  hidden?: boolean;
  mode: OpenMode;
}

/** The value that stands for the table that the call came with. */
const GIVEN = "given";

/** A targeted npc is the foe, and a selected one may be the thrower. */
function likelyThrowers(): string[] {
  const foes = targetedFoes();
  const mayThrow = (uuid: string) =>
    !foes.includes(uuid) && actorAt(uuid)?.type !== "situation" && !snapshotFor().actor(uuid)?.away;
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

  #chosen: string[];
  #foes: string[];
  /** What the box says with no effect table. */
  #binary: boolean;
  readonly #mode = openModeOf(currentMode(), game.user);

  constructor(call: Call = {}) {
    super();
    this.#call = { chosen: likelyThrowers(), foes: targetedFoes(), ...call };
    this.#chosen = this.#call.chosen;
    this.#foes = this.#call.foes;
    this.#binary = call.binary ?? false;
  }

  override memento = (): Call => this.#call;

  protected override purpose = () => [this.#call, this.#mode];

  protected context(): object {
    const { skill = "", table, foes, facts = [], bonuses = [], ...plain } = this.#call;
    const snapshot = snapshotFor();
    const cast = castList(this.#call.chosen.filter((uuid) => !snapshot.actor(uuid)?.away));
    const throwers = cast.all.filter((row) => row.near || this.#chosen.includes(row.uuid));
    const names = [skill, ...throwers.flatMap((row) => skillsOf(row.uuid).map((it) => it.name))].filter(
      Boolean,
    );
    const skills = [...new Map(names.map((name) => [normalise(name), name])).values()].sort((a, b) =>
      a.localeCompare(b),
    );
    const extras = [
      ...facts.map(({ name, as }) => `${as === "bonus" ? "+" : "−"}${name}`),
      ...bonuses.map(({ label = "", value }) => `${signed(value)} ${label}`.trim()),
    ];
    return {
      attempt: plain.attempt,
      binary: plain.binary ?? table?.binary,
      opposed: plain.opposed ?? houseRules().opposed,
      cast: { near: cast.near, others: cast.others.filter((row) => row.type !== "situation") },
      skills: skills.map((name) => ({ name, selected: normalise(name) === normalise(skill) })),
      tables: [
        ...(table ? [{ uuid: GIVEN, name: table.name, selected: true }] : []),
        ...effectTables().filter((it) => it.name !== table?.name),
      ],
      extras: listed(extras),
      foes: foeChoices(
        foes.flatMap((uuid) => snapshot.actor(uuid) ?? []),
        knownFoes().filter((foe) => !isOut(foe)),
      ),
      threats: this.#stakesChoices(),
      modes: OPEN_MODES.map((mode) => ({
        mode,
        label: t(`FG.Private.Mode.${mode}`),
        selected: mode === this.#mode,
      })),
    };
  }

  #stakesChoices() {
    return stakesChoices(this.#call.stakes, this.#foes, snapshotFor());
  }

  #tableFor(value: string) {
    return value === GIVEN ? this.#call.table : value ? tableAt(value) : undefined;
  }

  protected override async altered(
    { name, value, form }: HTMLInputElement | HTMLSelectElement,
    done: boolean,
  ) {
    const binary = form?.elements.namedItem("binary");
    if (!done || !isTag(binary, "input")) return;
    if (name === "binary") this.#binary = binary.checked;
    if (name === "table") binary.checked = (await this.#tableFor(value))?.binary ?? this.#binary;
    if (name === "foe") {
      this.#foes = value.split(" ");
      const opposed = form?.elements.namedItem("opposed");
      if (isTag(opposed, "input")) opposed.checked = Boolean(value) || houseRules().opposed;
    } else if (name !== "actor") return;
    this.#chosen = ticked(formValues<Fields>(binary).actor);
    this.refresh();
  }

  static async #onCall(this: CallWindow, _event: Event, button: HTMLElement): Promise<void> {
    const {
      actor: chosen,
      skill,
      table,
      modifier,
      foe,
      mode,
      stakes,
      hidden = false,
      ...plain
    } = formValues<Fields>(button);
    const threat = this.#stakesChoices().find(({ label }) => label === stakes)?.threat;
    const { facts = [], bonuses = [] } = this.#call;
    const foes = foe ? foe.split(" ") : targetedFoes().filter((uuid) => !this.#call.foes.includes(uuid));
    const shared = {
      ...plain,
      modifier: modifier.trim() ? parseNumber(modifier) : undefined,
      table: await this.#tableFor(table),
      stakes: threat && { ...threat, hidden },
      foes,
    };
    const drafts = ticked(chosen).map((actor) => ({
      ...shared,
      ...skillCalled(skill, actorOf(actor, snapshotFor())),
      actor,
      ...entriesFor({ facts, bonuses }, actor, foes),
    }));
    await this.finish(() => openSaves(drafts, this.cardId, mode));
  }
}
