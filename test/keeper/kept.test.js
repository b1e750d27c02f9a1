// X12: the answers that players leave while no GM is there, in the hands of the next keeper.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { DICE } from "../rules/table.js";
import { declared } from "./cases.js";
import { Network, outcomeOf, pass, stateOf } from "./network.js";
import { ACCEPTED, ELSIE, UNTOUCHED } from "./seats.js";

beforeEach(() => void vi.useFakeTimers());

const accept = (card, actor = ELSIE) => ({ action: "accept", card, actor, grit: true });
const dice = (card, faces, mod) => ({
  action: "sendDice",
  card,
  revision: 0,
  mod,
  dice: faces,
  mode: "public",
});
const skillOf = (actor) => actor.held("Exert").item;
const claim = (card, actor) => ({
  action: "resist",
  card,
  draft: { actor: actor.uuid, skill: skillOf(actor) },
});

/** Each sets a scene, and gives the commands of Ann's answer. */
const ANSWERS = {
  "an Accept": (game) => [accept(declared(game))],
  "a failed Resist"(game) {
    const card = declared(game);
    return [claim(card, game.elsie), dice(card, DICE.fumble, 2)];
  },
  "a called Save with its Facts"({ gm, elsie }) {
    const card = gm.open(elsie);
    const marks = ["Strong", "Steady Hands"].map((name) => ({
      action: "invoke",
      card,
      fact: elsie.helps(name),
    }));
    return [...marks, dice(card, DICE.pass, 2)];
  },
};

function left(generation, setUp) {
  vi.clearAllTimers();
  const net = new Network(generation, setUp);
  net.keep("Ann", net.prepared);
  return net;
}

/** Each disturbs the nth write of the first keeper. A second one comes afterwards. */
const FAULTS = {
  "the keeper closes its tab once it is stored"(net, gm, nth) {
    net.onStored = (_change, count) => count === nth && gm.close();
  },
  "it is lost with the keeper's connection"(net, gm, nth) {
    net.onWrite = (_change, count) => count === nth && (gm.close(), "fail");
  },
  "the keeper falls asleep once it is stored, and its other tab takes over"(net, gm, nth) {
    net.onStored = (_change, count) => {
      if (count !== nth) return;
      setTimeout(gm.down.hold(), 20_000);
      setTimeout(() => net.open("GM"), 300);
    };
  },
  "it fails, unless it is the first, which refuses the answer"(net, _gm, nth) {
    net.onWrite = (_change, count) => nth > 1 && count === nth && "fail";
  },
};

describe.each([13, 14])("on %i", (generation) => {
  test.for(Object.keys(ANSWERS))(
    "X12: %s lands once, whatever happens at any of its writes",
    async (name) => {
      const calm = left(generation, ANSWERS[name]);
      const before = stateOf(calm.table);
      await calm.join("GM");
      const [whole] = await calm.states();
      expect([calm.kept(), whole]).toEqual([[], expect.not.objectContaining(before)]);

      for (const [fault, disturb] of Object.entries(FAULTS)) {
        for (let nth = 1; nth <= calm.writes.length; nth += 1) {
          const net = left(generation, ANSWERS[name]);
          disturb(net, net.open("GM"), nth);
          await pass(25_000);
          for (const client of [...net.clients]) client.close();
          await net.join("Assistant");
          const when = `write ${nth} of ${calm.writes.length}: ${fault}`;
          for (const state of await net.states()) expect(state, when).toEqual(whole);
          expect([net.kept(), net.table.plans.plan], when).toEqual([[], null]);
        }
      }
    },
  );
});

describe("the next keeper", () => {
  const onBoth = (game) => {
    game.elsie.grit = 1;
    game.bram.grit = 1;
    const card = game.gm.declare("2 Ribs", { on: [game.elsie, game.bram] });
    const resisting = (actor, mod) => [claim(card, actor), dice(card, DICE.pass, mod)];
    return { ann: resisting(game.elsie, 2), ben: resisting(game.bram, 1) };
  };

  test("X12: decides the oldest first, and a refused answer costs nothing", async () => {
    const net = new Network(14, onBoth);
    net.keep("Ann", net.prepared.ann, 2000);
    net.keep("Ben", net.prepared.ben, 1000);
    await net.join("GM");
    const { Elsie, Bram } = stateOf(net.table).actors;
    expect([Elsie.grit, Bram.grit, net.kept()]).toEqual([1, 0, ["alreadyResisted"]]);
    const written = net.writes.length;
    await net.join("Assistant");
    [...net.clients][0].close();
    await pass(5000);
    expect(net.writes).toHaveLength(written);
  });

  test("X12: does not leave a Resist claimed when its dice are refused", async () => {
    const net = left(13, (game) => ANSWERS["a failed Resist"](game).map((it) => ({ ...it, mod: 9 })));
    const before = stateOf(net.table);
    await net.join("GM");
    expect([net.kept(), stateOf(net.table)]).toEqual([["saveChanged"], before]);
  });

  test("X12: decides a kept answer before a command of its own", async () => {
    const net = left(14, ANSWERS["an Accept"]);
    const withdrawing = net.open("GM").send({ action: "withdraw", card: net.prepared[0].card });
    expect([await outcomeOf(withdrawing), net.table.actors.get(ELSIE)]).toMatchObject([
      "consequenceClosed",
      ACCEPTED,
    ]);
  });

  test("X12: takes an answer as that of the user who stores it, and takes nothing but an answer", async () => {
    const net = new Network(14, declared);
    const card = net.prepared;
    net.keep("Ben", [{ ...accept(card), user: net.table.users[1].id }]);
    net.keep("Ben", [{ action: "land", card }]);
    net.keep("Ben", [{ action: "changeGrit", actor: "Actor.Bram", by: 5 }, accept(card)]);
    net.keep("Ben", [accept(card), accept(card)]);
    net.keep("Ben", ["nonsense"]);
    await net.join("GM");
    expect(net.kept()).toEqual(["notOwner", "malformed", "malformed", "malformed", "malformed"]);
    expect(net.table.actors.get(ELSIE)).toMatchObject(UNTOUCHED);
  });

  test("leaves an answer to another if it may not store a plan", async () => {
    const net = left(13, ANSWERS["an Accept"]);
    (await net.join("Assistant", { mayStorePlans: false })).close();
    expect(net.kept()).toEqual(["waiting"]);
    await net.join("GM");
    expect([net.kept(), net.table.actors.get(ELSIE)]).toMatchObject([[], ACCEPTED]);
  });
});
