// Random play. A move is one number, so a failing game shrinks to the few moves that matter.
import fc from "fast-check";
import { saveOn } from "../../module/rules/model/cards.ts";
import { KINDS } from "../../module/rules/model/consequence.ts";
import { refusal, scene } from "./table.js";

export const games = (moves) =>
  fc.record({
    house: fc.record({ payOnSuccess: fc.boolean(), opposed: fc.boolean(), cap: fc.constantFrom(null, 2) }),
    moves: fc.array(fc.noBias(fc.integer({ min: 1, max: 2 ** 31 - 2 })), { maxLength: moves, size: "max" }),
  });

function chanceFrom(seed) {
  // The Park-Miller generator.
  const next = () => (seed = (seed * 48271) % (2 ** 31 - 1)) / (2 ** 31 - 1);
  const pick = (some) => some[Math.floor(next() * some.length)];
  return { pick, often: (share) => next() < share };
}

const GONE = "0000000000000000";
const FACES = [1, 2, 3, 4, 5, 6];
const ALARM = { actor: "Actor.Gorge", item: "clockAlarm000000" };
const NAMES = ["Wary", "wary", "Brave", "Soaked", "Strong", "Lost", ""];

/** The choices of one move. They mostly make sense, or no game would get far, but any may be wrong. */
function choices({ table, gm }, cast, seed) {
  const { pick, often } = chanceFrom(seed);
  const sensibly = (choice, all) => (choice !== undefined && often(0.9) ? choice : pick(all));
  const cards = [...table.cards.values()];
  const card = (wanted) =>
    sensibly(pick(cards.filter(wanted).slice(-3)), cards) ?? { id: GONE, type: "scene", state: {} };
  const actor = (uuid) =>
    sensibly(
      cast.find((it) => it.uuid === uuid),
      cast,
    );
  const user = (likely) => sensibly(likely, table.users);
  return {
    ...{ pick, often, card, actor, user },
    gm: () => user(gm),
    anyone: () => pick(table.users),
    owner: (sheet) => user(sheet.owners[0] ?? gm),
    character: () => actor(pick(cast.slice(0, 3)).uuid),
    dice: () => [pick(FACES), pick(FACES)],
    item: (sheet) => ({ actor: sheet.uuid, item: pick(sheet.items)?.id ?? GONE }),
  };
}

const is =
  (type, ...statuses) =>
  (card) =>
    card.type === type && statuses.includes(card.state.status);
const withSave =
  (...statuses) =>
  (card) =>
    statuses.includes(saveOn(card)?.status);
const pending = is("consequence", "open", "resisting", "resisted");

function termsFor(sheet, c) {
  const own = sheet.items.filter((it) => it.type === "fact" || it.type === "harm");
  const facts =
    own.length && c.often(0.7) ? [{ actor: sheet.uuid, item: c.pick(own).id, as: "penalty" }] : [];
  return { facts, binary: c.often(0.3), foes: c.often(0.2) ? ["Actor.Troll"] : [] };
}

function blowOn(sheet, c) {
  const kind = c.often(0.5) ? "harm" : c.pick(KINDS);
  const gear = sheet.items.filter((it) => it.type === "gear" && c.often(0.3));
  return {
    kind,
    severity: c.pick(["minor", "severe", undefined]),
    harm: kind === "harm" ? { level: c.pick([1, 2, 3, 4]), name: "Cut" } : undefined,
    gear: gear.map(({ id }) => ({ actor: sheet.uuid, item: id })),
    fact: c.often(0.2) ? { name: c.pick(NAMES) } : undefined,
    tick: c.often(0.2) ? { clock: ALARM, by: c.pick([1, 3, undefined]) } : undefined,
  };
}

const byGM = (action, wanted, fields) => (c) =>
  c.gm().send(action, { card: c.card(wanted).id, ...fields?.(c) });
const byAnyone = (action, wanted, fields) => (c) => {
  const card = c.card(wanted);
  c.anyone().send(action, { card: card.id, ...fields?.(c, saveOn(card)) });
};
const asParty = (act) => (c) => {
  const { id, state } = c.card(is("consequence", "open", "resisting"));
  const sheet = c.actor(c.pick(state.parties?.filter((it) => it.answer === "waiting") ?? [])?.uuid);
  act(c, c.owner(sheet), id, sheet);
};
const asThrower = (wanted, act) => (c) => {
  const card = c.card(wanted);
  const save = saveOn(card);
  act(c, c.owner(c.actor(save?.thrower.uuid)), card.id, save);
};

