import { describe, expect, test } from "vitest";
import { takesOwnPenalty } from "../../module/rules/character/learning.ts";
import {
  awaitingSender,
  causesFor,
  followedByLink,
  unansweredSaves,
} from "../../module/rules/consequence/following.ts";
import { modOf } from "../../module/rules/model/save.ts";
import { DICE, refusal, scene } from "./table.js";

describe("a failed Throw", () => {
  test.each([
    ["a consequence follows", ({ gm, elsie }, after) => gm.declare("1 Cut", { on: elsie, after })],
    ["the GM lets it go", ({ gm }, card) => gm.send("letGo", { card })],
    ["the scene ends", ({ gm }) => gm.send("endScene", { facts: [] })],
  ])("C1: it waits for the GM until %s", (_, end) => {
    const game = scene();
    const { gm, ann, elsie, bram } = game;
    const save = ann.throws(elsie, DICE.failure);
    ann.throws(elsie, DICE.pass);
    expect(awaitingSender(gm.snapshot).map(({ id }) => id)).toEqual([save]);
    expect([elsie, bram].map(({ uuid }) => causesFor([uuid], gm.snapshot))).toEqual([[save], []]);
    end(game, save);
    expect(unansweredSaves(gm.snapshot)).toEqual([]);
    expect(refusal(() => gm.send("letGo", { card: save }))).toBe("notWaiting");
  });

  test("C1: only the latest 50 are listed, and a consequence still follows from an older one", () => {
    const { gm, ann, ben, elsie, bram } = scene();
    const oldest = ann.throws(elsie, DICE.failure);
    const later = Array.from({ length: 50 }, () => ben.throws(bram, DICE.failure));
    expect(awaitingSender(gm.snapshot).map(({ id }) => id)).toEqual(later);
    expect(causesFor([elsie.uuid], gm.snapshot)).toEqual([oldest]);
  });

  test("C8: an escalation's link follows from the failed Resist, not from another's Throw", () => {
    const { gm, ann, ben, elsie, bram } = scene();
    elsie.grit = 1;
    const card = gm.declare("2 Cut", { on: elsie });
    const save = ben.throws(bram, DICE.failure);
    ann.resist(card, elsie, DICE.failure);
    expect(followedByLink({ card: "", kind: "escalation" }, gm.snapshot)).toEqual({
      targets: [elsie.uuid],
      escalates: card,
    });
    expect(followedByLink({ card: "", kind: "harm" }, gm.snapshot)).toEqual({
      targets: [bram.uuid],
      causes: [save],
    });
  });
});

describe("an open Save", () => {
  test("S2: it follows ratings, names, weights, broken gear and healed Harm", () => {
    const { table, ann, elsie } = scene();
    const cut = elsie.add("harm", "Cut");
    const facts = [elsie.helps("Strong"), elsie.helps("Rope"), elsie.hinders("Cut")];
    const card = ann.open(elsie, { skill: "Exert", facts });
    elsie.edit(elsie.item("Exert"), { rating: 3 });
    elsie.edit(elsie.item("Strong"), { name: "Mighty", weight: 2 });
    elsie.edit(elsie.item("Rope"), { broken: true });
    elsie.remove(cut);
    ann.send("invoke", { card, fact: elsie.helps("Mighty") });
    const { entries, dropped } = table.save(card);
    expect([entries, dropped].map((some) => some.map((it) => `${it.name} ${it.value}`))).toEqual([
      ["Mighty 2", "Rope 0"],
      ["Cut -1"],
    ]);
    ann.roll(card, DICE.pass);
    elsie.edit(elsie.item("Exert"), { rating: 0 });
    expect(modOf(table.save(card))).toBe(5);
  });

  test("S2: the Facts of a situation that is set aside drop out", () => {
    const { table, ann, elsie, gorge } = scene();
    const card = ann.open(elsie, { facts: [gorge.hinders("High Wind")] });
    gorge.inPlay = false;
    expect(table.save(card)).toMatchObject({ entries: [], dropped: [{ name: "High Wind" }] });
  });

  test("S2: only a GM can flip what a GM added", () => {
    const { gm, ann, elsie } = scene();
    const card = gm.open(elsie, { facts: [elsie.hinders("Strong")] });
    expect(refusal(() => ann.send("invoke", { card, fact: elsie.helps("Strong") }))).toBe("fixedByGM");
  });

  test("T2: the thrower's target counts on a called Save, unless the GM named the foe or the modifier", () => {
    const { table, gm, ann, elsie, troll } = scene();
    const ogre = table.actor("Ogre", "npc", { modifier: 4 });
    const facing = (terms) => {
      const card = gm.open(elsie, { opposed: true, ...terms });
      return refusal(() => ann.send("adjustSave", { card, foes: [troll.uuid] })) ?? table.save(card).modifier;
    };
    expect([{}, { modifier: 0 }, { foes: [ogre.uuid] }].map(facing)).toEqual([2, 0, "fixedByGM"]);
  });

  test.each([
    ["gm", "public", ["private", "private", "hidden"]],
    ["blind", "public", ["private", "hidden", "hidden"]],
    ["self", "public", ["private", "hidden", "hidden"]],
    ["public", "self", ["private", "private", "hidden"]],
  ])("called in the mode %s and rolled in %s, it is hidden from the right people", (called, mode, sights) => {
    const { gm, ann, ben, elsie } = scene();
    const card = gm.open(elsie, { mode: called });
    expect(ben.snapshot.sight(card)).toBe(called === "public" ? "public" : "hidden");
    ann.roll(card, DICE.pass, { mode });
    expect([gm, ann, ben].map((seat) => seat.snapshot.sight(card))).toEqual(sights);
  });
});

