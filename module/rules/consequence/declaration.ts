import { ensure } from "../basics/refusal.ts";
import { isAmong, type Named, namesForCard } from "../model/actors.ts";
import type { Edits } from "../model/commands.ts";
import type { Declaration, Severity } from "../model/consequence.ts";
import { detailsOf, NO_DETAILS } from "../model/details.ts";
import {
  EFFECT_TYPES,
  type EffectInputs,
  EFFECTS,
  type Effects,
  type EffectType,
  mapEffects,
} from "../model/effects/index.ts";
import type { Result } from "../model/result.ts";
import type { Snapshot } from "../model/snapshot.ts";

/** C1: a Failure suggests minor. A Fumble suggests severe, and so does Harm of level 3 or 4. */
export function suggestedSeverity(results: readonly Result[], harmLevel = 0): Severity {
  return results.includes("fumble") || harmLevel >= 3 ? "severe" : "minor";
}

/** C1: the severity that Harm starts with. Below level 3 it has none of its own, and the Throw's Result decides. */
export const severityOfHarm = (level = 0) =>
  suggestedSeverity([], level) === "severe" ? "severe" : undefined;

/** What a consequence is before the GM has said anything. */
export function blankDeclaration(severity: Severity): Declaration {
  return {
    ...mapEffects((type) => EFFECTS[type].none),
    ...NO_DETAILS,
    kind: "complication",
    severity,
    targets: [],
  };
}

/** The declaration with the given fields changed. */
export function edited(declaration: Declaration, edits: Edits, snapshot: Snapshot): Declaration {
  const kind = edits.kind ?? (edits.harm ? "harm" : declaration.kind);
  ensure(kind === declaration.kind || snapshot.kinds.includes(kind), "unknownKind", {
    kind,
    kinds: snapshot.kinds.join(", "),
  });
  const targets = edits.targets ? namesForCard(edits.targets, snapshot) : declaration.targets;
  ensure(targets.length, "noTarget");
  const isSpared = (actor: Named) => isAmong(declaration.targets, actor) && !isAmong(targets, actor);
  const severity = edits.severity ?? declaration.severity;
  const editing = { kind, severity, targets, isSpared, actor: snapshot.actor };
  const inputs: Partial<EffectInputs> = edits;
  return {
    ...mapEffects((type) => EFFECTS[type].edit(declaration[type], inputs[type], editing)),
    ...detailsOf(edits, declaration),
    kind,
    severity,
    targets,
  };
}

/** C7, X2: how many steps of softening avoid the consequence: its Harm's level, or else its severity or its ticks. */
function stepsToAvoid({ harm, tick, severity }: Declaration): number {
  return harm?.level ?? Math.max(tick?.by ?? 0, severity === "severe" ? 2 : 1);
}

function lessened(effects: Effects, by: number): Effects {
  return mapEffects((type) => {
    const { degrees } = EFFECTS[type];
    return degrees ? degrees.lessen(effects[type], by) : effects[type];
  });
}

/** C7: one step down, or two for a Crit. Null when that avoids the consequence. */
export function suggestedSoftening(declaration: Declaration, result: Result): Declaration | null {
  const steps = result === "crit" ? 2 : 1;
  const severity = declaration.harm ? declaration.severity : "minor";
  return steps < stepsToAvoid(declaration)
    ? { ...declaration, ...lessened(declaration, steps), severity }
    : null;
}

/** C7: whether a softening is more severe than what was declared, or has more of the same effect. */
export function isWorse(softened: Declaration, declared: Declaration): boolean {
  function hasMore<T extends EffectType>(type: T): boolean {
    const countIn = (effects: Effects) => EFFECTS[type].degrees?.count(effects[type]) ?? 0;
    return countIn(declared) > 0 && countIn(softened) > countIn(declared);
  }
  return (softened.severity === "severe" && declared.severity === "minor") || EFFECT_TYPES.some(hasMore);
}

/** The consequence softened as far as it can be without being avoided. */
export function mildest(declaration: Declaration): Declaration {
  return {
    ...declaration,
    ...lessened(declaration, stepsToAvoid(declaration) - 1),
    severity: "minor",
  };
}

/** C7: whether the GM's edits name a kind, a severity or an effect. If so, the consequence lands and is not avoided. */
export function saysWhatLands(declared: Declaration, edits: Edits, snapshot: Snapshot): boolean {
  const names = <T extends EffectType>(type: T) =>
    edits[type] && EFFECTS[type].subject(edited(mildest(declared), edits, snapshot)[type]);
  return Boolean(edits.severity ?? edits.kind ?? edits.tick?.by) || EFFECT_TYPES.some(names);
}

/** A consequence's short name: its Harm's name, else its text, else the name of its Fact or gear, else "". */
export function subjectOfDeclaration(declaration: Declaration): string {
  const subjects = EFFECT_TYPES.map(<T extends EffectType>(type: T) =>
    EFFECTS[type].subject(declaration[type]),
  );
  return declaration.harm?.name ?? (declaration.text || (subjects.findLast(Boolean) ?? ""));
}
