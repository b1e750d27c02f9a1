import { beforeEach, describe, expect, test } from "vitest";
import { levelAfterEasing } from "../../module/rules/character/healing.ts";
import { gritOnOffer } from "../../module/rules/consequence/grit.ts";
import { modOf } from "../../module/rules/model/save.ts";
import { DICE, refusal, scene } from "./table.js";

let table, gm, ann, ben, cy, elsie, bram, cora, troll, gorge;
beforeEach(() => void ({ table, gm, ann, ben, cy, elsie, bram, cora, troll, gorge } = scene()));

const RIBS = "Level 2 Harm: Broken Ribs";
const failed = () => ann.throws(elsie, DICE.failure);
const afterFailing = (declaration = RIBS, on = elsie) => gm.declare(declaration, { on, after: failed() });
const twoAfterFailing = (on = elsie) => gm.declareAll([RIBS, "The rope is lost."], { on, after: failed() });
const notes = (card) => table.state(card).grit.map((it) => it.note);

test("C6, C7, T2: the bridge gives way under Elsie", () => {
  elsie.grit = 1;
  const card = gm.declare(RIBS, { on: elsie });
  ann.resist(card, elsie, [4, 4], { skill: "Exert", opposed: true, against: [3, 4] });
  expect(table.reading(card)).toMatchObject({ outcome: 3, result: "pass" });
  gm.soften(card, { harm: { name: "Winded" }, text: "She hangs from the cliff by one arm." });
  expect([elsie.grit, elsie.harm]).toEqual([0, ["Level 1 Harm: Winded"]]);
  expect(table.state(card).softened.text).toBe("She hangs from the cliff by one arm.");
  elsie.grit = 1;
  for (const user of [ann, gm]) expect(refusal(() => user.claim(card, elsie))).toBe("alreadyResisted");
});

