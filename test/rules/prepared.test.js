// What a person wrote is theirs, and a Duplicate or a copy is a new thing.
import { expect, test } from "vitest";
import { healing } from "../../module/rules/character/healing.ts";
import { declarationFrom } from "../../module/rules/consequence/threats.ts";
import { itemsOfType } from "../../module/rules/model/actors.ts";
import { asNewActor } from "../../module/rules/model/prepared.ts";
import { whatEnds } from "../../module/rules/scene/ending.ts";
import { isStillFull } from "../../module/rules/scene/full-clocks.ts";
import { playedOn, stillToLandOn } from "../../module/rules/scene/resetting.ts";
import { forAnyMoves } from "./moves.js";
import { DICE, refusal, scene } from "./table.js";
import { typedInto } from "./written.js";

function prepared() {
  const game = scene();
  const { gorge, troll } = game;
  gorge.remove(gorge.item("High Wind"));
  gorge.add("fact", "Pitch Dark");
  gorge.add("fact", "Trapdoor", { secret: true });
  gorge.add("thread", "Who dug it?", { secret: true });
  gorge.add("clock", "Alarm", { secret: true });
  troll.add("harm", "Old Arrow", { level: 2 });
  troll.add("harm", "Cursed", { secret: true });
  troll.add("clock", "Rage", { value: 2, start: 2, size: 6 });
  troll.add("gear", "Club");
  troll.add("gear", "Shield", { broken: true });
  return game;
}

function endScene({ gm }, onMap = []) {
  const facts = whatEnds(undefined, onMap, gm.snapshot).passing.map(({ actor, fact }) => ({
    actor: actor.uuid,
    item: fact.id,
  }));
  const actors = gm.snapshot.actorsAtTable().filter(({ inPlay }) => inPlay);
  gm.send("endScene", { facts, actors: actors.map(({ uuid }) => uuid) });
}

const copiesIn = ({ actors }) => [...actors.values()].filter((it) => it.copyOf);
const announced = ({ cards }) => [...cards.values()].filter(({ type }) => type === "clock");

/** What a stored Item shows on a sheet. Ticks that cancel out, and a claim that changed nothing, do not. */
const shown = (items) =>
  items.map((item) => ({ ...item, ticks: undefined, claims: undefined, hiddenAgain: undefined }));

/** One move of play on the troll or the gorge. What is typed on the Table is added to `typed`, and without that list nothing is typed. */
function play(game, { oneOf, odds }, typed) {
  const { table, gm, elsie, troll, gorge } = game;
  const holder = oneOf([troll, gorge]);
  const any = (type) => ({
    actor: holder.uuid,
    item: oneOf(holder.items.filter((it) => it.type === type))?.id,
  });
  const card = oneOf([...table.cards.keys()]);
  const names = ["Slow", "Fears Fire", "Trapdoor", "Pitch Dark", "Soaked", "Burning"];
  const declare = (fields) => gm.declare(fields, { on: oneOf([troll, troll, elsie]), inPrivate: odds(0.2) });
  const moves = [
    () => declare(`${oneOf([1, 2, 4])} Cut`),
    () => declare({ fact: { name: oneOf(names), on: [holder.uuid], lasting: odds(0.5) } }),
    () => declare({ tick: { clock: any("clock"), by: oneOf([1, 3]) } }),
    () => declare({ kind: "equipment", gear: [any("gear")] }),
    () => gm.send("tick", { clock: any("clock"), by: oneOf([-3, -1, 2]) }),
    () => gm.send("reveal", { secret: any(oneOf(["fact", "harm", "clock", "thread"])) }),
    () => gm.send("settleThread", { thread: any("thread") }),
    () => gm.land(card),
    () => gm.undo(card),
    () => card && table.deleteCard(card),
    () => gm.send(oneOf(["bringIn", "setAside", "bringCopy", "reset"]), { actor: holder.uuid }),
    () => endScene(game),
    () => {
      if (!typed) return;
      const items = [
        { name: `Typed ${typed.length}`, secret: odds(0.5), ...(odds(0.3) && { size: 6, value: 1 }) },
      ];
      gm.send("addToScene", { actor: holder.uuid, items });
      typed.push([holder, holder.items.at(-1)]);
    },
  ];
  refusal(oneOf(moves));
}

