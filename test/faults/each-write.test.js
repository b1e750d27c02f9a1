// Every kind of command, disturbed at every one of its writes, must end exactly as it does undisturbed.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readCommand } from "../../module/rules/commands.ts";
import { refusalOf } from "../../module/rules/refusal.ts";
import { launchChromium } from "../../tools/chromium.ts";
import { GENERATIONS } from "../play/support/fixtures.js";
import { openTable, settled } from "../play/support/table.js";
import { CASES, reset, withoutIds } from "./support/cases.js";
import { emit, press, roundTrip } from "./support/commands.js";
import { THOROUGH } from "./support/fixtures.js";
import { hold, isWrite, once, packet, recording } from "./support/wire.js";
import { crowdedWorld, unexpected, watched } from "./support/world.js";

const SLOW = 300_000;

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

test("every action has a case", () => {
  const actions = refusalOf(() => readCommand({})).details.choices.split(", ");
  expect(CASES.map(({ action }) => action).sort()).toEqual(actions.sort());
});

/** The keeper's tab is closed when this write is stored, and before it hears so. */
async function closingAfter(nth, table, seats, send) {
  const reply = hold(table.host, "reply", isWrite, nth);
  const outcome = send().catch(() => "closed");
  await reply.reached;
  await table.leave(seats.gm);
  reply.release("drop");
  return { outcome };
}

async function returning(table, seats) {
  seats.gm = await table.join("Gamemaster");
  await roundTrip(seats.gm);
}

/** A keeper that did not do the command is sent it again, and must know it. */
async function expectKnown({ host }, sender, sent) {
  const writes = recording(host);
  expect(await emit(sender, sent.payload.command, sent.payload.id)).toBe("done");
  expect(writes()).toEqual([]);
}

/** Each disturbs the nth write of a command, and gives the state that the table ends in. */
const FAULTS = [
  {
    name: "the keeper closes its tab and returns",
    half: 0,
    async disturb({ table, seats, by, command, nth }) {
      const sent = recording(table.host, packet("command"));
      const { outcome } = await closingAfter(nth, table, seats, () => press(seats[by], command));
      await returning(table, seats);
      expect(await outcome).toBe(by === "gm" ? "closed" : "done");
      if (by === "player") await expectKnown(table, seats.player, sent()[0]);
      return table.agreed();
    },
  },
  {
    name: "the keeper closes its tab and an assistant replaces it",
    assistant: true,
    half: 1,
    async disturb({ table, seats, by, command, nth }) {
      const sender = by === "gm" ? seats.assistant : seats.player;
      const sent = recording(table.host, packet("command"));
      const { outcome } = await closingAfter(nth, table, seats, () => press(sender, command));
      expect(await outcome).toBe("done");
      const state = await table.agreed();
      await returning(table, seats);
      await expectKnown(table, sender, sent()[0]);
      return state;
    },
  },
  {
    name: "the write fails",
    async disturb({ table, seats, by, command, nth, before }) {
      const failed = once(table.host, "request", isWrite, "fail", nth);
      const outcome = press(seats[by], command);
      await failed;
      await roundTrip(seats.player);
      if (nth === 1) {
        expect(await outcome).toBe("writeFailed");
        expect(await table.agreed()).toEqual(before);
      }
      expect(await (nth === 1 ? press(seats[by], command) : outcome)).toBe("done");
      return table.agreed();
    },
  },
];

async function undisturbed(table, sender, scene) {
  const { command, before } = await scene();
  const writes = recording(table.host);
  const outcome = await press(sender, command);
  const whole = withoutIds(await table.agreed());
  return { outcome, before: withoutIds(before), whole, count: writes().length };
}

/** How a command ends when it is left alone. The first table to need that finds it out for all. */
const calmRuns = new Map();

const RUNS = GENERATIONS.flatMap((generation) => FAULTS.map((fault) => ({ ...fault, generation })));

// Most of the time goes in waiting for an election, so the faults run side by side, each at its own table.
describe.concurrent.each(RUNS)("$name, on $generation", ({ assistant, half, disturb, generation }) => {
  const seats = {};
  let table;

  beforeAll(async () => {
    table = watched(await openTable(browser, { generation, seed: crowdedWorld() }));
    seats.gm = await table.join("Gamemaster");
    await settled(seats.gm);
    seats.player = await table.join("Player 1");
    if (assistant) seats.assistant = await table.join("Assistant");
  });
  afterAll(() => table.close());

  test.sequential.for(CASES)("at each write of $action", { timeout: SLOW }, async (each, { expect }) => {
    const { by, setUp } = each;
    const scene = async () => {
      await reset(seats.gm);
      await table.agreed();
      return { command: await setUp(seats), before: await table.agreed() };
    };
    const key = `${each.action} on ${generation}`;
    if (!calmRuns.has(key)) calmRuns.set(key, undisturbed(table, seats[by], scene));
    const { outcome, before, whole, count } = await calmRuns.get(key);
    expect(outcome).toBe("done");
    expect(count).toBeGreaterThan(0);
    expect(whole).not.toEqual(before);

    for (let nth = 1; nth <= count; nth += 1) {
      // After each write the keeper either returns or is replaced, by turns.
      if (half !== undefined && !THOROUGH && (CASES.indexOf(each) + nth) % 2 !== half) continue;
      const state = await disturb({ table, seats, by, nth, ...(await scene()) });
      expect(withoutIds(state), `write ${nth} of ${count}`).toEqual(whole);
    }
    expect(unexpected(table.errors.splice(0))).toEqual([]);
  });
});