describe("declaring", () => {
  test("C1: a Failure suggests minor and a Fumble severe, and the GM may differ", () => {
    const severity = (dice, declaration) =>
      table.state(gm.declare(declaration, { on: elsie, after: ann.throws(elsie, dice) })).declared.severity;
    expect(severity(DICE.failure, {})).toBe("minor");
    expect(severity(DICE.fumble, {})).toBe("severe");
    expect(severity(DICE.fumble, { severity: "minor" })).toBe("minor");
  });

  test("C1, C4: one may follow a Seven or no roll, and then gives no Grit", () => {
    ann.accept(gm.declare(RIBS, { on: elsie, after: ann.throws(elsie, DICE.seven) }), elsie);
    ann.accept(gm.declare(RIBS, { on: elsie }), elsie);
    expect([elsie.harm, elsie.grit]).toEqual([[RIBS, RIBS], 0]);
  });

  test("C1: a success hurts no character, but lands on a foe at once", () => {
    const after = ann.throws(elsie, DICE.pass);
    expect(refusal(() => gm.declare(RIBS, { on: [troll, bram], after }))).toBe("saveSucceeded");
    const card = gm.declare(RIBS, { on: troll, after });
    expect([table.status(card), troll.harm, elsie.grit]).toEqual(["landed", [RIBS], 0]);
  });

  test("C1: it needs a target that exists, and a Save with a Result", () => {
    expect(refusal(() => gm.declare(RIBS, { on: [] }))).toBe("noTarget");
    expect(refusal(() => gm.declare(RIBS, { on: elsie, after: ann.open(elsie) }))).toBe("saveNotRolled");
    table.deleteActor(bram);
    expect(refusal(() => gm.declare(RIBS, { on: bram }))).toBe("actorGone");
  });

  test.each([
    "advantage",
    "opportunity",
    "exposure",
    "complication",
    "backlash",
    "equipment",
    "escalation",
    "harm",
  ])("C2: the kind %s may leave a Fact on its targets, an enemy or the situation", (kind) => {
    const harm = kind === "harm" ? { level: 1, name: "Burnt" } : undefined;
    for (const on of [undefined, [troll.uuid], [gorge.uuid]])
      gm.land(gm.declare({ kind, harm, fact: { name: "On Fire", on } }, { on: elsie }));
    const burning = [...table.actors.values()].filter((it) => it.facts.includes("On Fire"));
    expect(burning.map((it) => it.name)).toEqual(["Elsie", "Troll", "Gorge"]);
  });

  test("C2: there is no ninth kind until a module adds it", () => {
    const curse = () => gm.declare({ kind: "curse" }, { on: elsie });
    expect(refusal(curse)).toBe("unknownKind");
    table.kinds = [...table.kinds, "curse"];
    expect(refusal(curse)).toBeNull();
  });

  test("C2: broken equipment marks the gear, which then gives no bonus", () => {
    const withRope = () => modOf(table.save(ann.open(elsie, { facts: [elsie.helps("Rope")] })));
    const card = gm.declare({ kind: "equipment", gear: [elsie.held("Rope")] }, { on: elsie });
    expect(withRope()).toBe(1);
    ann.accept(card, elsie);
    expect([elsie.item("Rope").broken, withRope()]).toEqual([true, 0]);
  });

  test("C2: a Fact is not left twice", () => {
    gm.declareAll([{ fact: { name: "Enraged" } }, { fact: { name: "enraged" } }], { on: troll });
    gm.declare({ fact: { name: "SLOW" } }, { on: troll });
    expect(troll.facts).toEqual(["Slow", "Fears Fire", "Enraged"]);
  });

  test("C2: the end of a scene takes the passing Facts that the GM was shown", () => {
    gm.declareAll([{ fact: { name: "Smoke" } }, { fact: { name: "No Bridge", lasting: true } }], {
      on: gorge,
    });
    gm.send("endScene", { facts: [gorge.held("High Wind"), gorge.held("No Bridge")] });
    expect(gorge.facts).toEqual(["Smoke", "No Bridge"]);
  });

  test("C3: Harm has a name and a level from 1 to 4, and no place on a situation", () => {
    const declaring = (declaration, on = elsie) => refusal(() => gm.declare(declaration, { on }));
    expect(["1 Cut", "4 Cut"].map((it) => declaring(it))).toEqual([null, null]);
    expect(["0 Cut", "5 Cut", "2"].map((it) => declaring(it))).toEqual([
      "harmLevel",
      "harmLevel",
      "harmName",
    ]);
    expect(declaring({ kind: "exposure", harm: { level: 1, name: "Cut" } })).toBe("harmNeedsKind");
    expect(declaring(RIBS, gorge)).toBe("situationCannot");
  });

  test.each([1, 2, 3, 4])("C3: Harm of level %i is invoked at -1, or at +1 when it helps", (level) => {
    elsie.add("harm", "Cut", { level });
    const mod = (fact) => modOf(table.save(ann.open(elsie, { facts: [fact] })));
    expect([mod(elsie.hinders("Cut")), mod(elsie.helps("Cut"))]).toEqual([-1, 1]);
  });

  test("C3: Harm heals a level at a time, and not by a Long Rest", () => {
    expect([4, 3, 2, 1].map(levelAfterEasing)).toEqual([3, 2, 1, null]);
    gm.land(afterFailing());
    ann.rest(elsie);
    expect(elsie.harm).toEqual([RIBS]);
  });
});

