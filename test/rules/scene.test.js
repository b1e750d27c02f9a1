import { expect, test } from "vitest";
import { acceptableAlongWith } from "../../module/rules/consequence/answering.ts";
import { skillToResist } from "../../module/rules/consequence/resisting.ts";
import { declarationFrom, threatFrom } from "../../module/rules/consequence/threats.ts";
import { isOut } from "../../module/rules/model/actors.ts";
import { isStillFull } from "../../module/rules/scene/full-clocks.ts";
import { gainsOf } from "../../module/rules/scene/gains.ts";
import { threatsAtHand } from "../../module/rules/stage/threats.ts";
import { parseLine } from "../../module/text/chat-line.ts";
import { ensureSound } from "../../module/text/items.ts";
import { DICE, refusal, scene } from "./table.js";
import { typedInto } from "./written.js";

function withAlarm(fields) {
  const game = scene();
  const { table, gm, gorge, elsie } = game;
  gorge.add("clock", "Alarm", fields);
  const clock = gorge.held("Alarm");
  return {
    ...game,
    clock,
    ticks: () => gorge.item("Alarm").value,
    ticking: (by, more) => gm.declare({ tick: { clock, by }, ...more }, { on: elsie }),
    announced: () => [...table.cards.values()].filter(({ type }) => type === "clock"),
  };
}

const copiesIn = (table) => [...table.actors.values()].filter((it) => it.copyOf);

test("X1: copies are numbered, start unharmed, keep their own Harm, and go with the scene", () => {
  const { table, gm, troll } = scene();
  gm.declare("1 Singed", { on: troll });
  gm.send("bringIn", { actor: troll.uuid });
  gm.send("bringCopy", { actor: troll.uuid });
  gm.send("bringCopy", { actor: copiesIn(table)[0].uuid });
  const [second, third] = copiesIn(table);
  gm.declare("2 Cut", { on: third });
  expect([second, third].map(({ name, harm, modifier }) => [name, harm, modifier])).toEqual([
    ["Troll 2", [], 2],
    ["Troll 3", ["Level 2 Harm: Cut"], 2],
  ]);
  gm.send("endScene", { facts: [], actors: [troll, second, third].map(({ uuid }) => uuid) });
  expect([copiesIn(table), troll.inPlay, troll.harm]).toEqual([[], false, ["Level 1 Harm: Singed"]]);
});

test("X1: an npc is out at its own level of Harm, and then offers no threat and no gain", () => {
  const { table, gm, ann, elsie, troll } = scene();
  troll.outAt = 2;
  troll.add("threat", "Club");
  const save = table.save(ann.throws(elsie, DICE.pass, { foes: [troll.uuid], opposed: false }));
  const offered = () => [
    isOut(troll.seenBy(gm)),
    threatsAtHand([troll.uuid], [], gm.snapshot).length,
    gainsOf(save, gm.snapshot).foes.length,
  ];
  for (const name of ["1 Cut", "1 Bruised"]) gm.declare(name, { on: troll });
  expect(offered()).toEqual([false, 1, 1]);
  const blow = gm.declare("2 Stunned", { on: troll });
  expect(offered()).toEqual([true, 0, 0]);
  gm.undo(blow);
  expect(offered()).toEqual([false, 1, 1]);
});

test("X1: a foe that is deleted in the middle of a Save takes its modifier and its Facts along", () => {
  const { table, ann, elsie, troll } = scene();
  const card = ann.open(elsie, { foes: [troll.uuid], opposed: true, facts: [troll.helps("Slow")] });
  table.deleteActor(troll);
  expect(table.save(card)).toMatchObject({ modifier: 0, entries: [], dropped: [{ name: "Slow" }] });
  ann.roll(card, DICE.pass, { against: [3, 4] });
  expect(table.reading(card).outcome).toBe(2);
});

test("X2: a consequence ticks 1, or 2 if severe, and each step of softening takes one off", () => {
  const { gm, ann, elsie, ticks, ticking } = withAlarm({ size: 12 });
  gm.land(ticking());
  expect(ticks()).toBe(1);
  gm.land(ticking(undefined, { severity: "severe" }));
  expect(ticks()).toBe(3);
  elsie.grit = 3;
  const softened = (by, dice) => {
    const card = ticking(by);
    ann.resist(card, elsie, dice);
    expect(refusal(() => gm.soften(card, { tick: { by: by + 1 } }))).toBe("softenedWorse");
    gm.soften(card);
    return ticks();
  };
  expect([softened(3, DICE.pass), softened(3, DICE.crit), softened(1, DICE.pass)]).toEqual([5, 6, 6]);
});

