// Backstage is backstage: what a GM prepares changes no player's screen or roll, and tidying takes nothing back.
import { expect, test } from "vitest";
import { entryOf } from "../../module/chronicle/entries.ts";
import { scenesIn } from "../../module/chronicle/reading.ts";
import { entriesSeenBy } from "../../module/chronicle/seen.ts";
import { stakesByName, threatsByName } from "../../module/rules/consequence/threats-met.ts";
import { isOut } from "../../module/rules/model/actors.ts";
import { asNewActor } from "../../module/rules/model/prepared.ts";
import { modOf } from "../../module/rules/model/save.ts";
import { actorsAtHand, newOpenSave } from "../../module/rules/save/terms.ts";
import { whatEnds } from "../../module/rules/scene/ending.ts";
import { afterLastTokens } from "../../module/rules/scene/leaving-map.ts";
import { kinAmong } from "../../module/rules/stage/kin.ts";
import { actorsOnStage } from "../../module/rules/stage/presence.ts";
import { forAnyMoves } from "./moves.js";
import { DICE, refusal, scene } from "./table.js";

const names = (actors) => actors.map(({ name }) => name);
const onStage = ({ seen }) => names(actorsOnStage(seen).filter(({ type }) => type === "npc"));
const lastCard = ({ cards }) => [...cards.keys()].at(-1);

function show({ gm }, ...sheets) {
  for (const { uuid } of sheets) gm.send("setHidden", { actor: uuid, hidden: false });
  gm.send("nameShown");
}

function endScene({ gm }) {
  const { passing, leaving } = whatEnds(undefined, [], gm.snapshot);
  const facts = passing.map(({ actor, fact }) => ({ actor: actor.uuid, item: fact.id }));
  gm.send("endScene", { facts, actors: leaving.map(({ uuid }) => uuid) });
}

const entriesOf = (table) =>
  new Map(
    [...table.cards.keys()].map((id, time) => {
      const isPublic = !table.whispers.has(id);
      return [id, entryOf(table.card(id), { time, isPublic }, table.users[0].snapshot)];
    }),
  );

const chronicleOf = ({ table, viewer }, entries = entriesOf(table)) =>
  scenesIn(entriesSeenBy(entries, viewer))
    .flatMap(({ lines }) => lines.flatMap(({ tells }) => tells))
    .map(({ who, says, what, against = [] }) =>
      [...names(who), says, what, ...names(against)].filter(Boolean).join(" "),
    );

/** All that a player's screens are given, and the terms of the Saves that they could make. */
function allFor(player) {
  const { seen, snapshot, table } = player;
  const uuids = (actors) => actors.map(({ uuid }) => uuid);
  const known = [...table.actors.keys()].flatMap((uuid) => seen.actor(uuid) ?? []);
  const own = seen.actorsAtTable().filter(({ owned }) => owned);
  const facing = [[], ...actorsOnStage(seen).map(({ uuid }) => [uuid])];
  const saves = own.flatMap(({ uuid }) => facing.map((foes) => newOpenSave({ actor: uuid, foes }, snapshot)));
  return JSON.stringify({
    threads: [...table.actors.keys()].flatMap((uuid) =>
      [seen.acquaintance(uuid) ?? [], seen.threadsOn(uuid)].flat(),
    ),
    actors: known.map((it) => [
      it,
      it.source(),
      seen.recognised(it.uuid)?.name,
      it.items.map(({ id }) => seen.nameAbout(it.uuid, id)),
    ]),
    lists: [seen.actorsAtTable(), seen.actorsInPlay(), seen.actorsOnMap(), seen.allActors()].map(uuids),
    cards: [...table.cards.keys()].flatMap((id) => seen.card(id) ?? []),
    waiting: seen.waiting(),
    chronicle: chronicleOf(player),
    saves: saves.map((state) => [
      seen.asSeen({ id: "", type: "save", state }),
      uuids(actorsAtHand(state, seen)),
    ]),
  });
}

