import { LIMITS } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { type Dice, FIXED_OPPOSITION, read, type Reading } from "../rules/model/result.ts";
import { agreedMod, type Cast, type Terms } from "../rules/model/save.ts";

const formulaOf = (mod: number) => `2d6 ${mod < 0 ? "-" : "+"} ${Math.abs(mod)}`;

/** The two faces that count. A module may have left rerolled ones among the results, or added other dice. */
export function facesOf(roll: Roll.Any): Dice | undefined {
  const [first, second, extra] =
    roll.dice.find((die) => die.faces === 6)?.results.filter((it) => it.active !== false) ?? [];
  return first && second && !extra ? [first.result, second.result] : undefined;
}

/** Splits a roll's total into its two faces and everything else, which is the Mod. */
function split(roll: Roll): { faces: Dice; rest: number } {
  const faces = facesOf(roll);
  if (!faces) throw new Error(`"${roll.formula}" is not an evaluated roll of two dice.`);
  return { faces, rest: (roll.total ?? 0) - faces[0] - faces[1] };
}

/** S3: 2d6 + Mod, where two sixes are a Crit and two ones a Fumble whatever the Mod. */
export class SaveRoll extends Roll {
  static withMod(mod: number, opposition: number = FIXED_OPPOSITION): SaveRoll {
    const options: Roll.Options & { opposition: number } = { opposition };
    return new this(formulaOf(mod), {}, options);
  }

  get faces(): Dice {
    return split(this).faces;
  }

  get mod(): number {
    return split(this).rest;
  }

  /** The Result and the Outcome. This is not named `result`, because Foundry's Roll uses that for the arithmetic. */
  get reading(): Reading {
    const { opposition } = this.options as { opposition?: number };
    return read(this.faces, this.mod, opposition);
  }
}

/** Evaluates the roll. Refuses one that a module has made unusable, before it is shown or kept for another try. */
async function evaluated(roll: Roll, mod: number, allowInteractive: boolean) {
  await roll.evaluate({ allowInteractive });
  const [faces, json] = [facesOf(roll), JSON.stringify(roll)];
  const added = faces ? split(roll).rest - mod : NaN;
  const fits = Number.isInteger(added) && Math.abs(added) <= LIMITS.number && json.length <= LIMITS.roll;
  ensure(faces && fits, "oddRoll", { formula: roll.formula, most: LIMITS.number, size: LIMITS.roll });
  return { faces, added, json };
}

async function castOwnDice(mod: number, byHand: boolean): Promise<Cast> {
  const { faces, added, json } = await evaluated(SaveRoll.withMod(mod), mod, byHand);
  return { dice: faces, added, rolls: [json] };
}

/**
 * Rolls the dice that a Save still needs, reusing any `kept` from an earlier try. With `byHand`, a user who has manual
 * dice is asked to enter them, but a player is never asked for the GM's dice (T2).
 */
export async function castDice(terms: Terms, byHand: boolean, kept?: Cast): Promise<Cast> {
  const cast = kept ?? (await castOwnDice(agreedMod(terms), byHand));
  if (!terms.opposed || cast.against) return cast;
  const { modifier } = terms;
  const { faces, added, json } = await evaluated(
    new Roll(formulaOf(modifier)),
    modifier,
    byHand && game.user.isGM,
  );
  return { ...cast, against: faces, addedAgainst: added, rolls: cast.rolls && [...cast.rolls, json] };
}