describe("Grit", () => {
  test("C4: failing and accepting gives 1 Grit, once", () => {
    const card = afterFailing();
    expect([elsie.grit, elsie.harm]).toEqual([0, []]);
    ann.accept(card, elsie);
    expect(refusal(() => ann.accept(card, elsie))).toBe("consequenceClosed");
    expect([elsie.grit, elsie.harm]).toEqual([1, [RIBS]]);
    expect(elsie.history).toMatchObject([{ why: "gained", what: "Broken Ribs" }]);
  });

  test("C4: a consequence that is only narrated counts too", () => {
    ann.accept(afterFailing({}), elsie);
    expect(elsie.grit).toBe(1);
  });

  test.each([0, 1])("C4: declining on consequence %i of two forfeits the Throw's Grit", (declined) => {
    twoAfterFailing().forEach((card, index) => ann.accept(card, elsie, { grit: index !== declined }));
    expect([elsie.grit, elsie.harm]).toEqual([0, [RIBS]]);
  });

  test("C4: the Grit comes when the last consequence lands, and a later one adds none", () => {
    const after = failed();
    const [first, second] = gm.declareAll([RIBS, {}], { on: elsie, after });
    ann.accept(second, elsie);
    expect(elsie.grit).toBe(0);
    expect(refusal(() => ann.claim(first, elsie))).toBe("noGrit");
    ann.accept(first, elsie);
    const third = gm.declare({}, { on: elsie, after });
    expect(gritOnOffer(table.state(third), elsie.uuid, ann.snapshot)).toBe(false);
    ann.accept(third, elsie);
    expect(elsie.grit).toBe(1);
  });

  test("C4: when it falls on another, the thrower answers and alone gains", () => {
    const card = afterFailing(RIBS, bram);
    const offered = (actor) => gritOnOffer(table.state(card), actor.uuid, gm.snapshot);
    expect([offered(elsie), offered(bram)]).toEqual([true, false]);
    ben.accept(card, bram);
    expect(table.status(card)).toBe("open");
    ann.accept(card, elsie);
    expect([elsie.grit, elsie.harm, bram.grit, bram.harm]).toEqual([1, [], 0, [RIBS]]);
  });

  test("C4: an npc's failed Throw gives nobody Grit", () => {
    ann.accept(gm.declare(RIBS, { on: [troll, elsie], after: gm.throws(troll, DICE.fumble) }), elsie);
    expect([troll.grit, elsie.grit]).toEqual([0, 0]);
  });

  test("C4: Resisting one consequence of a Throw costs its Grit, even if the Resist fails", () => {
    elsie.grit = 1;
    const [first, second] = twoAfterFailing();
    ann.resist(first, elsie, DICE.failure);
    expect(gritOnOffer(table.state(second), elsie.uuid, ann.snapshot)).toBe(false);
    ann.accept(second, elsie);
    expect(elsie.grit).toBe(0);
  });

  test("C4: a Throw's Grit cannot pay for Resisting a later consequence of it", () => {
    const after = failed();
    ann.accept(gm.declare({}, { on: elsie, after }), elsie);
    const later = gm.declare(RIBS, { on: elsie, after });
    expect(refusal(() => ann.claim(later, elsie))).toBe("gritFromSameThrow");
    ann.accept(afterFailing(), elsie);
    expect(refusal(() => ann.claim(later, elsie))).toBeNull();
  });

  test("C4: an ally's failed Resist does not cost it, but a softening does", () => {
    bram.grit = 2;
    ben.resist(afterFailing(RIBS, [elsie, bram]), bram, DICE.failure);
    expect([elsie.grit, bram.grit]).toEqual([1, 1]);
    const card = afterFailing(RIBS, [elsie, bram]);
    ben.resist(card, bram, DICE.pass);
    gm.soften(card);
    expect([elsie.grit, bram.grit]).toEqual([1, 0]);
  });

  test("C4: Grit has no cap and never goes below 0", () => {
    const change = (fields) => ann.send("changeGrit", { actor: elsie.uuid, ...fields });
    change({ to: 1_000_000 });
    ann.accept(afterFailing(), elsie);
    expect(elsie.grit).toBe(1_000_001);
    change({ to: 2 });
    expect(change({ by: -5 })).toMatchObject([{ change: { by: -2 } }]);
    expect(refusal(() => change({ by: -1 }))).toBe("noGrit");
    expect(refusal(() => change({ to: -1 }))).toBe("tooSmall");
  });

  test("C4: deleting the last open consequence of a Throw lets the landed one pay", () => {
    const [first, second] = twoAfterFailing();
    ann.accept(first, elsie);
    table.deleteCard(second);
    expect(elsie.grit).toBe(1);
  });

  test.each(["failure", "pass"])("C4: deleting a card that was Resisted with a %s pays nothing", (result) => {
    elsie.grit = 1;
    const [first, second] = twoAfterFailing();
    ann.accept(first, elsie);
    ann.resist(second, elsie, DICE[result]);
    table.deleteCard(second);
    expect(elsie.grit).toBe(0);
  });

  test("C5: after a Long Rest, Grit is 0 for those who rested", () => {
    [elsie.grit, bram.grit, cora.grit] = [3, 1, 2];
    gm.rest(elsie, bram, elsie);
    expect([elsie.grit, bram.grit, cora.grit]).toEqual([0, 0, 2]);
    expect(refusal(() => gm.rest(troll))).toBe("onlyCharacters");
  });

  test("C5: a Throw does not pay again after a Long Rest", () => {
    const after = failed();
    gm.land(gm.declare({}, { on: elsie, after }));
    ann.rest(elsie);
    gm.land(gm.declare({}, { on: elsie, after }));
    expect(elsie.grit).toBe(0);
  });
});

