import fc from "fast-check";
import { expect, test } from "vitest";
import { GRIT_REASONS } from "../../module/rules/model/grit-history.ts";
import { CARD_EVENTS } from "../../module/rules/model/steps.ts";
import { games, randomTable } from "./random-play.js";
import { DICE, refusal, scene } from "./table.js";

/** Keeps its own books on every Step, and checks each before it is carried out. */
function auditor(table, reached) {
  const counts = new Map();
  const count = (key, by = 1) => counts.set(key, (counts.get(key) ?? 0) + by).get(key);
  const consequencesOf = (save) =>
    [...table.cards.values()].filter(({ state }) => state.causes?.some((it) => it.save === save));

  function grit({ actor, change, why, save }) {
    reached.add(why);
    const sheet = table.actors.get(actor);
    expect(sheet.type).toBe("character");
    expect(change.to ?? sheet.grit + change.by, "Grit before clamping").toBeGreaterThanOrEqual(0);
    if (!save) return;
    const isResist = why === "spent" || why === "returned";
    const times = count(`paid ${save}`, why === "gained" || why === "spent" ? 1 : -1);
    expect([0, 1], isResist ? "payments for one Resist" : "earnings of one Throw").toContain(times);
    expect([0, why === "gained" || why === "returned" ? 1 : -1]).toContain(change.by);
    if (consequencesOf(save).length > 1) reached.add("paid for several");
    if (why !== "gained" || !table.cards.has(save)) return;
    expect(table.save(save).thrower.uuid).toBe(actor);
    expect(["failure", "fumble"]).toContain(table.reading(save).result);
  }

  function card({ card: { id, type, state }, events }) {
    for (const it of [...events, `${type} ${state.status}`]) reached.add(it);
    const before = table.cards.get(id)?.state;
    expect(["undone", "withdrawn", "void", "refused"]).not.toContain(before?.status);
    if (before?.status === "gained") expect(["undone", "withdrawn"]).toContain(table.status(state.save));
    if (type !== "consequence") return;
    if (state.escalates) reached.add("escalated");
    if (events.includes("resistRolled")) expect(count(`resisted ${id}`), "Resists").toBe(1);
    if (events.includes("consequenceLanded")) expect(count(`landed ${id}`), "landings").toBe(1);
    if (before?.resist?.status === "rolled") expect(state.resist).toEqual(before.resist);
    for (const { note } of state.grit) reached.add(note);
    for (const { undoing } of state.traces) reached.add(`trace ${undoing}`);
  }

  function addItem({ actor, item }) {
    const { items } = table.actors.get(actor);
    const learned = item.system.learned?.save;
    if (!learned) expect(count(`added ${item.id}`), "landings of one Item").toBe(1);
    else {
      const held = [...table.actors.values()].flatMap((it) => it.items);
      const taught = [...table.cards.values()].filter(({ state }) => state.status === "gained");
      expect(held.map((it) => it.learned?.save)).not.toContain(learned);
      expect(taught.map(({ state }) => state.save)).not.toContain(learned);
    }
    const facts = items.filter((it) => it.type === "fact").map((it) => it.name.toLowerCase());
    if (item.type === "fact") expect(facts).not.toContain(item.name.toLowerCase());
  }

  return (step) => ({ grit, addItem, post: card, update: card })[step.do]?.(step);
}

test("C4, C6, S6: in random play Grit stays at 0 or more, and nothing is paid, Resisted, landed or taught twice", () => {
  const reached = new Set();
  fc.assert(
    fc.property(games(250), ({ house, moves }) => {
      const { table, play } = randomTable(house);
      table.onStep = auditor(table, reached);
      for (const move of moves) reached.add(play(move));
    }),
    { seed: 1, numRuns: 120 },
  );
  const wanted = [
    ...CARD_EVENTS,
    ...GRIT_REASONS,
    ...[
      "alreadySpent",
      "paid for several",
      "escalated",
      "consequence avoided",
      "trace changed",
      "trace gone",
    ],
    ...["alreadyResisted", "alreadyTaught", "gritPromised", "gritFromSameThrow", "noGrit", "cardHidden"],
    ...["actorGone", "cardGone", "itemGone", "notOwner", "gmOnly", "notAVoter", "saveFollowed"],
  ];
  expect(wanted.filter((it) => !reached.has(it))).toEqual([]);
});

test("C4, C9: the order of the answers makes no difference to a Throw's Grit", () => {
  const answers = fc.constantFrom("accept", "accept", "accept", "decline", "fail", "succeed");
  const plan = fc.array(fc.record({ own: answers, ally: answers }), { minLength: 1, maxLength: 3 });
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 });
  const seen = new Set();
  fc.assert(
    fc.property(plan, order, fc.boolean(), (cards, clicks, payOnSuccess) => {
      // Two Resists of one card would be a race, whose order does matter.
      const resists = (answer) => answer === "fail" || answer === "succeed";
      fc.pre(cards.every(({ own, ally }) => !(resists(ally) && own !== "accept")));
      const { gm, ann, ben, elsie, bram } = scene({ payOnSuccess });
      [elsie.grit, bram.grit] = [3, 3];
      const after = ann.throws(elsie, DICE.failure);
      const ids = gm.declareAll(
        cards.map(() => "2 Cut"),
        { on: [elsie, bram], after },
      );
      for (const click of clicks.filter((it) => it < 2 * cards.length)) {
        const [id, { own, ally }] = [ids[click >> 1], cards[click >> 1]];
        const [user, actor, answer] = click % 2 ? [ann, elsie, own] : [ben, bram, ally];
        if (resists(answer)) user.resist(id, actor, answer === "fail" ? DICE.failure : DICE.pass);
        else refusal(() => user.accept(id, actor, { grit: answer === "accept" }));
        if (answer === "succeed") gm.soften(id);
      }
      const due = cards.every(({ own, ally }) => own === "accept" && ally !== "succeed") ? 1 : 0;
      expect(elsie.history.filter((it) => it.why === "gained")).toHaveLength(due);
      seen.add(due);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(seen).toEqual(new Set([0, 1]));
});
