// A message stores the Rolls that were rolled, with all that modules did to them. Only their Mod is ever changed.
import { logging } from "../foundry/notices.ts";
import type { Dice } from "../rules/result.ts";
import { modOf, readingOf, type RolledSave } from "../rules/save/state.ts";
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

const signOf = (it: unknown) => (it instanceof OperatorTerm && { "+": 1, "-": -1 }[it.operator]) || 0;

/** Adds `by` to the roll's Mod, which is its first added or subtracted number with no flavor text. */
function shifted(roll: Roll.Any, by: number): Roll.Any {
  if (!by) return roll;
  const at = roll.terms.findIndex(
    (it, index, all) => it instanceof NumericTerm && !it.flavor && signOf(all[index - 1]),
  );
  const old = roll.terms[at];
  const terms =
    old instanceof NumericTerm
      ? roll.terms.toSpliced(
          at - 1,
          2,
          ...modTerms(signOf(roll.terms[at - 1]) * old.number + by, old.options),
        )
      : [...roll.terms, ...modTerms(by)];
  return (roll.constructor as typeof Roll).fromTerms(terms, roll.options);
}

function rollFor(json: string | undefined, faces: Dice, mod: number, Class: typeof Roll): Roll.Any {
  const roll = revived(json, faces);
  if (roll) return shifted(roll, faces[0] + faces[1] + mod - (roll.total ?? 0));
  // A plan or unsent dice that were stored without their Rolls have only the faces.
  const results = faces.map((result) => ({ result, active: true }));
  return Class.fromTerms([
    term({ class: "Die", number: 2, faces: 6, modifiers: [], results }),
    ...modTerms(mod),
  ]);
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