test("X4: after any play, ending the scene and resetting gives back what was prepared", () => {
  forAnyMoves((moves) => {
    const game = prepared();
    const { table, gm, troll, gorge } = game;
    const written = [troll, gorge].flatMap((holder) => holder.items.map((item) => [holder, item]));
    for (const chance of moves) play(game, chance, written);
    endScene(game);
    for (const holder of [troll, gorge]) {
      gm.send("reset", { actor: holder.uuid });
      const own = written.filter(([on]) => on === holder).map(([, item]) => item);
      expect(shown(holder.items)).toEqual(shown(own));
      expect(playedOn(holder.seenBy(gm), gm.snapshot)).toEqual([]);
    }
    expect(copiesIn(table)).toEqual([]);
  });
});

/** What Copy as text, a Duplicate and an export are all made from. Foundry keeps the order of Items in `sort`. */
function exported(sheet) {
  const { items, ...actor } = asNewActor(sheet.source, [sheet.uuid]);
  return { ...actor, items: items.toSorted((a, b) => a._id.localeCompare(b._id)) };
}

/** The moves of play that hide, show, heal and take away, and that put a token on the map. */
function playFurther({ table, gm, elsie, troll, gorge }, { oneOf, odds }) {
  const holder = oneOf([troll, gorge]);
  const figure = oneOf([troll, ...troll.tokens.map(({ sheet }) => sheet)]);
  const plain = figure.seenBy(gm);
  const harm = oneOf(itemsOfType(plain, "harm"));
  const token = oneOf(troll.tokens);
  const moves = [
    () => gm.send("bringIn", { actor: holder.uuid, hidden: odds(0.5) }),
    () => holder.inPlay && gm.send("setHidden", { actor: holder.uuid, hidden: odds(0.5) }),
    () => harm && table.write(healing(plain, harm, odds(0.4), 1)),
    () => troll.item("Club") && gm.send("handOver", { gear: troll.held("Club"), to: elsie.uuid }),
    () => troll.token({ isLinked: odds(0.5), hidden: odds(0.5) }),
    () => token && table.editToken(token, { hidden: odds(0.5) }),
    () => token && table.deleteToken(token),
  ];
  refusal(oneOf(moves));
}

test("X4: after any play, ending the scene and resetting gives an actor that exports as it did before", () => {
  forAnyMoves((moves) => {
    const game = prepared();
    const { table, gm, troll, gorge } = game;
    troll.hidden = moves[0]?.odds(0.5) ?? false;
    troll.add("fact", "Asleep", { lasting: false });
    gorge.add("fact", "Fog", { lasting: false, secret: true });
    const before = [troll, gorge].map(exported);
    const held = [troll, gorge].map(({ items }) => shown(items));
    const wasHidden = troll.hidden;
    for (const chance of moves) {
      if (chance.odds(0.5)) playFurther(game, chance);
      else play(game, chance, null);
      expect([troll, gorge].map(exported)).toEqual(before);
    }
    endScene(game);
    table.activate("next");
    for (const { uuid } of [troll, gorge]) gm.send("reset", { actor: uuid });
    expect([troll, gorge].map(exported)).toEqual(before);
    expect([troll.hidden, gorge.hidden]).toEqual([wasHidden, false]);
    for (const [index, { items }] of [troll, gorge].entries())
      expect(shown(items).sort((a, b) => a.id.localeCompare(b.id))).toEqual(
        held[index].sort((a, b) => a.id.localeCompare(b.id)),
      );
  });
});

test("X4: a passing Fact comes back with a reset only if it was prepared", () => {
  const game = scene();
  const { gm, gorge } = game;
  gm.send("addToScene", { actor: gorge.uuid, items: [{ name: "Smoke", lasting: false }] });
  endScene(game);
  expect(gorge.facts).toEqual([]);
  gm.send("reset", { actor: gorge.uuid });
  expect(gorge.facts).toEqual(["High Wind"]);
});