describe("Resisting", () => {
  let card;
  beforeEach(() => {
    elsie.grit = 1;
    card = gm.declare(RIBS, { on: elsie });
  });

  test("C6: it starts from the best Skill, which the GM may change, and allies may help", () => {
    ann.claim(card, elsie);
    expect(table.save(card).skill.name).toBe("Exert");
    gm.send("adjustSave", { card, skill: elsie.item("Sneak").id });
    ben.send("invoke", { card, fact: bram.helps("Strong") });
    expect(refusal(() => ann.send("adjustSave", { card, skill: elsie.item("Exert").id }))).toBe("fixedByGM");
    expect(modOf(table.save(card))).toBe(1);
  });

  test("C6: the Resist is binary, so a Seven succeeds", () => {
    ann.claim(card, elsie, { skill: "Sneak", binary: false });
    expect(table.save(card).binary).toBe(true);
    expect(refusal(() => gm.send("adjustSave", { card, binary: false }))).toBe("resistIsBinary");
    ann.roll(card, DICE.seven);
    expect(table.status(card)).toBe("resisted");
  });

  test.each([
    [false, "pass", 0],
    [false, "failure", 0],
    [true, "pass", 0],
    [true, "failure", 1],
  ])("C6: with paying only for success %s, a %s leaves %i Grit", (payOnSuccess, result, grit) => {
    table.house.payOnSuccess = payOnSuccess;
    ann.claim(card, elsie, { skill: "Sneak" });
    expect(elsie.grit).toBe(1);
    ann.roll(card, DICE[result]);
    expect(elsie.grit).toBe(grit);
    expect(refusal(() => ann.claim(card, elsie))).toBe("alreadyResisted");
  });

  test.each([false, true])("C6: it takes 1 Grit to try, with paying only for success %s", (payOnSuccess) => {
    table.house.payOnSuccess = payOnSuccess;
    ann.claim(card, elsie);
    ann.rest(elsie);
    expect(refusal(() => ann.roll(card, DICE.failure))).toBe("noGrit");
    ann.send("releaseResist", { card });
    expect(refusal(() => ann.claim(card, elsie))).toBe("noGrit");
  });

  test("C6: Grit that goes while the dice are in the air cannot be spent", () => {
    ann.claim(card, elsie);
    gm.rest(elsie);
    expect(refusal(() => ann.roll(card, DICE.pass))).toBe("noGrit");
  });

  test("C6: one Grit does not Resist two consequences", () => {
    const other = gm.declare({}, { on: elsie });
    ann.claim(card, elsie);
    expect(refusal(() => ann.claim(other, elsie))).toBe("gritPromised");
    elsie.grit = 2;
    ann.claim(other, elsie);
    elsie.grit = 1;
    ann.roll(card, DICE.pass);
    expect(refusal(() => ann.roll(other, DICE.pass))).toBe("noGrit");
  });

  test("C6: backing out before the roll costs nothing, not even the Throw's Grit", () => {
    const own = afterFailing();
    ann.claim(own, elsie);
    expect(refusal(() => ben.send("releaseResist", { card: own }))).toBe("notOwner");
    ann.send("releaseResist", { card: own });
    ann.accept(own, elsie);
    expect(elsie.grit).toBe(2);
  });

  test("C6: only a character who is a target Resists, and only before it lands", () => {
    const onOthers = afterFailing(RIBS, [bram, troll]);
    expect(refusal(() => ann.claim(onOthers, elsie))).toBe("onlyTargetsResist");
    expect(refusal(() => gm.claim(onOthers, troll))).toBe("onlyTargetsResist");
    gm.land(card);
    expect(refusal(() => ann.claim(card, elsie))).toBe("consequenceClosed");
  });

  test.each([
    [4, "seven", ["Level 3 Harm: Cut"]],
    [2, "pass", ["Level 1 Harm: Cut"]],
    [1, "pass", []],
    [3, "crit", ["Level 1 Harm: Cut"]],
    [2, "crit", []],
  ])("C7: the suggestion for level %i Harm after a %s leaves %j", (level, result, harm) => {
    const cut = gm.declare(`${level} Cut`, { on: elsie });
    ann.resist(cut, elsie, DICE[result]);
    expect(elsie.harm).toEqual([]);
    gm.soften(cut);
    expect([elsie.harm, table.status(cut)]).toEqual([harm, harm.length ? "landed" : "avoided"]);
  });

  test.each([
    [true, "landed"],
    [false, "avoided"],
  ])("C7: a softening that names gear (%s) of a minor consequence is %s", (names, status) => {
    const rope = gm.declare({ kind: "equipment", gear: [elsie.held("Rope")] }, { on: elsie });
    ann.resist(rope, elsie, DICE.pass);
    gm.soften(rope, { gear: names ? [elsie.held("Rope")] : [] });
    expect(table.state(rope)).toMatchObject({ status, traces: names ? [{ type: "gear" }] : [] });
  });

  test.each([
    ["severe", "pass", { status: "landed", softened: { severity: "minor" } }],
    ["severe", "crit", { status: "avoided" }],
    ["minor", "pass", { status: "avoided" }],
  ])("C7: the suggestion for a %s consequence after a %s", (severity, result, ending) => {
    const seen = gm.declare({ severity, fact: { name: "Seen" } }, { on: elsie });
    ann.resist(seen, elsie, DICE[result]);
    gm.soften(seen);
    expect(table.state(seen)).toMatchObject(ending);
    expect(elsie.facts.includes("Seen")).toBe(ending.status === "landed");
  });

  test.each([
    ["pass", { avoid: true }, []],
    ["crit", { harm: { name: "Grazed" } }, ["Level 1 Harm: Grazed"]],
    ["crit", { avoid: false }, ["Level 1 Harm: Broken Ribs"]],
    ["pass", { kind: "exposure" }, []],
  ])("C7: after a %s the GM may decide %j instead, once", (result, edits, harm) => {
    expect(refusal(() => gm.soften(card))).toBe("notResisted");
    ann.resist(card, elsie, DICE[result]);
    gm.soften(card, edits);
    expect(elsie.harm).toEqual(harm);
    expect(refusal(() => gm.soften(card))).toBe("notResisted");
  });

  test("C7: a target whom the GM spares is spared all of it, and none can be added", () => {
    const declaration = { severity: "severe", fact: { name: "Soaked" }, gear: [elsie.held("Rope")] };
    const flood = gm.declare(declaration, { on: [elsie, bram] });
    ann.resist(flood, elsie, DICE.pass);
    expect(refusal(() => gm.soften(flood, { targets: [cora.uuid] }))).toBe("notATarget");
    gm.soften(flood, { targets: [bram.uuid] });
    expect(bram.facts).toContain("Soaked");
    expect(elsie.facts).not.toContain("Soaked");
    expect(elsie.item("Rope").broken).toBe(false);
  });

  test("C8: after a failed Resist the original lands, and its escalation is Resisted in its own right", () => {
    elsie.grit = 2;
    ann.resist(card, elsie, DICE.fumble);
    expect(elsie.harm).toEqual([RIBS]);
    const worse = gm.declare("3 Crushed", { on: elsie, escalates: card });
    expect(refusal(() => gm.declare({}, { on: elsie, escalates: card }))).toBe("alreadyEscalated");
    ann.resist(worse, elsie, DICE.pass);
    gm.soften(worse);
    expect([elsie.grit, elsie.harm]).toEqual([0, [RIBS, "Level 2 Harm: Crushed"]]);
  });

  test("C8, C4: a failed Resist and its escalation give no Grit", () => {
    ann.resist(card, elsie, DICE.failure);
    expect(refusal(() => gm.declare({}, { on: elsie, after: card }))).toBe("notASave");
    expect(refusal(() => gm.declare({}, { on: elsie, escalates: card, after: failed() }))).toBe("malformed");
    ann.accept(gm.declare({}, { on: elsie, escalates: card }), elsie);
    expect(elsie.grit).toBe(0);
  });

  test("C8: only a failed Resist is escalated", () => {
    const escalating = () => refusal(() => gm.declare({}, { on: elsie, escalates: card }));
    expect(escalating()).toBe("cannotEscalate");
    ann.resist(card, elsie, DICE.pass);
    gm.land(card);
    expect(escalating()).toBe("cannotEscalate");
  });
});

