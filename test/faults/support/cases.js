// One case for each action. A case sets its scene and gives the command, in its form with the most writes.
import { NO_STAKES } from "../../../module/rules/model/threat.ts";
import { must, newId } from "./commands.js";
import {
  accepting,
  afterFailure,
  BRAM,
  BRIDGE,
  clearLog,
  declared,
  ELSIE,
  held,
  opened,
  proposed,
  rolled,
  rolling,
  seven,
  TOLL_KEEPER,
} from "./world.js";

const claim = (card) => ({
  action: "resist",
  card,
  draft: { actor: ELSIE, skill: held(ELSIE, "Exert").item },
});
const bonus = (card) => ({ action: "addBonus", card, bonus: { value: 1 } });

async function after(seat, making, ...commands) {
  const card = await making;
  for (const command of commands) await must(seat, command(card));
  return card;
}

const resisted = ({ gm, player }) => after(player, declared(gm), claim, (card) => rolling(card, [4, 4]));
const everything = { gear: [held(ELSIE, "Climbing Rope")], fact: { name: "Limping" } };

/** Puts a secret clock on the bridge, one tick short of full. */
async function alarm(gm) {
  await must(gm, {
    action: "addToScene",
    actor: BRIDGE,
    items: [{ name: "Alarm", value: 3, size: 4, secret: true }],
  });
  return {
    actor: BRIDGE,
    item: await gm.run((uuid) => fromUuidSync(uuid).items.getName("Alarm").id, BRIDGE),
  };
}

async function mending(gm) {
  await after(gm, declared(gm, everything), accepting);
  const item = await gm.run((uuid) => fromUuidSync(uuid).itemTypes.harm[0].id, ELSIE);
  return { action: "longRest", actors: [ELSIE, BRAM], heal: [{ actor: ELSIE, item }], mend: everything.gear };
}

const BY_PLAYER = {
  invoke: async ({ player }) => ({
    card: await opened(player),
    fact: { ...held(ELSIE, "Steady Hands"), as: "bonus" },
  }),
  addBonus: async ({ player }) => bonus(await opened(player)),
  async strike({ player }) {
    const card = await after(player, opened(player), bonus);
    return { card, key: await player.run((id) => game.messages.get(id).system.entries[0].key, card) };
  },
  adjustSave: async ({ player }) => ({ card: await opened(player), binary: true }),
  sendDice: async ({ gm, player }) => rolling(await after(player, declared(gm), claim), [1, 2]),
  accept: async ({ gm, player }) =>
    accepting(await afterFailure(gm, player, { ...everything, tick: { clock: await alarm(gm) } })),
  resist: async ({ gm }) => claim(await declared(gm)),
  releaseResist: async ({ gm, player }) => ({ card: await after(player, declared(gm), claim) }),
  async propose({ player }) {
    const save = await seven(player);
    await player.run(
      async (id) => void (await game.messages.get(id).update({ whisper: [game.user.id] })),
      save,
    );
    return { card: newId(), save, name: "Never Looks Down", inPrivate: false };
  },
  retract: async ({ player }) => ({ card: await proposed(player) }),
  changeGrit: () => ({ actor: ELSIE, by: 1 }),
  async handOver({ player }) {
    const give = async (uuid) =>
      (await fromUuidSync(uuid).createEmbeddedDocuments("Item", [{ name: "Flask", type: "gear" }]))[0].id;
    return { gear: { actor: ELSIE, item: await player.run(give, ELSIE) }, to: BRAM };
  },
};

