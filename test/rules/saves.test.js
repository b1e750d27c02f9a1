import { beforeEach, describe, expect, test } from "vitest";
import { fails, RESULTS } from "../../module/rules/model/result.ts";
import { modOf } from "../../module/rules/model/save.ts";
import { DICE, refusal, scene } from "./table.js";

let table, gm, ann, ben, elsie, bram, troll, gorge;
beforeEach(() => void ({ table, gm, ann, ben, elsie, bram, troll, gorge } = scene()));

const mod = (card) => modOf(table.save(card));
const add = (user, card, value, label) => user.send("addBonus", { card, bonus: { label, value } });
const rows = { crit: "", pass: "You stay on.", seven: "", failure: "You fall.", fumble: "" };
const horse = { name: "Bolting Horse", binary: false, factsCount: true, rows };

describe("settling without dice", () => {
  test.each(["trivial", "impossible"])("S1: the GM settles a Save as %s and names the Fact", (as) => {
    const card = ann.open(elsie);
    gm.send("settleSave", { card, as, because: "Strong" });
    expect(table.state(card)).toMatchObject({ status: "settled", settled: as, because: "Strong" });
    expect(refusal(() => ann.roll(card, DICE.pass))).toBe("saveClosed");
  });

  test("S1: a settled Save gives no Grit and teaches no Fact", () => {
    const card = ann.open(elsie, { facts: [elsie.hinders("Afraid of Heights")] });
    gm.send("settleSave", { card, as: "impossible", because: "" });
    ann.accept(gm.declare("1 Bruised", { on: elsie, after: card }), elsie);
    expect([elsie.harm, elsie.grit]).toEqual([["Level 1 Harm: Bruised"], 0]);
    expect(refusal(() => ann.propose(card, "Wary"))).toBe("saveNotRolled");
  });

  test("S1: once the dice are rolled it is too late to settle", () => {
    const card = ann.open(elsie);
    const settle = () => gm.send("settleSave", { card, as: "trivial", because: "" });
    ann.roll(card, DICE.pass);
    expect(refusal(settle)).toBe("saveClosed");
  });
});

