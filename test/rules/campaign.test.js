import { expect, test } from "vitest";
import { scarId } from "../../module/rules/character/healing.ts";
import { healedHarm } from "../../module/rules/model/actors.ts";
import { actorsAtHand } from "../../module/rules/save/terms.ts";
import { DICE, refusal, scene } from "./table.js";

const lastCard = (table) => [...table.cards.keys()].at(-1);

function learning() {
  const game = scene();
  const { ann, elsie } = game;
  const facts = [elsie.hinders("Afraid of Heights"), elsie.helps("Strong")];
  return { ...game, seven: ann.throws(elsie, DICE.seven, { facts, attempt: "Cross" }) };
}

test("S6: a learned Fact remembers what hindered, and can replace one of those, which can then not be invoked", () => {
  const { table, ann, ben, cy, elsie, seven } = learning();
  expect(refusal(() => ann.propose(seven, "Bold", elsie.item("Strong").id))).toBe("cannotReplace");
  const card = ann.propose(seven, "Bold", elsie.item("Afraid of Heights").id);
  expect([table.state(card).replaces.name, elsie.item("Afraid of Heights").retired]).toEqual([
    "Afraid of Heights",
    false,
  ]);
  for (const voter of [ben, cy]) voter.consent(card);
  expect(elsie.item("Bold").learned).toEqual({
    save: seven,
    from: "Cross",
    when: 1,
    hindered: ["Afraid of Heights"],
  });
  expect(refusal(() => ann.open(elsie, { facts: [elsie.hinders("Afraid of Heights")] }))).toBe("itemGone");
});

test("S6: a refused proposal retires nothing, and a secret Fact is neither named nor replaced", () => {
  const { table, ann, ben, cy, elsie, bram, seven } = learning();
  const card = ann.propose(seven, "Bold", elsie.item("Afraid of Heights").id);
  for (const voter of [ben, cy]) voter.object(card);
  expect(elsie.item("Afraid of Heights").retired).toBe(false);
  const secret = ben.throws(bram, [4, 4], { facts: [bram.hinders("Deserter")] });
  expect(refusal(() => ben.propose(secret, "Loyal", bram.item("Deserter").id))).toBe("cannotReplace");
  expect(table.state(ben.propose(secret, "Loyal")).hindered).toEqual([]);
});

test("C5: a rest eases, heals and mends, and taking it back restores all, with what undoing can reach", () => {
  const { table, gm, ann, elsie } = scene();
  const earned = gm.declare("3 Crushed", { on: elsie, after: ann.throws(elsie, DICE.failure) });
  ann.accept(earned, elsie);
  gm.land(
    gm.declare({ kind: "harm", harm: { level: 1, name: "Cut" }, gear: [elsie.held("Rope")] }, { on: elsie }),
  );
  const state = () => [
    elsie.grit,
    elsie.harm,
    elsie.item("Rope").broken,
    healedHarm(elsie).map(({ name }) => name),
  ];
  const before = state();
  gm.send("longRest", {
    actors: [elsie.uuid],
    ease: ["Crushed", "Cut"].map(elsie.held),
    mend: [elsie.held("Rope")],
  });
  expect(state()).toEqual([0, ["Level 2 Harm: Crushed"], false, ["Cut"]]);
  const card = lastCard(table);
  expect(refusal(() => ann.send("undoRest", { card }))).toBe("gmOnly");
  gm.send("undoRest", { card });
  expect([state(), refusal(() => gm.send("undoRest", { card }))]).toEqual([before, "restFollowed"]);
  gm.undo(earned);
  expect(elsie.grit).toBe(0);
});

test.each([
  ["a Throw", ({ ben, bram }) => ben.throws(bram, DICE.pass)],
  ["a further healing", ({ elsie }) => elsie.remove(elsie.item("Crushed"))],
  ["a scar", ({ elsie }) => elsie.add("fact", "Scar", { id: scarId(healedHarm(elsie)[0].id) })],
  ["a change of Grit", ({ ann, elsie }) => ann.send("changeGrit", { actor: elsie.uuid, by: 1 })],
])("C5: a rest cannot be taken back after %s", (_, follow) => {
  const game = scene();
  const { gm, elsie } = game;
  for (const name of ["Crushed", "Cut"]) elsie.add("harm", name, { level: 2 });
  gm.send("longRest", { actors: [elsie.uuid], ease: [elsie.held("Crushed")], heal: [elsie.held("Cut")] });
  const card = lastCard(game.table);
  follow(game);
  expect(refusal(() => game.gm.send("undoRest", { card }))).toBe("restFollowed");
});

test("C5: of two rests that were begun together, only the first is taken", () => {
  const { table, gm, elsie } = scene();
  const resting = (follows) => refusal(() => gm.send("longRest", { actors: [elsie.uuid], follows }));
  expect([resting(""), resting(""), resting(lastCard(table))]).toEqual([null, "alreadyRested", null]);
});

test("X5: a character who is away is not waited for, lends no Facts, and their player has no vote", () => {
  const { table, gm, ann, elsie, bram, seven } = learning();
  const earlier = gm.declare("1 Cut", { on: [elsie, bram] });
  bram.away = true;
  ann.accept(earlier, elsie);
  expect([table.status(earlier), table.status(gm.declare("1 Burn", { on: bram }))]).toEqual([
    "landed",
    "landed",
  ]);
  expect(actorsAtHand(table.save(seven), ann.snapshot).map(({ name }) => name)).toEqual([
    "Elsie",
    "Gorge",
    "Cora",
  ]);
  expect(refusal(() => ann.open(elsie, { facts: [bram.helps("Strong")] }))).toBe("notOwner");
  expect(table.state(ann.propose(seven, "Bold")).voters.map(({ name }) => name)).toEqual(["Cy", ""]);
});

test("C1, C5: Harm that is undone after it healed leaves the story, and the rest cannot bring it back", () => {
  const { table, gm, ann, elsie } = scene();
  const ribs = gm.declare("2 Ribs", { on: elsie, after: ann.throws(elsie, DICE.failure) });
  ann.accept(ribs, elsie);
  gm.send("longRest", { actors: [elsie.uuid], heal: [elsie.held("Ribs")] });
  gm.undo(ribs);
  expect(healedHarm(elsie)).toEqual([]);
  expect(refusal(() => gm.send("undoRest", { card: lastCard(table) }))).toBe("restFollowed");
  expect([elsie.grit, elsie.harm]).toEqual([0, []]);
});
