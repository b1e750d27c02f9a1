import { openSaves, targetedFoes } from "../api/actions.ts";
import { calledSkill, effectTables, factsIn, skillsOf, tableAt } from "../api/typed-save.ts";
import { isTag } from "../foundry/dom.ts";
import { houseRules } from "../foundry/settings.ts";
import { actorAt, templatePath } from "../foundry/system.ts";
import { listed, signed } from "../foundry/words.ts";
import type { Draft } from "../rules/commands.ts";
import type { TypedSave } from "../rules/text/chat-line.ts";
import { normalise } from "../rules/text/names.ts";
import { parseNumber } from "../rules/text/numbers.ts";
import { castList, likelyActors, tickEveryone } from "./cast.ts";
import { guarded, repeatable } from "./controls.ts";
import { formValues, ticked, type Ticks } from "./forms.ts";
import { LiveWindow } from "./window.ts";

export type Call = Partial<Pick<TypedSave, "facts" | "bonuses" | "binary" | "opposed" | "attempt">> & {
  skill?: string;
  table?: Draft["table"];
};

interface Fields {
  actor: Ticks;
  skill: string;
  table: string;
  attempt: string;
  binary: boolean;
  opposed: boolean;
  modifier: string;
}

/** The value that stands for the table that the call came with. */
const GIVEN = "given";

/** The GM calls for a Save from one character or from several: one Save each. */
export class CallWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-call-window"],
    window: { title: "FG.Call.Title", icon: "fa-solid fa-bullhorn" },
    actions: { everyone: repeatable(tickEveryone), call: guarded(this.#onCall) },
  };
  static override PARTS = { body: { template: templatePath("apps/call") } };

  readonly #call: Call & { chosen: string[]; foes: string[] };

  constructor(call: Call = {}) {
    super();
    const chosen = likelyActors().filter((uuid) => actorAt(uuid)?.type === "character");
    this.#call = { chosen, foes: targetedFoes(), ...call };
  }

  override memento = (): Call => this.#call;

  protected context(): object {
    const { skill = "", table, facts = [], bonuses = [], ...plain } = this.#call;
    const cast = castList(this.#call.chosen);
    const names = [skill, ...cast.near.flatMap((row) => skillsOf(row.uuid).map((it) => it.name))].filter(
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
    };
  }

  #tableFor(value: string) {
    return value === GIVEN ? this.#call.table : value ? tableAt(value) : undefined;
  }

  protected override async altered(
    { name, value, form }: HTMLInputElement | HTMLSelectElement,
    done: boolean,
  ) {
    const binary = form?.elements.namedItem("binary");
    if (name !== "table" || !done || !isTag(binary, "input")) return;
    binary.checked = (await this.#tableFor(value))?.binary ?? binary.checked;
  }

  static async #onCall(this: CallWindow, _event: Event, button: HTMLElement): Promise<void> {
    const { actor: chosen, skill, table, modifier, ...plain } = formValues<Fields>(button);
    const { facts = [], bonuses } = this.#call;
    const shared = {
      ...plain,
      bonuses,
      modifier: modifier.trim() ? parseNumber(modifier) : undefined,
      table: await this.#tableFor(table),
      foes: [...new Set([...this.#call.foes, ...targetedFoes()])],
    };
    const drafts = ticked(chosen).map((actor) => ({
      ...shared,
      ...calledSkill(skill, actor),
      actor,
      facts: factsIn({ facts }, actor),
    }));
    await this.finish(() => openSaves(drafts, this.cardId));
  }
}