describe("groups", () => {
  const harm = () => [elsie, bram, cora].flatMap((it) => it.harm);
  let card;
  beforeEach(() => {
    [elsie.grit, bram.grit] = [1, 1];
    card = gm.declare(RIBS, { on: [elsie, bram, cora, elsie] });
  });

  test("C9: the first to claim it throws for all, and alone pays", () => {
    ben.claim(card, bram);
    expect(refusal(() => ann.claim(card, elsie))).toBe("beingResisted");
    expect(refusal(() => ann.roll(card, DICE.pass))).toBe("notOwner");
    ben.roll(card, DICE.pass);
    gm.soften(card);
    expect([elsie.grit, bram.grit]).toEqual([1, 0]);
    expect(harm()).toEqual(Array(3).fill("Level 1 Harm: Broken Ribs"));
  });

  test("C9: accepting gives up one's Resist, and it lands on all with the last to accept", () => {
    ann.accept(card, elsie);
    expect(refusal(() => ann.claim(card, elsie))).toBe("alreadyAccepted");
    expect(refusal(() => ann.accept(card, elsie))).toBe("alreadyAccepted");
    ben.accept(card, bram);
    expect(harm()).toEqual([]);
    cy.accept(card, cora);
    expect(harm()).toEqual([RIBS, RIBS, RIBS]);
  });

  test("C9: it waits for a Resist, and lands on all when that fails", () => {
    ben.claim(card, bram);
    ann.accept(card, elsie);
    cy.accept(card, cora);
    expect(refusal(() => ben.accept(card, bram))).toBe("beingResisted");
    expect(harm()).toEqual([]);
    ben.roll(card, DICE.failure);
    expect(harm()).toEqual([RIBS, RIBS, RIBS]);
  });

  test("C9: it does not wait for a deleted character", () => {
    table.deleteActor(cora);
    ann.accept(card, elsie);
    gm.accept(card, bram);
    expect(harm()).toEqual([RIBS, RIBS]);
  });

  test("C9: landing it over silent throwers counts as their accepting, and C4 holds for each", () => {
    const after = [failed(), ben.throws(bram, DICE.fumble), cy.throws(cora, DICE.failure)];
    const shared = gm.declare(RIBS, { on: [elsie, bram, cora], after: [...after, ...after] });
    ben.accept(shared, bram, { grit: false });
    gm.land(shared);
    expect([elsie.grit, bram.grit, cora.grit]).toEqual([2, 1, 1]);
    expect(refusal(() => gm.land(shared))).toBe("consequenceClosed");
  });
});

