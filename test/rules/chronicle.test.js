import fc from "fast-check";
import { expect, test } from "vitest";
import { entryOf } from "../../module/chronicle/entries.ts";
import { BREAK, lastTimeFor } from "../../module/chronicle/evenings.ts";
import { entriesOn, storyChanges, writesFor } from "../../module/chronicle/pages.ts";
import { scenesIn } from "../../module/chronicle/reading.ts";
import { entriesSeenBy } from "../../module/chronicle/seen.ts";
import { games, randomTable } from "./random-play.js";
import { DICE, scene } from "./table.js";

const lastCard = (table) => [...table.cards.keys()].at(-1);

function entering(table, id, time, order) {
  const isPublic = !table.whispers.has(id);
  return { id, time, entry: entryOf(table.card(id), { time, order, isPublic }, table.users[0].snapshot) };
}

const allOf = (table) => [...table.cards.keys()].map((id, index) => entering(table, id, index + 1));
const byId = (all) => new Map(all.map(({ id, entry }) => [id, entry]));

function stored(pages, all) {
  const next = new Map(pages.map((it) => [it.id, it]));
  for (const it of writesFor(pages, all))
    next.set(it.id, { ...it, entries: { ...next.get(it.id)?.entries, ...it.entries } });
  return [...next.values()];
}

const sentence = ({ who, says, what = "", against = [] }) =>
  [who.map(({ name }) => name), says, what, ...against.map(({ name }) => `vs ${name}`)].join(" ").trim();
const linesIn = (entries, reader) =>
  scenesIn(entriesSeenBy(entries, reader.viewer)).map(({ lines }) =>
    lines.map(({ tells }) => tells.map(sentence).join("; ")),
  );
const linesOf = (table, reader) => linesIn(byId(allOf(table)), reader);

test("a line has who, what, against whom and what came of it, and a success is told if it says what was attempted or moved the scene", () => {
  const { table, gm, ann, elsie, troll } = scene();
  elsie.grit = 1;
  ann.throws(elsie, DICE.pass);
  ann.throws(elsie, DICE.pass, { attempt: "Stroll" });
  gm.send("voidSave", { card: ann.throws(elsie, DICE.fumble) });
  const facing = { foes: [troll.uuid], opposed: false };
  const ribs = gm.declare("2 Ribs", {
    on: elsie,
    after: ann.throws(elsie, DICE.failure, { attempt: "Dodge", ...facing }),
  });
  ann.resist(ribs, elsie, [5, 6]);
  gm.soften(ribs);
  gm.declare("4 Felled", { on: troll, after: ann.throws(elsie, [5, 6], { attempt: "Strike" }) });
  expect(linesOf(table, ann).flat()).toEqual([
    "Elsie pass Stroll",
    "Elsie failure Dodge vs Troll; Elsie resisted Ribs; Elsie harmed Ribs",
    "Elsie pass Strike; Troll harmed Felled; Troll out",
  ]);
});

test("what is corrected, emptied or made secret afterwards is no longer told", () => {
  const { table, gm, ann, ben, elsie, gorge } = scene();
  gorge.add("clock", "Alarm", { size: 2 });
  const slip = ann.throws(elsie, [2, 3], { attempt: "Leap" });
  gm.land(gm.declare("1 Bite", { on: elsie }));
  gm.send("tick", { clock: gorge.held("Alarm"), by: 2 });
  const before = byId(allOf(table));
  expect(linesIn(before, ben).flat()).toEqual([
    "Elsie failure Leap",
    "Elsie harmed Bite",
    "Gorge filled Alarm",
  ]);

  gm.send("tick", { clock: gorge.held("Alarm"), by: -1 });
  elsie.edit(elsie.item("Bite"), { secret: true, name: "Werewolf Bite" });
  expect(linesIn(before, ben).flat()).toEqual(["Elsie failure Leap"]);
  gm.send("correctSave", { card: slip, mod: 3 });
  expect([ann, ben].map((reader) => linesOf(table, reader).flat())).toEqual([
    ["Elsie pass Leap", "Elsie harmed Werewolf Bite"],
    ["Elsie pass Leap"],
  ]);
});

test("a card that is answered late is told in its own scene", () => {
  const { table, gm, ann, elsie } = scene();
  const late = gm.declare("1 Cut", { on: elsie });
  gm.send("endScene", { facts: [] });
  ann.accept(late, elsie);
  expect(linesOf(table, ann)).toEqual([["Elsie harmed Cut"], []]);
});

test("a retired Fact is told once, even after a scene without its player, and not after it is brought back", () => {
  const { table, gm, elsie } = scene();
  let [pages, stories] = [[], []];
  function end() {
    gm.send("endScene", { facts: [] });
    const time = table.cards.size;
    const change = storyChanges(stories, pages, gm.snapshot, { card: table.card(lastCard(table)), time });
    [pages, stories] = [stored(pages, [...allOf(table), ...change.entering]), change.stories];
    return linesIn(entriesOn(pages[0]), gm).flat();
  }
  elsie.edit(elsie.item("Strong"), { retired: true });
  const first = end();
  const owners = elsie.owners.splice(0);
  end();
  elsie.owners.push(...owners);
  expect([first, end()]).toEqual([["Elsie retired Strong"], ["Elsie retired Strong"]]);
  elsie.edit(elsie.item("Strong"), { retired: false });
  expect(end()).toEqual([]);
});

