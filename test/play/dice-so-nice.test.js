import { describe } from "vitest";
import { roundTrip } from "../faults/support/commands.js";
import { rolled } from "../faults/support/world.js";
import { cardsAtOnce } from "../foundry/fittings.js";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { withApi } from "./support/scenes.js";
import { inProject } from "./support/table.js";

const dice = (seat, action) => seat.run((name) => game.modules.get("dice-so-nice").test[name](), action);
const GIVEAWAYS = /Outcome|Landed|Resist (fails|succeeds)|Soften|Escalate|spent|As narrated|Declare/i;

describe.each(GENERATIONS)("with 3D dice, on %i", (generation) => {
  const test = testWith({ generation, modules: [inProject("test/host/fixtures/dice-so-nice")] });

  /** Notes all that this card ever shows while the dice on this page roll, for as long as they are waited for. */
  const watch = (seat) =>
    seat.run(() => {
      globalThis.shown = [];
      Hooks.on("factsAndGrit.renderCard", (message, element) => {
        if (message._dice3danimating) globalThis.shown.push(element.textContent);
      });
    });

  async function expectHiddenUntilStopped(seat, id, ending) {
    await expect.poll(() => dice(seat, "rolling")).toEqual([id]);
    await expect.poll(() => seat.run(() => globalThis.shown.length)).toBeGreaterThan(0);
    expect(await seat.run(() => globalThis.shown[0])).toContain("The dice are being rolled.");
    expect(await seat.run(() => globalThis.shown[0])).not.toMatch(GIVEAWAYS);
    await dice(seat, "stop");
    await seat.cardWithId(id).shows(ending);
  }

  test("a called Save and a failed Resist give nothing away before their dice stop", async ({
    gm,
    player,
  }) => {
    const called = await withApi(gm, async ({ api, elsie }) => (await api.openSave({ actor: elsie })).id);
    for (const seat of [gm, player]) await watch(seat);
    await player.fixDice([1, 2]);
    await player.cardWithId(called).click("Roll");
    for (const seat of [gm, player]) await expectHiddenUntilStopped(seat, called, "Outcome");

    const declared = await gm.posting(() => gm.cardWithId(called).declare("2 Broken Ribs"));
    for (const seat of [gm, player]) await seat.run(() => void (globalThis.shown = []));
    await (await (await player.sees(declared)).resist()).roll([1, 2]);
    await expectActor(gm, "Elsie", { grit: 0, harm: ["2 Broken Ribs"] });
    const views = [await player.sheet("Elsie"), await gm.tableWindow()];
    const showsHarm = (view) => view.root.locator(".fg-harm, .fg-fact.harm").getByText("Broken Ribs").count();
    expect([await Promise.all(views.map(showsHarm)), await dice(gm, "looks")]).toEqual([
      [0, 0],
      ["Player 1", "Player 1"],
    ]);
    for (const seat of [gm, player])
      await expectHiddenUntilStopped(seat, await declared.id(), "The Resist fails.");
    await expect.poll(() => Promise.all(views.map(showsHarm))).toEqual([1, 1]);
  });

  test("its setting to show cards at once is followed", async ({ gm, player }) => {
    await cardsAtOnce({ gm, player });
    expect(await dice(gm, "rolling")).toHaveLength(1);
  });

  test("an unshared failure waits for the GM only once its dice have stopped", async ({ gm, player }) => {
    const table = await gm.tableWindow();
    const card = await rolled(player, [1, 2]);
    await expect.poll(() => dice(gm, "rolling")).toEqual([card]);
    await roundTrip(gm);
    expect(await table.text()).not.toMatch(/Fail/);
    await dice(gm, "stop");
    await expect.poll(() => table.text()).toMatch(/Fail/);
  });

  test("dice that never stop delay the card only for a while", async ({ gm, player }) => {
    const called = await withApi(gm, async ({ api, elsie }) => (await api.openSave({ actor: elsie })).id);
    await gm.run(() => {
      const later = setTimeout;
      globalThis.setTimeout = (work, delay) => later(work, delay === 60_000 ? 100 : delay);
    });
    await player.cardWithId(called).click("Roll");
    await gm.cardWithId(called).shows("Outcome");
    expect(await dice(gm, "rolling")).toEqual([called]);
  });
});
