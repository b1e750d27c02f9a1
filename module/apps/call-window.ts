import { houseRules } from "../foundry/settings.ts";
import { actorAt, templatePath } from "../foundry/system.ts";
import { listed, signed } from "../foundry/words.ts";
import type { Draft } from "../rules/commands.ts";
import { normalise } from "../rules/names.ts";
import type { TypedSave } from "../rules/typed-line.ts";
import { openSaves, targetedFoes } from "../table/actions.ts";
import { calledSkill, effectTables, factsIn, skillsOf, tableAt } from "../table/typed-save.ts";
import { castList, likelyActors, tickEveryone } from "./cast.ts";
import { fieldsOf, type Handlers } from "./controls.ts";
import { LiveWindow } from "./window.ts";

export type Call = Partial<Pick<TypedSave, "facts" | "bonuses" | "binary" | "opposed" | "attempt">> & {
  skill?: string;
  table?: Draft["table"];
};

/** The value that stands for the table that the call came with. */
const GIVEN = "given";

/** The GM calls for a Save from one character or from several: one Save each. */
export class CallWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-call-window"],
    window: { title: "FG.Call.Title", icon: "fa-solid fa-bullhorn" },
  };
  static override PARTS = { body: { template: templatePath("apps/call") } };

  readonly #call: Call;
  readonly #chosen = likelyActors().filter((uuid) => actorAt(uuid)?.type === "character");
  readonly #foes = targetedFoes();

  constructor(call: Call = {}) {
    super();
    this.#call = call;
  }

  protected context(): object {
    const { skill = "", table, facts = [], bonuses = [], ...plain } = this.#call;
    const cast = castList(this.#chosen);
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
    if (name !== "table" || !done || !(binary instanceof HTMLInputElement)) return;
    binary.checked = (await this.#tableFor(value))?.binary ?? binary.checked;
  }

  protected handlers(): Handlers {
    return {
      everyone: tickEveryone,
      call: async (form) => {
        const fields = fieldsOf(form);
        const { facts = [], bonuses } = this.#call;
        const shared = {
          ...{
            bonuses,
            attempt: fields.text("attempt"),
            binary: fields.has("binary"),
            opposed: fields.has("opposed"),
          },
          modifier: fields.text("modifier").trim() ? fields.number("modifier") : undefined,
          table: await this.#tableFor(fields.text("table")),
          foes: [...new Set([...this.#foes, ...targetedFoes()])],
        };
        const drafts = fields.texts("actor").map((actor) => ({
          ...shared,
          ...calledSkill(fields.text("skill"), actor),
          actor,
          facts: factsIn({ facts }, actor),
        }));
        await openSaves(drafts);
        await this.close({ animate: false });
      },
    };
  }
}