/** One move of play. `unseen` are the actors that the players have never seen, until a move shows one. */
function play(game, unseen, { oneOf, odds }) {
  const { table, gm, ann, elsie, bram, troll, gorge } = game;
  const all = [...table.actors.values()];
  const npc = oneOf(all.filter(({ type }) => type === "npc"));
  const place = oneOf(all.filter(({ type }) => type === "situation"));
  const secret = oneOf(unseen);
  const token = oneOf(table.tokens.filter(({ map }) => map === table.activeMap));
  const meet = (sheet) => unseen.delete(sheet.base ?? sheet);
  const facts = npc.facts.length ? [npc.helps(npc.facts[0])] : [];
  const moves = [
    () => gm.send("bringIn", { actor: oneOf([troll, gorge]).uuid }),
    () => secret && meet(secret) && show(game, secret),
    () => troll.token({ isLinked: odds(0.3), hidden: odds(0.3) }),
    () =>
      token && !unseen.has(token.sheet.base ?? token.sheet) && table.editToken(token, { hidden: odds(0.5) }),
    () => {
      table.activate(oneOf(["first", "next"]));
      for (const { sheet, map } of table.tokens) if (map === table.activeMap) meet(sheet);
    },
    () => gm.send("bringCopy", { actor: troll.uuid }),
    () => gm.open(elsie, { foes: [npc.uuid], opposed: true, facts }),
    () => ann.throws(elsie, DICE.failure),
    () => gm.declare({ text: "Ambush", fact: { name: "Alert", on: [npc.uuid] } }, { on: [bram, npc] }),
    () => gm.declare("1 Cut", { on: npc }),
    () => meet(place) || gm.send("arrange", { actor: oneOf([elsie, bram]).uuid, place: place.uuid }),
    () => endScene(game),
  ];
  refusal(oneOf(moves));
}

/** One backstage act: to a token on a map that is not active, or to an actor that the players have never seen. */
function prepare({ table, gm, troll }, unseen, { oneOf, odds }) {
  const map = oneOf(["first", "next", "third"].filter((it) => it !== table.activeMap));
  const token = oneOf(table.tokens.filter((it) => it.map !== table.activeMap));
  const secret = oneOf(unseen);
  const name = `Secret ${table.newId()}`;
  const acts = [
    () =>
      oneOf([troll, secret ?? troll]).token({
        map,
        isLinked: odds(0.3),
        hidden: odds(0.5),
        name: oneOf(["Troll", name]),
      }),
    () => token && table.editToken(token, { name, hidden: odds(0.5) }),
    () => token && table.deleteToken(token),
    () => token?.sheet.base && gm.declare(`4 ${name}`, { on: token.sheet }),
    () => token?.sheet.base && token.sheet.add("fact", name),
    () =>
      unseen.add(
        table.actor(name, oneOf(["npc", "situation"]), { hidden: true, difficulty: -2, modifier: 1 }),
      ),
    () => secret && Object.assign(secret, { name, difficulty: oneOf([-3, 1]), modifier: oneOf([0, 3]) }),
    () => secret?.add("fact", name, { lasting: odds(0.5) }),
    () => secret?.add("thread", name, { secret: odds(0.5) }),
    () =>
      secret?.items.at(-1)?.type === "thread" &&
      gm.send("settleThread", { thread: secret.held(secret.items.at(-1).name) }),
    () => secret?.items[0] && secret.edit(secret.items[0], { name, weight: 2 }),
    () => secret && gm.send("bringIn", { actor: secret.uuid, hidden: true }),
    () => secret && gm.send("bringCopy", { actor: secret.uuid, hidden: true }),
    () => secret && gm.declare(`2 ${name}`, { on: secret, inPrivate: oneOf([undefined, false]) }),
    () => secret && gm.throws(secret, DICE.pass, { attempt: name }),
  ];
  // Only what an npc can do and a situation cannot may be refused, or the property would be checking nothing.
  expect([null, "onlyNpcs", "situationCannot"]).toContain(refusal(oneOf(acts)));
}

