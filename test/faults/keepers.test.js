// test/keeper has the whole matrix of such faults. These show that the keeper is joined to Foundry as it expects.
import { describe, expect } from "vitest";
import { until } from "./support/agreement.js";
import { must, press, roundTrip } from "./support/commands.js";
import { ACCEPT_WRITES, describeOn, testOn } from "./support/fixtures.js";
import { always, hold, once, recording, writeOf } from "./support/wire.js";
import {
  ACCEPT,
  ACCEPTED,
  accepting,
  afterFailure,
  cardsIn,
  ELSIE,
  opened,
  rolled,
  UNTOUCHED,
} from "./support/world.js";

const writersOf = (writes) => [...new Set(writes().map(({ user }) => user))];

describeOn(13, "several GMs", (test, generation) => {
  test("two GMs, an assistant and a second tab make each write once, and each hook fires once", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const others = [await table.join("Second GM"), await table.join("Assistant"), await table.secondTab(gm)];
    const seats = [gm, player, ...others];
    const events = [
      "saveRolled",
      "consequenceDeclared",
      "gritChanged",
      "consequenceAccepted",
      "consequenceLanded",
    ];
    for (const seat of seats) {
      await seat.run((names) => {
        globalThis.heard = [];
        for (const name of names) Hooks.on(`factsAndGrit.${name}`, () => globalThis.heard.push(name));
      }, events);
    }
    const card = await afterFailure(others[1], player);
    const writes = recording(host);
    await player.cardWithId(card).click(ACCEPT);
    await player.cardWithId(card).shows("Landed");
    // Neither an edit by hand nor drawing the card again is an event.
    await gm.run(
      async (id) => void (await game.messages.get(id).update({ flavor: "Ouch" }, { diff: false })),
      card,
    );
    for (const seat of seats) await roundTrip(seat);
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    expect(writes()).toHaveLength(ACCEPT_WRITES[generation] + 1);
    expect(writersOf(writes)).toEqual(["Gamemaster"]);
    for (const seat of seats) expect(await seat.run(() => globalThis.heard)).toEqual(events);
  });

  test("a GM's other tab finishes what the closed one began, with its sender gone", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    const tab = await table.secondTab(gm);
    const gate = hold(host, "request", writeOf("Actor"));
    await gm.cardWithId(card).click(ACCEPT);
    await gate.reached;
    await gm.page.close();
    gate.release("drop");
    // On 14 nothing was stored, so there is nothing to finish.
    if (generation === 14) {
      expect((await table.agreed()).actors.Elsie).toMatchObject(UNTOUCHED);
      await tab.cardWithId(card).click(ACCEPT);
    }
    await tab.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });

  test("an assistant who may not change settings refuses what needs a plan, and no more", async ({
    table,
    player,
  }) => {
    const apprentice = await table.join("Apprentice");
    const card = await afterFailure(apprentice, player);
    await player.cardWithId(card).click(ACCEPT);
    if (generation === 13) {
      await player.notice("Apprentice is running the table, and needs the permission");
      expect((await table.agreed()).actors.Elsie).toMatchObject(UNTOUCHED);
      await roundTrip(await table.join("Gamemaster"));
      await player.cardWithId(card).click(ACCEPT);
    }
    await player.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });
});

describeOn(14, "a server restart", (test) => {
  test("in the middle of a command, which is then finished", async ({ table, host, gm, player }) => {
    const card = await afterFailure(gm, player);
    const lost = once(host, "reply", writeOf("Actor"), "drop");
    await player.cardWithId(card).click(ACCEPT);
    await lost;
    await host.restart();
    await player.cardWithId(card).shows("Elsie gained 1 Grit.");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });
});

