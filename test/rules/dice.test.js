import { expect, test } from "vitest";
import { odds } from "../../module/rules/model/odds.ts";
import { read } from "../../module/rules/model/result.ts";

const FACES = [1, 2, 3, 4, 5, 6];
const LETTERS = { X: "fumble", f: "failure", 7: "seven", p: "pass", C: "crit" };

/** Written out from the rules page. A row is a Mod, and its columns are the dice from 2 to 12. */
const CHART = [
  [-12, "X X X X X X X X X X C"],
  [-11, "X X X X X X X X X X C"],
  [-10, "X X X X X X X X X X C"],
  [-9, "X X X X X X X X X X C"],
  [-8, "X X X X X X X X X f C"],
  [-7, "X X X X X X X X f f C"],
  [-6, "X X X X X X X f f f C"],
  [-5, "X X X X X X f f f f C"],
  [-4, "X X X X X f f f f 7 C"],
  [-3, "X X X X f f f f 7 p C"],
  [-2, "X X X f f f f 7 p p C"],
  [-1, "X X f f f f 7 p p p C"],
  [0, "X f f f f 7 p p p p C"],
  [1, "X f f f 7 p p p p C C"],
  [2, "X f f 7 p p p p C C C"],
  [3, "X f 7 p p p p C C C C"],
  [4, "X 7 p p p p C C C C C"],
  [5, "X p p p p C C C C C C"],
  [6, "X p p p C C C C C C C"],
  [7, "X p p C C C C C C C C"],
  [8, "X p C C C C C C C C C"],
  [9, "X C C C C C C C C C C"],
  [10, "X C C C C C C C C C C"],
  [11, "X C C C C C C C C C C"],
  [12, "X C C C C C C C C C C"],
];

const eachRoll = (value) => FACES.map((first) => FACES.map((second) => value(first, second)));

test.each(CHART)("S3: all 36 rolls at a Mod of %i", (mod, row) => {
  const charted = eachRoll((a, b) => LETTERS[row.split(" ")[a + b - 2]]);
  expect(eachRoll((a, b) => read([a, b], mod).result)).toEqual(charted);
});

test.each([
  [[6, 6], -1, true],
  [[6, 6], 0, false],
  [[1, 1], 1, true],
  [[1, 1], 0, false],
  [[5, 6], 1, false],
])("S3: whether the dice %j overrode a Mod of %i is %s", (dice, mod, overridden) => {
  expect(read(dice, mod).overridden).toBe(overridden);
});

const outOf = (ways, [crit, pass, seven, failure, fumble]) => ({
  crit: crit / ways,
  pass: pass / ways,
  seven: seven / ways,
  failure: failure / ways,
  fumble: fumble / ways,
});

test.each([
  [-99, [1, 0, 0, 0, 35]],
  [-2, [1, 5, 4, 20, 6]],
  [0, [1, 14, 6, 14, 1]],
  [1, [3, 18, 5, 9, 1]],
  [4, [15, 18, 2, 0, 1]],
  [99, [35, 0, 0, 0, 1]],
])("S3: the odds at a Mod of %i, in 36ths, are %j", (mod, ways) => {
  expect(odds(mod)).toEqual(outOf(36, ways));
});

test.each([
  [0, 0, [141, 435, 144, 435, 141]],
  [3, 3, [141, 435, 144, 435, 141]],
  [1, 0, [216, 504, 138, 347, 91]],
  [0, 1, [91, 347, 138, 504, 216]],
  [0, 99, [36, 0, 0, 0, 1260]],
])("T2: the odds at %i against the GM at %i, in 1296ths, are %j", (mod, modifier, ways) => {
  expect(odds(mod, { modifier })).toEqual(outOf(1296, ways));
});

test("S2: failure falls from 42% at +0 to 3% at +4", () => {
  const failing = (mod) => Math.round(100 * (odds(mod).failure + odds(mod).fumble));
  expect([failing(0), failing(4)]).toEqual([42, 3]);
});
