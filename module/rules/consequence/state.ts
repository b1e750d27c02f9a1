import type { Severity } from "../commands.ts";
import { fails } from "../result.ts";
import { readingOf, type Save } from "../save/state.ts";
import type { Named } from "../world.ts";

/** C2. A module may add more. */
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

/** What a consequence does. */
export interface Blow {
  kind: string;
  severity: Severity;
  text: string;
  targets: Named[];
  harm: { level: number; name: string } | null;
  gear: { holder: Named; id: string; name: string }[];
  fact: { name: string; lasting: boolean; on: Named[] } | null;
}

export const ANSWERS = ["waiting", "accepted", "declined"] as const;

/** A character who gets to answer: a target, or one whose failed Throw caused it (C4). */
export interface Party extends Named {
  /** "declined" accepts the consequence, without the Grit. */
  answer: (typeof ANSWERS)[number];
}

export interface Cause {
  save: string;
  thrower: Named;
  subject: string;
  /** C4: a character's failed Throw, which can give Grit. */
  earns: boolean;
}

export const TRACE_TYPES = ["harm", "fact", "gear"] as const;
export const UNDOINGS = ["undone", "changed", "gone"] as const;

/** Something that landing did to an actor, kept so that it can be undone. */
export interface Trace {
  type: (typeof TRACE_TYPES)[number];
  holder: Named;
  id: string;
  name: string;
  level: number;
  undoing: (typeof UNDOINGS)[number] | null;
}

export const GRIT_NOTES = ["gained", "spent", "takenBack", "alreadySpent", "returned"] as const;

export interface GritNote {
  holder: Named;
  note: (typeof GRIT_NOTES)[number];
}

export interface Declared {
  declared: Blow;
  parties: Party[];
  causes: Cause[];
  /** C8: the consequence whose failed Resist led to this one, or "". */
  escalates: string;
  resist: Save | null;
  /** C7: what the GM made of it. */
  softened: Blow | null;
  traces: Trace[];
  grit: GritNote[];
}

export type Consequence = Declared &
  (
    | { status: "open"; resist: null }
    | { status: "resisting"; resist: Save }
    | { status: "resisted"; resist: Save }
    | { status: "avoided"; softened: Blow }
    | { status: "landed" }
    | { status: "withdrawn" }
    | { status: "undone" }
  );

export function isPending({ status }: Consequence): boolean {
  return status === "open" || status === "resisting" || status === "resisted";
}

/** A withdrawn or undone consequence counts as never declared. */
export function stands({ status }: Consequence): boolean {
  return status !== "withdrawn" && status !== "undone";
}

export function resistFailed({ resist }: Consequence): boolean {
  return resist?.status === "rolled" && fails(readingOf(resist).result);
}

/** What the blow is about, in the GM's own words; empty when it was only narrated. */
export function subjectOfBlow(blow: Blow): string {
  return blow.harm?.name ?? (blow.text || (blow.fact?.name ?? blow.gear.map((it) => it.name).join(", ")));
}
