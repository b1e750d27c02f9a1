import fc from "fast-check";
import { expect, test } from "vitest";
import { awaitingSender } from "../../module/rules/consequence/following.ts";
import { saveOn, whileRolling } from "../../module/rules/model/cards.ts";
import { revisionOf } from "../../module/rules/model/save.ts";
import { optimistically, unconfirmedOn } from "../../module/rules/optimistic.ts";
import { DICE, refusal, scene } from "./table.js";

const sent = (commands) => commands.map((command, index) => ({ commandId: `command${index}`, command }));
const termsIn = (card) => {
  const { entries, binary, opposed } = saveOn(card);
  return { binary, opposed, entries: entries.map(({ name, value }) => [name, value]) };
};

test("what is foreseen of a Save is what its commands then make of it", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6), { maxLength: 12 }), (picks) => {
      const { table, ann, elsie, bram } = scene();
      const card = ann.open(elsie);
      const choices = [
        { action: "invoke", fact: elsie.helps("Strong") },
        { action: "invoke", fact: elsie.hinders("Strong") },
        { action: "invoke", fact: bram.helps("Deserter") },
        { action: "strike", key: `fact|${elsie.uuid}|strong` },
        { action: "addBonus", bonus: { value: 1 } },
        { action: "addBonus", bonus: { label: "Rain", value: -2 } },
        { action: "adjustSave", opposed: true },
      ];
      const commands = picks.map((pick) => ({ ...choices[pick], card }));
      const foreseen = optimistically(ann.snapshot, sent(commands)).card(card);
      for (const command of commands) refusal(() => ann.send(command.action, command));
      expect(termsIn(foreseen)).toEqual(termsIn(table.cards.get(card)));
      expect(revisionOf(foreseen.state)).toBe(0);
    }),
    { seed: 1 },
  );
});

test("only what differs from the store is marked as unconfirmed", () => {
  const { ann, elsie } = scene();
  const card = ann.open(elsie, { facts: [elsie.helps("Strong"), elsie.helps("Steady Hands")] });
  const commands = [
    { action: "invoke", card, fact: elsie.hinders("Strong") },
    { action: "adjustSave", card, binary: true },
  ];
  expect([...unconfirmedOn(card, optimistically(ann.snapshot, sent(commands)))]).toEqual([
    `fact|${elsie.uuid}|strong`,
    "binary",
  ]);
});

test("Grit by hand is foreseen, and that of an Accept is not", () => {
  const { gm, ann, elsie } = scene();
  const card = gm.declare("2 Broken Ribs", { on: elsie, after: ann.throws(elsie, DICE.failure) });
  const more = { action: "changeGrit", actor: elsie.uuid, by: 1 };
  const foreseen = optimistically(
    ann.snapshot,
    sent([more, { action: "accept", card, actor: elsie.uuid, grit: true }, more]),
  );
  expect([foreseen.actor(elsie.uuid).grit, foreseen.card(card).state.status]).toEqual([2, "open"]);
});

test("C8: while its dice roll, a failed Resist looks like one that succeeded", () => {
  const looks = [DICE.pass, DICE.failure].map((dice) => {
    const { table, gm, ann, elsie } = scene();
    elsie.grit = 1;
    const card = gm.declare("2 Broken Ribs", { on: elsie });
    ann.resist(card, elsie, dice);
    const { resist, ...rest } = whileRolling(table.cards.get(card)).state;
    return [rest, resist.status];
  });
  expect(looks[0]).toEqual(looks[1]);
});

test("each card waits for those who must act on it, and for nobody else", () => {
  const { gm, ann, ben, elsie, troll } = scene();
  elsie.grit = 1;
  const [called, foes] = [gm.open(elsie), gm.open(troll)];
  const resisted = gm.declare("2 Broken Ribs", { on: elsie });
  ann.resist(resisted, elsie, DICE.pass);
  const seven = ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Afraid of Heights")] });
  const vote = ann.propose(seven, "Wary");
  const lists = [gm, ann, ben].map((user) => awaitingSender(user.snapshot).map(({ id }) => id));
  expect(lists).toEqual([[foes, resisted, vote, seven], [called], [vote]]);
});