const BY_GM = {
  openSave: () => ({ saves: [ELSIE, BRAM].map((actor) => ({ card: newId(), draft: { actor } })) }),
  settleSave: async ({ player }) => ({ card: await opened(player), as: "trivial", because: "" }),
  correctSave: async ({ player }) => ({ card: await rolled(player, [1, 3]), mod: 4 }),
  doubleSave: async ({ player }) => ({
    card: await after(
      player,
      opened(player),
      (card) => ({ action: "adjustSave", card, binary: true }),
      (card) => rolling(card, [6, 6]),
    ),
    doubled: true,
  }),
  addForgotten: async ({ player }) => ({
    card: await rolled(player, [1, 3]),
    fact: { ...held(ELSIE, "Steady Hands"), as: "bonus" },
  }),
  letGo: async ({ player }) => ({ card: await rolled(player, [1, 3]), also: [await rolled(player, [1, 2])] }),
  voidSave: async ({ player }) => ({ card: await rolled(player, [1, 3]) }),
  declare: () => ({
    targets: [TOLL_KEEPER],
    causes: [],
    blows: [{ card: newId(), kind: "harm", harm: { level: 1, name: "Bruised" } }],
  }),
  soften: async (seats) => ({ card: await resisted(seats), edits: {} }),
  land: async ({ gm }) => ({ card: await declared(gm, { targets: [ELSIE, BRAM] }) }),
  withdraw: async (seats) => ({ card: await resisted(seats) }),
  undo: async ({ gm, player }) => ({
    card: await after(player, afterFailure(gm, player, everything), accepting),
  }),
  async payOwedGrit({ gm, player }) {
    const save = await rolled(player, [1, 3]);
    await after(player, declared(gm, { causes: [save] }), accepting);
    // The Throw's Grit is owed again, as when a second consequence was deleted with no keeper there.
    await gm.run(
      async ([uuid, id]) => void (await fromUuidSync(uuid).update({ [`system.receipts.${id}`]: false })),
      [ELSIE, save],
    );
    return { saves: [save] };
  },
  vote: async ({ player }) => ({ card: await proposed(player), consents: true }),
  closeVote: async ({ player }) => ({ card: await proposed(player) }),
  async recount({ gm, player }) {
    const card = await proposed(player);
    // All who had yet to vote have gone, as when they were marked away with no GM there.
    await gm.run(async (id) => void (await game.messages.get(id).update({ "system.voters": [] })), card);
    return { card };
  },
  longRest: ({ gm }) => mending(gm),
  async undoRest({ gm }) {
    await must(gm, await mending(gm));
    return { card: await gm.run(() => game.messages.contents.at(-1).id) };
  },
  async endScene({ gm }) {
    await after(gm, declared(gm, { fact: { name: "Limping", on: [ELSIE, BRIDGE] } }), accepting);
    const passing = (uuids) =>
      uuids.map((actor) => ({ actor, item: fromUuidSync(actor).items.getName("Limping").id }));
    await must(gm, { action: "bringCopy", actor: TOLL_KEEPER });
    const copy = await gm.run(() => game.actors.find(({ system }) => system.copyOf).uuid);
    return { facts: await gm.run(passing, [ELSIE, BRIDGE]), actors: [BRIDGE, copy] };
  },
  tick: async ({ gm }) => ({ clock: await alarm(gm), by: 1 }),
  reveal: async ({ gm }) => ({ secret: await alarm(gm) }),
  addToScene: () => ({ actor: BRIDGE, items: [{ name: "Limping" }, { name: "Alarm", size: 6 }] }),
  keepThreat: () => ({ actor: BRIDGE, threat: { ...NO_STAKES, name: "Seen" } }),
  makeCharacter: () => ({ name: "Wren" }),
  keepThread: async ({ gm }) => ({
    card: await after(gm, declared(gm, { text: "It hurts to laugh" }), accepting),
  }),
  async settleThread({ gm }) {
    const item = await gm.run(
      async (uuid) =>
        (
          await Item.implementation.create(
            { type: "thread", name: "Who cut the rope?" },
            { parent: fromUuidSync(uuid) },
          )
        ).id,
      BRIDGE,
    );
    return { thread: { actor: BRIDGE, item } };
  },
  tellOfSettled: () => ({ item: newId(), name: "Who was the dead man?", secret: false }),
  startSituation: () => ({ name: "Vault" }),
  bringIn: () => ({ actor: TOLL_KEEPER }),
  setHidden: () => ({ actor: TOLL_KEEPER, hidden: true }),
  async nameShown({ gm, player }) {
    // The Toll Keeper is on show and a card does not name him, as when the keeper left just as he was shown.
    const foes = [{ uuid: TOLL_KEEPER, name: "???" }];
    const card = await opened(player);
    await gm.run(
      async ([id, it]) => void (await game.messages.get(id).update({ "system.foes": it })),
      [card, foes],
    );
    return {};
  },
  async keepCopy({ gm }) {
    await must(gm, { action: "bringCopy", actor: TOLL_KEEPER });
    return { actor: await gm.run(() => game.actors.find(({ system }) => system.copyOf).uuid) };
  },
  bringCopy: () => ({ actor: TOLL_KEEPER }),
  setAside: () => ({ actor: BRIDGE }),
  arrange: () => ({ actor: ELSIE, place: BRIDGE }),
  markTurn: () => ({ actor: ELSIE }),
  async endContest({ gm }) {
    const saves = [ELSIE, BRAM].map((actor) => ({ card: newId(), draft: { actor } }));
    await must(gm, { action: "openSave", saves, contest: true });
    await must(gm, { ...rolling(saves[0].card), mod: 0 });
    await gm.run(async (id) => void (await game.messages.get(id).delete()), saves[1].card);
    return { card: saves[0].card };
  },
  async reset({ gm }) {
    const left = { fact: { name: "Limping", on: [BRIDGE] }, tick: { clock: await alarm(gm) } };
    await after(gm, declared(gm, left), accepting);
    return { actor: BRIDGE };
  },
};

const casesOf = (table, by) =>
  Object.entries(table).map(([action, setUp]) => ({
    action,
    by,
    setUp: async (seats) => ({ ...(await setUp(seats)), action }),
  }));

export const CASES = [...casesOf(BY_PLAYER, "player"), ...casesOf(BY_GM, "gm")];

/** Puts the world back as it was seeded, which is quicker than starting another. */
export async function reset(gm) {
  await clearLog(gm);
  await gm.run(async () => {
    const added = (item) =>
      ["harm", "clock", "threat"].includes(item.type) ||
      ["Limping", "Never Looks Down", "Flask"].includes(item.name);
    await Actor.deleteDocuments(
      game.actors.filter(({ id }) => !id.startsWith("fgActor")).map(({ id }) => id),
    );
    for (const actor of game.actors) {
      await actor.deleteEmbeddedDocuments(
        "Item",
        actor.items.filter(added).map(({ id }) => id),
      );
      await actor.items.find((item) => item.system.broken)?.update({ system: { broken: false, claims: [] } });
      if (actor.type === "character")
        await actor.update({ system: { grit: 1, history: [], rests: 0, place: null, turns: [] } });
      else await actor.update({ system: { inPlay: actor.type === "situation", hidden: false } });
    }
    for (const token of game.scenes.active.tokens) await token.update({ hidden: false });
  });
}

/** A state without its random ids and its times, so that two runs of one case can be compared. */
export function withoutIds({ actors, cards }) {
  const anonymous = (card) =>
    JSON.parse(
      JSON.stringify(card)
        .replace(/\b\d{13}\b/g, "0")
        .replace(/\b[a-z0-9]{16}\b/gi, "id"),
    );
  return { actors, cards: Object.values(cards).map(anonymous) };
}
