import fc from "fast-check";
import { expect, test } from "vitest";
import { withResistsNoted } from "../../module/data/migrations/format-3.ts";
import { leftOverFrom } from "../../module/rules/consequence/undoing.ts";
import { seed, times } from "../sweeps/length.js";
import { DICE, refusal, scene } from "./table.js";

/** The scene, with two short ways to change Elsie's Grit. Each gives its consequence. */
function withElsie() {
  const game = scene();
  const { gm, ann, elsie } = game;
  const earn = (after = ann.throws(elsie, DICE.failure)) => {
    const card = gm.declare("1 Cut", { on: elsie, after });
    ann.accept(card, elsie);
    return card;
  };
  const spend = () => {
    const card = gm.declare("2 Burn", { on: elsie });
    ann.resist(card, elsie, DICE.failure);
    return card;
  };
  const land = (what, on = elsie) => {
    const card = gm.declare(what, { on });
    gm.land(card);
    return card;
  };
  return { ...game, earn, spend, land };
}

test.each([[[0, 1]], [[1, 0]]])(
  "C1: Grit that was earned and spent is undone to 0 in the order %j",
  (order) => {
    const { gm, elsie, earn, spend } = withElsie();
    const cards = [earn(), spend()];
    for (const index of order) gm.undo(cards[index]);
    expect(elsie.grit).toBe(0);
  },
);

test("C1, C5: Grit from before a Long Rest is neither taken nor returned", () => {
  const { table, gm, ann, elsie, earn, spend } = withElsie();
  const before = [earn(), spend()];
  ann.rest(elsie);
  earn();
  for (const card of before) {
    gm.undo(card);
    expect([elsie.grit, table.state(card).grit.at(-1).note]).toEqual([1, "rested"]);
  }
});

test("C1, C4: a Throw whose Grit is spent does not pay again, until that Resist is undone too", () => {
  const { gm, ann, elsie, earn, spend } = withElsie();
  const after = ann.throws(elsie, DICE.failure);
  const [earned, spent] = [earn(after), spend()];
  gm.undo(earned);
  earn(after);
  expect(elsie.grit).toBe(0);
  gm.undo(spent);
  expect(elsie.grit).toBe(1);
});

test("C1: Grit that release 0.1 spent, with no note of its card, is returned once the world is migrated", () => {
  const { gm, elsie, spend } = withElsie();
  elsie.grit = 1;
  const card = spend();
  elsie.history = elsie.history.map((line) => ({ ...line, save: "" }));
  elsie.history = withResistsNoted(gm.snapshot.actor(elsie.uuid), [...gm.table.cards.values()]);
  gm.undo(card);
  expect(elsie.grit).toBe(1);
});

test.each([[[0, 1]], [[1, 0]]])(
  "C1: a Fact and a breakage that two claim stay until both are undone, %j",
  (order) => {
    const { gm, elsie, land } = withElsie();
    const cards = [false, true].map((lasting) =>
      land({ fact: { name: "Soaked", lasting }, gear: [elsie.held("Rope")] }),
    );
    const state = () => [elsie.item("Soaked")?.lasting, elsie.item("Rope").broken];
    expect(state()).toEqual([true, true]);
    gm.undo(cards[order[0]]);
    expect(state()).toEqual([order[1] === 1, true]);
    gm.undo(cards[order[1]]);
    expect(state()).toEqual([undefined, false]);
  },
);

test("C1: what was so before a consequence stays so, and so does what a deleted card claimed", () => {
  const { table, gm, elsie, land } = withElsie();
  elsie.edit(elsie.item("Rope"), { broken: true });
  table.deleteCard(land({ fact: { name: "Soaked" } }));
  gm.undo(land({ fact: { name: "Soaked" }, gear: [elsie.held("Rope")] }));
  gm.undo(land({ fact: { name: "Strong" } }));
  expect(elsie.facts).toEqual(["Strong", "Steady Hands", "Afraid of Heights", "Soaked"]);
  expect(elsie.item("Rope").broken).toBe(true);
});

