import { expect } from "vitest";
import { until } from "./support/agreement.js";
import { press, roundTrip } from "./support/commands.js";
import { describeOn } from "./support/fixtures.js";
import { always, hold, isWrite, once, packet, recording, writeOf } from "./support/wire.js";
import { ACCEPT, ACCEPTED, afterFailure, cardsIn, declared, ELSIE, opened, rolled } from "./support/world.js";

/** Failing dice, and then those of a reroll that must never be made. */
const DICE = [1, 2, 6, 6, 6, 6];

async function reload(seat) {
  await seat.page.reload();
  await seat.ready();
  await seat.fixDice([6, 6]);
}

describeOn(13, "a lost packet", (test) => {
  test("a command that never arrives is shown as not confirmed, and sent again", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    const mend = always(host, "request", packet("command"), "drop");
    await player.cardWithId(card).click(ACCEPT);
    const outbox = await player.outbox();
    await outbox.shows("Accept (Elsie: Level 2 Harm: Broken Ribs)");
    mend();
    await outbox.closed();
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });

  test("a keeper that lost the reply to a write reloads and finishes", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    void once(host, "reply", writeOf("Actor"), "disconnect");
    await Promise.all([gm.page.waitForEvent("load"), player.cardWithId(card).click(ACCEPT)]);
    await player.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });
});

const SHARED = [
  ["a shared Save", ({ gm }) => opened(gm), (card) => card.dice, []],
  [
    "a Resist",
    async ({ gm, player }) => {
      const card = await declared(gm);
      await press(player, { action: "resist", card, draft: { actor: ELSIE } });
      return card;
    },
    (card) => card.resist?.dice,
    ["spent -1"],
  ],
];

for (const [name, setUp, diceOn, history] of SHARED)
  describeOn(14, `${name} keeps its dice`, (test) => {
    async function expectFirstDice(table, card) {
      await until(async () => diceOn((await table.agreed()).cards[card]));
      const state = await table.agreed();
      expect(diceOn(state.cards[card])).toEqual([1, 2]);
      expect(state.actors.Elsie.history).toEqual(history);
    }

    test("when they are lost on the way, and then the keeper's answer is", async ({
      table,
      host,
      gm,
      player,
    }) => {
      const card = await setUp({ gm, player });
      const sent = recording(host, packet("command", "sendDice"));
      always(host, "deliver", packet("answer"), "drop");
      void once(host, "request", packet("command", "sendDice"), "disconnect");
      await player.fixDice(DICE);
      await player.cardWithId(card).click("Roll");
      await expectFirstDice(table, card);
      expect(sent().length).toBeGreaterThan(1);
      expect(new Set(sent().map(({ payload }) => JSON.stringify([payload.id, payload.command]))).size).toBe(
        1,
      );
    });

    test("through a failing write and a reload", async ({ table, host, gm, player }) => {
      const card = await setUp({ gm, player });
      void once(host, "request", isWrite, "fail");
      await player.fixDice(DICE);
      await player.cardWithId(card).click("Roll");
      await player.notice("Foundry did not store that change.");
      await reload(player);
      await player.cardWithId(card).click("Roll");
      await expectFirstDice(table, card);
    });

    test("when the Save changes while they are on their way, and the thrower looks again", async ({
      table,
      host,
      gm,
      player,
    }) => {
      const card = await setUp({ gm, player });
      const gate = hold(host, "request", packet("command", "sendDice"));
      await player.fixDice(DICE);
      await player.cardWithId(card).click("Roll");
      await gate.reached;
      await press(gm, { action: "addBonus", card, bonus: { label: "Rain", value: -1 } });
      gate.release();
      await player.notice("This Save has just changed.");
      await player.cardWithId(card).shows("Rain");
      await player.cardWithId(card).click("Roll");
      await expectFirstDice(table, card);
    });
  });

describeOn(13, "a Throw that is not shared keeps its dice", (test) => {
  const shiftClick = async (player) => (await player.sheet("Elsie")).click("Exert", { modifiers: ["Shift"] });
  const diceIn = async (table) => cardsIn(await table.agreed(), "save").map(({ dice }) => dice.join());

  test.for(["request", "reply"])(
    "when the connection drops on the %s",
    async (phase, { table, host, player }) => {
      const writes = recording(host);
      void once(host, phase, isWrite, "disconnect");
      await player.fixDice(DICE);
      await Promise.all([player.page.waitForEvent("load"), shiftClick(player)]);
      await player.card("Failure");
      await rolled(player, [5, 5]);
      expect(await diceIn(table)).toEqual(["1,2", "5,5"]);
      expect(writes()).toHaveLength(phase === "request" ? 3 : 2);
    },
  );

  test("when the write fails", async ({ table, host, player }) => {
    void once(host, "request", isWrite, "fail");
    await player.fixDice(DICE);
    await shiftClick(player);
    await player.notice("Roll it again, and the same dice will stand.");
    await reload(player);
    await shiftClick(player);
    await player.card("Failure");
    expect(await diceIn(table)).toEqual(["1,2"]);
  });

  test("and does not use them twice, when its tab is closed before the reply", async ({
    table,
    host,
    player,
  }) => {
    const tab = await table.secondTab(player);
    const gate = hold(host, "reply", isWrite);
    await player.fixDice(DICE);
    await shiftClick(player);
    await gate.reached;
    await player.page.close();
    await tab.card("Failure");
    await rolled(tab, [5, 5]);
    expect(await diceIn(table)).toEqual(["1,2", "5,5"]);
  });
});

describeOn(13, "a player drops out", (test) => {
  test("after claiming a Resist, and the GM releases it", async ({ table, gm, player, third }) => {
    const card = await declared(gm);
    await player.cardWithId(card).resist();
    await roundTrip(player);
    await player.page.close();
    await gm.cardWithId(card).click("Release the Resist");
    await roundTrip(gm);
    expect(await table.agreed()).toMatchObject({
      actors: { Elsie: { grit: 1, history: [] } },
      cards: { [card]: { status: "open", resist: null } },
    });
    await (await third.cardWithId(card).resist()).roll([4, 4]);
    await roundTrip(third);
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 0, history: ["spent -1"] });
  });
});