describe("withdrawing and undoing", () => {
  const everything = () => ({
    kind: "harm",
    harm: { level: 2, name: "Broken Ribs" },
    gear: [elsie.held("Rope")],
    fact: { name: "Soaked" },
  });
  const undoings = (card) => Object.fromEntries(table.state(card).traces.map((it) => [it.type, it.undoing]));

  test("C1: undoing takes back the Harm, the Fact, the broken gear and the Grit", () => {
    const before = elsie.items;
    const card = afterFailing(everything());
    expect(refusal(() => gm.undo(card))).toBe("notLanded");
    ann.accept(card, elsie);
    expect(refusal(() => gm.withdraw(card))).toBe("consequenceClosed");
    gm.undo(card);
    expect([elsie.items, elsie.grit]).toEqual([before, 0]);
    expect(undoings(card)).toEqual({ harm: "undone", gear: "undone", fact: "undone" });
  });

  test.each([
    ["Broken Ribs", { level: 1 }, "harm"],
    ["Broken Ribs", { name: "Sore Ribs" }, "harm"],
    ["Rope", { broken: false }, "gear"],
    ["Soaked", { name: "Damp" }, "fact"],
    ["Soaked", { weight: 2 }, "fact"],
    ["Soaked", { lasting: true }, "fact"],
  ])("C1: undoing leaves %s alone after the change %j, and reports it", (name, change, type) => {
    const card = afterFailing(everything());
    gm.land(card);
    const item = elsie.item(name);
    elsie.edit(item, change);
    gm.undo(card);
    expect(elsie.items).toContainEqual({ ...item, ...change });
    expect(undoings(card)).toEqual({ harm: "undone", gear: "undone", fact: "undone", [type]: "changed" });
  });

  test("C1: undoing reports what is gone", () => {
    const card = afterFailing(everything());
    gm.land(card);
    table.deleteActor(elsie);
    expect(gm.undo(card)).toHaveLength(1);
    expect(undoings(card)).toEqual({ harm: "gone", gear: "gone", fact: "gone" });
  });

  test("C1: undoing spares a Fact and broken gear that were there before", () => {
    elsie.add("fact", "Soaked", { lasting: false });
    elsie.edit(elsie.item("Rope"), { broken: true });
    const before = elsie.items;
    const card = afterFailing(everything());
    gm.land(card);
    gm.undo(card);
    expect(elsie.items).toEqual(before);
  });

  test.each([
    ["withdraw", DICE.pass, false],
    ["undo", DICE.failure, false],
    ["undo", DICE.failure, true],
  ])("C1: %s after a Resist of %j returns just the Grit spent (%s)", (action, dice, payOnSuccess) => {
    table.house.payOnSuccess = payOnSuccess;
    elsie.grit = 1;
    const card = afterFailing();
    ann.resist(card, elsie, dice);
    gm.send(action, { card });
    expect([elsie.grit, elsie.harm]).toEqual([1, []]);
  });

  test("C1: Grit that is already gone is not taken back, and its Throw does not pay again", () => {
    const after = failed();
    const card = gm.declare(RIBS, { on: elsie, after });
    gm.land(card);
    ann.send("changeGrit", { actor: elsie.uuid, by: -1 });
    gm.undo(card);
    gm.land(gm.declare(RIBS, { on: elsie, after }));
    expect([elsie.grit, notes(card)]).toEqual([0, ["gained", "alreadySpent"]]);
  });

  test("C1: the Grit stays until the last consequence that earned it is undone", () => {
    const cards = twoAfterFailing();
    cards.forEach(gm.land);
    gm.undo(cards[1]);
    expect(elsie.grit).toBe(1);
    gm.undo(cards[0]);
    expect(elsie.grit).toBe(0);
  });

  test("C1: undoing a consequence that earned nothing takes nothing, though the one that did is deleted", () => {
    elsie.grit = 1;
    const after = failed();
    const first = gm.declare({}, { on: elsie, after });
    gm.land(first);
    table.deleteCard(first);
    const second = gm.declare(RIBS, { on: elsie, after });
    ann.resist(second, elsie, DICE.failure);
    gm.undo(second);
    expect([elsie.grit, notes(second)]).toEqual([2, ["spent", "returned"]]);
  });

  test("C1: a withdrawn consequence counts as never declared", () => {
    const [first, second] = twoAfterFailing();
    ann.accept(first, elsie);
    gm.withdraw(second);
    expect(elsie.grit).toBe(1);
    gm.withdraw(afterFailing());
    expect(elsie.grit).toBe(1);
  });

  test.each(["withdraw", "undo"])("C1: after %s the card is closed for good", (action) => {
    elsie.grit = 5;
    const card = afterFailing();
    ann.claim(card, elsie);
    if (action === "undo") gm.land(card);
    gm.send(action, { card });
    const fields = {
      card,
      actor: elsie.uuid,
      grit: true,
      draft: { actor: elsie.uuid },
      edits: {},
      ...{ revision: 9, mod: 0, dice: DICE.pass, mode: "public" },
    };
    const actions = ["accept", "resist", "releaseResist", "sendDice", "soften", "land", "withdraw", "undo"];
    expect(actions.filter((it) => !refusal(() => gm.send(it, fields)))).toEqual([]);
  });
});
