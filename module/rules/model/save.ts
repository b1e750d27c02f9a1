import type { Named } from "./actors.ts";
import type { OpenMode } from "./audience.ts";
import { INVOCABLE } from "./items.ts";
import { type Dice, fails, FIXED_OPPOSITION, read, type Reading, type Result } from "./result.ts";
import type { Stakes } from "./threat.ts";

export const ENTRY_SOURCES = [...INVOCABLE, "number"] as const;

/** One bonus or penalty of a Save. */
export interface Entry {
  /** S2: two entries with one key are the same bonus. */
  key: string;
  source: (typeof ENTRY_SOURCES)[number];
  name: string;
  value: number;
  holder: Named | null;
  /** The id of the holder's Item, or "" for a number. */
  item: string;
  hinders: boolean;
  /** The holder was a situation in play when this was invoked. The entry drops out if that situation leaves play. */
  inPlay: boolean;
  secret: boolean;
  by: string;
  byName: string;
}

export interface Skill {
  id: string;
  name: string;
  /** The English name of a starter Skill that has not been renamed, by which each reader translates it. Else "". */
  starter: string;
  rating: number;
}

export const FIXABLE = ["skill", "opposition", "binary", "foes"] as const;

/** What is agreed before the dice. */
export interface Terms {
  thrower: Named;
  attempt: string;
  skill: Skill | null;
  /** X1: an npc thrower's modifier, which counts unless the npc uses one of its Skills. Null for a character. */
  ownModifier: number | null;
  entries: Entry[];
  /** S2: the entries whose Items can no longer be invoked, kept so that the Save can say what dropped out. */
  dropped: Entry[];
  binary: boolean;
  factsCount: boolean;
  opposed: boolean;
  /** T2: someone has said whether it is opposed. Until then that follows from whom it faces. */
  opposedByHand: boolean;
  /** The GM's modifier, when `opposed`. */
  modifier: number;
  /** Whether `modifier` tracks the highest of the foes' modifiers. True until someone sets it by hand. */
  modifierFollows: boolean;
  /** The npcs that the thrower faces. An npc can also face characters. */
  foes: Named[];
  /** T2: the other thrower of a contest. Their Save is the other card of this one's `group`. */
  rival: Named | null;
  /** X6: the UUID of the place that the Save is made in, or "" for everywhere. It follows the thrower until the roll. */
  place: string;
  /** S2: the keys of the situations' difficulties that the GM has struck from this Save. */
  waived: string[];
  table: { name: string; rows: Record<Result, string> } | null;
  /** X3: the threat that was put on this Save before the roll. */
  stakes: Stakes | null;
  cap: number | null;
  /** What the GM has set, and the thrower can no longer change. */
  fixed: (typeof FIXABLE)[number][];
  /** An id shared by Saves that were called for together, or "". */
  group: string;
  mode: OpenMode;
  /** The revision of each user's latest change. */
  edits: { user: string; revision: number }[];
}

/** The dice that were rolled for a Save. */
export interface Cast {
  dice: Dice;
  /** T2: the GM's dice. */
  against?: Dice;
  /** What modules added to each of the two rolls, beyond its dice and its modifier. */
  added?: number;
  addedAgainst?: number;
  /** The thrower's Roll and then the GM's, as Foundry's JSON. */
  rolls?: string[];
  /** X11: the name of the user who entered real dice. */
  enteredBy?: string;
}

/** S1: the Item that the GM named as the reason for settling a Save. */
export interface Reason {
  holder: string;
  item: string;
  secret: boolean;
}