/** Each kind of move, with how common it is. */
const MOVES = [
  [
    8,
    (c) => {
      const sheet = c.character();
      const mode = c.often(0.85) ? "public" : c.pick(["gm", "blind", "self"]);
      const likelyLow = () => (c.often(0.5) ? [1, c.pick(FACES)] : c.dice());
      const dice = c.often(0.3) ? [4, 4] : likelyLow();
      c.owner(sheet).throws(sheet, dice, { ...termsFor(sheet, c), against: [3, 4], mode });
    },
  ],
  [
    2,
    (c) => {
      const sheet = c.character();
      c.pick([c.gm(), c.owner(sheet)]).open(sheet, termsFor(sheet, c));
    },
  ],
  [1, byAnyone("invoke", withSave("open"), (c) => ({ fact: { ...c.item(c.actor()), as: "bonus" } }))],
  [1, byAnyone("addBonus", withSave("open"), (c) => ({ bonus: { value: c.pick([-2, 1]) } }))],
  [1, byAnyone("strike", withSave("open"), (c, save) => ({ key: c.pick(save?.entries ?? [])?.key ?? "" }))],
  [1, byAnyone("adjustSave", withSave("open"), (c) => ({ [c.pick(["opposed", "binary"])]: c.often(0.5) }))],
  [7, asThrower(withSave("open"), (c, user, card) => user.roll(card, c.dice(), { against: c.dice() }))],
  [
    1,
    byGM("settleSave", is("save", "open"), (c) => ({ as: c.pick(["trivial", "impossible"]), because: "" })),
  ],
  [1, byGM("correctSave", is("save", "rolled"), (c) => ({ mod: c.pick([-3, -1, 0, 3]) }))],
  [1, byGM("doubleSave", is("save", "rolled"), () => ({ doubled: true }))],
  [1, byAnyone("voidSave", is("save", "open", "rolled"))],

  [
    9,
    (c) => {
      const causes = Array.from({ length: c.pick([0, 1, 1, 1, 1, 2]) }, () =>
        c.card(is("save", "rolled", "settled")),
      );
      const sheet = c.actor(causes[0]?.state.thrower?.uuid);
      const blows = Array.from({ length: c.pick([1, 1, 2]) }, () => blowOn(sheet, c));
      c.gm().declareAll(blows, {
        on: c.often(0.7) ? sheet : [sheet, c.actor()],
        after: causes.map((it) => it.id),
      });
    },
  ],
  [
    2,
    (c) => {
      const escalates = c.card((card) => is("consequence", "landed")(card) && card.state.resist).id;
      c.gm().declare({ kind: "escalation" }, { on: c.character(), escalates });
    },
  ],
  [
    2,
    (c) => {
      const sheet = c.character();
      const paid = sheet.history.findLast((it) => it.why === "gained")?.save ?? GONE;
      c.gm().declare(blowOn(sheet, c), { on: sheet, after: paid });
    },
  ],
  [8, asParty((c, user, card, sheet) => user.accept(card, sheet, { grit: c.often(0.85) }))],
  [5, asParty((c, user, card, sheet) => user.claim(card, sheet, termsFor(sheet, c)))],
  [
    4,
    asParty((c, user, card, sheet) =>
      user.resist(card, sheet, c.dice(), { ...termsFor(sheet, c), against: [3, 4] }),
    ),
  ],
  [1, byAnyone("releaseResist", is("consequence", "resisting"))],
  [
    4,
    byGM("soften", is("consequence", "resisted"), (c) => ({
      edits: c.pick([{}, {}, { avoid: true }, { avoid: false }, { harm: { name: "Winded" } }]),
    })),
  ],
  [2, byGM("land", pending)],
  [1, byGM("withdraw", pending)],
  [2, byGM("undo", is("consequence", "landed", "avoided"))],
  [2, byGM("undo", (card) => is("consequence", "landed")(card) && card.state.grit.length > 0)],

  [7, asThrower(withSave("rolled"), (c, user, card) => user.propose(card, c.pick(NAMES)))],
  [7, byAnyone("vote", is("proposal", "open"), (c) => ({ consents: c.often(0.5) }))],
  [1, byGM("closeVote", is("proposal", "open"))],
  [1, byAnyone("retract", is("proposal", "open"))],

  [1, (c) => c.gm().send("tick", { clock: ALARM, by: c.pick([-3, -1, 1]) })],
  [2, (c) => c.anyone().rest(c.character())],
  [1, byGM("undoRest", is("rest", "rested"))],
  [
    3,
    (c) =>
      c.gm().send("changeGrit", { actor: c.character().uuid, ...c.pick([{ by: 1 }, { by: -2 }, { to: 2 }]) }),
  ],
  [1, (c) => c.gm().send("endScene", { facts: [c.item(c.actor())] })],
  [1, (c, table) => table.cards.size && table.deleteCard(c.pick([...table.cards.keys()].slice(-6)))],
  [1, (c, table) => c.often(0.3) && table.deleteActor(c.actor())],
  [
    3,
    (c) => {
      const sheet = c.character();
      const item = (c.often(0.6) && sheet.items.at(-1)) || { id: c.item(sheet).item };
      if (c.often(0.5)) sheet.remove(item);
      else sheet.edit(item, { name: c.pick(NAMES) || "Renamed" });
    },
  ],
  [
    1,
    (c) => {
      const user = c.anyone();
      user.connected = user.isGM || !user.connected;
    },
  ],
].flatMap(([weight, move]) => Array(weight).fill(move));

/** The scene with an assistant GM, a character with two owners, and some Grit to spend. */
export function randomTable(house) {
  const game = scene(house);
  const { table, ann, elsie, bram, cora } = game;
  table.seat("Assistant", { isGM: true });
  cora.owners.push(ann);
  game.gorge.add("clock", "Alarm", { id: ALARM.item });
  [elsie.grit, bram.grit] = [1, 2];
  const cast = [...table.actors.values()];
  return {
    table,
    /** Makes one move, and returns why it was refused, if it was. Any other error is thrown. */
    play(seed) {
      const c = choices(game, cast, seed);
      return refusal(() => c.pick(MOVES)(c, table));
    },
  };
}
