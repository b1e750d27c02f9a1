// One case for each action. A case sets its scene and gives the command, in its form with the most writes.
import { rollingCommand } from "../../module/rules/model/save.ts";
import { NO_STAKES } from "../../module/rules/model/threat.ts";
import { DICE } from "../rules/table.js";

const [FIRST, SECOND] = ["newCardOne000000", "newCardTwo000000"];

const fails = ({ ann, elsie }) => ann.throws(elsie, DICE.failure);

function alarm({ gorge }) {
  gorge.add("clock", "Alarm", { value: 3, start: 3, secret: true });
  return gorge.held("Alarm");
}

/** A consequence for Elsie's failed Throw, with every effect that there is. */
export function declared(game) {
  const { gm, elsie } = game;
  elsie.grit = 1;
  const effects = { gear: [elsie.held("Rope")], fact: { name: "Limping" }, tick: { clock: alarm(game) } };
  return gm.declare(
    { kind: "harm", harm: { level: 2, name: "Ribs" }, ...effects },
    { on: elsie, after: fails(game) },
  );
}

function answered(game, answer) {
  const card = declared(game);
  answer(card);
  return card;
}

const landed = (game) => answered(game, (card) => game.ann.accept(card, game.elsie));
const claimed = (game) => answered(game, (card) => game.ann.claim(card, game.elsie));
const resisted = (game) => answered(game, (card) => game.ann.resist(card, game.elsie, DICE.seven));
const opened = ({ ann, elsie }) => ann.open(elsie);
const seven = ({ ann, elsie }, mode) =>
  ann.throws(elsie, [4, 4], { facts: [elsie.hinders("Afraid of Heights")], mode });
const proposed = (game) => game.ann.propose(seven(game), "Never Looks Down");

function resting(game) {
  const { elsie, bram } = game;
  landed(game);
  return { actors: [elsie.uuid, bram.uuid], heal: [elsie.held("Ribs")], mend: [elsie.held("Rope")] };
}

function copied({ table, gm, troll }) {
  gm.send("bringCopy", { actor: troll.uuid });
  return [...table.actors.keys()].at(-1);
}

const BY_PLAYER = {
  endContest({ ann, elsie, bram }) {
    const card = ann.throws(elsie, DICE.pass, { rival: bram.uuid });
    bram.away = true;
    return { card };
  },
  invoke: (game) => ({ card: opened(game), fact: game.elsie.helps("Strong") }),
  addBonus: (game) => ({ card: opened(game), bonus: { value: 1 } }),
  strike({ table, ann, elsie }) {
    const card = ann.open(elsie, { facts: [elsie.helps("Strong")] });
    return { card, key: table.save(card).entries[0].key };
  },
  adjustSave: (game) => ({ card: opened(game), binary: true }),
  sendDice(game) {
    const card = claimed(game);
    return { ...rollingCommand(card, game.table.save(card)), dice: DICE.fumble };
  },
  accept: (game) => ({ card: declared(game), actor: game.elsie.uuid, grit: true }),
  resist: (game) => ({ card: declared(game), draft: { actor: game.elsie.uuid } }),
  releaseResist: (game) => ({ card: claimed(game) }),
  propose: (game) => ({ card: FIRST, save: seven(game, "gm"), name: "Never Looks Down", inPrivate: false }),
  retract: (game) => ({ card: proposed(game) }),
  changeGrit: ({ elsie }) => ({ actor: elsie.uuid, by: 1 }),
  handOver: ({ elsie, bram }) => ({ gear: elsie.held("Rope"), to: bram.uuid }),
};