test("S6: a Fact that was replaced is told beside the one that replaced it", () => {
  const { table, gm, ann, ben, cy, elsie } = scene();
  const seven = ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Afraid of Heights")] });
  const proposal = ann.propose(seven, "Never Looks Down", elsie.item("Afraid of Heights").id);
  for (const voter of [ben, cy]) voter.consent(proposal);
  ann.throws(elsie, DICE.failure, { attempt: "Leap" });
  gm.send("endScene", { facts: [] });
  const story = storyChanges([], [], gm.snapshot, {
    card: table.card(lastCard(table)),
    time: table.cards.size,
  });
  expect(linesIn(byId([...allOf(table), ...story.entering]), gm).flat()).toEqual([
    "Elsie seven; Elsie learned Never Looks Down; Elsie retired Afraid of Heights",
    "Elsie failure Leap",
  ]);
});

test("a page runs from one rest to the next, and a rest that is taken back ends none", () => {
  const at = (time, isRest) => ({
    id: `e${time}`,
    time,
    entry: { time, tells: [], ends: isRest && { isRest } },
  });
  const ids = (pages) => pages.map(({ entries }) => Object.keys(entries).join());
  const rested = stored([], [at(1), at(2, true), at(3, true)]);
  expect(ids(stored(rested, [at(4)]))).toEqual(["e1,e2,e3", "e4"]);
  const undone = [2, 3].map((time) => ({ ...at(time), entry: null }));
  expect(ids(stored(stored(rested, undone), [at(4)]))).toEqual(["e1,e2,e3,e4"]);
});

test("however play goes, storing each change as it comes gives the entries that are worked out at the end", () => {
  const holds = ({ house, moves }) => {
    const { table, play } = randomTable(house);
    const latest = new Map();
    let pages = [];
    for (const move of moves) {
      play(move);
      for (const id of table.cards.keys())
        latest.set(id, entering(table, id, latest.get(id)?.time ?? latest.size + 1));
      pages = stored(
        pages,
        [...table.cards.keys()].map((id) => latest.get(id)),
      );
    }
    const kept = pages.flatMap((page) => [...entriesOn(page)]);
    expect([kept.length, writesFor(pages, [...latest.values()])]).toEqual([latest.size, []]);
    for (const reader of table.users)
      expect(linesIn(new Map(kept), reader)).toEqual(linesIn(byId([...latest.values()]), reader));
  };
  fc.assert(fc.property(games(80), holds), { seed: 21, numRuns: 40 });
});

test("Last time is the last evening with all its rests, and each evening that this reader missed", () => {
  const evening = (day, present) =>
    [1, 2].map(
      (hour) => new Map([[`${day} ${hour}`, { time: day * 8 * BREAK + hour, tells: [], ends: { present } }]]),
    );
  const pages = [...evening(1, ["ann", "ben"]), ...evening(2, ["ann"]), ...evening(3, ["ann"])].reverse();
  const days = (id, lastHere) =>
    Object.values(lastTimeFor(pages, { id, lastHere }, 4 * 8 * BREAK)).map((time) =>
      Math.floor(time / 8 / BREAK),
    );
  expect([days("ann", 1), days("ben", 1), days("newcomer", 0)]).toEqual([
    [3, 3],
    [2, 3],
    [3, 3],
  ]);
  expect(lastTimeFor(pages, { id: "ann", lastHere: 1 }, 4 * 8 * BREAK).from).toBe(3 * 8 * BREAK + 1);
});

test("failures that share a consequence share its line", () => {
  const { table, gm, ann, ben, elsie, bram } = scene();
  const after = [ann.throws(elsie, DICE.failure), ben.throws(bram, DICE.failure)];
  gm.land(gm.declare("The lantern smashes", { on: [elsie, bram], after }));
  expect(linesOf(table, ann).flat()).toEqual([
    "Elsie failure; Bram failure; Elsie,Bram befell The lantern smashes",
  ]);
});

test("what befalls someone in a place, with no Save behind it, is told with that place", () => {
  const { table, gm, ann, elsie, bram, troll, gorge } = scene();
  const moat = table.actor("Moat", "situation", { inPlay: true });
  Object.assign(troll, { inPlay: true, place: "Gorge" });
  [elsie.place, bram.place] = ["Gorge", "Moat"];
  gm.land(gm.declare("1 Cut", { on: bram }));
  gm.declare("1 Cut", { on: troll });
  gm.land(gm.declare("1 Cut", { on: elsie }));
  for (const { uuid } of [gorge, moat]) gm.send("endScene", { facts: [], situation: uuid });
  expect(linesOf(table, ann)).toEqual([["Troll harmed Cut", "Elsie harmed Cut"], ["Bram harmed Cut"], []]);
});