test.each([
  ["ran over", 3, [], 3],
  ["was ticked by hand", 0, [1], 1],
  ["was emptied by hand", 1, [-3, 1], 1],
])("X2: undoing takes its ticks back exactly when the clock %s", (_, value, byHand, left) => {
  const { gm, clock, ticks, ticking } = withAlarm({ value });
  const card = ticking(2);
  gm.land(card);
  for (const by of byHand) gm.send("tick", { clock, by });
  gm.undo(card);
  expect(ticks()).toBe(left);
});

test("X2: a full clock is announced once, and a secret one only to the GMs", () => {
  const { table, gm, ann, gorge, clock, ticking, announced } = withAlarm({ value: 3 });
  gm.land(ticking(2));
  gm.land(ticking(1));
  gm.send("tick", { clock, by: 1 });
  gorge.add("clock", "Doom", { value: 3, secret: true });
  gm.send("tick", { clock: gorge.held("Doom"), by: 1 });
  expect(announced().map(({ id, state }) => [state.name, ann.snapshot.sight(id)])).toEqual([
    ["Alarm", "public"],
    ["Doom", "hidden"],
  ]);
  expect([table.cards.size, refusal(() => ann.send("tick", { clock, by: -1 }))]).toEqual([4, "notOwner"]);
});

test.each([0, 1, 13, 2.5])("X2: a clock of %d segments is refused", (size) => {
  const { gm, gorge } = scene();
  expect(refusal(() => gm.send("addToScene", { actor: gorge.uuid, items: [{ name: "Alarm", size }] }))).toBe(
    Number.isInteger(size) ? "clockSize" : "outOfRange",
  );
});

test("X2: a consequence whose clock was deleted lands without it, and says so", () => {
  const { table, gm, gorge, elsie, ticking } = withAlarm();
  const card = ticking(1, { kind: "harm", harm: { level: 1, name: "Cut" } });
  gorge.remove(gorge.item("Alarm"));
  gm.land(card);
  expect([elsie.harm.length, table.state(card).traces.at(-1)]).toMatchObject([
    1,
    { type: "tick", undoing: "skipped" },
  ]);
});

test("X2: a success is worth 1, 2 or 3, on a clock that is not a danger, once, and can be undone", () => {
  const { table, gm, ann, elsie, gorge, clock, ticks } = withAlarm({ size: 8 });
  gorge.add("clock", "Flood", { pressure: true });
  const saves = Object.values(DICE).map((dice) => ann.throws(elsie, dice));
  const gains = saves.map((save) => gainsOf(table.save(save), gm.snapshot));
  expect(gains.map((it) => it?.worth)).toEqual([3, 2, 1, undefined, undefined]);
  expect(gains[0].clocks.map((it) => it.clock.name)).toEqual(["Alarm"]);
  const gaining = (save) =>
    gm.declare({ gain: true, offer: "alarm", tick: { clock, by: 3 } }, { on: gorge, after: save });
  const card = gaining(saves[0]);
  expect([ticks(), refusal(() => gaining(saves[0])), refusal(() => gaining(saves[3]))]).toEqual([
    3,
    "alreadyDeclared",
    "saveFailed",
  ]);
  gm.undo(card);
  expect([ticks(), refusal(() => gaining(saves[0]))]).toEqual([0, null]);
});

test("X3: what is kept as a threat declares the same again, on whoever it falls", () => {
  const { gm, gorge, elsie, bram, clock, ticks } = withAlarm();
  bram.add("gear", "rope");
  const written = {
    kind: "harm",
    harm: { level: 3, name: "Crushed" },
    text: "Rocks fall",
    resistWith: "Exert",
  };
  const threat = threatFrom(
    { ...written, gear: [elsie.held("Rope")], fact: { name: "Dusty" }, tick: { clock } },
    gm.snapshot,
  );
  gm.send("keepThreat", { actor: gorge.uuid, threat });
  expect(refusal(() => gm.send("keepThreat", { actor: gorge.uuid, threat }))).toBe("alreadyKnown");
  const declaration = () => declarationFrom(threatsAtHand([], [], gm.snapshot)[0], [bram.uuid], gm.snapshot);
  expect(declaration()).toMatchObject({ ...written, severity: "severe" });
  gm.land(gm.declare(declaration(), { on: bram }));
  expect([bram.harm, bram.item("rope").broken, bram.facts.at(-1), ticks()]).toEqual([
    ["Level 3 Harm: Crushed"],
    true,
    "Dusty",
    2,
  ]);
  gorge.remove(gorge.item("Alarm"));
  expect(declaration()).toMatchObject({ ...written, tick: undefined });
});