test("X4: a reset hides again a foe that was prepared as hidden, with its tokens, and shows none that is on stage", () => {
  const { table, gm, ann, troll } = scene();
  const ogre = table.actor("Ogre", "npc", { hidden: true });
  ogre.token({ isLinked: true, hidden: true });
  gm.send("bringIn", { actor: ogre.uuid });
  gm.send("setHidden", { actor: ogre.uuid, hidden: false });
  gm.send("bringIn", { actor: troll.uuid, hidden: true });
  expect([ogre.revealed, ann.seen.actorsOnMap().length]).toEqual([true, 1]);
  for (const { uuid } of [ogre, troll]) gm.send("reset", { actor: uuid });
  expect([ogre.revealed, ann.seen.actorsOnMap(), ann.seen.actorsInPlay().map(({ name }) => name)]).toEqual([
    false,
    [],
    ["Gorge"],
  ]);
});

test("X4: after any play, a Duplicate has what was prepared, and nothing else", () => {
  forAnyMoves((moves) => {
    const game = prepared();
    const { troll } = game;
    const written = troll.items.map((item) => [troll, item]);
    for (const chance of moves) play(game, chance, written);
    for (const action of ["bringIn", "setHidden"]) game.gm.send(action, { actor: troll.uuid, hidden: true });
    const { system, items } = asNewActor(troll.source, [troll.uuid]);
    expect(system).toMatchObject({ inPlay: false, hidden: false, copyOf: "", modifier: 2 });
    expect(items.map(({ _id: id, type, name, system }) => ({ id, type, name, ...system }))).toEqual(
      written.filter(([on]) => on === troll).map(([, item]) => item),
    );
  });
});

test("X4: a Fact that is typed on the Table outlasts other scenes and its own, unless it is marked as passing", () => {
  const game = scene();
  const { table, gm } = game;
  gm.send("startSituation", { name: "The Crypt" });
  const crypt = [...table.actors.values()].at(-1);
  const items = typedInto("scene", "Pitch Dark\npassing: Smoke");
  gm.send("addToScene", { actor: crypt.uuid, items });
  gm.send("setAside", { actor: crypt.uuid });
  endScene(game);
  expect(crypt.facts).toEqual(["Pitch Dark", "Smoke"]);
  gm.send("bringIn", { actor: crypt.uuid });
  endScene(game);
  expect(crypt.facts).toEqual(["Pitch Dark"]);
});

test.each([
  ["passing: Off Balance", { name: "Off Balance", lasting: false }],
  ["Off Balance (this scene)", { name: "Off Balance", lasting: false }],
  ["Off Balance – temporary", { name: "Off Balance", lasting: false }],
  ["secret: passing: Off Balance", { name: "Off Balance", secret: true, lasting: false }],
  ["Passing: secret: Off Balance", { name: "Off Balance", secret: true, lasting: false }],
  ["Passing Stranger", { name: "Passing Stranger" }],
])("X4: a Fact is read from %s", (typed, fact) => {
  for (const field of ["fact", "scene", "member"])
    expect(typedInto(field, typed)).toEqual([{ type: "fact", ...fact }]);
});

test("X4: a scene's end lists the passing Facts of those who were in it, each once", () => {
  const { table, gm, troll, bram, cora } = scene();
  const ogre = table.actor("Ogre", "npc");
  ogre.token({ map: "next" });
  for (const actor of [troll, ogre, bram, cora]) actor.add("fact", "Asleep", { lasting: false });
  gm.declare({ fact: { name: "Soaked" } }, { on: ogre });
  cora.away = true;
  const tokens = [troll.token(), troll.token()];
  tokens[1].add("fact", "Prone", { lasting: false });
  const { passing } = whatEnds(undefined, [], gm.snapshot);
  expect(passing.map(({ actor, fact }) => `${actor.name} ${fact.name}`)).toEqual([
    "Bram Asleep",
    "Troll Asleep",
    "Troll (2) Prone",
    "Gorge High Wind",
  ]);
});