const BY_GM = {
  arrange({ gm, elsie, gorge }) {
    gm.send("arrange", { actor: elsie.uuid, place: gorge.uuid });
    return { actor: gorge.uuid, standing: true };
  },
  markTurn: ({ elsie }) => ({ actor: elsie.uuid }),
  openSave: ({ elsie, bram }) => ({
    saves: [
      { card: FIRST, draft: { actor: elsie.uuid } },
      { card: SECOND, draft: { actor: bram.uuid } },
    ],
  }),
  settleSave: (game) => ({ card: opened(game), as: "trivial", because: "" }),
  correctSave: (game) => ({ card: fails(game), mod: 4 }),
  doubleSave: ({ ann, elsie }) => ({ card: ann.throws(elsie, DICE.crit, { binary: true }), doubled: true }),
  addForgotten: (game) => ({ card: fails(game), fact: game.elsie.helps("Strong") }),
  letGo: (game) => ({ card: fails(game), also: [fails(game)] }),
  voidSave: (game) => ({ card: fails(game) }),
  declare: ({ troll }) => ({
    targets: [troll.uuid],
    causes: [],
    blows: [{ card: FIRST, kind: "harm", harm: { level: 1, name: "Bruised" } }],
  }),
  soften: (game) => ({ card: resisted(game), edits: {} }),
  land: (game) => ({ card: declared(game) }),
  withdraw: (game) => ({ card: resisted(game) }),
  undo: (game) => ({ card: landed(game) }),
  payOwedGrit(game) {
    const [{ save }] = game.table.state(landed(game)).causes;
    // The Throw's Grit is owed again, as when a second consequence was deleted with no keeper there.
    Object.assign(game.elsie, { receipts: {}, history: [] });
    return { saves: [save] };
  },
  vote: (game) => ({ card: proposed(game), consents: true }),
  closeVote(game) {
    const card = proposed(game);
    game.ben.consent(card);
    return { card };
  },
  recount(game) {
    const card = proposed(game);
    game.gm.consent(card);
    for (const sheet of [game.bram, game.cora]) sheet.away = true;
    return { card };
  },
  longRest: resting,
  undoRest(game) {
    game.gm.send("longRest", resting(game));
    return { card: [...game.table.cards.keys()].at(-1) };
  },
  endScene(game) {
    const { elsie, gorge } = game;
    landed(game);
    fails(game);
    return { facts: [elsie.held("Limping"), gorge.held("High Wind")], actors: [gorge.uuid, copied(game)] };
  },
  tick: (game) => ({ clock: alarm(game), by: 1 }),
  reveal: (game) => ({ secret: alarm(game) }),
  addToScene: ({ gorge }) => ({ actor: gorge.uuid, items: [{ name: "Fog" }, { name: "Alarm", size: 6 }] }),
  keepThreat: ({ gorge }) => ({ actor: gorge.uuid, threat: { ...NO_STAKES, name: "Seen" } }),
  keepThread({ gm, elsie }) {
    const card = gm.declare("Your notebook is gone", { on: elsie });
    gm.land(card);
    return { card };
  },
  settleThread({ gorge }) {
    gorge.add("thread", "Who cut the rope?");
    return { thread: gorge.held("Who cut the rope?") };
  },
  tellOfSettled: () => ({ item: FIRST, name: "Who was the dead man?", secret: false }),
  startSituation: () => ({ name: "Vault" }),
  makeCharacter: () => ({ name: "Wren" }),
  bringIn: ({ troll }) => ({ actor: troll.uuid }),
  setHidden: ({ troll }) => ({ actor: troll.uuid, hidden: true }),
  nameShown({ gm, elsie, troll }) {
    gm.send("bringIn", { actor: troll.uuid, hidden: true });
    gm.declare("2 Wolf Bite", { on: troll });
    gm.open(elsie, { foes: [troll.uuid] });
    gm.send("setHidden", { actor: troll.uuid, hidden: false });
    return {};
  },
  keepCopy: (game) => ({ actor: copied(game) }),
  bringCopy: ({ troll }) => ({ actor: troll.uuid, count: 3 }),
  setAside: ({ gorge }) => ({ actor: gorge.uuid }),
  reset(game) {
    const { gm, gorge } = game;
    gm.declare({ fact: { name: "Rubble" }, tick: { clock: alarm(game) } }, { on: gorge });
    return { actor: gorge.uuid };
  },
};

const casesOf = (table, by) =>
  Object.entries(table).map(([action, setUp]) => ({
    action,
    by,
    setUp: (game) => ({ ...setUp(game), action }),
  }));

export const CASES = [...casesOf(BY_PLAYER, "Ann"), ...casesOf(BY_GM, "Assistant")];
