// Every kind of command is written to real documents, and read back from them. test/keeper disturbs each at every one
// of its writes; here a few with many writes stand for all.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { refusalOf } from "../../module/rules/basics/refusal.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { launchChromium } from "../../tools/chromium.ts";
import { GENERATIONS } from "../play/support/fixtures.js";
import { openTable, settled } from "../play/support/table.js";
import { CASES, reset, withoutIds } from "./support/cases.js";
import { press, roundTrip } from "./support/commands.js";
import { always, hold, isWrite, once, packet, recording } from "./support/wire.js";
import { crowdedWorld, unexpected, watched } from "./support/world.js";

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

test("every action has a case", () => {
  const actions = refusalOf(() => readCommand({})).details.choices.split(", ");
  expect(CASES.map(({ action }) => action).sort()).toEqual(actions.sort());
});

describe.each(GENERATIONS)("on %i", (generation) => {
  const seats = {};
  let table;

  beforeAll(async () => {
    table = watched(await openTable(browser, { generation, seed: crowdedWorld() }));
    seats.gm = await table.join("Gamemaster");
    await settled(seats.gm);
    seats.player = await table.join("Player 1");
  });
  afterAll(() => table.close());

  /** Sets a case's scene, and gives the state that `send` leaves. */
  async function played({ by, setUp }, send = (sent) => sent()) {
    await reset(seats.gm);
    await table.agreed();
    const command = await setUp(seats);
    const before = withoutIds(await table.agreed());
    const writes = recording(table.host);
    expect(await send(() => press(seats[by], command))).toBe("done");
    const state = withoutIds(await table.agreed());
    expect(unexpected(table.errors.splice(0))).toEqual([]);
    return { before, state, count: writes().length };
  }

  test.for(CASES)("$action lands", async (each) => {
    const { before, state } = await played(each, (send) => {
      // With no answer, a player can only tell from the documents that it is done.
      const mend = always(table.host, "request", packet("answer"), "drop");
      return send().finally(mend);
    });
    expect(state).not.toEqual(before);
  });

  const caseOf = (action) => CASES.find((it) => it.action === action);

  test.for(["accept", "setHidden"])("%s ends the same when one of its later writes fails", async (action) => {
    const { state: whole, count } = await played(caseOf(action));
    for (let nth = 2; nth <= count; nth += 1) {
      const { state } = await played(caseOf(action), async (send) => {
        const failed = once(table.host, "request", isWrite, "fail", nth);
        const outcome = send();
        await failed;
        await roundTrip(seats.player);
        return outcome;
      });
      expect(state, `write ${nth} of ${count}`).toEqual(whole);
    }
  });

  test("accept ends the same when the keeper closes its tab after the first write, and returns", async () => {
    const { state: whole } = await played(caseOf("accept"));
    const { state } = await played(caseOf("accept"), async (send) => {
      const reply = hold(table.host, "reply", isWrite);
      const outcome = send();
      await reply.reached;
      await table.leave(seats.gm);
      reply.release("drop");
      seats.gm = await table.join("Gamemaster");
      return outcome;
    });
    expect(state).toEqual(whole);
  });
});
