// A message stores the Rolls that were rolled, with all that modules did to them. Only their Mod is ever changed.
import { logging } from "../foundry/notices.ts";
import type { Dice } from "../rules/model/result.ts";
import { modOf, readingOf, type RolledSave } from "../rules/model/save.ts";
import { facesOf, SaveRoll } from "./save-roll.ts";

const { NumericTerm, OperatorTerm, RollTerm } = foundry.dice.terms;

const term = (data: object) => RollTerm.fromData({ options: {}, evaluated: true, ...data });

const modTerms = (mod: number, options = {}) => [
  term({ class: "OperatorTerm", operator: mod < 0 ? "-" : "+" }),
  term({ class: "NumericTerm", number: Math.abs(mod), options }),
];

/** Parses a Roll's JSON from another client, and accepts it only if the Roll shows these faces. */
function revived(json: string | undefined, faces: Dice): Roll.Any | undefined {
  try {
    const roll = json ? Roll.fromJSON(json) : undefined;
    return roll && Number.isInteger(roll.total) && facesOf(roll)?.join() === faces.join() ? roll : undefined;
  } catch (error) {
    return logging("A roll could not be read, and is stored as its two faces.")(error);
  }
}

/** 1 for a plus, -1 for a minus, and 0 for any other term. */
function signOf(it: unknown): number {
  if (!(it instanceof OperatorTerm)) return 0;
  if (it.operator === "+") return 1;
  return it.operator === "-" ? -1 : 0;
}

/** The terms with `by` added to their Mod, which is the first added or subtracted number with no flavor text. */
function termsShifted(terms: Roll.Any["terms"], by: number) {
  const at = terms.findIndex(
    (it, index) => it instanceof NumericTerm && !it.flavor && signOf(terms[index - 1]),
  );
  const old = terms[at];
  if (!(old instanceof NumericTerm)) return [...terms, ...modTerms(by)];
  const mod = signOf(terms[at - 1]) * old.number + by;
  return terms.toSpliced(at - 1, 2, ...modTerms(mod, old.options));
}

function shifted(roll: Roll.Any, by: number): Roll.Any {
  if (!by) return roll;
  return (roll.constructor as typeof Roll).fromTerms(termsShifted(roll.terms, by), roll.options);
}

/** An evaluated Roll with these faces. `method` is Foundry's word for how its dice were rolled. */
export function rollShowing(faces: Dice, mod: number, Class: typeof Roll, method?: string): Roll.Any {
  const results = faces.map((result) => ({ result, active: true }));
  return Class.fromTerms([
    term({ class: "Die", number: 2, faces: 6, modifiers: [], results, ...(method && { method }) }),
    ...modTerms(mod),
  ]);
}

function rollFor(json: string | undefined, faces: Dice, mod: number, Class: typeof Roll): Roll.Any {
  const roll = revived(json, faces);
  if (roll) return shifted(roll, faces[0] + faces[1] + mod - (roll.total ?? 0));
  // The Roll was not sent, or does not show these faces, so one is built that does.
  return rollShowing(faces, mod, Class);
}

/**
 * Builds a message's `rolls` for this Save from the JSON of the original Rolls. Their totals are adjusted to match the
 * Save, in case the GM corrected its Mod or the dice were kept from a try with another Mod.
 */
export function storedRolls(save: RolledSave, rolled: readonly string[] = []): string[] {
  const own = rollFor(rolled[0], save.dice, modOf(save), SaveRoll as typeof Roll);
  Object.assign(own.options, { opposition: readingOf(save).opposition });
  const rolls =
    save.against && !save.rival ? [own, rollFor(rolled[1], save.against, save.modifier, Roll)] : [own];
  return rolls.map((roll) => JSON.stringify(roll));
}
