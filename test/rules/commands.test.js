import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { derivedId } from "../../module/rules/basics/derived-id.ts";
import { refusalOf } from "../../module/rules/basics/refusal.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { DICE, refusal, scene } from "./table.js";

let gm, ann, ben, cy, elsie, bram, cora;
beforeEach(() => void ({ gm, ann, ben, cy, elsie, bram, cora } = scene()));

const CARD = "abcdefgh12345678";
const ACTOR = "Actor.Elsie";
const many = (length, value) => Array.from({ length }, () => value);
const reading = (sent) => refusal(() => readCommand(sent));

/** Every field that any command needs. A command drops those that it does not know. */
const fieldsFor = (card) => ({
  ...{ card, save: card, actor: ACTOR, draft: { actor: ACTOR }, name: "Wary", key: "", edits: {} },
  ...{ fact: elsie.helps("Strong"), bonus: { value: 1 }, revision: 0, dice: [1, 2], mode: "public" },
  ...{ as: "trivial", because: "", mod: 1, doubled: true, grit: true, consents: true, by: 1 },
  ...{ blows: [{ card: CARD, kind: "exposure" }], targets: [ACTOR], causes: [card], actors: [ACTOR] },
  ...{ saves: [], facts: [] },
});

const GM_ONLY =
  "settleSave correctSave doubleSave declare soften land withdraw undo payOwedGrit closeVote endScene".split(
    " ",
  );
const OPEN_TO_PLAYERS =
  "invoke addBonus strike adjustSave sendDice voidSave accept resist releaseResist propose vote retract".split(
    " ",
  );

describe("rights", () => {
  test.each(GM_ONLY)("%s is the GM's alone", (action) => {
    expect(refusal(() => ann.send(action, fieldsFor(ann.throws(elsie, DICE.failure))))).toBe("gmOnly");
  });

  test("nobody acts for a character that they do not own", () => {
    elsie.grit = 1;
    const card = gm.declare("2 Broken Ribs", { on: elsie });
    const attempts = [
      () => ben.open(elsie),
      () => ben.send("adjustSave", { card: ann.open(elsie), attempt: "Jump" }),
      () => ben.accept(card, elsie),
      () => ben.claim(card, elsie),
      () => ben.send("changeGrit", { actor: ACTOR, by: 1 }),
      () => ben.rest(bram, elsie),
    ];
    expect(attempts.map(refusal)).toEqual(many(6, "notOwner"));
    expect(refusal(() => cy.accept(card, cora))).toBe("notATarget");
  });

  test.each(OPEN_TO_PLAYERS)("%s on a hidden Save is refused alike, whatever its Result", (action) => {
    const terms = { facts: [elsie.hinders("Strong")], bonuses: [{ value: 1 }] };
    for (const dice of Object.values(DICE))
      for (const [user, mode] of [
        [ann, "blind"],
        [ben, "gm"],
        [ben, "self"],
      ]) {
        const card = ann.throws(elsie, dice, { ...terms, mode });
        const { reason, details } = refusalOf(() => user.send(action, fieldsFor(card)));
        expect([reason, details]).toEqual(["cardHidden", {}]);
      }
  });

  test("a private Save is shown to all only when what follows from it says so", () => {
    const blind = ann.throws(elsie, DICE.failure, { mode: "blind" });
    const whispered = ann.throws(elsie, [4, 4], { mode: "gm", facts: [elsie.hinders("Strong")] });
    expect([blind, whispered].map(ben.snapshot.sight)).toEqual(["hidden", "hidden"]);
    const consequence = gm.declare({}, { on: elsie, after: blind });
    expect(refusal(() => ann.propose(whispered, "Wary"))).toBe("voteIsPublic");
    expect([blind, whispered, consequence].map(ben.snapshot.sight)).toEqual(["hidden", "hidden", "hidden"]);
    gm.declare({}, { on: elsie, after: blind, inPrivate: false });
    ann.propose(whispered, "Wary", undefined, false);
    expect([blind, whispered].map(ben.snapshot.sight)).toEqual(["public", "public"]);
  });

  test.each(OPEN_TO_PLAYERS)("%s on a deleted card says so", (action) => {
    expect(refusal(() => ann.send(action, fieldsFor(CARD)))).toBe("cardGone");
  });

  test("a command for another type of card says so", () => {
    const [save, consequence] = [ann.open(elsie), gm.declare({}, { on: elsie })];
    expect(refusal(() => gm.land(save))).toBe("notAConsequence");
    expect(refusal(() => gm.consent(save))).toBe("notAProposal");
    expect(refusal(() => gm.send("voidSave", { card: consequence }))).toBe("notASave");
  });
});

