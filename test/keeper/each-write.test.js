// Every kind of command, disturbed at every one of its writes, must end exactly as it does undisturbed.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { refusalOf } from "../../module/rules/basics/refusal.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { CASES } from "./cases.js";
import { Network, outcomeOf, pass, stateOf } from "./network.js";

const ID = "theCommand000000";

beforeEach(() => void vi.useFakeTimers());

test("every action has a case", () => {
  const actions = refusalOf(() => readCommand({})).details.choices.split(", ");
  expect(CASES.map(({ action }) => action).sort()).toEqual(actions.sort());
});

async function seated(generation, { by, setUp }) {
  vi.clearAllTimers();
  const net = new Network(generation, setUp);
  const gm = await net.join("GM");
  const seats = { Ann: await net.join("Ann"), Assistant: await net.join("Assistant") };
  return { net, gm, ...seats, send: () => seats[by].send(net.prepared, ID) };
}

/** Each disturbs the nth write of a command, and resolves to how that command ended for its sender. */
const FAULTS = {
  "the keeper closes its tab once it is stored, and an assistant takes over"({ net, gm, send }, nth) {
    net.onStored = (_change, count) => count === nth && gm.close();
    return outcomeOf(send());
  },

  "the keeper closes its tab once it is stored, and comes straight back"({ net, gm, send }, nth) {
    net.onStored = (_change, count) => {
      if (count !== nth) return;
      gm.close();
      setTimeout(() => net.open("GM"), 300);
    };
    return outcomeOf(send());
  },

  "it is lost with the keeper's connection"({ net, gm, send }, nth) {
    net.onWrite = (_change, count) => count === nth && (gm.close(), "fail");
    return outcomeOf(send());
  },

  "the keeper falls asleep once it is stored, and wakes after an assistant has taken over"(
    { net, gm, send },
    nth,
  ) {
    net.onStored = (_change, count) => count === nth && setTimeout(gm.down.hold(), 20_000);
    return outcomeOf(
      Promise.all([send(), new Promise((done) => setTimeout(done, 21_000))]).then(([outcome]) => outcome),
    );
  },

  async "it fails"({ net, send }, nth) {
    const before = stateOf(net.table);
    net.onWrite = (_change, count) => count === nth && "fail";
    const outcome = await outcomeOf(send());
    if (nth > 1) return outcome;
    // Nothing was stored, so the command is refused. The keeper remembers that, and the next one does not.
    expect([outcome, stateOf(net.table)]).toEqual(["writeFailed", before]);
    [...net.clients][0].close();
    await pass(100);
    return outcomeOf(send());
  },
};

describe.each([13, 14])("on %i", (generation) => {
  test.for(CASES)("$action lands once, whatever happens at any of its writes", async (each) => {
    const calm = await seated(generation, each);
    const before = stateOf(calm.net.table);
    expect(await outcomeOf(calm.send())).toBe("done");
    const [whole] = await calm.net.states();
    expect(whole).not.toEqual(before);

    for (const [fault, disturb] of Object.entries(FAULTS)) {
      for (let nth = 1; nth <= calm.net.writes.length; nth += 1) {
        const table = await seated(generation, each);
        const when = `write ${nth} of ${calm.net.writes.length}: ${fault}`;
        expect(await disturb(table, nth), when).toBe("done");
        for (const state of await table.net.states()) expect(state, when).toEqual(whole);
        expect(table.net.table.plans.plan, when).toBeNull();

        // A keeper that did not do the command may be sent it again, and must know it.
        const written = table.net.writes.length;
        await table.net.join("GM");
        table[each.by].emit({
          kind: "command",
          id: ID,
          command: table.net.prepared,
          expires: Date.now() - table.net.launchedAt + 30_000,
        });
        await pass(5000);
        expect(table.net.writes, when).toHaveLength(written);
      }
    }
  });
});