describe("the Mod", () => {
  test("S2: a Fact that helps is +1 and one that hinders is -1", () => {
    const card = ann.open(elsie, { facts: [elsie.helps("Strong"), elsie.helps("Steady Hands")] });
    expect(mod(card)).toBe(2);
    ann.send("invoke", { card, fact: elsie.hinders("Afraid of Heights") });
    expect(mod(card)).toBe(1);
  });

  test("S2: a Fact may carry another weight", () => {
    elsie.add("fact", "Giant", { weight: 3 });
    expect(mod(ann.open(elsie, { facts: [elsie.helps("Giant")] }))).toBe(3);
    expect(mod(ann.open(elsie, { facts: [elsie.hinders("Giant")] }))).toBe(-3);
  });

  test("S2: where Facts do not count, neither does Harm, but the Skill, gear and numbers do", () => {
    elsie.add("harm", "Winded");
    const facts = [elsie.hinders("Strong"), elsie.hinders("Winded"), elsie.helps("Rope")];
    const terms = { skill: "Exert", facts, bonuses: [{ value: 4 }], table: { ...horse, factsCount: false } };
    expect(mod(ann.open(elsie, terms))).toBe(7);
  });

  test.each([
    "Steady Hands",
    "STEADY hands",
    " Steady \u00a0\tHands ",
    "Ｓｔｅａｄｙ Hands",
    "\ufb06eady Hands",
  ])("S2: a second copy on one holder, written %j, counts once", (name) => {
    const copy = { actor: elsie.uuid, item: elsie.add("fact", name).id, as: "bonus" };
    expect(mod(ann.open(elsie, { facts: [elsie.helps("Steady Hands"), copy] }))).toBe(1);
  });

  test("S2: Elsie's Strong and Bram's Strong are two Facts", () => {
    const card = ann.open(elsie, { facts: [elsie.helps("Strong")] });
    ben.send("invoke", { card, fact: bram.helps("Strong") });
    expect(mod(card)).toBe(2);
  });

  test("S2: a number is its label plus who adds it", () => {
    const card = ann.open(elsie);
    add(ben, card, 1, "Help");
    add(gm, card, 1, "Help");
    add(ben, card, 1, " HELP ");
    expect(mod(card)).toBe(2);
  });

  test("S2: numbers without a label each count, also after one is struck", () => {
    const card = ann.open(elsie, { bonuses: [{ value: 1 }, { value: 1, label: " " }] });
    ann.send("strike", { card, key: table.save(card).entries[0].key });
    add(ann, card, 1);
    add(ann, card, 1);
    expect(mod(card)).toBe(3);
  });

  test("S2: the later entry replaces the earlier", () => {
    const card = ann.open(elsie, { facts: [elsie.helps("Strong")], bonuses: [{ label: "Mud", value: -1 }] });
    gm.send("invoke", { card, fact: elsie.hinders("Strong") });
    add(ann, card, -3, "mud");
    expect(table.save(card).entries.map((it) => it.value)).toEqual([-1, -3]);
  });

  test("S2: the Mod has no cap unless the world sets one, which holds both ways", () => {
    const modWith = (value) => mod(ann.open(elsie, { bonuses: [{ value }, { value }] }));
    expect([modWith(99), modWith(-99)]).toEqual([198, -198]);
    table.house.cap = 3;
    expect([modWith(99), modWith(-99), modWith(1)]).toEqual([3, -3, 2]);
    table.house.cap = 0;
    expect(modWith(-1)).toBe(0);
  });

  test("S2: the thrower calls on allies, the situation in play and targeted foes", () => {
    const facts = [bram.helps("Strong"), gorge.hinders("High Wind"), troll.helps("Slow")];
    expect(mod(ann.open(elsie, { facts, foes: [troll.uuid] }))).toBe(1);
    expect(refusal(() => ann.open(elsie, { facts }))).toBe("notOwner");
    gorge.inPlay = false;
    expect(refusal(() => ann.open(elsie, { facts, foes: [troll.uuid] }))).toBe("notOwner");
  });

  test("S2: a secret Fact is added only by its holder's owner or a GM, and stays marked", () => {
    const card = ann.open(elsie, { foes: [troll.uuid] });
    for (const fact of [bram.helps("Deserter"), troll.helps("Fears Fire")])
      expect(refusal(() => ann.send("invoke", { card, fact }))).toBe("notOwner");
    ben.send("invoke", { card, fact: bram.helps("Deserter") });
    gm.send("invoke", { card, fact: troll.helps("Fears Fire") });
    expect([mod(card), table.save(card).entries.map((it) => it.secret)]).toEqual([2, [true, true]]);
  });

  test("S2: an ally adds only what their own characters hold", () => {
    const card = ann.open(elsie);
    expect(refusal(() => ben.send("invoke", { card, fact: elsie.hinders("Strong") }))).toBe("notOwner");
  });

  test("S2: a player strikes their own entries, and the GM any", () => {
    const card = ann.open(elsie);
    add(ben, card, -1, "In the way");
    const { key } = table.save(card).entries[0];
    expect(refusal(() => ann.send("strike", { card, key }))).toBe("notYourEntry");
    gm.send("strike", { card, key });
    expect(mod(card)).toBe(0);
    expect(refusal(() => ben.send("strike", { card, key }))).toBe("entryGone");
  });

  test("S2: a Fact that is deleted drops out of an open Save, and cannot be added again", () => {
    const fact = elsie.helps("Strong");
    const card = ann.open(elsie, { facts: [fact] });
    elsie.remove(elsie.item("Strong"));
    expect(refusal(() => ann.send("invoke", { card, fact }))).toBe("itemGone");
    expect(mod(card)).toBe(0);
  });
});

