// Hidden stays hidden: faces, numbers, and the names on old cards.
import { expect, test } from "vitest";
import { appearanceOf, toRemember } from "../../module/rules/stage/faces.ts";
import { numbering, numbersToKeep } from "../../module/rules/stage/numbers.ts";
import { forAnyMoves } from "./moves.js";
import { DICE, refusal, scene } from "./table.js";

const duke = (prototypeName, tokens = []) => ({
  uuid: "Actor.Duke",
  prepared: { name: prototypeName, img: `${prototypeName}.svg`, token: "" },
  inPlay: true,
  hidden: false,
  face: null,
  tokens,
});

const token = (uuid, name, fields) => ({
  uuid,
  name,
  img: `${name}.svg`,
  hidden: false,
  actor: "Actor.Duke",
  number: 1,
  onActiveMap: true,
  ...fields,
});

const remembered = (actor) => ({ ...actor, ...toRemember(actor, actor) });

/** What a player's Table shows of it. */
function onScreen(actor) {
  const { hidden, face } = appearanceOf(actor);
  return hidden ? [] : [face.name, face.img];
}

test("X1: no deleting of tokens, leaving of a map or end of a scene shows a face that was not on show", () => {
  forAnyMoves(
    (moves) => {
      let actor = duke(moves[0]?.oneOf(["Duke Malvo", "Beggar"]) ?? "Beggar");
      for (const [index, { oneOf, odds }] of moves.entries()) {
        const { tokens, inPlay } = actor;
        const [one, name] = [oneOf(tokens), oneOf(["Duke Malvo", "Beggar", "Stranger"])];
        const edited = (fields) => ({ tokens: tokens.map((it) => (it === one ? { ...it, ...fields } : it)) });
        const placed = token(`t${index}`, name, { hidden: odds(0.5), onActiveMap: odds(0.6) });
        const onPurpose = [
          { tokens: [...tokens, placed] },
          edited({ hidden: odds(0.5) }),
          edited({ name }),
          { inPlay: true },
        ];
        const tidying = [
          { tokens: tokens.filter((it) => it !== one) },
          { tokens: tokens.filter((it) => it.onActiveMap !== one?.onActiveMap) },
          { tokens: tokens.map((it) => ({ ...it, onActiveMap: false })) },
          { inPlay: false },
        ];
        const change = oneOf(odds(0.6) ? onPurpose : tidying);
        const onMap = tokens.filter((it) => it.onActiveMap && !it.hidden).flatMap((it) => [it.name, it.img]);
        const known = [...onScreen(actor), ...onMap];
        actor = { ...actor, ...change };
        // This is before the write that follows the change, which must not be needed to keep the secret.
        if (inPlay && tidying.includes(change))
          expect(known).toEqual(expect.arrayContaining(onScreen(actor)));
        actor = remembered(actor);
        expect(toRemember(actor, actor)).toBeNull();
      }
    },
    { games: 1000 },
  );
});

test.each([
  ["has his prototype token's name", "Beggar", [token("a", "Beggar")], ["Beggar", "Beggar.svg"]],
  ["had another name", "Duke Malvo", [token("a", "Beggar")], ["Beggar", "Beggar.svg"]],
  ["was hidden", "Duke Malvo", [token("a", "Duke Malvo", { hidden: true })], []],
  [
    "left only an undisguised one on a later map",
    "Beggar",
    [token("a", "Beggar"), token("b", "Duke Malvo", { onActiveMap: false })],
    ["Beggar", "Beggar.svg"],
  ],
])("X1: the Duke looks the same after a token is deleted that %s", (_, prototypeName, tokens, seen) => {
  expect(onScreen({ ...remembered(duke(prototypeName, tokens)), tokens: tokens.slice(1) })).toEqual(seen);
});