export type OpenSave = Terms & { status: "open" };
/** T2: one side of a contest, whose dice are kept out of sight until the other side has rolled. */
export type CastSave = Terms & {
  status: "cast";
  dice: Dice;
  added: number;
  heldRolls: string[];
  enteredBy: string;
};
export type RolledSave = Terms & {
  status: "rolled";
  dice: Dice;
  against: Dice | null;
  /** What a module added to the thrower's roll. This is added to the Mod after the cap. */
  added: number;
  /** X11: the name of the user who entered real dice, or "". */
  enteredBy: string;
  /** What the GM changed the Mod by, after the roll. */
  correction: number;
  doubled: boolean;
  /** C1: false once the GM has let it go, or its scene has ended. */
  waitsForGM: boolean;
};
export type Save =
  | OpenSave
  | CastSave
  | RolledSave
  | (Terms & {
      status: "settled";
      settled: "trivial" | "impossible";
      because: string;
      settledBy: Reason | null;
      waitsForGM: boolean;
    })
  | (Terms & { status: "void" });

/** S2: a mechanic may say that Facts do not count; Harm is invoked as a Fact (C3). */
export function counts(entry: Entry, terms: Terms): boolean {
  return terms.factsCount || entry.source === "gear" || entry.source === "number";
}

/** X1: what an npc's modifier adds to its own Save. */
export const ownBonusOf = ({ skill, ownModifier }: Terms) => (skill?.id ? 0 : (ownModifier ?? 0));

/** S2, T1: every distinct bonus and penalty, before any cap. */
export function sumOf(terms: Terms): number {
  return terms.entries.reduce(
    (sum, it) => sum + (counts(it, terms) ? it.value : 0),
    (terms.skill?.rating ?? 0) + ownBonusOf(terms),
  );
}

export function agreedMod(terms: Terms): number {
  const cap = terms.cap ?? Infinity;
  return Math.max(-cap, Math.min(cap, sumOf(terms))) || 0;
}

export function modOf(save: Save): number {
  return agreedMod(save) + (save.status === "rolled" ? save.added + save.correction : 0);
}

export function readingOf(save: RolledSave): Reading {
  const opposition = save.against ? save.against[0] + save.against[1] + save.modifier : FIXED_OPPOSITION;
  return read(save.dice, modOf(save), opposition);
}

/** S1, S3: a finished Save's Result. One that was settled without dice counts as a Pass or a Failure. */
export function resultOf(save: Save): Result | undefined {
  if (save.status === "rolled") return readingOf(save).result;
  if (save.status !== "settled") return undefined;
  return save.settled === "trivial" ? "pass" : "failure";
}

/** S3, C1: whether the rules ask the GM for a consequence: after a failure, and after a Seven that is not binary. */
export function asksForConsequence(save: Save): boolean {
  const result = resultOf(save);
  return result !== undefined && (fails(result) || (result === "seven" && !save.binary));
}

/** C1: whether the GM has let a finished Save go, or its scene has ended. */
export const isLetGo = (save: Save) =>
  (save.status === "rolled" || save.status === "settled") && !save.waitsForGM;

export function revisionOf(terms: Terms): number {
  return Math.max(0, ...terms.edits.map((edit) => edit.revision));
}

export function rolled(
  terms: Terms,
  { dice, against, added = 0, addedAgainst = 0, enteredBy = "" }: Cast,
): RolledSave {
  const opposition =
    terms.opposed && against ? { against, modifier: terms.modifier + addedAgainst } : { against: null };
  return {
    ...terms,
    ...opposition,
    status: "rolled",
    dice,
    added,
    enteredBy,
    correction: 0,
    doubled: false,
    dropped: [],
    waitsForGM: true,
  };
}

/** A Save's short name: the attempt, else its effect table's name, else its Skill's, in English if it is a starter. */
export function subjectOf(terms: Terms): string {
  return terms.attempt || (terms.table?.name ?? (terms.skill?.starter || (terms.skill?.name ?? "")));
}

/** A `sendDice` command with dummy dice, for asking the rules whether this Save could be rolled. It is never sent. */
export function rollingCommand(card: string, terms: Terms) {
  const dice: Dice = [3, 4];
  const [revision, mod] = [revisionOf(terms), agreedMod(terms)];
  return { action: "sendDice", card, revision, mod, dice, against: dice, mode: "public" } as const;
}
