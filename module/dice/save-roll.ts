import { FIXED_OPPOSITION, read, type Dice, type Reading } from "../rules/result.ts";
import { modOf, readingOf, type RolledSave } from "../rules/save/state.ts";

const formulaOf = (mod: number) => `2d6 ${mod < 0 ? "-" : "+"} ${Math.abs(mod)}`;

/** The two faces that count. A dice module may leave rerolled ones among the results. */
function facesOf(roll: Roll): Dice {
  const [first, second, extra] = roll.dice.flatMap((die) => die.results.filter((it) => it.active !== false));
  if (!first || !second || extra) throw new Error(`"${roll.formula}" is not an evaluated roll of two dice.`);
  return [first.result, second.result];
}

/** S3: 2d6 + Mod, where two sixes are a Crit and two ones a Fumble whatever the Mod. */
export class SaveRoll extends Roll {
  static withMod(mod: number, opposition: number = FIXED_OPPOSITION): SaveRoll {
    const options: Roll.Options & { opposition: number } = { opposition };
    return new this(formulaOf(mod), {}, options);
  }

  get faces(): Dice {
    return facesOf(this);
  }

  get mod(): number {
    const [first, second] = this.faces;
    return (this.total ?? 0) - first - second;
  }

  /** The Result and the Outcome. `result` is Foundry's own, and holds the arithmetic. */
  get reading(): Reading {
    const { opposition } = this.options as { opposition?: number };
    return read(this.faces, this.mod, opposition);
  }
}

/** Casts the thrower's dice, by hand if that is how the user rolls. */
export async function castDice(mod: number, allowInteractive: boolean): Promise<Dice> {
  return facesOf(await SaveRoll.withMod(mod).evaluate({ allowInteractive }));
}

/** T2: casts the GM's dice. A player is never asked to enter them. */
export async function castOpposition(modifier: number, allowInteractive: boolean): Promise<Dice> {
  return facesOf(
    await new Roll(formulaOf(modifier)).evaluate({ allowInteractive: allowInteractive && game.user.isGM }),
  );
}

function stored(className: string, faces: Dice, mod: number, options: object): string {
  const term = (name: string, fields: object) => ({ class: name, options: {}, evaluated: true, ...fields });
  const results = faces.map((result) => ({ result, active: true }));
  return JSON.stringify({
    class: className,
    options,
    dice: [],
    formula: formulaOf(mod),
    terms: [
      term("Die", { number: 2, faces: 6, modifiers: [], results }),
      term("OperatorTerm", { operator: mod < 0 ? "-" : "+" }),
      term("NumericTerm", { number: Math.abs(mod) }),
    ],
    total: faces[0] + faces[1] + mod,
    evaluated: true,
  });
}

/** A Save's dice as a message stores them. Only faces travel between clients, never a formula. */
export function storedRolls(save: RolledSave): string[] {
  const own = stored(SaveRoll.name, save.dice, modOf(save), { opposition: readingOf(save).opposition });
  return save.against ? [own, stored(Roll.name, save.against, save.modifier, {})] : [own];
}
