import assert from "node:assert/strict";
import { demoWorld } from "../../tools/demo-world.ts";
import { operationsIn, recording } from "../faults/support/wire.js";
import { sees, unexpected, watched } from "../faults/support/world.js";
import { openTable, settled } from "../play/support/table.js";
import { ACTIONS } from "./actions.js";
import { chanceFrom } from "./chance.js";
import { arm, FAULTS } from "./faults.js";
import { Ledger } from "./ledger.js";

const SEATS = [1, 2, 3, 4, 5];
const AUDIT_EVERY = 25;

/** Five players, each with a copy of Elsie. The last also owns the first one's. */
function world() {
  const {
    users: [gm],
    actors: [elsie],
  } = demoWorld();
  const players = SEATS.map((seat) => ({ _id: `fgUserPlayer000${seat}`, name: `Player ${seat}`, role: 1 }));
  const actors = SEATS.map((seat, index) => ({
    ...elsie,
    _id: `fgActorHero0000${seat}`,
    name: `Hero ${seat}`,
    ownership: { default: 0, [players[index]._id]: 3 },
  }));
  actors[0].ownership[players.at(-1)._id] = 3;
  const items = [
    { _id: "fgClockAlarm0000", name: "Alarm", type: "clock", system: { size: 8 } },
    {
      _id: "fgThreatClub0000",
      name: "Clubbed",
      type: "threat",
      system: { kind: "harm", harm: { level: 1 }, tick: { clock: "Alarm", by: 1 } },
    },
  ];
  return {
    users: [gm, ...players],
    actors: [...actors, { _id: "fgActorOgre00000", name: "Ogre", type: "npc", system: {}, items }],
  };
}

const characterOf = ({ _id, name, system, items, ownership }, players) => ({
  name,
  uuid: `Actor.${_id}`,
  owners: players.filter((_, index) => ownership[`fgUserPlayer000${SEATS[index]}`]),
  itemIds: Object.fromEntries(items.map((item) => [item.name, item._id])),
  grit: system.grit,
  harm: [],
  facts: items.filter(({ type }) => type === "fact").map((fact) => ({ name: fact.name })),
});

/** The server's reply comes behind all that it sent this page before. */
const catchUp = (seat) => seat.run(() => new Promise((done) => game.socket.emit("marker", null, done)));

/** Plays one action, and enters it in the ledger if it took effect. Resolves to how it went. */
async function play(table, { by, act, again, alone, enter, expected = "done" }, fault) {
  await catchUp(by);
  table.host.wire.log.length = 0;
  const writes = recording(table.host);
  const disarm = fault && arm(table, fault);
  const given = await act().catch((error) => error);
  const struck = await disarm?.();
  const card = () =>
    writes()
      .flatMap(operationsIn)
      .flatMap(({ action, documentName, data }) =>
        action === "create" && documentName === "ChatMessage" ? data : [],
      )
      .findLast(({ type }) => ["save", "consequence", "proposal"].includes(type))?._id;

  let outcome = given;
  if (given instanceof Error) {
    if (!struck?.reloading.includes(by)) throw given;
    // The sender's page is gone, and its answer with it. The next page must see the action through.
    if (alone) await sees(by, card());
    outcome = expected;
  }
  if (struck && fault.verdict === "fail" && ["writeFailed", "throwFailed"].includes(outcome)) {
    if (!again) return { struck, outcome: "stopped by a fault" };
    outcome = await again();
  }

  assert.equal(outcome, expected);
  if (outcome === "done") enter(card());
  return { struck, outcome: outcome === "done" ? "done" : "refused by the rules" };
}

/**
 * A GM and five players, each `latency` ms from the server and back, take random actions, with
 * a fault in store for about `faultRate` of them. Throws as
 * soon as any client or the server departs from the ledger.
 */
export async function soak(
  browser,
  { seed, actions, generation, latency, faultRate = 0.15, system, onAudit },
) {
  const seeded = world();
  const room = watched(await openTable(browser, { generation, seed: seeded, system }));
  const counts = { actions: {}, outcomes: {}, faults: {} };
  const count = (group, name) => (counts[group][name] = (counts[group][name] ?? 0) + 1);
  const story = [];
  try {
    const gm = await room.join("Gamemaster");
    await settled(gm);
    const players = [];
    for (const seat of SEATS) players.push(await room.join(`Player ${seat}`));
    const ledger = new Ledger(seeded.actors.slice(0, -1).map((actor) => characterOf(actor, players)));
    const chance = chanceFrom(seed);
    const name = (word) => `${word} ${story.length}`;
    const table = { host: room.host, gm, players, seats: [gm, ...players], ledger, chance, name, generation };
    room.host.wire.latency(latency);

    const audit = async () => {
      const actors = Object.entries((await room.agreed()).actors);
      const found = Object.fromEntries(
        actors.map(([actor, { grit, harm, facts, clocks, side, turns }]) => [
          actor,
          { grit, harm, facts, clocks, side, turns },
        ]),
      );
      assert.deepEqual(found, ledger.expected());
      assert.deepEqual(unexpected(room.errors), []);
      onAudit?.(story.length);
      return found;
    };

    // Each kind of fault comes once before any is left to chance. One that finds nothing to strike stays due.
    const unseen = Object.keys(FAULTS);
    let due;
    while (story.length < actions) {
      const kind = chance.weighted(ACTIONS);
      const action = ACTIONS[kind].plan(table);
      if (!action) continue;
      if (!due && chance.odds(faultRate)) due = unseen.pop() ?? chance.weighted(FAULTS);
      const fault = ACTIONS[kind].calm ? undefined : due;
      story.push(`${story.length + 1}: ${action.by.name}, ${kind}${fault ? `, with ${fault} due` : ""}`);
      const { struck, outcome } = await play(table, action, FAULTS[fault]);
      count("actions", kind);
      count("outcomes", outcome);
      if (struck) {
        count("faults", fault);
        due = undefined;
      }
      if (struck?.reloading.length || story.length % AUDIT_EVERY === 0) await audit();
    }
    return { ...counts, found: await audit(), expected: ledger.expected() };
  } catch (cause) {
    throw new Error(`The soak with seed ${seed} failed after:\n${story.slice(-AUDIT_EVERY).join("\n")}`, {
      cause,
    });
  } finally {
    await room.close();
  }
}
