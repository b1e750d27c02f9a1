// X9: all the prompts that could follow from some Saves, each with how well it fits them.
import { derivedId } from "../basics/derived-id.ts";
import { isSameName } from "../basics/names.ts";
import { suggestedSeverity } from "../consequence/declaration.ts";
import { declarationFrom } from "../consequence/threats.ts";
import type { NewDeclaration } from "../model/commands.ts";
import { fails, type Result } from "../model/result.ts";
import { resultOf, type Save } from "../model/save.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Stakes } from "../model/threat.ts";
import { GROWN, READY, type Row, type Source } from "./table.ts";
import { clocksNear, type Touched, touchedBy } from "./touched.ts";

/** The best fit comes first. */
export const FITS = ["clock", "friend", "grown", "suited", "any", "unsuited"] as const;

export interface Prompt {
  /** `offer` is the same whenever this prompt comes up again. */
  declaration: NewDeclaration & { offer: string };
  /** What it is about. No two prompts on show are about one thing. */
  about: string;
  fit: (typeof FITS)[number];
}

/** What prompts are made from, besides the Saves. */
export interface Material {
  /** The words of a row of the table, and the name of what it leaves, in the GM's language. */
  words(row: string, names: { name: string; what: string }): { text: string; leaves: string };
  /** The world's own threats, which no actor holds. */
  threats: readonly Stakes[];
  /** The declarations that modules add. */
  added: readonly NewDeclaration[];
}

/** A friend who helped is the most particular thing about a Save. A thread is there for every Save, so it takes its turn. */
const FIT_BY_SOURCE: Partial<Record<Source, Prompt["fit"]>> = {
  clock: "clock",
  secretClock: "clock",
  lender: "friend",
  thread: "suited",
};

function fitsResults({ only }: Row, results: readonly Result[]): boolean {
  if (only === "fumble") return results.includes("fumble");
  return only !== "failed" || results.every(fails);
}

function fitOf(skills: readonly string[], { skill }: Save): Prompt["fit"] {
  if (!skills.length) return "any";
  const isUsed = (name: string) => skill && [skill.name, skill.starter].some((it) => isSameName(it, name));
  return skills.some(isUsed) ? "suited" : "unsuited";
}

/** One consequence for several throwers can be about nothing but their place, or else be a Ready Threat. */
export function deckFor(saves: readonly [Save, ...Save[]], material: Material, snapshot: Snapshot): Prompt[] {
  const [first] = saves;
  const results = saves.flatMap((save) => resultOf(save) ?? []);
  const severity = suggestedSeverity(results);
  const throwers = saves.map(({ thrower }) => thrower.uuid);

  function declared({ id, kind, leaves }: Row, about?: Touched): Prompt["declaration"] {
    const words = material.words(id, { name: first.thrower.name, what: about?.what ?? "" });
    const harm = { name: words.leaves, level: severity === "severe" ? 2 : 1 };
    const fact = {
      name: words.leaves,
      lasting: leaves === "lasting",
      on: about?.holder ? [about.holder] : [],
    };
    const left = leaves === "harm" ? { harm } : leaves && { fact };
    return {
      kind,
      severity,
      text: words.text,
      ...left,
      ...about?.effects,
      offer: derivedId(id, about?.key ?? ""),
    };
  }

  const touched = saves.length > 1 ? clocksNear(first, snapshot) : touchedBy(first, snapshot);
  const grown = touched.flatMap((it) =>
    GROWN.filter((row) => row.from === it.source && fitsResults(row, results)).map((row): Prompt => ({
      declaration: declared(row, it),
      about: it.key,
      fit: FIT_BY_SOURCE[it.source] ?? "grown",
    })),
  );
  const added = material.added.map((it): Prompt => {
    const offer = derivedId(JSON.stringify(it));
    return { declaration: { severity, ...it, offer }, about: offer, fit: "grown" };
  });
  const own = material.threats.map((threat): Prompt => {
    const declaration = {
      ...declarationFrom(threat, throwers, snapshot),
      severity,
      offer: derivedId(threat.holder, threat.name),
    };
    // A world's own threat suits that world, unless it names another Skill.
    return {
      declaration,
      about: threat.name,
      fit: threat.resistWith ? fitOf([threat.resistWith], first) : "suited",
    };
  });
  const ready = READY.filter((row) => fitsResults(row, results)).map((row): Prompt => ({
    declaration: declared(row),
    about: row.id,
    fit: row.only === "fumble" && !row.skills.length ? "suited" : fitOf(row.skills, first),
  }));
  return [...grown, ...added, ...own, ...ready];
}
