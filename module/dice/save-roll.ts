import { FIXED_OPPOSITION, read, type Dice, type Reading } from "../rules/result.ts";
import { agreedMod, type Cast, type Terms } from "../rules/save/state.ts";

const formulaOf = (mod: number) => `2d6 ${mod < 0 ? "-" : "+"} ${Math.abs(mod)}`;

/** The two faces that count. A module may have left rerolled ones among the results, or added other dice. */
export function facesOf(roll: Roll.Any): Dice | undefined {
  const [first, second, extra] =
    roll.dice.find((die) => die.faces === 6)?.results.filter((it) => it.active !== false) ?? [];
  return first && second && !extra ? [first.result, second.result] : undefined;
}

/** A roll of 2d6 as its two faces and all the rest. */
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

  /** The Result and the Outcome. `result` is Foundry's own, and holds the arithmetic. */
  get reading(): Reading {
    const { opposition } = this.options as { opposition?: number };
    return read(this.faces, this.mod, opposition);
  }
}

/**
 * Rolls what a Save still lacks: dice that were `kept` from an earlier try stand. With `byHand`, a user who enters
 * their dice by hand is asked for them, but a player never for the GM's (T2).
 */
export async function castDice(terms: Terms, byHand: boolean, kept?: Cast): Promise<Cast> {
  let cast = kept;
  if (!cast) {
    const roll = await SaveRoll.withMod(agreedMod(terms)).evaluate({ allowInteractive: byHand });
    cast = { dice: roll.faces, added: roll.mod - agreedMod(terms), rolls: [JSON.stringify(roll)] };
  }
  if (!terms.opposed || cast.against) return cast;
  const roll = await new Roll(formulaOf(terms.modifier)).evaluate({
    allowInteractive: byHand && game.user.isGM,
  });
  const { faces, rest } = split(roll);
  const rolls = cast.rolls && [...cast.rolls, JSON.stringify(roll)];
  return { ...cast, against: faces, addedAgainst: rest - terms.modifier, rolls };
}
