// X9: the consequences that the GM is offered after a failure or a Seven.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decide } from "../../module/rules/decide.ts";
import { SIDES } from "../../module/rules/model/actors.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { KINDS } from "../../module/rules/model/consequence.ts";
import { NO_STAKES } from "../../module/rules/model/threat.ts";
import { promptsAfter } from "../../module/rules/prompts/dealing.ts";
import { READY } from "../../module/rules/prompts/table.ts";
import { forAnyMoves } from "./moves.js";
import { DICE, refusal, scene } from "./table.js";

const { FG } = JSON.parse(readFileSync(new URL("../../lang/en.json", import.meta.url), "utf8"));
const filled = (words = "", names) => words.replace(/\{(\w+)\}/g, (_, key) => names[key]);
const words = (row, names) => ({
  text: filled(FG.Prompt[row], names),
  leaves: filled(FG.Leaves[row], names),
});

function dealt({ gm }, cards, more = {}) {
  const deal = { words, threats: [], added: [], prepared: [], round: 0, ...more };
  return promptsAfter([cards].flat().map(gm.seen.card), deal, gm.seen);
}
const blows = (commands) => commands.map(({ blows: [blow] }) => blow);
const texts = (commands) => blows(commands).map(({ text }) => text);
/** The UUIDs at this table are made from names, as Foundry's are not. */
const wordsIn = (data) => JSON.stringify(data).replace(/Actor\.\w+/g, "");
const everyRound = (game, card, more) =>
  Array.from({ length: 12 }, (_, round) => dealt(game, card, { ...more, round })).flat();

test("X9: the prompts grow from the place's danger clock, what hindered and the gear that was used", () => {
  const game = scene();
  const { gm, ann, elsie, gorge } = game;
  gorge.add("clock", "Nightfall", { pressure: true });
  gorge.add("clock", "Across", { pressure: false });
  const facts = [elsie.hinders("Afraid of Heights"), elsie.helps("Rope"), elsie.helps("Strong")];
  const card = ann.throws(elsie, DICE.failure, { facts });
  const [tick, ...others] = dealt(game, card);
  expect(texts([tick])).toEqual(["Time is running out: Nightfall"]);
  expect(texts(others)).toEqual(
    expect.arrayContaining([expect.stringContaining("Afraid of Heights"), expect.stringContaining("Rope")]),
  );
  expect(texts(everyRound(game, card)).join()).not.toMatch(/Across|Strong/);

  gm.send("declare", tick);
  ann.accept(tick.blows[0].card, elsie);
  expect([gorge.item("Nightfall").value, elsie.grit]).toEqual([1, 1]);
});

test("X9: a foe gains the upper hand, Harm gets worse, and a friend who lent pays for it", () => {
  const game = scene();
  const { ann, elsie, bram, troll } = game;
  troll.inPlay = true;
  bram.assigned = bram.owners;
  elsie.add("harm", "Winded");
  const facts = [elsie.hinders("Winded"), bram.helps("Strong")];
  const card = ann.throws(elsie, DICE.failure, { facts, foes: [troll.uuid], opposed: false });
  expect(blows(everyRound(game, card))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        kind: "advantage",
        fact: { name: "Has the Upper Hand", lasting: false, on: [troll.uuid] },
      }),
      expect.objectContaining({ kind: "harm", harm: { name: "Winded", level: 2 } }),
      expect.objectContaining({ text: "It is Bram who pays for helping Elsie", targets: [bram.uuid] }),
    ]),
  );
});

test("X9: an ally whose Fact helped is caught up in it", () => {
  const game = scene();
  Object.assign(game.troll, { inPlay: true, side: "ally" });
  const card = game.ann.throws(game.elsie, DICE.failure, { facts: [game.troll.helps("Slow")] });
  expect(texts(dealt(game, card))[0]).toBe("It is Troll who pays for helping Elsie");
});

test("X9: with nothing touched, the Ready Threats that suit the Skill come first, and Others reaches all eight kinds", () => {
  const game = scene();
  game.elsie.edit(game.elsie.item("Sneak"), { starter: "Sneak" });
  const card = game.ann.throws(game.elsie, DICE.failure, { skill: "Sneak" });
  const suited = READY.filter(({ skills }) => skills.includes("Sneak")).map(({ id }) => FG.Prompt[id]);
  expect(suited).toEqual(expect.arrayContaining(texts(dealt(game, card))));
  expect(new Set(blows(everyRound(game, card)).map(({ kind }) => kind))).toEqual(new Set(KINDS));
});