test("C1: an escalation and a Fact learned on the Resist are listed, and go only if the GM says so", () => {
  const { table, gm, ann, ben, cy, elsie, spend } = withElsie();
  elsie.grit = 2;
  const failed = spend();
  const escalation = gm.declare("3 Crushed", { on: elsie, escalates: failed });
  ann.resist(escalation, elsie, [4, 4], { facts: [elsie.hinders("Afraid of Heights")] });
  const lesson = ann.propose(escalation, "Wary");
  for (const voter of [ben, cy]) voter.consent(lesson);
  expect(refusal(() => gm.send("retract", { card: lesson }))).toBe("voteOver");
  gm.undo(failed);
  for (const [from, left] of [
    [failed, escalation],
    [escalation, lesson],
  ]) {
    const [{ card, command }] = leftOverFrom(from, gm.snapshot);
    expect([card.id, elsie.facts.at(-1)]).toEqual([left, "Wary"]);
    gm.send(command.action, command);
    expect(leftOverFrom(from, gm.snapshot)).toEqual([]);
  }
  expect([elsie.grit, elsie.item("Wary"), table.status(lesson)]).toEqual([2, undefined, "retracted"]);
});

const aConsequence = fc.record({
  harm: fc.option(fc.constantFrom(1, 2, 3), { nil: undefined }),
  fact: fc.option(
    fc.record({ name: fc.constantFrom("Soaked", "soaked", "Lost", "Strong"), lasting: fc.boolean() }),
    { nil: undefined },
  ),
  breaks: fc.boolean(),
  by: fc.nat(3),
  answer: fc.constantFrom("accept", "accept", "accept", "decline", "fail", "succeed"),
  /** How many turns later it is undone, if it is. */
  undoneIn: fc.option(fc.nat(5), { freq: 2 }),
});

const aTurn = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      on: fc.constantFrom("elsie", "elsie", "bram", "troll"),
      failed: fc.constantFrom(true, true, false),
      consequences: fc.array(aConsequence, { minLength: 1, maxLength: 2 }),
    }),
  },
  { weight: 1, arbitrary: fc.constantFrom("rest", "gift") },
);

/** Plays the turns, either undoing some consequences later or never declaring them. Throws if a Resist cannot be paid. */
function sheetsAfter(turns, { undoing }) {
  const game = scene();
  const { gm, elsie, bram, troll } = game;
  for (const sheet of [bram, troll]) sheet.add("gear", "Rope");
  game.gorge.add("clock", "Alarm", { size: 6 });
  const due = [];
  const undoUpTo = (turn) => {
    for (const it of due.filter(({ at, done }) => !done && at <= turn))
      Object.assign(it, { done: gm.undo(it.card) });
  };
  for (const [index, turn] of turns.entries()) {
    if (turn === "rest") gm.rest(elsie, bram);
    if (turn === "gift") gm.send("changeGrit", { actor: elsie.uuid, by: 1 });
    const declared = (turn.consequences ?? []).filter(({ undoneIn }) => undoing || undoneIn === null);
    const on = game[turn.on];
    const after = declared.length && turn.failed && on !== troll ? gm.throws(on, DICE.failure) : [];
    const blows = declared.map(({ harm, fact, breaks, by }) => ({
      tick: { clock: game.gorge.held("Alarm"), by },
      ...(harm && { kind: "harm", harm: { level: harm, name: "Cut" } }),
      fact,
      gear: breaks ? [on.held("Rope")] : [],
    }));
    for (const [nth, card] of (blows.length ? gm.declareAll(blows, { on, after }) : []).entries()) {
      const { answer, undoneIn } = declared[nth];
      if (undoneIn !== null) due.push({ card, at: index + undoneIn });
      if (on === troll) continue;
      // One that will be undone is accepted if there is no Grit to Resist it with.
      if (answer === "accept" || answer === "decline" || (undoneIn !== null && !on.grit))
        gm.accept(card, on, { grit: answer !== "decline" });
      else {
        gm.resist(card, on, answer === "fail" ? DICE.failure : DICE.pass);
        if (answer === "succeed") gm.soften(card);
      }
    }
    undoUpTo(index);
  }
  undoUpTo(Infinity);
  return [elsie, bram, troll].map(({ grit, harm, items }) => ({
    grit,
    harm: harm.sort(),
    facts: items
      .flatMap(({ type, name, lasting }) => (type === "fact" ? `${name.toLowerCase()} ${lasting}` : []))
      .sort(),
    broken: items.some((it) => it.broken),
    ticks: game.gorge.item("Alarm").value,
  }));
}

test("C1: after random play with undos in any order, the sheets are as if those had never been declared", () => {
  fc.assert(
    fc.property(fc.array(aTurn, { minLength: 2, maxLength: 10 }), (turns) => {
      const sheets = [];
      const refusals = [true, false].map((undoing) =>
        refusal(() => sheets.push(sheetsAfter(turns, { undoing }))),
      );
      fc.pre(!refusals.includes("noGrit"));
      expect(refusals).toEqual([null, null]);
      expect(sheets[0]).toEqual(sheets[1]);
    }),
    { seed, numRuns: 400 * times },
  );
});
