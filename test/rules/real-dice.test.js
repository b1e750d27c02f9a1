import { expect, test } from "vitest";
import { DICE, scene } from "./table.js";

test("X11: real dice are read as any others, under the name of whoever sent them", () => {
  const { table, gm, ann, elsie } = scene();
  const real = ann.roll(gm.open(elsie), DICE.seven, { enteredBy: "GM" });
  const usual = ann.throws(elsie, DICE.seven);
  expect(table.reading(real)).toEqual(table.reading(usual));
  expect([real, usual].map((card) => table.save(card).enteredBy)).toEqual(["Ann", ""]);
});

test("X11, T2: the first side of a contest keeps who entered its dice", () => {
  const { table, gm, ann, ben, elsie, bram } = scene();
  const first = ann.open(elsie, { rival: bram.uuid });
  const second = [...table.cards.keys()].at(-1);
  gm.roll(first, DICE.pass, { enteredBy: "GM" });
  ben.roll(second, DICE.failure);
  expect([first, second].map((card) => table.save(card))).toMatchObject([
    { status: "rolled", enteredBy: "GM" },
    { status: "rolled", enteredBy: "" },
  ]);
});