describe("rolling", () => {
  test("S2: what is rolled is what the thrower last saw", () => {
    const card = ann.open(elsie);
    add(ann, card, 1);
    add(gm, card, -2);
    add(ann, card, 1);
    expect(refusal(() => ann.roll(card, DICE.pass, { revision: 1 }))).toBe("saveChanged");
    ann.roll(card, DICE.pass, { revision: 2 });
    expect(refusal(() => add(gm, card, -2))).toBe("saveClosed");
  });

  test("S2: dice that were rolled for a change of the thrower's own do not count without it", () => {
    const card = ann.open(elsie, { opposed: true });
    expect(refusal(() => ann.roll(card, DICE.pass, { against: DICE.seven, mod: 1 }))).toBe("saveChanged");
    expect(refusal(() => ann.roll(card, DICE.pass))).toBe("saveChanged");
  });

  test("S3: only its thrower rolls a Save, and only once", () => {
    const card = ann.open(elsie);
    const roll = (user) => refusal(() => user.roll(card, DICE.pass));
    expect([roll(ben), roll(ann), roll(ann)]).toEqual(["notOwner", null, "saveClosed"]);
  });

  test("S3: the GM corrects the Mod and the dice stand", () => {
    const card = ann.throws(elsie, [2, 2], { skill: "Exert" });
    gm.send("correctSave", { card, mod: 5 });
    gm.send("correctSave", { card, mod: 3 });
    expect(table.reading(card)).toMatchObject({ total: 7, result: "seven" });
  });

  test("S3: a Save is corrected or voided only while nothing follows from it", () => {
    const card = ann.throws(elsie, DICE.failure);
    const consequence = gm.declare("You slip.", { on: elsie, after: card });
    expect(refusal(() => gm.send("correctSave", { card, mod: 5 }))).toBe("saveFollowed");
    expect(refusal(() => gm.send("voidSave", { card }))).toBe("saveFollowed");
    gm.withdraw(consequence);
    gm.send("voidSave", { card });
    expect(refusal(() => gm.declare("You slip.", { on: elsie, after: card }))).toBe("saveNotRolled");
  });

  test("S3: a player takes back their own unrolled Save, but not a rolled one or the GM's call", () => {
    const takeBack = (card) => refusal(() => ann.send("voidSave", { card }));
    const cards = [ann.open(elsie), ann.throws(elsie, DICE.fumble), gm.open(elsie), ben.open(bram)];
    expect(cards.map(takeBack)).toEqual([null, "gmOnly", "gmOnly", "gmOnly"]);
  });
});

describe("effect tables and binary Saves", () => {
  test("S4: the GM calls for a Save with a table, whose rows go with the card", () => {
    const card = ann.roll(gm.open(elsie, { table: horse }), DICE.failure);
    expect(table.save(card).table).toEqual({ name: "Bolting Horse", rows });
  });

  test("S4: a call to several characters is one Save each, in one group", () => {
    const saves = [elsie, bram].map(({ uuid }) => ({ card: table.newId(), draft: { actor: uuid } }));
    gm.send("openSave", { saves });
    const group = gm.snapshot.followers(table.save(saves[0].card).group);
    expect(group.map((it) => it.state.thrower.name)).toEqual(["Elsie", "Bram"]);
  });

  test("S5, T3: Crit, Pass and Seven succeed; Failure and Fumble fail", () => {
    expect(RESULTS.filter(fails)).toEqual(["failure", "fumble"]);
  });

  test("S5: Steady Hands keeps a rider on the horse", () => {
    const terms = { table: { ...horse, binary: true }, facts: [elsie.helps("Steady Hands")] };
    const card = ann.throws(elsie, [2, 4], terms);
    expect([table.save(card).binary, table.reading(card).result]).toEqual([true, "seven"]);
  });

  test("S5: only a binary Crit or Fumble can count double", () => {
    const doubling = (binary) => (result) =>
      !refusal(() =>
        gm.send("doubleSave", { card: ann.throws(elsie, DICE[result], { binary }), doubled: true }),
      );
    expect(RESULTS.filter(doubling(true))).toEqual(["crit", "fumble"]);
    expect(RESULTS.filter(doubling(false))).toEqual([]);
  });

  test("S5: a correction that changes the Result ends the doubling", () => {
    const card = ann.throws(elsie, [5, 5], { skill: "Exert", binary: true });
    gm.send("doubleSave", { card, doubled: true });
    gm.send("correctSave", { card, mod: 3 });
    expect(table.save(card).doubled).toBe(true);
    gm.send("correctSave", { card, mod: 1 });
    expect(table.save(card).doubled).toBe(false);
  });
});