test("X3: only a GM sets stakes, and they stay when their threat is deleted", () => {
  const { table, gm, ann, elsie, gorge } = scene();
  const item = gorge.add("threat", "Seen");
  const [stakes] = threatsAtHand([], [], gm.snapshot);
  expect(refusal(() => ann.open(elsie, { stakes }))).toBe("gmOnly");
  const card = gm.open(elsie, { stakes });
  gorge.remove(item);
  expect(refusal(() => ann.send("adjustSave", { card, stakes: { ...stakes, name: "" } }))).toBe("gmOnly");
  expect(table.save(ann.roll(card, DICE.failure)).stakes.name).toBe("Seen");
});

test("C6: a Resist starts with the Skill that the GM named, else with that of the failed Throw, else with none", () => {
  const { table, gm, ann, elsie } = scene();
  elsie.grit = 1;
  const after = ann.throws(elsie, DICE.failure, { skill: "Sneak" });
  const cards = [[{ resistWith: "exert" }, after], [{ resistWith: "Swim" }], [{}, after], [{}]].map(
    ([fields, save]) => gm.declare(fields, { on: elsie, after: save }),
  );
  expect(cards.map((card) => skillToResist(table.state(card), elsie.uuid, ann.snapshot))).toEqual([
    { skill: elsie.item("Exert").id },
    { untrained: "Swim" },
    { skill: elsie.item("Sneak").id },
    { skill: "" },
  ]);
  expect(refusal(() => ann.claim(cards[0], elsie, { skill: "Sneak" }))).toBe("resistWith");
});

test("C4: consequences that were declared together are accepted together, for one Grit", () => {
  const { table, gm, ann, elsie, clock, ticks, announced } = withAlarm();
  const both = { fact: { name: "Soaked" }, tick: { clock, by: 2 } };
  const [card, ...others] = gm.declareAll(["1 Cut", both, both], {
    on: elsie,
    after: ann.throws(elsie, DICE.failure),
  });
  gm.declare("2 Apart", { on: elsie });
  const also = acceptableAlongWith(card, table.state(card), elsie.uuid, ann.snapshot);
  expect(also).toEqual(others);
  ann.send("accept", { card, also, actor: elsie.uuid, grit: true });
  expect([elsie.grit, elsie.harm.length, elsie.facts.slice(3), ticks(), announced().length]).toEqual([
    1,
    1,
    ["Soaked"],
    4,
    1,
  ]);
});

test("X4: a situation is started by its name, and one that has that name is brought back", () => {
  const { table, gm, ann, gorge } = scene();
  gm.send("setAside", { actor: gorge.uuid });
  for (const name of [" gorge", "Vault"]) gm.send("startSituation", { name });
  expect([...table.actors.values()].filter((it) => it.inPlay).map((it) => it.name)).toEqual([
    "Gorge",
    "Vault",
  ]);
  expect(refusal(() => ann.send("startSituation", { name: "Mine" }))).toBe("gmOnly");
});

test.each([
  ["progress: Open the vault 0/6", { name: "Open the vault", value: 0, size: 6, pressure: false }],
  ["clock: Open the vault (2 of 6)", { name: "Open the vault", value: 2, size: 6, pressure: true }],
  ["clock: Escape", { name: "Escape", pressure: true }],
  ["secret: Alarm １/４", { name: "Alarm", secret: true, value: 1, size: 4, pressure: true }],
  ["Escape 6", { name: "Escape 6" }],
  ["Room 101", { name: "Room 101" }],
  ["Knee-Deep Water", { name: "Knee-Deep Water" }],
])("the Table reads %s", (typed, item) => {
  expect(typedInto("scene", typed)).toEqual([
    { type: item.pressure === undefined ? "fact" : "clock", ...item },
  ]);
});

