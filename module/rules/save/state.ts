import { FIXED_OPPOSITION, read, type Dice, type Reading, type Result } from "../result.ts";
import type { Card, Named } from "../world.ts";

export const ENTRY_SOURCES = ["fact", "harm", "gear", "number"] as const;

/** One bonus or penalty of a Save. */
export interface Entry {
  /** S2: two entries with one key are the same bonus. */
  key: string;
  source: (typeof ENTRY_SOURCES)[number];
  name: string;
  value: number;
  holder: Named | null;
  secret: boolean;
  by: string;
  byName: string;
}

export interface Skill {
  id: string;
  name: string;
  rating: number;
}

/** What is agreed before the dice. */
export interface Terms {
  thrower: Named;
  attempt: string;
  skill: Skill | null;
  entries: Entry[];
  binary: boolean;
  factsCount: boolean;
  opposed: boolean;
  /** The GM's modifier, when `opposed`. */
  modifier: number;
  /** The npcs that the thrower targeted. */
  foes: Named[];
  table: { name: string; rows: Record<Result, string> } | null;
  cap: number | null;
  /** What the GM has set, and the thrower can no longer change. */
  fixed: ("skill" | "opposition" | "binary")[];
  /** Shared by the Saves that the GM called for together. */
  group: string;
  /** The revision of each user's latest change. */
  edits: { user: string; revision: number }[];
}

export type OpenSave = Terms & { status: "open" };
export type RolledSave = Terms & {
  status: "rolled";
  dice: Dice;
  against: Dice | null;
  correction: number;
  doubled: boolean;
};
export type Save =
  | OpenSave
  | (Terms & { status: "locked"; roller: string })
  | RolledSave
  | (Terms & { status: "settled"; settled: "trivial" | "impossible"; because: string })
  | (Terms & { status: "void" });

/** S2: a mechanic may say that Facts do not count; Harm is invoked as a Fact (C3). */
export function counts(entry: Entry, terms: Terms): boolean {
  return terms.factsCount || entry.source === "gear" || entry.source === "number";
}

/** S2, T1: every distinct bonus and penalty, before any cap. */
export function sumOf(terms: Terms): number {
  return terms.entries.reduce(
    (sum, it) => sum + (counts(it, terms) ? it.value : 0),
    terms.skill?.rating ?? 0,
  );
}

export function agreedMod(terms: Terms): number {
  const cap = terms.cap ?? Infinity;
  return Math.max(-cap, Math.min(cap, sumOf(terms))) || 0;
}

export function modOf(save: Save): number {
  return agreedMod(save) + (save.status === "rolled" ? save.correction : 0);
}

export function readingOf(save: RolledSave): Reading {
  const opposition = save.against ? save.against[0] + save.against[1] + save.modifier : FIXED_OPPOSITION;
  return read(save.dice, modOf(save), opposition);
}

export function revisionOf(terms: Terms): number {
  return Math.max(0, ...terms.edits.map((edit) => edit.revision));
}

export function rolled(terms: Terms, dice: Dice, against: Dice | null): RolledSave {
  return {
    ...terms,
    status: "rolled",
    dice,
    against: terms.opposed ? against : null,
    correction: 0,
    doubled: false,
  };
}

/** The Save on a card: the card's own, or the Resist inside a consequence. */
export function saveOn(card: Card): Save | null {
  if (card.type === "save") return card.state;
  return card.type === "consequence" ? card.state.resist : null;
}

/** What the Save was about, in the table's own words; may be empty. */
export function subjectOf(terms: Terms): string {
  return terms.attempt || (terms.table?.name ?? terms.skill?.name ?? "");
}