describe("a write of a plan that keeps failing", () => {
  const test = testOn(13);

  async function stuck({ host, gm, player }) {
    const card = await afterFailure(gm, player);
    const mend = always(host, "request", writeOf("Item"), "fail");
    await player.cardWithId(card).click(ACCEPT);
    await gm.notice("A change could not be finished.");
    await (await player.outbox()).shows("Being stored");
    const window = await gm.tableWindow();
    await window.shows(/holds up all others:.*Broken Ribs/);
    return { card, window, mend };
  }

  test("holds up other commands until the GM tries again", async ({ table, host, gm, player }) => {
    const { card, window, mend } = await stuck({ host, gm, player });
    expect(await press(player, { action: "changeGrit", actor: ELSIE, by: 5 })).toBe("stuck");
    await player.page.close();
    await roundTrip(gm).catch(() => undefined);
    mend();
    await window.click("Try again");
    await gm.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    await expect.poll(() => window.text()).not.toContain("holds up all others");
    expect((await gm.notices()).join()).not.toContain("could not be finished");
  });

  test("can be skipped by the GM", async ({ table, host, gm, player }) => {
    const { window } = await stuck({ host, gm, player });
    await window.click("Skip what fails");
    await player.window("fg-outbox-window").closed();
    expect((await table.agreed()).actors.Elsie).toMatchObject({ ...ACCEPTED, harm: [] });
  });

  test("is noticed when a module cancels it without an error", async ({ table, gm, player }) => {
    const card = await afterFailure(gm, player);
    const hook = await gm.run(() => Hooks.on("preUpdateActor", () => false));
    expect(await press(player, { action: "changeGrit", actor: ELSIE, by: 5 })).toBe("writeFailed");
    const outcome = press(player, accepting(card));
    await gm.notice("A change could not be finished.");
    await gm.run((id) => Hooks.off("preUpdateActor", id), hook);
    expect(await outcome).toBe("done");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });
});

describe("a batch that a module stops", () => {
  const cancelling = (gm) => gm.run(() => Hooks.on("preUpdateActor", () => false));

  testOn(14)("is refused whole, and holds up nothing", async ({ table, gm, player }) => {
    const card = await afterFailure(gm, player);
    await cancelling(gm);
    expect(await press(player, accepting(card))).toBe("writeFailed");
    await roundTrip(player);
    expect(await table.agreed()).toMatchObject({
      actors: { Elsie: UNTOUCHED },
      cards: { [card]: { status: "open" } },
    });
  });

  testOn(14, { unknowns: { stoppedBatch: "alone" } })(
    "is finished as a plan, if Foundry has kept a part of it",
    async ({ table, gm, player }) => {
      const card = await afterFailure(gm, player);
      const hook = await cancelling(gm);
      const outcome = press(player, accepting(card));
      await gm.notice("A change could not be finished.");
      await gm.run((id) => Hooks.off("preUpdateActor", id), hook);
      await roundTrip(gm);
      expect(await outcome).toBe("done");
      expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    },
  );
});

describeOn(13, "no GM connected", (test) => {
  const leave = async (gm, player) => {
    await gm.page.close();
    await until(() => player.run(() => !game.users.activeGM));
  };

  test("a player throws, changes Grit and rests", async ({ table, player }) => {
    await (await player.throwWith("Exert", { as: "Elsie", dice: [4, 4] })).shows("Pass");
    const sheet = await player.sheet("Elsie");
    await sheet.click("1 more Grit for Elsie");
    await expect.poll(() => sheet.grit()).toBe(2);
    await sheet.click("Long Rest");
    await player.confirm("Long Rest");
    await expect.poll(() => sheet.grit()).toBe(0);
    const state = await table.agreed();
    expect(state.actors.Elsie.history).toEqual(["hand 1", "rest -2"]);
    expect(cardsIn(state, "save")).toHaveLength(1);
  });

  test("once the GM has been gone for a while, a macro that needs them is refused, and sends nothing", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const [card, save] = [await afterFailure(gm, player), await opened(gm)];
    const before = await table.agreed();
    await leave(gm, player);
    await player.skipTime(31_000);
    const traffic = recording(host, () => true);
    const reasons = await player.run(
      (ids) => {
        const [consequence, called] = ids.map((id) => game.messages.get(id));
        const [{ api }, actor] = [game.system, game.user.character];
        const tries = [
          api.accept(consequence, { actor }),
          api.resist(consequence, { actor }),
          api.rollSave(called),
        ];
        return Promise.all(tries.map((it) => it.catch(({ reason }) => reason)));
      },
      [card, save],
    );
    expect(reasons).toEqual(["noGM", "noGM", "noGM"]);
    expect(traffic()).toEqual([]);
    expect(await table.agreed()).toEqual(before);
  });
});

testOn(14)("an idle table sends nothing", async ({ table, host, gm, player }) => {
  const seats = [gm, player, await table.join("Assistant")];
  // The pages' timers are taken over, so that idling takes no time.
  for (const seat of seats) await seat.page.clock.install();
  await must(player, accepting(await afterFailure(gm, player)));
  await rolled(player, [4, 4]);
  await until(() => player.run(() => game.user.character.statuses.has("fg-harm-2")));
  await table.agreed();
  const traffic = recording(host, () => true);
  for (const seat of seats) await seat.page.clock.runFor(20_000);
  for (const seat of seats)
    await seat.run(() => new Promise((done) => game.socket.emit("marker", null, done)));
  expect(traffic().map(({ action }) => action)).toEqual(["marker", "marker", "marker"]);
});