test("X1, X6: after any play, no run of backstage acts changes what a player sees, or the terms of their Saves", () => {
  forAnyMoves(
    (moves) => {
      const game = scene();
      const { ann, ben, gorge } = game;
      gorge.difficulty = -1;
      const unseen = new Set();
      for (const chance of moves) {
        if (chance.odds(0.4)) {
          play(game, unseen, chance);
          continue;
        }
        const player = chance.oneOf([ann, ben]);
        const before = allFor(player);
        prepare(game, unseen, chance);
        expect(allFor(player)).toBe(before);
      }
    },
    { moves: 40, games: 60 },
  );
});

test("X1: a token on a map that is not active neither renames nor hides its npc", () => {
  const { table, ann } = scene();
  const watchman = table.actor("Watchman", "npc", { inPlay: true });
  watchman.token({ map: "next", name: "Traitor" });
  watchman.token({ map: "third", hidden: true, isLinked: true });
  expect([onStage(ann), watchman.face, watchman.hidden]).toEqual([["Watchman"], null, false]);
});

test("X1: the Table and a copy's number follow the active map alone", () => {
  const { table, gm, ann } = scene();
  const thug = table.actor("Thug", "npc", { inPlay: true });
  for (const map of ["first", "first", "next", "next", "next", "next"]) thug.token({ map });
  gm.send("bringCopy", { actor: thug.uuid });
  for (const user of [gm, ann]) expect(onStage(user)).toEqual(["Thug", "Thug (2)", "Thug 3"]);
});

test.each([
  ["one place and a hidden one", [-1], 0, -1],
  ["two places and a hidden one", [-2, -2], 0, 0],
  ["only a hidden place", [], 0, 0],
  ["a hidden place that she is in", [-1], 1, -3],
])("X6: the difficulty with %s", (_, difficulties, isInside, mod) => {
  const { table, gm, ann, elsie, gorge } = scene();
  gorge.inPlay = false;
  for (const [index, difficulty] of difficulties.entries())
    table.actor(`Place${index}`, "situation", { inPlay: true, difficulty });
  const next = table.actor("Next", "situation", { inPlay: true, hidden: true, difficulty: -3 });
  if (isInside) gm.send("arrange", { actor: elsie.uuid, place: next.uuid });
  const card = ann.throws(elsie, DICE.pass);
  expect(modOf(table.save(card))).toBe(mod);
  expect(JSON.stringify(ann.seen.card(card))).not.toContain("Next");
});

test("X6: a hidden place waits out the scene's end with those who are hidden in it, until someone is put there", () => {
  const game = scene();
  const { table, gm, elsie } = game;
  const next = table.actor("Next", "situation", { inPlay: true, hidden: true });
  const guard = table.actor("Guard", "npc", { inPlay: true, hidden: true, place: "Next" });
  next.add("fact", "Fog", { lasting: false });
  endScene(game);
  expect([next.inPlay, guard.inPlay, next.facts]).toEqual([true, true, ["Fog"]]);
  gm.send("arrange", { actor: elsie.uuid, place: next.uuid });
  endScene(game);
  expect([next.inPlay, guard.inPlay, next.facts]).toEqual([false, false, []]);
});

test("X1: what befell the hidden is private until they are shown, and then outlasts them", () => {
  const game = scene();
  const { table, gm, ann, elsie } = game;
  const bandit = table.actor("Bandit", "npc");
  gm.send("bringIn", { actor: bandit.uuid, hidden: true });
  gm.send("bringCopy", { actor: bandit.uuid });
  const second = [...table.actors.values()].at(-1);
  const harm = gm.declare("2 Wolf Bite", { on: second, inPrivate: false });
  const save = gm.throws(elsie, DICE.failure, { foes: [second.uuid], opposed: false });
  const read = () => [
    names(ann.seen.card(harm)?.state.declared.targets ?? []),
    names(ann.seen.card(save).state.foes),
    chronicleOf(ann),
  ];
  expect(read()).toEqual([[], ["someone unseen"], ["Elsie failure someone unseen"]]);
  show(game, bandit, second);
  const told = [["Bandit 2"], ["Bandit 2"], ["Bandit 2 harmed Wolf Bite", "Elsie failure Bandit 2"]];
  expect([read(), names(ann.seen.actor(second.uuid).items)]).toEqual([told, ["Wolf Bite"]]);
  endScene(game);
  expect([read(), table.actors.has(second.uuid)]).toEqual([told, false]);
});

