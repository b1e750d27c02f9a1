import fc from "fast-check";
import { chanceFrom } from "../soak/chance.js";

/**
 * Checks a property over seeded games. `play(seeds)` is given one source of chance for each move, so a failing game
 * shrinks to the few moves that matter.
 */
export function forAnyMoves(play, { moves = 30, games = 150 } = {}) {
  const seeds = fc.array(fc.noBias(fc.integer({ min: 1, max: 2 ** 31 - 2 })), {
    maxLength: moves,
    size: "max",
  });
  fc.assert(
    fc.property(seeds, (all) => void play(all.map(chanceFrom))),
    { seed: 17, numRuns: games },
  );
}