describe("limits", () => {
  const opening = (draft) => ({
    action: "openSave",
    saves: [{ card: CARD, draft: { actor: ACTOR, ...draft } }],
  });
  const declaring = (fields) => ({ action: "declare", blows: [], targets: [], causes: [], ...fields });
  const held = { actor: ACTOR, item: CARD };

  test.each([
    ["a name", 200, "tooLong", (n) => ({ action: "propose", card: CARD, save: CARD, name: "a".repeat(n) })],
    ["a name in emoji", 200, "tooLong", (n) => opening({ untrained: "🎲".repeat(n) })],
    ["a line", 1000, "tooLong", (n) => opening({ attempt: "a".repeat(n) })],
    ["a bonus", 99, "outOfRange", (n) => opening({ bonuses: [{ value: n }] })],
    ["a penalty", 99, "outOfRange", (n) => opening({ bonuses: [{ value: -n }] })],
    ["numbers", 50, "tooMany", (n) => opening({ bonuses: many(n, { value: 1 }) })],
    ["Facts", 50, "tooMany", (n) => opening({ facts: many(n, { ...held, as: "bonus" }) })],
    ["throwers", 50, "tooMany", (n) => ({ action: "openSave", saves: many(n, opening().saves[0]) })],
    ["targets", 50, "tooMany", (n) => declaring({ targets: many(n, ACTOR) })],
    ["causes", 50, "tooMany", (n) => declaring({ causes: many(n, CARD) })],
    ["consequences", 20, "tooMany", (n) => declaring({ blows: many(n, { card: CARD, kind: "harm" }) })],
    ["resters", 1000, "tooMany", (n) => ({ action: "longRest", actors: many(n, ACTOR) })],
    ["passing Facts", 1000, "tooMany", (n) => ({ action: "endScene", facts: many(n, held) })],
  ])("the most for %s is %i", (_, limit, reason, command) => {
    expect([reading(command(limit)), reading(command(limit + 1))]).toEqual([null, reason]);
  });

  test("a full Save takes a correction, but no new entry", () => {
    const card = ann.open(elsie, { facts: [elsie.helps("Strong")], bonuses: many(49, { value: 1 }) });
    expect(refusal(() => ann.send("invoke", { card, fact: elsie.hinders("Strong") }))).toBeNull();
    expect(refusal(() => ann.send("addBonus", { card, bonus: { value: 1 } }))).toBe("tooManyEntries");
  });
});

describe("malformed commands", () => {
  const rolling = (dice) => ({ action: "sendDice", card: CARD, revision: 0, mod: 0, mode: "public", dice });

  test.each([
    [null, "malformed"],
    ["land", "malformed"],
    [[], "malformed"],
    [{}, "notAChoice"],
    [{ action: "constructor" }, "notAChoice"],
    [{ action: "land" }, "malformed"],
    [{ action: "land", card: `${CARD}\n` }, "malformed"],
    [{ action: "vote", card: CARD, consents: "yes" }, "notAChoice"],
    [{ action: "changeGrit", actor: "<b>", by: 1 }, "malformed"],
    [{ action: "changeGrit", actor: ACTOR, by: "1" }, "malformed"],
    [{ action: "changeGrit", actor: ACTOR, by: 0.5 }, "outOfRange"],
    [{ action: "changeGrit", actor: ACTOR, by: NaN }, "outOfRange"],
    [{ action: "longRest", actors: ACTOR }, "malformed"],
    [{ action: "longRest", actors: Array(2) }, "malformed"],
    [rolling([6]), "malformed"],
    [rolling([6, 6, 6]), "tooMany"],
    [rolling([0, 6]), "outOfRange"],
    [rolling([6, 7]), "outOfRange"],
  ])("%j is refused as %s", (sent, reason) => {
    expect(reading(sent)).toBe(reason);
  });

  test("unknown fields are dropped, null is absent and text is tidied", () => {
    const sent = { action: "adjustSave", card: CARD, sender: "gm", skill: null, attempt: " Leap \n across " };
    expect(readCommand(sent)).toStrictEqual({ action: "adjustSave", card: CARD, attempt: "Leap across" });
  });

  test("a command posts at least one card, and no two with one id", () => {
    const save = { card: CARD, draft: { actor: ACTOR } };
    expect(refusal(() => gm.send("openSave", { saves: [save, save] }))).toBe("malformed");
    expect(refusal(() => gm.send("openSave", { saves: [] }))).toBe("noThrower");
    expect(refusal(() => gm.declareAll([], { on: elsie }))).toBe("malformed");
  });

  test("with anything at all in one field, a command is taken or refused", () => {
    const actions = fc.constantFrom(...GM_ONLY, ...OPEN_TO_PLAYERS, "openSave", "changeGrit", "longRest");
    const fields = fc.constantFrom(...Object.keys(fieldsFor(CARD)));
    const cards = fc.constantFrom(ann.open(elsie), gm.declare({}, { on: elsie }));
    const anything = fc.anything({ withNullPrototype: true, withSparseArray: true, withBigInt: true });
    fc.assert(
      fc.property(actions, cards, fields, anything, (action, card, field, value) => {
        expect(() => refusalOf(() => gm.send(action, { ...fieldsFor(card), [field]: value }))).not.toThrow();
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test("a derived id is a document id that follows from its cause alone", () => {
  const ids = Array.from({ length: 1000 }, (_, index) => derivedId(CARD, String(index)));
  expect(new Set(ids).size).toBe(1000);
  expect(ids.filter((id) => !/^[A-Za-z0-9]{16}$/.test(id))).toEqual([]);
  expect(derivedId(CARD, "0")).toBe(ids[0]);
});
