import { describe, expect } from "vitest";
import { until } from "./support/agreement.js";
import { must, press, roundTrip } from "./support/commands.js";
import { ACCEPT_WRITES, describeBoth, describeOn, testOn } from "./support/fixtures.js";
import { always, hold, isWrite, once, packet, recording, writeOf } from "./support/wire.js";
import {
  ACCEPT,
  ACCEPTED,
  accepting,
  afterFailure,
  cardsIn,
  declared,
  ELSIE,
  opened,
  rolled,
  UNTOUCHED,
} from "./support/world.js";

const writersOf = (writes) => [...new Set(writes().map(({ user }) => user))];

describeBoth("several GMs", (test, generation) => {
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

  test("two GMs click Land at once", async ({ table, host, gm }) => {
    const other = await table.join("Second GM");
    const card = await declared(gm);
    const gate = hold(host, "request", isWrite);
    await gm.cardWithId(card).click("Land it now");
    await gate.reached;
    await other.cardWithId(card).click("Land it now");
    gate.release();
    await other.notice("That consequence is no longer open.");
    expect((await table.agreed()).actors.Elsie.harm).toEqual(["2 Broken Ribs"]);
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

  test("a GM's other tab asks again before it takes over from a slow one", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    await roundTrip(await table.secondTab(gm));
    const writes = recording(host, ({ kind }) => kind === "write");
    const gate = hold(host, "deliver", (it) => packet("command")(it) && it.tab === host.wire.log[0].tab);
    const asked = once(host, "request", packet("ping"), undefined, 2);
    const outcome = press(player, accepting(card));
    await asked;
    gate.release();
    expect(await outcome).toBe("done");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    expect(writes()).toHaveLength(ACCEPT_WRITES[generation]);
  });

  test("a GM who joins in the middle of a command waits for the assistant's write", async ({
    table,
    host,
    player,
  }) => {
    const assistant = await table.join("Assistant");
    const card = await afterFailure(assistant, player);
    const gate = hold(host, "request", writeOf("Item"));
    await assistant.cardWithId(card).click(ACCEPT);
    await gate.reached;
    const writes = recording(host);
    const asked = once(host, "request", packet("ping"), undefined, 2);
    const gm = await table.join("Gamemaster");
    await asked;
    expect(writes()).toEqual([]);
    gate.release();
    await gm.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    expect(writes().filter(writeOf("Item"))).toEqual([]);
    expect(writersOf(writes)).toEqual(generation === 13 ? ["Gamemaster"] : []);
  });

  test("a keeper whose connection comes back does not write over its stand-in", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const assistant = await table.join("Assistant");
    const back = host.wire.offline(gm.name);
    const gate = hold(host, "request", writeOf("Actor"));
    const first = press(player, { action: "changeGrit", actor: ELSIE, by: 1 });
    await gate.reached;
    const asked = once(host, "request", packet("ping"), undefined, 2);
    await Promise.all([gm.page.waitForEvent("load"), back()]);
    await gm.ready();
    const second = press(gm, { action: "changeGrit", actor: ELSIE, by: 10 });
    await Promise.race([asked, second]);
    gate.release();
    expect([await first, await second]).toEqual(["done", "done"]);
    await roundTrip(assistant);
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 12, history: ["hand 1", "hand 10"] });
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

  test("an assistant who may not change settings leaves another's plan unfinished, not doubled", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const apprentice = await table.join("Apprentice");
    const card = await afterFailure(gm, player);
    const gate = hold(host, "reply", writeOf("Item"));
    const outcome = press(player, accepting(card));
    await gate.reached;
    await gm.page.close();
    gate.release("drop");
    await apprentice.cardWithId(card).shows("Landed");
    await table.secondTab(gm);
    expect(await outcome).toBe("done");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });
});

describeBoth("a server restart", (test) => {
  test("in the middle of a command, which is then finished", async ({ table, host, gm, player }) => {
    const card = await afterFailure(gm, player);
    const lost = once(host, "reply", writeOf("Actor"), "drop");
    await player.cardWithId(card).click(ACCEPT);
    await lost;
    await host.restart();
    await player.cardWithId(card).shows("Elsie gained 1 Grit.");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });

  test("before a command's first write, which its sender then sends again", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    const lost = once(host, "request", isWrite, "drop");
    await player.cardWithId(card).click(ACCEPT);
    await lost;
    await Promise.all([player.page.waitForEvent("load"), gm.page.waitForEvent("load"), host.restart()]);
    await player.cardWithId(card).shows("Landed");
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

  test("a button that needs the GM says so, and sends nothing", async ({ table, host, gm, player }) => {
    const [card, save] = [await afterFailure(gm, player), await opened(gm)];
    const before = await table.agreed();
    await leave(gm, player);
    const traffic = recording(host, () => true);
    for (const [id, label] of [
      [card, ACCEPT],
      [card, "Resist (1 Grit)"],
      [save, "Roll"],
    ]) {
      await player.run(() => ui.notifications.clear());
      await player.cardWithId(id).click(label);
      await player.notice("That needs a GM, and none is connected.");
    }
    expect(traffic()).toEqual([]);
    expect(await table.agreed()).toEqual(before);
  });

  test("a sender learns that its command landed, though the keeper left without answering", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await declared(gm);
    always(host, "request", packet("answer"), "drop");
    const gate = hold(host, "reply", isWrite);
    await player.cardWithId(card).click("Resist (1 Grit)");
    await gate.reached;
    await leave(gm, player);
    await player.saveWindow();
    await player.page.locator(".fg-pending, [aria-busy=true]").first().waitFor({ state: "detached" });
    expect((await table.agreed()).cards[card].status).toBe("resisting");
  });

  test("Grit of a half-finished command is not gained again after many changes by hand", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    const gate = hold(host, "reply", writeOf("Actor"));
    const outcome = press(player, accepting(card));
    await gate.reached;
    await leave(gm, player);
    for (let count = 0; count < 40; count += 1)
      await must(player, { action: "changeGrit", actor: ELSIE, by: 1 });
    await table.secondTab(gm);
    expect(await outcome).toBe("done");
    expect((await table.agreed()).actors.Elsie.grit).toBe(42);
  });
});

testOn(14)("an idle table sends nothing", async ({ table, host, gm, player }) => {
  const seats = [gm, player, await table.join("Assistant")];
  // The pages' timers are taken over, so that idling takes no time.
  for (const seat of seats) await seat.page.clock.install();
  await must(player, accepting(await afterFailure(gm, player)));
  await rolled(player, [4, 4]);
  await table.agreed();
  const traffic = recording(host, () => true);
  for (const seat of seats) await seat.page.clock.runFor(20_000);
  for (const seat of seats)
    await seat.run(() => new Promise((done) => game.socket.emit("marker", null, done)));
  expect(traffic().map(({ action }) => action)).toEqual(["marker", "marker", "marker"]);
});