describe("Throws", () => {
  test("T1: a Throw uses one Skill, whose rating is one bonus", () => {
    const card = ann.open(elsie, { skill: "Exert", facts: [elsie.helps("Strong")] });
    expect(mod(card)).toBe(3);
    expect(refusal(() => ann.send("invoke", { card, fact: elsie.helps("Exert") }))).toBe("itemGone");
    ann.send("adjustSave", { card, skill: elsie.item("Sneak").id });
    expect(mod(card)).toBe(1);
  });

  test("T1: the Skill is the thrower's own; one that they lack is thrown at 0", () => {
    const card = ann.open(elsie);
    expect(refusal(() => ann.send("adjustSave", { card, skill: bram.item("Exert").id }))).toBe("skillGone");
    expect(table.save(gm.open(elsie, { untrained: "Sail" })).skill).toMatchObject({
      name: "Sail",
      rating: 0,
    });
  });

  test("T1: a situation does not throw", () => {
    expect(refusal(() => gm.open(gorge))).toBe("situationCannot");
  });

  test("T2: the Outcome is the total minus 7", () => {
    const card = ann.throws(elsie, [4, 4], { skill: "Exert", against: [6, 6] });
    expect(table.reading(card)).toMatchObject({ total: 10, opposition: 7, outcome: 3, result: "pass" });
  });

  test.each([
    [[1, 2], 5, "crit"],
    [[1, 3], 4, "pass"],
    [[3, 4], 1, "pass"],
    [[4, 4], 0, "seven"],
    [[4, 5], -1, "failure"],
    [[6, 6], -4, "failure"],
  ])("T2: a total of 9 against the GM's %j +1 is an Outcome of %i, a %s", (against, outcome, result) => {
    const card = ann.throws(elsie, [4, 5], { opposed: true, modifier: 1, against });
    expect(table.reading(card)).toMatchObject({ outcome, result });
  });

  test("T2: only the thrower's dice are a natural Crit or Fumble", () => {
    const result = (dice, against, modifier) =>
      table.reading(ann.throws(elsie, dice, { opposed: true, against, modifier })).result;
    expect(result([1, 2], [1, 1], 1)).toBe("seven");
    expect(result([6, 6], [6, 6], 9)).toBe("crit");
    expect(result([1, 1], [1, 1], -9)).toBe("fumble");
  });

  test("T2: the world sets the default, and the GM's change to one Save binds its thrower", () => {
    expect(table.save(ann.open(elsie)).opposed).toBe(false);
    table.house.opposed = true;
    const card = ann.open(elsie, { foes: [troll.uuid] });
    expect(table.save(card)).toMatchObject({ opposed: true, modifier: 2 });
    gm.send("adjustSave", { card, opposed: false });
    expect(refusal(() => ann.send("adjustSave", { card, opposed: true }))).toBe("fixedByGM");
    expect(refusal(() => ann.send("adjustSave", { card, attempt: "Leap" }))).toBeNull();
  });

  test("T2: a Throw against the GM needs the GM's dice", () => {
    expect(refusal(() => ann.throws(elsie, DICE.pass, { opposed: true }))).toBe("saveChanged");
  });

  test.each([
    ["with a Skill", { skill: "Sneak" }],
    ["without a Skill", {}],
    ["against a foe", { foes: ["Actor.Troll"], opposed: false }],
  ])("T3: a Failure and a Fumble %s are both failed Throws", (_, terms) => {
    for (const dice of [DICE.failure, DICE.fumble])
      ann.accept(gm.declare("You slip.", { on: elsie, after: ann.throws(elsie, dice, terms) }), elsie);
    expect(elsie.grit).toBe(2);
  });
});
