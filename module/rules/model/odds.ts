import { type Dice, FIXED_OPPOSITION, read, type Result, RESULTS } from "./result.ts";

/** A fixed total, or the GM's own 2d6 with a modifier (T2). */
export type Opposition = number | { modifier: number };

const FACES = [1, 2, 3, 4, 5, 6];
const ROLLS = FACES.flatMap((first) => FACES.map((second): Dice => [first, second]));

/** The exact chance of each Result, from 0 to 1, counted over every way that the dice can fall. */
export function odds(mod: number, opposition: Opposition = FIXED_OPPOSITION): Record<Result, number> {
  const totals =
    typeof opposition === "number" ? [opposition] : ROLLS.map(([a, b]) => a + b + opposition.modifier);
  const chances = { crit: 0, pass: 0, seven: 0, failure: 0, fumble: 0 };
  for (const dice of ROLLS) for (const total of totals) chances[read(dice, mod, total).result] += 1;
  for (const result of RESULTS) chances[result] /= ROLLS.length * totals.length;
  return chances;
}
