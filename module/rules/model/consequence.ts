import type { Named } from "./actors.ts";
import type { ConsequenceDetails } from "./details.ts";
import type { Mark } from "./effects/effect.ts";
import type { Effects, EffectType } from "./effects/index.ts";
import { fails } from "./result.ts";
import { readingOf, type Save } from "./save.ts";

/** C2: the built-in kinds of consequence. A module may register more. */
export const KINDS = [
  "harm",
  "advantage",
  "opportunity",
  "exposure",
  "complication",
  "backlash",
  "equipment",
  "escalation",
] as const;

export const SEVERITIES = ["minor", "severe"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What the GM says happens, and to whom. */
export interface Declaration extends ConsequenceDetails, Effects {
  kind: string;
  severity: Severity;
  targets: Named[];
}

export const ANSWERS = ["waiting", "accepted", "declined"] as const;

/** A character who gets to answer: a target, or one whose failed Throw caused it (C4). */
export interface Answerer extends Named {
  /** "declined" accepts the consequence, without the Grit. */
  answer: (typeof ANSWERS)[number];
}

/** A Save that the consequence follows from. */
export interface Cause {
  save: string;
  thrower: Named;
  subject: string;
  /** C4: the Save is a character's failed Throw, so it can earn Grit. */
  earns: boolean;
  /** How many Long Rests the thrower had had when the consequence landed. */
  rests: number;
}

/**
 * What undoing did to a trace's Item. "changed" and "gone": the Item had been edited or deleted. "kept": another claim
 * holds it. "skipped": the effect never reached the sheet.
 */
export const UNDOINGS = ["undone", "kept", "changed", "gone", "skipped"] as const;

/** What one effect did to one Item, and what became of that if the consequence was undone. */
export interface Trace extends Mark {
  type: EffectType;
  undoing: (typeof UNDOINGS)[number] | null;
}

export const GRIT_NOTES = [
  "gained",
  "spent",
  "takenBack",
  "alreadySpent",
  "returned",
  "neverHad",
  "rested",
] as const;

export interface GritNote {
  holder: Named;
  note: (typeof GRIT_NOTES)[number];
}

interface Common {
  declared: Declaration;
  parties: Answerer[];
  causes: Cause[];
  /** C8: the consequence whose failed Resist led to this one, or "". */
  escalates: string;
  /** Only the GMs and the players of its targets and parties see the card. */
  inPrivate: boolean;
  /** X1: it is private only because it falls on the hidden alone, and becomes public if they are shown in this scene. */
  untilShown: boolean;
  /** An id shared by consequences that were declared together, or "". */
  group: string;
  /** The one-click offer on the Save's card that declared this consequence, or "". Each offer can be used once. */
  offer: string;
  /** X2: this is something that a success won, so nobody is asked to Accept or Resist. */
  gain: boolean;
  resist: Save | null;
  /** C7: the milder declaration that replaces `declared` after a successful Resist. */
  softened: Declaration | null;
  traces: Trace[];
  /** X1: the foes for whom this consequence alone is enough to be out of the scene. */
  out: Named[];
  grit: GritNote[];
}

export type Consequence = Common &
  (
    | { status: "open"; resist: null }
    | { status: "resisting"; resist: Save }
    | { status: "resisted"; resist: Save }
    | { status: "avoided"; softened: Declaration }
    | { status: "landed" }
    | { status: "withdrawn" }
    | { status: "undone" }
  );

export function isPending({ status }: Consequence): boolean {
  return status === "open" || status === "resisting" || status === "resisted";
}

/** A withdrawn or undone consequence counts as never declared. */
export function isInForce({ status }: Consequence): boolean {
  return status !== "withdrawn" && status !== "undone";
}

export function resistFailed({ resist }: Consequence): boolean {
  return resist?.status === "rolled" && fails(readingOf(resist).result);
}
