export const RESULTS = ["crit", "pass", "seven", "failure", "fumble"] as const;
export type Result = (typeof RESULTS)[number];

export type Dice = readonly [number, number];

/** T2: what a Throw is measured against when the GM does not roll. */
export const FIXED_OPPOSITION = 7;

/** S3: the Result that a total gives by itself. */
function band(total: number): Result {
  if (total >= 12) return "crit";
  if (total >= 8) return "pass";
  if (total === 7) return "seven";
  if (total >= 3) return "failure";
  return "fumble";
}

/** S3: the two rolls that decide alone. */
const NATURAL: Partial<Record<number, Result>> = { 12: "crit", 2: "fumble" };

export interface Reading {
  total: number;
  opposition: number;
  outcome: number;
  result: Result;
  /** Two sixes or two ones gave a different Result than the Outcome would have. */
  overridden: boolean;
}

/** S3, T2: two sixes or two ones decide alone; any other roll is read at 7 + Outcome. */
export function read(dice: Dice, mod: number, opposition: number = FIXED_OPPOSITION): Reading {
  const roll = dice[0] + dice[1];
  const total = roll + mod;
  const outcome = total - opposition;
  const counted = band(7 + outcome);
  const result = NATURAL[roll] ?? counted;
  return { total, opposition, outcome, result, overridden: result !== counted };
}

/** S5, T3: a Failure or a Fumble fails. A Seven succeeds. */
export function fails(result: Result): boolean {
  return result === "failure" || result === "fumble";
}