test("X1: the GM keeps the name of a hidden npc that is deleted, and a later scene does not tell who was unseen", () => {
  const game = scene();
  const { table, gm, ann, elsie, troll } = game;
  gm.send("bringIn", { actor: troll.uuid, hidden: true });
  gm.throws(elsie, DICE.failure, { foes: [troll.uuid], opposed: false });
  gm.declare("1 Cut", { on: troll });
  endScene(game);
  gm.send("bringIn", { actor: troll.uuid });
  show(game, troll);
  table.deleteActor(troll);
  expect([chronicleOf(gm), chronicleOf(ann)]).toEqual([
    ["Elsie failure Troll", "Troll harmed Cut"],
    ["Elsie failure someone unseen"],
  ]);
});

test("X4: a reset that hides a secret again leaves it on the cards that showed it", () => {
  const { gm, ann, elsie, troll } = scene();
  gm.send("bringIn", { actor: troll.uuid });
  gm.send("reveal", { secret: troll.held("Fears Fire") });
  const invoke = () => gm.throws(elsie, DICE.pass, { facts: [troll.helps("Fears Fire")] });
  const before = invoke();
  gm.send("reset", { actor: troll.uuid });
  const entries = [before, invoke()].flatMap((id) => ann.seen.card(id).state.entries);
  expect([names(entries), names(ann.seen.actor(troll.uuid).items)]).toEqual([
    ["Fears Fire", "a hidden Fact"],
    ["Slow"],
  ]);
});

test("X1: a hidden npc's own Save is private, unless it faces someone whom the players know", () => {
  const { gm, ann, elsie, troll } = scene();
  gm.send("bringIn", { actor: troll.uuid, hidden: true });
  const cards = [[], [elsie.uuid]].map((foes) => gm.throws(troll, DICE.pass, { foes }));
  expect(cards.map(ann.snapshot.sight)).toEqual(["hidden", "public"]);
});

test.each([
  ["Baron", "Baron's Valet"],
  ["Assassin", "Pilgrim"],
])("X1: %s, known as %s, is not recognised, and no bond says who he is", (name, knownAs) => {
  const { table, ann, elsie } = scene();
  const { uuid } = table.actor(name, "npc", { inPlay: true, knownAs });
  const bond = elsie.add("fact", "Owes him", { about: uuid });
  const { seen } = ann;
  expect([seen.actor(uuid).ownName, seen.recognised(uuid), seen.nameAbout(elsie.uuid, bond.id)]).toEqual([
    knownAs,
    undefined,
    "someone",
  ]);
});

test("X1: a copy of a token has that token's face", () => {
  const { table, gm, ann } = scene();
  const keeper = table.actor("Toll Keeper", "npc", { inPlay: true });
  const [, , woman] = ["Toll Keeper", "Toll Keeper", "Old Woman"].map((name) => keeper.token({ name }));
  gm.send("bringCopy", { actor: woman.uuid });
  expect(kinAmong(actorsOnStage(ann.seen).filter(({ type }) => type === "npc")).map(names)).toEqual([
    ["Toll Keeper", "Toll Keeper (2)"],
    ["Old Woman", "Old Woman 2"],
  ]);
});

test("X1: a number in a name is only a part of that name", () => {
  const { table, gm, ann } = scene();
  const agent = table.actor("Agent 47", "npc", { inPlay: true });
  gm.send("bringCopy", { actor: agent.uuid });
  const [kin] = kinAmong(ann.seen.actorsInPlay().filter(({ type }) => type === "npc"));
  expect(kin.map(({ name, number, face }) => [name, number, face.name])).toEqual([
    ["Agent 47", 1, "Agent 47"],
    ["Agent 47 2", 2, "Agent 47"],
  ]);
});

test("X1: all know that an npc is out, though its Harm is secret", () => {
  const { gm, ann, troll } = scene();
  gm.send("bringIn", { actor: troll.uuid });
  gm.declare("4 Poisoned", { on: troll, inPrivate: true });
  const seen = ann.seen.actor(troll.uuid);
  expect([isOut(seen), names(seen.items)]).toEqual([true, ["Slow"]]);
});

