// The same terms by any route, and what being away changes at once.
import { expect, test } from "vitest";
import { healedHarm } from "../../module/rules/model/actors.ts";
import { awaitedBy } from "../../module/rules/model/cards.ts";
import { modOf } from "../../module/rules/model/save.ts";
import { NO_STAKES } from "../../module/rules/model/threat.ts";
import { aimAt, byStakes, callOf } from "../../module/rules/save/calls.ts";
import { skillCalled } from "../../module/rules/save/terms.ts";
import { forAnyMoves } from "./moves.js";
import { DICE, refusal, scene } from "./table.js";

test("X1: however an npc's Save came to its terms, its Mod is its Skill's rating, or else its modifier", () => {
  forAnyMoves(
    (moves) => {
      const { table, gm, troll } = scene();
      const smash = troll.add("skill", "Smash", { rating: 1 });
      const call = (name) => {
        const card = table.newId();
        const draft = { actor: troll.uuid, ...skillCalled(name, troll.seenBy(gm)) };
        gm.send("openSave", { saves: [{ card, draft }] });
        return card;
      };
      let [card, skill] = [call(""), ""];
      for (const { oneOf, odds } of moves) {
        if (odds(0.3)) card = call((skill = oneOf(["", "Smash", "Swim"])));
        else if (odds(0.5)) troll.modifier = oneOf([-1, 0, 3]);
        else gm.send("adjustSave", { card, skill: (skill = oneOf(["", "Smash"])) && smash.id });
        expect(modOf(table.save(card))).toBe(skill === "Smash" ? 1 : troll.modifier);
      }
    },
    { moves: 10 },
  );
});

function calledFor({ table, gm }, actors, stakes) {
  const saves = actors.map(({ uuid }) => ({ card: table.newId(), draft: { actor: uuid, stakes } }));
  gm.send("openSave", { saves });
  return saves.map(({ card }) => card);
}

test("C1, X3: what is declared for a call spares a row that was let go, and each row has its own stakes", () => {
  const game = scene();
  const { gm, elsie, bram, cora } = game;
  const cards = calledFor(game, [elsie, bram, cora], { ...NO_STAKES, name: "Fall" });
  gm.send("adjustSave", { card: cards[0], stakes: NO_STAKES });
  for (const card of cards) gm.roll(card, DICE.fumble);
  expect(byStakes(callOf(cards[0], gm.snapshot)).map((group) => group.map(({ id }) => id))).toEqual([
    cards.slice(1),
  ]);
  gm.send("letGo", { card: cards[1] });
  expect(aimAt(cards[0], true, gm.snapshot).targets).toEqual([elsie.uuid, cora.uuid]);
});

test("X1: a foe's success falls on those it faces, and on nobody if it faces nobody", () => {
  const { gm, elsie, troll } = scene();
  const targets = (dice, foes) => aimAt(gm.throws(troll, dice, { foes }), false, gm.snapshot).targets;
  expect([targets(DICE.crit, [elsie.uuid]), targets(DICE.crit, []), targets(DICE.fumble, [])]).toEqual([
    [elsie.uuid],
    [],
    [troll.uuid],
  ]);
});

test("C5: Harm that a rest healed is not in the story once the rest is taken back and the Harm undone", () => {
  const { table, gm, elsie } = scene();
  const card = gm.declare("2 Cut", { on: elsie });
  gm.land(card);
  gm.send("longRest", { actors: [elsie.uuid], heal: [elsie.held("Cut")] });
  gm.send("undoRest", { card: [...table.cards.keys()].at(-1) });
  gm.undo(card);
  expect([elsie.harm, healedHarm(elsie.seenBy(gm))]).toEqual([[], []]);
});

test("X5: from the moment that a character is away, nothing rests them, waits for them or counts their Facts", () => {
  forAnyMoves(
    (moves) => {
      const { table, gm, ann, elsie, bram, cora } = scene();
      for (const { oneOf } of moves) {
        const seven = () => ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Strong")] });
        const sheet = oneOf([bram, cora]);
        const before = [bram, cora].map(({ rests, away }) => away && rests);
        const options = [
          () => (sheet.away = true),
          () => ann.propose(seven(), `Fact ${table.cards.size}`),
          () => gm.declare({}, { on: [bram, cora] }),
          () => ann.open(elsie, { facts: [bram.helps("Strong")] }),
          () => gm.rest(bram, cora),
        ];
        refusal(oneOf(options));
        for (const [index, away] of [bram, cora].entries()) {
          if (!away.away) continue;
          const waiting = gm.snapshot.waiting();
          expect(waiting.flatMap(awaitedBy)).not.toContain(away.uuid);
          expect(waiting.flatMap(awaitedBy)).not.toContain(away.owners[0].id);
          expect(
            waiting.flatMap(({ state }) => state.entries ?? []).map(({ holder }) => holder.uuid),
          ).not.toContain(away.uuid);
          if (before[index] !== false) expect(away.rests).toBe(before[index]);
        }
      }
    },
    { moves: 12, games: 60 },
  );
});

test("X5: a vote ends when those who are left have decided it", () => {
  const { table, gm, ann, elsie, bram } = scene();
  const card = ann.propose(ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Strong")] }), "Wary");
  gm.consent(card);
  expect([gm.send("recount", { card }), table.status(card)]).toEqual([[], "open"]);
  bram.away = true;
  gm.send("recount", { card });
  expect([table.status(card), elsie.facts.at(-1)]).toEqual(["gained", "Wary"]);
});
