import { isAmong, namedAll, type Named } from "../actors.ts";
import type { Edits } from "../commands.ts";
import {
  EFFECT_TYPES,
  EFFECTS,
  mapEffects,
  type EffectInputs,
  type Effects,
  type EffectType,
} from "../effects/index.ts";
import { ensure } from "../refusal.ts";
import type { Result } from "../result.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Declaration, Severity } from "./state.ts";

/** C1: a Failure suggests minor. A Fumble suggests severe, and so does Harm of level 3 or 4. */
export function suggestedSeverity(results: readonly Result[], harmLevel = 0): Severity {
  return results.includes("fumble") || harmLevel >= 3 ? "severe" : "minor";
}

/** What a consequence is before the GM has said anything. */
export function blankDeclaration(severity: Severity): Declaration {
  return {
    ...mapEffects((type) => EFFECTS[type].none),
    kind: "complication",
    severity,
    text: "",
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
  const targets = edits.targets ? namedAll(edits.targets, snapshot) : declaration.targets;
  ensure(targets.length, "noTarget");
  const isSpared = (actor: Named) => isAmong(declaration.targets, actor) && !isAmong(targets, actor);
  const editing = { kind, targets, isSpared, actor: snapshot.actor };
  const inputs: Partial<EffectInputs> = edits;
  return {
    ...mapEffects((type) => EFFECTS[type].edit(declaration[type], inputs[type], editing)),
    kind,
    severity: edits.severity ?? declaration.severity,
    text: edits.text ?? declaration.text,
    targets,
  };
}

/** How many steps down its effects can go before they are gone, or 0 if none of them comes in degrees. */
function degreesOf(effects: Effects): number {
  return Math.max(
    ...EFFECT_TYPES.map(<T extends EffectType>(type: T) => EFFECTS[type].degrees?.count(effects[type]) ?? 0),
  );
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
  const degrees = degreesOf(declaration);
  if (degrees) return steps < degrees ? { ...declaration, ...lessened(declaration, steps) } : null;
  return declaration.severity === "severe" && steps === 1 ? { ...declaration, severity: "minor" } : null;
}

/** C7: whether a softening is more severe than what was declared, or has more of the same effect. */
export function isWorse(softened: Declaration, declared: Declaration): boolean {
  const hasMore = <T extends EffectType>(type: T) => {
    const [now = 0, before] = [softened, declared].map((it: Effects) =>
      EFFECTS[type].degrees?.count(it[type]),
    );
    return before && now > before;
  };
  return (softened.severity === "severe" && declared.severity === "minor") || EFFECT_TYPES.some(hasMore);
}

/** The least that a consequence can be and still land. */
export function mildest(declaration: Declaration): Declaration {
  return {
    ...declaration,
    ...lessened(declaration, Math.max(0, degreesOf(declaration) - 1)),
    severity: "minor",
  };
}

/** C7: whether a softening names a kind, a severity or an effect. It then lands, where it would else be avoided. */
export function saysWhatLands(declared: Declaration, edits: Edits, snapshot: Snapshot): boolean {
  const names = <T extends EffectType>(type: T) =>
    edits[type] && EFFECTS[type].subject(edited(mildest(declared), edits, snapshot)[type]);
  return Boolean(edits.severity ?? edits.kind) || EFFECT_TYPES.some(names);
}

/** What a consequence is about, in the GM's own words; empty when it was only narrated. */
export function subjectOfDeclaration(declaration: Declaration): string {
  const subjects = EFFECT_TYPES.map(<T extends EffectType>(type: T) =>
    EFFECTS[type].subject(declaration[type]),
  );
  return declaration.harm?.name ?? (declaration.text || (subjects.findLast(Boolean) ?? ""));
}