test("S2, S6: the GM can add a forgotten Fact until something has followed, and it then teaches", () => {
  const { table, gm, ann, elsie } = scene();
  const card = ann.throws(elsie, [4, 4]);
  const forgotten = { card, fact: elsie.hinders("Afraid of Heights") };
  expect(refusal(() => ann.send("addForgotten", forgotten))).toBe("gmOnly");
  gm.send("addForgotten", forgotten);
  expect([table.reading(card).result, takesOwnPenalty(table.save(card))]).toEqual(["seven", true]);
  ann.propose(card, "Wary");
  expect(refusal(() => gm.send("addForgotten", forgotten))).toBe("saveFollowed");
});

test("C7: softening cannot raise a level or the severity", () => {
  const { gm, ann, elsie } = scene();
  elsie.grit = 1;
  const card = gm.declare("2 Cut", { on: elsie });
  ann.resist(card, elsie, DICE.pass);
  for (const edits of [{ harm: { level: 3 } }, { severity: "severe" }])
    expect(refusal(() => gm.soften(card, edits))).toBe("softenedWorse");
});

test("C1: a consequence in private leaves its Save private, and puts no words on a sheet", () => {
  const { gm, ann, ben, elsie } = scene();
  const after = ann.throws(elsie, DICE.failure, { mode: "gm", attempt: "Rob Bram" });
  const card = gm.declare("1 Cut", { on: elsie, after, inPrivate: true });
  ann.accept(card, elsie);
  expect([after, card].map((id) => ben.snapshot.sight(id))).toEqual(["hidden", "hidden"]);
  expect([elsie.grit, elsie.item("Cut").cause]).toEqual([1, ""]);
});

test("C1: consequences that are declared together can each have their own targets", () => {
  const { gm, elsie, troll } = scene();
  const harm = (name, on) => ({ kind: "harm", harm: { level: 1, name }, targets: [on.uuid] });
  gm.land(gm.declareAll([harm("Dent", troll), harm("Cut", elsie)], { on: elsie })[1]);
  expect([troll.harm, elsie.harm]).toEqual([["Level 1 Harm: Dent"], ["Level 1 Harm: Cut"]]);
});

test("gear is handed over whole, by its owner, to a character or to what they own", () => {
  const { ann, ben, elsie, bram, troll, gorge } = scene();
  const handing = (seat, to) =>
    refusal(() => seat.send("handOver", { gear: elsie.held("Rope"), to: to.uuid }));
  expect([handing(ben, bram), handing(ann, troll), handing(ann, gorge), handing(ann, bram)]).toEqual([
    "notOwner",
    "notOwner",
    "situationCannot",
    null,
  ]);
  expect([elsie.item("Rope"), bram.item("Rope").bonus]).toEqual([undefined, 1]);
});