test("X9: a Fumble's prompts are severe, and none of a Seven's takes its success away", () => {
  const game = scene();
  const after = (dice) => blows(everyRound(game, game.ann.throws(game.elsie, dice)));
  expect(new Set(after(DICE.fumble).map(({ severity }) => severity))).toEqual(new Set(["severe"]));
  const sevens = after(DICE.seven);
  expect(new Set(sevens.map(({ severity }) => severity))).toEqual(new Set(["minor"]));
  expect(sevens.map(({ text }) => text)).not.toContain(FG.Prompt.shut);
});

test("X9: prepared threats take the first places, and what was just declared is not offered again", () => {
  const game = scene();
  const { gm, ann, elsie, gorge } = game;
  gorge.add("clock", "Nightfall", { pressure: true });
  const card = ann.throws(elsie, DICE.failure);
  const prepared = [{ ...NO_STAKES, name: "Dusk", tick: { clock: "Nightfall", by: 0 } }];
  expect(dealt(game, card, { prepared })).toHaveLength(2);
  expect(dealt(game, card, { prepared, round: 1 })).toHaveLength(3);
  expect(texts(everyRound(game, card, { prepared })).join()).not.toContain("Nightfall");

  const [, chosen] = dealt(game, card);
  gm.send("declare", chosen);
  expect(texts(everyRound(game, ann.throws(elsie, DICE.failure)))).not.toContain(texts([chosen])[0]);
});

test("X9: a world's own threats and a module's prompts are dealt too", () => {
  const game = scene();
  const more = {
    threats: [{ ...NO_STAKES, name: "The editor rings", kind: "exposure" }],
    added: [{ kind: "backlash", text: "An omen" }],
  };
  const card = game.ann.throws(game.elsie, DICE.failure);
  expect(texts(dealt(game, card, more)).slice(0, 2)).toEqual(["An omen", "The editor rings"]);
});

test("X9: every prompt is a command that the rules accept, differs from its neighbours, and tells no secret", () => {
  forAnyMoves(
    (moves) => {
      for (const { oneOf, odds } of moves) {
        const game = scene();
        const { table, gm, cy, elsie, bram, troll, gorge } = game;
        const spy = table.actor("HUSH spy", "npc", { inPlay: true, hidden: true });
        Object.assign(troll, {
          inPlay: true,
          side: oneOf(SIDES),
          ...(odds(0.3) && { name: "HUSH troll", knownAs: "Troll" }),
        });
        const held = [elsie, bram, troll, gorge, spy].flatMap((holder) => {
          const hush = (type, fields) => {
            const secret = odds(0.5);
            const name = `${secret || holder === spy ? "HUSH" : "Plain"} ${type}`;
            return { actor: holder.uuid, item: holder.add(type, name, { secret, ...fields }).id };
          };
          hush("thread");
          hush("clock", { pressure: true, value: oneOf([0, 4]) });
          const harm = holder === gorge ? [] : [hush("harm", { level: oneOf([1, 3]) })];
          return [hush("fact", { about: oneOf([spy.uuid, bram.uuid, null]) }), ...harm];
        });
        const facts = [...held, elsie.held("Rope")]
          .filter(() => odds(0.3))
          .map((it) => ({ ...it, as: oneOf(["bonus", "penalty"]) }));
        const foes = [troll, spy].filter(() => odds(0.5)).map(({ uuid }) => uuid);
        const card = gm.open(elsie, { facts, foes, opposed: false });
        gm.roll(card, DICE.fumble);

        const commands = dealt(game, card, { round: oneOf([0, 0, 1, 2]) });
        expect(new Set(blows(commands).map(({ kind }) => kind)).size).toBe(3);
        expect(wordsIn(commands)).not.toContain("HUSH");
        for (const command of commands)
          expect(refusal(() => decide(readCommand(command), gm.snapshot))).toBeNull();
        const chosen = oneOf(commands);
        gm.send("declare", chosen);
        gm.land(chosen.blows[0].card);
        const known = [
          cy.seen.card(chosen.blows[0].card),
          ...cy.seen.actorsAtTable().map(({ items }) => items),
        ];
        expect(wordsIn(known)).not.toContain("HUSH");
      }
    },
    { moves: 6, games: 60 },
  );
});