test("X4: a reset is offered only after play, reaches an npc's tokens, and spares what it is told to", () => {
  const { gm, elsie, troll } = prepared();
  const token = troll.token();
  const played = () => playedOn(troll.seenBy(gm), gm.snapshot).map(({ item }) => item.name);
  expect(played()).toEqual([]);
  gm.declare("1 Singed", { on: troll });
  gm.declare("1 Cut", { on: token });
  gm.send("tick", { clock: troll.held("Rage"), by: 3 });
  const waiting = gm.declare({ tick: { clock: troll.held("Rage") } }, { on: elsie });
  gm.declare("1 Elsewhere", { on: elsie });
  expect(played()).toEqual(["Rage", "Singed", "Cut"]);
  expect(stillToLandOn(troll.seenBy(gm), gm.snapshot).map(({ id }) => id)).toEqual([waiting]);
  gm.send("reset", { actor: troll.uuid, only: [troll.held("Rage"), token.held("Cut")] });
  expect([played(), troll.item("Rage").value, troll.harm[0]]).toEqual([
    ["Singed"],
    2,
    "Level 2 Harm: Old Arrow",
  ]);
});

test("C1: undoing after a reset leaves a prepared Fact, though the consequence had claimed it", () => {
  const { gm, troll } = prepared();
  const card = gm.declare({ fact: { name: "Fears Fire", lasting: true } }, { on: troll });
  gm.send("reset", { actor: troll.uuid });
  gm.undo(card);
  expect(troll.item("Fears Fire")).toMatchObject({ secret: true });
});

test.each([
  ["renamed", (copy) => (copy.name = "Hank")],
  ["given notes", (copy) => (copy.notes = "<p>Owes Elsie</p>")],
  ["given a Fact", (copy) => copy.add("fact", "One Eye")],
  ["given another modifier", (copy) => (copy.modifier = 3)],
  ["kept with its button", (copy, gm) => gm.send("keepCopy", { actor: copy.uuid })],
])("X1: a copy that was %s stays, as an npc of its own", (_, write) => {
  const game = prepared();
  const { table, gm, troll } = game;
  for (const action of ["bringIn", "bringCopy", "bringCopy"]) gm.send(action, { actor: troll.uuid });
  const [kept, played] = copiesIn(table);
  write(kept, gm);
  gm.declare(
    { kind: "harm", harm: { level: 1, name: "Cut" }, fact: { name: "Angry", lasting: true } },
    { on: played },
  );
  gm.send("reveal", { secret: played.held("Fears Fire") });
  gm.send("addToScene", { actor: played.uuid, items: [{ name: "Prone", lasting: false }] });
  endScene(game);
  expect([kept, played].map(({ uuid }) => table.actors.has(uuid))).toEqual([true, false]);
  expect(kept).toMatchObject({ copyOf: "", inPlay: false });
});

test("X1: a copy's number is not given again while its original stays in play, and a hidden npc's copy is hidden", () => {
  const { table, gm, troll } = scene();
  gm.send("bringIn", { actor: troll.uuid, hidden: true });
  gm.send("bringCopy", { actor: troll.uuid });
  gm.send("setAside", { actor: copiesIn(table)[0].uuid });
  gm.send("bringCopy", { actor: troll.uuid });
  expect(copiesIn(table).map(({ name, hidden }) => [name, hidden])).toEqual([["Troll 3", true]]);
});

test("X4: a Duplicate's threats name its own clock and itself", () => {
  const { table, gm, elsie, troll } = prepared();
  const tick = { clock: `${troll.uuid}.Item.${troll.item("Rage").id}`, by: 1 };
  troll.add("threat", "Roar", { tick, fact: { name: "Enraged", lasting: false, on: [troll.uuid] } });
  gm.send("bringCopy", { actor: troll.uuid });
  const [copy] = copiesIn(table);
  const declaration = declarationFrom({ ...copy.item("Roar"), holder: copy.uuid }, [elsie.uuid], gm.snapshot);
  expect([declaration.tick.clock.actor, declaration.fact.on]).toEqual([copy.uuid, [copy.uuid]]);
});