test.each([
  ["Alarm 0/13", "clockSize"],
  ["Alarm 0/0", "clockSize"],
  ["Alarm 5/4", "outOfRange"],
  ["0/4", "needsName"],
])("the Table refuses %s", (typed, reason) => {
  expect(refusal(() => ensureSound(typedInto("scene", typed)[0]))).toBe(reason);
});

test("a line names its stakes", () => {
  expect(parseLine("/throw Sway opposed @Toll Keeper stakes: He raises the toll # Haggle")).toMatchObject({
    subject: "Sway",
    opposed: true,
    foes: ["Toll Keeper"],
    stakes: "He raises the toll",
  });
});

test.each([
  ["member", "2 Stabbed", { name: "Stabbed", level: 2 }],
  ["member", "Off Balance", { name: "Off Balance" }],
  ["member", "Breaks 2/8", { name: "Breaks", value: 2, size: 8, pressure: true }],
  ["harm", "secret: 2 Poisoned", { name: "Poisoned", level: 2, secret: true }],
  ["fact", "**Secret:** Spy", { name: "Spy", secret: true }],
])("a field for a %s reads %s", (type, typed, item) => {
  expect(typedInto(type, typed)).toMatchObject([item]);
});

test("C1: what a private consequence adds to a sheet is secret", () => {
  const { gm, ben, elsie, bram } = scene();
  gm.land(
    gm.declare(
      { kind: "harm", harm: { level: 2, name: "Poison" }, fact: { name: "Cursed" } },
      { on: elsie, inPrivate: true },
    ),
  );
  expect(
    ["Poison", "Cursed"].map((name) => refusal(() => ben.open(bram, { facts: [elsie.helps(name)] }))),
  ).toEqual(["notOwner", "notOwner"]);
});

test("C1: a consequence that was avoided keeps its words when it is undone", () => {
  const { table, gm, ann, elsie } = scene();
  elsie.grit = 1;
  const card = gm.declare("A bell rings", { on: elsie });
  ann.resist(card, elsie, DICE.pass);
  gm.soften(card);
  gm.undo(card);
  expect([table.state(card).softened, table.state(card).declared.text, elsie.grit]).toEqual([
    null,
    "A bell rings",
    1,
  ]);
});

test("X2: a secret clock that a player's Accept fills is announced to the GMs alone", () => {
  const { gm, ann, elsie, ticking, announced } = withAlarm({ secret: true, value: 3 });
  ann.accept(ticking(1), elsie);
  const [{ id }] = announced();
  expect([gm, ann].map(({ snapshot }) => snapshot.sight(id))).toEqual(["private", "hidden"]);
});

test("X2: an announcement no longer holds once its tick is undone, also if the clock fills again", () => {
  const { gm, clock, ticking, announced } = withAlarm({ value: 3 });
  const holding = () => announced().map((card) => isStillFull(card, gm.snapshot));
  const card = ticking(1);
  gm.land(card);
  expect(holding()).toEqual([true]);
  gm.undo(card);
  expect(holding()).toEqual([false]);
  gm.send("tick", { clock, by: 1 });
  expect(holding()).toEqual([false, true]);
});

test("X3: stakes tick their clock after it has been renamed", () => {
  const { table, gm, elsie, gorge, clock } = withAlarm();
  gorge.add("threat", "Seen", { tick: { clock: "Alarm", by: 1 } });
  const save = gm.open(elsie, { stakes: threatsAtHand([], [], gm.snapshot)[0] });
  gorge.edit(gorge.item("Alarm"), { name: "Uproar" });
  expect(declarationFrom(table.save(save).stakes, [elsie.uuid], gm.snapshot).tick.clock).toMatchObject(clock);
});

test.each([
  ["Éloïse Marchand", "eloise marchand"],
  ["Søren Straße", "soren strasse"],
  ["Łukasz Işık", "lukasz isik"],
  ["Æthelred Đức", "aethelred duc"],
])("%s is brought into play by typing %s, and no situation is made", (name, typed) => {
  const { gm, troll } = scene();
  Object.assign(troll, { name, inPlay: false });
  gm.send("startSituation", { name: typed });
  expect(troll.inPlay).toBe(true);
});
