import { demoWorld } from "../../../tools/demo-world.ts";
import { agreed, until } from "./agreement.js";
import { must, newId } from "./commands.js";

export const ELSIE = "Actor.fgActorElsie0000";
export const BRAM = "Actor.fgActorBram00000";
export const TOLL_KEEPER = "Actor.fgActorKeeper000";
export const BRIDGE = "Actor.fgActorBridge000";

const { actors } = demoWorld();

/** An Item of the demo world, as a command names it. */
export const held = (actor, name) => ({
  actor,
  item: actors.find(({ _id }) => actor.endsWith(_id)).items.find((item) => item.name === name)._id,
});

/** The demo world with more people to run it. Player 3 shares Elsie, and Bram has 1 Grit. */
export function crowdedWorld() {
  const world = demoWorld();
  world.users.push(
    { _id: "fgUserSecondGM00", name: "Second GM", role: 4 },
    { _id: "fgUserAssistant0", name: "Assistant", role: 3 },
    { _id: "fgUserApprentice", name: "Apprentice", role: 3, permissions: { SETTINGS_MODIFY: false } },
  );
  world.actors[0].ownership.fgUserPlayer0003 = 3;
  world.actors[1].system = { ...world.actors[1].system, grit: 1 };
  return world;
}

/** Gives a table `agreed()`, which compares the server with every tab that is open. */
export function watched(table) {
  const seats = new Set();
  const { leave } = table;
  const noting = (open) => async (who) => {
    const seat = await open(who);
    seats.add(seat);
    return seat;
  };
  return Object.assign(table, {
    join: noting(table.join),
    secondTab: noting(table.secondTab),
    leave(seat) {
      seats.delete(seat);
      return leave(seat);
    },
    agreed: () =>
      agreed(
        table.host,
        [...seats].filter((seat) => !seat.page.isClosed()),
      ),
  });
}

/** A page that loses its server says so in the console. Nothing else may stand there. */
export const unexpected = (errors) =>
  errors.filter((line) => !/WebSocket connection to|net::ERR_CONNECTION/.test(line));

export const sees = (seat, card) => until(() => seat.run((id) => game.messages.has(id), card));

/** A Throw that is not shared. Resolves to its card's id. */
export async function rolled(seat, dice, { actor = ELSIE, hinders } = {}) {
  await seat.fixDice(dice);
  return seat.run(
    async ([uuid, fact]) => {
      const thrower = fromUuidSync(uuid);
      const facts = fact ? [{ item: thrower.items.getName(fact), as: "penalty" }] : [];
      return (
        await game.system.api.rollSave({ actor: thrower, skill: thrower.items.getName("Exert"), facts })
      ).id;
    },
    [actor, hinders],
  );
}

export const seven = (seat) => rolled(seat, [3, 4], { hinders: "Afraid of Heights" });

/** Declares Level 2 Harm: Broken Ribs, unless told otherwise. Resolves to its card's id. */
export async function declared(gm, { targets = [ELSIE], causes = [], ...blow } = {}) {
  for (const cause of causes) await sees(gm, cause);
  const card = newId();
  const blows = [{ card, kind: "harm", harm: { level: 2, name: "Broken Ribs" }, ...blow }];
  await must(gm, { action: "declare", targets, causes, blows });
  return card;
}

/** Elsie fails a Throw, and is told of Broken Ribs. */
export const afterFailure = async (gm, player, blow) =>
  declared(gm, { causes: [await rolled(player, [1, 3])], ...blow });

export const accepting = (card, actor = ELSIE) => ({ action: "accept", card, actor, grit: true });

/** Dice for a Save of Elsie's with Exert and nothing else. */
export const rolling = (card, dice = [4, 4]) => ({
  action: "sendDice",
  card,
  revision: 0,
  mod: 1,
  dice,
  mode: "public",
});

export const ACCEPT = "Accept (+1 Grit)";
export const ACCEPTED = { grit: 2, history: ["gained 1"], harm: ["2 Broken Ribs"] };
export const UNTOUCHED = { grit: 1, history: [], harm: [] };

export async function opened(seat) {
  const card = newId();
  const draft = { actor: ELSIE, skill: held(ELSIE, "Exert").item };
  await must(seat, { action: "openSave", saves: [{ card, draft }] });
  return card;
}

export async function proposed(player, name = "Never Looks Down") {
  const card = newId();
  await must(player, { action: "propose", card, save: await seven(player), name });
  return card;
}

export const cardsIn = ({ cards }, type) => Object.values(cards).filter((card) => card.type === type);

export async function clearLog(gm) {
  await gm.run(async () => void (await ChatMessage.deleteDocuments([], { deleteAll: true })));
}