test("X4: a character's Duplicate keeps its whole sheet, and names none of the original's cards", () => {
  const { gm, ann, elsie } = scene();
  const seven = ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Strong")] });
  gm.send("closeVote", { card: ann.propose(seven, "Wary") });
  const failure = ann.throws(elsie, DICE.failure);
  const blow = {
    kind: "harm",
    harm: { level: 2, name: "Cut" },
    gear: [elsie.held("Rope")],
    fact: { name: "Wet" },
  };
  const card = gm.declare(blow, { on: elsie, after: failure });
  ann.accept(card, elsie);
  const { source, history, receipts, grit } = elsie;

  const twin = asNewActor({ ...source, system: { history, receipts, grit } }, []);
  expect(twin.items.map(({ name }) => name)).toEqual(elsie.items.map(({ name }) => name));
  expect([twin.system.grit, twin.items.find(({ name }) => name === "Rope").system.broken]).toEqual([1, true]);
  for (const id of [seven, failure, card]) expect(JSON.stringify(twin)).not.toContain(id);
});

test("X2: while a clock is full its latest card says so, and no reset changes what any of its cards says", () => {
  forAnyMoves((moves) => {
    const { table, gm, troll, gorge } = prepared();
    const clock = gorge.held("Alarm");
    const readings = () => announced(table).map((card) => isStillFull(card, gm.snapshot));
    for (const { oneOf, odds } of moves) {
      const before = readings();
      if (odds(0.15)) {
        gm.send("reset", { actor: gorge.uuid });
        expect(readings()).toEqual(before);
      } else if (odds(0.5)) gm.declare({ tick: { clock, by: oneOf([1, 2]) } }, { on: troll });
      else if (odds(0.7)) refusal(() => gm.undo(oneOf([...table.cards.keys()])));
      else gm.send("tick", { clock, by: oneOf([-1, 1]) });
      const following = readings().filter((_, index) => !announced(table)[index].state.closedAs);
      expect(following.filter(Boolean).length).toBe(Number(gorge.item("Alarm").value === 4));
    }
  });
});

test("X2: a clock that stays full when the tick that filled it is undone is still announced as full", () => {
  const { table, gm, troll, gorge } = prepared();
  const cards = [1, 2, 3].map(() =>
    gm.declare({ tick: { clock: gorge.held("Alarm"), by: 2 } }, { on: troll }),
  );
  gm.undo(cards[1]);
  expect([gorge.item("Alarm").value, announced(table).map((it) => isStillFull(it, gm.snapshot))]).toEqual([
    4,
    [true],
  ]);
});

test("X1: a Duplicate of an npc that was prepared as hidden is hidden", () => {
  const { troll } = scene();
  troll.hidden = true;
  expect(asNewActor(troll.source, [troll.uuid]).system.hidden).toBe(true);
});

test("X1: a copy keeps its original's disguise, and goes with the scene unless a passing Fact on it is spared", () => {
  const { table, gm, troll } = scene();
  troll.knownAs = "Boulder";
  gm.send("bringCopy", { actor: troll.uuid, count: 2 });
  const copies = [...table.actors.values()].filter(({ copyOf }) => copyOf);
  expect(copies.map(({ name, knownAs }) => [name, knownAs])).toEqual([
    ["Troll 1", "Boulder 1"],
    ["Troll 2", "Boulder 2"],
  ]);
  for (const copy of copies) copy.add("fact", "Owes Elsie", { lasting: false });
  gm.send("endScene", { actors: copies.map(({ uuid }) => uuid), facts: [copies[0].held("Owes Elsie")] });
  expect(
    copies.filter(({ uuid }) => table.actors.has(uuid)).map(({ name, facts }) => [name, facts.at(-1)]),
  ).toEqual([["Troll 2", "Owes Elsie"]]);
});