test.each([
  ["both are out", [4, 4], true, []],
  ["one is not", [4, 1], false, []],
  ["its only one is out", [4], true, ["Level 4 Harm: Cut"]],
  ["its only one is harmed", [2], false, ["Level 2 Harm: Cut"]],
])("X1: an npc's last tokens are deleted while %s", (_, levels, isLeaving, harm) => {
  const { table, gm, troll } = scene();
  gm.send("bringIn", { actor: troll.uuid });
  const tokens = levels.map(() => troll.token());
  for (const [index, on] of tokens.entries()) gm.declare(`${levels[index]} Cut`, { on });
  const gone = tokens.map((it) => it.seenBy(gm));
  for (const token of troll.tokens) table.deleteToken(token);
  const { leaves, steps } = afterLastTokens(troll.seenBy(gm), gone);
  table.write(steps);
  expect([leaves, troll.harm]).toEqual([isLeaving, harm]);
  gm.undo(lastCard(table));
  expect(troll.harm).toEqual([]);
});

/** Elsie is in the Ballroom and Bram in the Cellar. Each has a clock, and a threat "Spotted" that ticks it. */
function splitParty() {
  const game = scene();
  const { table, gm, elsie, bram } = game;
  const places = [
    ["Ballroom", elsie],
    ["Cellar", bram],
  ].map(([name, character]) => {
    const place = table.actor(name, "situation", { inPlay: true });
    place.add("clock", "Alarm");
    place.add("threat", "Spotted", { tick: { clock: "Alarm", by: 1 } });
    gm.send("arrange", { actor: character.uuid, place: place.uuid });
    return place;
  });
  return { ...game, places };
}

const aims = (byName) =>
  byName.map((all) =>
    all.map(({ threat, saves }) => [threat.holder, ...saves.map(({ state }) => state.thrower.name)]),
  );

test("X6: each thrower meets the threat of their own place, as stakes too", () => {
  const { table, gm, elsie, bram, places } = splitParty();
  const stakes = { ...places[0].item("Spotted"), holder: places[0].uuid, hidden: false };
  const failed = [elsie, bram].map((it) => table.card(gm.throws(it, DICE.failure, { stakes })));
  const own = [
    [
      ["Actor.Ballroom", "Elsie"],
      ["Actor.Cellar", "Bram"],
    ],
  ];
  expect([aims(stakesByName(failed)), aims(threatsByName(failed, gm.snapshot))]).toEqual([own, own]);
  expect(failed[1].state.stakes.tick.clock).toContain(places[1].item("Alarm").id);
});

test("X6: a threat that only one place has falls on nobody in another", () => {
  const { table, gm, elsie, bram, places } = splitParty();
  places[0].remove(places[0].item("Spotted"));
  const failed = [elsie, bram].map((it) => table.card(gm.throws(it, DICE.failure)));
  expect(aims(threatsByName(failed, gm.snapshot))).toEqual([[["Actor.Cellar", "Bram"]]]);
});

test("X1: a Duplicate keeps a disguise that only a token gave", () => {
  const prince = scene().table.actor("Prince", "npc");
  prince.token({ name: "Beggar" });
  expect(asNewActor(prince.source, []).prototypeToken.name).toBe("Beggar");
});

test("X4: a reset hides a foe's tokens on a map that has been left", () => {
  const { table, gm, ann } = scene();
  const sniper = table.actor("Sniper", "npc", { hidden: true });
  sniper.token();
  table.activate("next");
  gm.send("reset", { actor: sniper.uuid });
  table.activate("first");
  expect(onStage(ann)).toEqual([]);
});

test("X6: an npc's tokens are put in its place the second time round too", () => {
  const game = scene();
  const { gm, troll, gorge } = game;
  const token = troll.token();
  const places = [1, 2].map(() => {
    gm.send("bringIn", { actor: gorge.uuid });
    gm.send("bringIn", { actor: troll.uuid, place: gorge.uuid });
    const { place } = token.seenBy(gm);
    endScene(game);
    return place;
  });
  expect(places).toEqual([gorge.uuid, gorge.uuid]);
});