test("X1: a number that has been shown stays, is nobody else's, and gives no hidden token away", () => {
  forAnyMoves((moves) => {
    let [tokens, kept] = [[], []];
    const copies = [];
    const shown = new Map();
    for (const [index, { oneOf, odds }] of moves.entries()) {
      const one = oneOf(tokens);
      if (odds(0.4)) tokens.push({ key: `t${index}`, name: "Guard", hidden: odds(0.5), copies });
      else if (one && odds(0.6)) one.hidden = !one.hidden;
      else if (tokens.length > 1 && odds(0.5)) tokens = tokens.filter((it) => it !== one);
      else if (shown.size)
        shown.set(`copy${index}`, copies[copies.push(Math.max(...shown.values()) + 1) - 1]);
      for (const { key, number } of numbering(tokens, kept)) {
        if (tokens.find((it) => it.key === key)?.hidden !== false) continue;
        expect(number).toBe(shown.get(key) ?? shown.size + 1);
        shown.set(key, number);
      }
      kept = numbersToKeep(tokens, kept);
    }
  });
});

/** All that a user's screens are given of the cards. */
const textFor = ({ seen }, table) => JSON.stringify([...table.cards.keys()].map(seen.card));

test("S2: after any play, no card names to another player what is a secret, or was when it was deleted", () => {
  let checked = 0;
  forAnyMoves((moves) => {
    const { table, gm, ann, ben, elsie, troll, gorge } = scene();
    const secrets = new Map();
    for (const [index, { oneOf }] of moves.entries()) {
      const name = `Mark${index}x`;
      const holder = oneOf([elsie, troll, gorge]);
      const item = oneOf(holder.items.filter((it) => it.name.startsWith("Mark")));
      const card = oneOf([...table.cards.keys()]);
      const open = () => gm.open(elsie, { foes: [troll.uuid] });
      const conceal = () => item && (holder.edit(item, { secret: true }), secrets.set(item.name, item));
      const options = [
        () => holder.add(oneOf(["fact", "clock"]), name),
        () => gm.declare({ fact: { name, on: [holder.uuid] } }, { on: troll }),
        () => gm.declare(`1 ${name}`, { on: troll }),
        () => gm.throws(elsie, DICE.pass, { facts: item ? [holder.helps(item.name)] : [] }),
        () => gm.send("settleSave", { card: open(), as: "trivial", because: item?.name.toUpperCase() ?? "" }),
        () => item && gm.declare({ tick: { clock: holder.held(item.name), by: 4 } }, { on: troll }),
        () =>
          gm.send("closeVote", {
            card: ann.propose(ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Strong")] }), name),
          }),
        conceal,
        conceal,
        () => item && holder.remove(item),
        () => gm.undo(card),
        () => gm.send("reset", { actor: holder.uuid }),
      ];
      refusal(oneOf(options));
      const text = textFor(ben, table).toLowerCase();
      for (const secret of secrets.keys()) expect(text).not.toContain(secret.toLowerCase());
      checked += [...secrets.keys()].filter((secret) => textFor(gm, table).includes(secret)).length;
    }
  });
  expect(checked, "the GM still reads them").toBeGreaterThan(50);
});

test("C1: whatever follows from a Save is no more public than that Save, unless it says so", () => {
  forAnyMoves(
    (moves) => {
      const { gm, ann, ben, elsie } = scene();
      for (const { oneOf } of moves) {
        const [mode, inPrivate] = [oneOf(["public", "gm", "blind", "self"]), oneOf([undefined, true, false])];
        const after = ann.throws(elsie, DICE.failure, { mode });
        const card = gm.declare({}, { on: elsie, after, inPrivate });
        expect([after, card].map((id) => ben.snapshot.sight(id) === "public")).toEqual([
          mode === "public" || inPrivate === false,
          !(inPrivate ?? mode !== "public"),
        ]);
      }
    },
    { moves: 6, games: 30 },
  );
});

test("C2: a public consequence that leaves a secret Fact shows it, until the last that did so is undone", () => {
  const { gm, troll } = scene();
  const leave = (inPrivate) => gm.declare({ fact: { name: "Fears Fire" } }, { on: troll, inPrivate });
  const isSecret = () => troll.item("Fears Fire").secret;
  leave(true);
  expect(isSecret()).toBe(true);
  const cards = [leave(false), leave(false)];
  expect([isSecret(), ...cards.map((card) => (gm.undo(card), isSecret()))]).toEqual([false, false, true]);
});
