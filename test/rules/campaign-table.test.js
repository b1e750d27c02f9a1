// Places, standing things, the spotlight and contests.
import { expect, test } from "vitest";
import { modOf } from "../../module/rules/model/save.ts";
import { aheadIn } from "../../module/rules/save/contests.ts";
import { whatEnds } from "../../module/rules/scene/ending.ts";
import { spotlight } from "../../module/rules/scene/spotlight.ts";
import { DICE, refusal, scene } from "./table.js";

function split() {
  const game = scene();
  const { table, gm, elsie, bram, gorge } = game;
  const ball = table.actor("Ball", "situation", { inPlay: true });
  gm.send("arrange", { actor: elsie.uuid, place: gorge.uuid });
  gm.send("arrange", { actor: bram.uuid, place: ball.uuid });
  return { ...game, ball };
}

function end(gm, situation) {
  const { passing, leaving } = whatEnds(situation, [], gm.snapshot);
  const facts = passing.map(({ actor, fact }) => ({ actor: actor.uuid, item: fact.id }));
  gm.send("endScene", { facts, actors: leaving.map(({ uuid }) => uuid), situation });
}

function contest() {
  const game = scene();
  const first = game.ann.open(game.elsie, { rival: game.bram.uuid });
  const second = [...game.table.cards.keys()].find((id) => id !== first);
  return { ...game, first, second };
}

test("X6: a Save takes the difficulty of its thrower's place, and of no other", () => {
  const { table, gm, ann, ben, elsie, bram, gorge } = split();
  gm.send("arrange", { actor: gorge.uuid, difficulty: -2 });
  expect([ann.open(elsie), ben.open(bram)].map((card) => modOf(table.save(card)))).toEqual([-2, 0]);
});

test("X6: a place ends by itself, with the calls that were made there", () => {
  const { table, gm, elsie, bram, gorge, ball } = split();
  const calls = [elsie, bram].map((actor) => gm.open(actor, { skill: "Exert" }));
  end(gm, gorge.uuid);
  expect([gorge.inPlay, gorge.facts, elsie.place]).toEqual([false, [], null]);
  expect([ball.inPlay, bram.place]).toEqual([true, "Ball"]);
  expect(calls.map(table.status)).toEqual(["void", "open"]);
});

test("X7: a standing thing outlasts the scene, and is no place", () => {
  const { gm, elsie, gorge, ball } = split();
  gm.send("arrange", { actor: gorge.uuid, standing: true });
  expect(elsie.place).toBe(null);
  expect(refusal(() => gm.send("arrange", { actor: elsie.uuid, place: gorge.uuid }))).toBe("notAPlace");
  end(gm);
  expect([gorge.inPlay, gorge.facts, ball.inPlay]).toEqual([true, ["High Wind"], false]);
});

test("X8: the spotlight counts Saves and marked turns, and starts again when all have had one", () => {
  const { gm, ann, ben, elsie, bram, cora } = scene();
  expect(spotlight(gm.snapshot).isInUse).toBe(false);
  ann.throws(elsie, DICE.pass);
  gm.send("markTurn", { actor: cora.uuid });
  expect(spotlight(gm.snapshot)).toMatchObject({
    hadTurn: new Set([elsie.uuid, cora.uuid]),
    longest: bram.uuid,
  });
  ben.throws(bram, DICE.pass);
  expect(spotlight(gm.snapshot)).toMatchObject({ hadTurn: new Set(), longest: elsie.uuid });
});

test("T2: a contest has no Result until both have rolled", () => {
  const { table, ann, ben, first, second } = contest();
  ann.roll(first, [4, 5]);
  expect(table.status(first)).toBe("cast");
  ben.roll(second, [3, 4]);
  expect([first, second].map((card) => table.reading(card).result)).toEqual(["pass", "failure"]);
  expect(aheadIn([first, second].map(table.card)).name).toBe("Elsie");
});

test("T2: a tie is a Seven for both", () => {
  const { table, ann, ben, first, second } = contest();
  ann.roll(first, [4, 5]);
  ben.roll(second, [3, 6]);
  expect([first, second].map((card) => table.reading(card).result)).toEqual(["seven", "seven"]);
});

test("T2: a rival who is away does not stall the contest", () => {
  const { table, ann, bram, first, second } = contest();
  ann.roll(first, [4, 5]);
  expect(refusal(() => ann.send("endContest", { card: first }))).toBe("rivalToRoll");
  bram.away = true;
  ann.send("endContest", { card: first });
  expect([table.reading(first).result, table.status(second)]).toEqual(["pass", "void"]);
});
