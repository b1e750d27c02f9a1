// What waits for the GM after a roll, whom a Save is opposed by, and what a contest and a Resist allow.
import { expect, test } from "vitest";
import { causesFor, unansweredSaves } from "../../module/rules/consequence/following.ts";
import { modOf, resultOf } from "../../module/rules/model/save.ts";
import { gainsOf } from "../../module/rules/scene/gains.ts";
import { DICE, refusal, scene } from "./table.js";

const waiting = ({ gm }) => unansweredSaves(gm.snapshot).map(({ id }) => id);

test("S3: a Seven waits until its catch is declared, and what it gains is no catch", () => {
  const game = scene();
  const { gm, ann, elsie, troll } = game;
  ann.throws(elsie, DICE.seven, { binary: true });
  const seven = ann.throws(elsie, DICE.seven);
  gm.declare({ kind: "harm", harm: { level: 1, name: "Cut" }, gain: true }, { on: troll, after: seven });
  expect(waiting(game)).toEqual([seven]);
  ann.accept(gm.declare("It is noisy", { on: elsie, after: seven }), elsie);
  expect([waiting(game), elsie.grit]).toEqual([[], 0]);
});

test("S3: a waiting Seven does not take the consequence, and so the Grit, of an earlier failure", () => {
  const { gm, ann, elsie } = scene();
  const failure = ann.throws(elsie, DICE.failure);
  ann.throws(elsie, DICE.seven);
  expect(causesFor([elsie.uuid], gm.snapshot)).toEqual([failure]);
});

test("C1: letting go covers a Seven, and a Save that was settled as impossible", () => {
  const game = scene();
  const { gm, ann, elsie, bram } = game;
  const [seven, impossible] = [ann.throws(elsie, DICE.seven), gm.open(bram)];
  gm.send("settleSave", { card: impossible, as: "impossible", because: "" });
  expect(waiting(game)).toEqual([seven, impossible]);
  gm.send("letGo", { card: seven, also: [impossible] });
  expect(waiting(game)).toEqual([]);
});

test.each([
  ["foe", undefined, true],
  ["foe", false, false],
  ["ally", undefined, false],
  ["bystander", undefined, false],
  ["ally", true, true],
])(
  "T2: facing a %s, told opposed: %s, is opposed: %s, from the start or chosen later",
  (side, opposed, expected) => {
    const { table, gm, ann, elsie, troll } = scene();
    Object.assign(troll, { side, inPlay: true });
    const [direct, called] = [ann.open(elsie, { foes: [troll.uuid], opposed }), gm.open(elsie, { opposed })];
    ann.send("adjustSave", { card: called, foes: [troll.uuid] });
    expect([direct, called].map((card) => table.save(card).opposed)).toEqual([expected, expected]);
  },
);

test("X2: a Pass offers Harm only on a foe, and the secrets of whoever was faced and of the place", () => {
  const { table, gm, ann, elsie, troll, gorge } = scene();
  Object.assign(troll, { side: "ally", inPlay: true });
  gorge.add("fact", "A Hidden Ledge", { secret: true });
  const save = table.save(ann.throws(elsie, DICE.pass, { foes: [troll.uuid] }));
  const { foes, secrets } = gainsOf(save, gm.snapshot);
  expect([foes, secrets.map(({ fact }) => fact.name)]).toEqual([[], ["Fears Fire", "A Hidden Ledge"]]);
});

function contest() {
  const game = scene();
  const { table, ann, elsie, bram } = game;
  const mine = ann.open(elsie, { rival: bram.uuid, attempt: "Grab the key" });
  return { ...game, mine, theirs: [...table.cards.keys()].at(-1) };
}

test("T2: the challenged side says what it is over, and only a GM changes the other side's Mod", () => {
  const { table, gm, ben, bram, mine, theirs } = contest();
  expect(table.save(theirs).attempt).toBe("Grab the key");
  expect(refusal(() => ben.send("addBonus", { card: mine, bonus: { value: -3 } }))).toBe("otherSide");
  expect(refusal(() => ben.send("invoke", { card: mine, fact: bram.hinders("Strong") }))).toBe("otherSide");
  gm.send("addBonus", { card: mine, bonus: { value: -1 } });
  expect(modOf(table.save(mine))).toBe(-1);
});

test("T2: when one side is voided after both have rolled, the other is read against 7", () => {
  const { table, gm, ann, ben, mine, theirs } = contest();
  ann.roll(mine, [4, 4]);
  ben.roll(theirs, [5, 6]);
  expect(resultOf(table.save(mine))).toBe("failure");
  gm.send("voidSave", { card: theirs });
  expect(resultOf(table.save(mine))).toBe("pass");
});

test("C6: a Resist is not rolled without a Skill, unless the character has none", () => {
  const { gm, ann, cy, elsie, cora } = scene();
  elsie.grit = cora.grit = 1;
  const resisting = (seat, actor) =>
    refusal(() => seat.resist(gm.declare("1 Cut", { on: actor }), actor, DICE.pass, { skill: "" }));
  expect([resisting(ann, elsie), resisting(cy, cora), elsie.grit]).toEqual(["needsSkill", null, 1]);
});

test("C6: the Grit for a successful Resist comes back, once, if its card is deleted before Confirm", () => {
  const { table, gm, ann, elsie } = scene();
  gm.send("changeGrit", { actor: elsie.uuid, by: 1 });
  const card = gm.declare("2 Cut", { on: elsie });
  ann.resist(card, elsie, DICE.pass);
  table.deleteCard(card);
  const refund = () => gm.send("payOwedGrit", { saves: [], resist: { card, actor: elsie.uuid } });
  refund();
  refund();
  expect(elsie.grit).toBe(1);
});