test("a reworded line stays when what it told is made secret", () => {
  const { table, gm, ben, elsie } = scene();
  const card = gm.declare("1 Bite", { on: elsie });
  gm.land(card);
  elsie.edit(elsie.item("Bite"), { secret: true });
  expect(
    scenesIn(entriesSeenBy(byId(allOf(table)), ben.viewer), { [card]: "She bled." })[0].lines,
  ).toMatchObject([{ id: card, tells: [] }]);
});

test("the end of a hidden place, and what happened there, are for the GM alone", () => {
  const { table, gm, ann } = scene();
  const { uuid } = table.actor("Crypt", "situation", { inPlay: true, hidden: true });
  gm.send("endScene", { facts: [], situation: uuid, summary: "The cult met." });
  const summaries = [gm, ann].map(
    ({ viewer }) => scenesIn(entriesSeenBy(byId(allOf(table)), viewer))[0].ends.summary,
  );
  expect([ann.snapshot.sight(lastCard(table)), summaries]).toEqual(["hidden", ["The cult met.", ""]]);
});

/** The entries as the server dates them: cards that are posted together have one time. Their ids run backwards. */
function datedTogether(table) {
  const cards = [...table.cards.values()];
  const timeOf = ({ id, state }) =>
    cards.findIndex((it) => it.id === id || (state.group && it.state.group === state.group));
  return byId(cards.map((card, order) => entering(table, card.id, timeOf(card), order)));
}

test("a contest is told once, and what was declared together is told in its order", () => {
  const { table, gm, ann, ben, elsie, bram } = scene();
  const challenge = ann.open(elsie, { rival: bram.uuid, attempt: "Grab the key" });
  ben.roll(lastCard(table), [5, 6]);
  ann.roll(challenge, [2, 3]);
  const blows = [
    ["z", "It falls"],
    ["a", "It sinks"],
  ].map(([letter, text]) => ({ card: letter.repeat(16), kind: "complication", text }));
  gm.send("declare", { blows, targets: [elsie.uuid], causes: [challenge] });
  for (const { card } of blows) gm.land(card);
  expect(linesIn(datedTogether(table), ann).flat()).toEqual([
    "Elsie fumble Grab the key vs Bram; Elsie befell It falls; Elsie befell It sinks",
  ]);
});

test("a Resist is told before what came of it, also when the consequence was avoided", () => {
  const { table, gm, ann, elsie } = scene();
  elsie.grit = 2;
  for (const [severity, text] of [
    ["severe", "Only the hat is lost"],
    ["minor", "She catches it"],
  ]) {
    const card = gm.declare({ text: "The bag falls", severity }, { on: elsie });
    ann.resist(card, elsie, DICE.pass);
    gm.soften(card, { text });
  }
  expect(linesOf(table, ann).flat()).toEqual([
    "Elsie resisted The bag falls; Elsie befell Only the hat is lost",
    "Elsie avoided The bag falls; Elsie befell She catches it",
  ]);
});

test("a foe is told to be out once, while any Harm that stands is enough, and a mending only while its breakage stands", () => {
  const { table, gm, ann, elsie, troll } = scene();
  const [first] = ["4 Felled", "4 Buried"].map((harm) => gm.declare(harm, { on: troll }));
  const broke = gm.declare({ kind: "equipment", gear: [elsie.held("Rope")] }, { on: elsie });
  gm.land(broke);
  gm.send("longRest", { actors: [elsie.uuid], mend: [elsie.held("Rope")] });
  const told = () => linesOf(table, ann).flat();
  expect(told()).toEqual([
    "Troll harmed Felled; Troll out",
    "Troll harmed Buried",
    "Elsie broke Rope",
    "Elsie mended Rope",
  ]);
  for (const card of [first, broke]) gm.undo(card);
  expect(told()).toEqual(["Troll harmed Buried; Troll out"]);
});

test("X10: a revealed secret and a settled thread are told, a secret thread only to the GM, and not once it is open again", () => {
  const { table, gm, ann, ben, elsie, gorge } = scene();
  gorge.add("fact", "A Ledge", { secret: true });
  const open = elsie.add("thread", "Get across");
  gorge.add("thread", "Who cut the rope?", { secret: true });
  gm.send("reveal", { secret: gorge.held("A Ledge") });
  ann.send("settleThread", { thread: elsie.held("Get across") });
  gm.send("settleThread", { thread: gorge.held("Who cut the rope?") });
  expect(linesOf(table, ben).flat()).toEqual(["Gorge revealed A Ledge", "Elsie settled Get across"]);
  elsie.edit(open, { settled: false });
  expect(linesOf(table, gm).flat()).toEqual(["Gorge revealed A Ledge", "Gorge settled Who cut the rope?"]);
});
