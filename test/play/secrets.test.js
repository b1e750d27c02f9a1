import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";

/** For each mode: whether the GM, the thrower and another player see the roll. */
const MODES = {
  gm: [true, true, false],
  blind: [true, false, false],
  self: [false, true, false],
  public: [true, true, true],
};

describe.each(GENERATIONS)("generation %i", (generation) => {
  const test = testWith({ generation });

  /** All that is drawn for the message, without what differs between any two messages. */
  async function drawn(seat, id) {
    const message = seat.page.locator(`#chat .chat-message[data-message-id="${id}"]`);
    await message.locator(".dice-roll, .fg-result").first().waitFor({ state: "attached" });
    return (await message.evaluate((it) => it.outerHTML)).replaceAll(id, "").replace(/<time.*?<\/time>/, "");
  }

  async function rollShared(player, dice) {
    const id = await withApi(
      player,
      async ({ api, elsie }) => (await api.openSave({ actor: elsie, mode: "public" })).id,
    );
    await player.fixDice(dice);
    await withApi(player, ({ api, message }, card) => api.rollSave(message(card)).then(() => null), id);
    return id;
  }

  test("to one who may not see it, a Crit and a Fumble are drawn exactly alike", async ({
    gm,
    player,
    second,
  }) => {
    const seats = [gm, player, second];
    for (const [mode, sees] of Object.entries(MODES)) {
      await player.chooseMode(mode);
      for (const roll of [rollFor, rollShared]) {
        const ids = [await roll(player, [6, 6]), await roll(player, [1, 1])];
        for (const [index, seat] of seats.entries()) {
          const [crit, fumble] = [await drawn(seat, ids[0]), await drawn(seat, ids[1])];
          const where = `${mode}, ${roll.name}, ${seat.name}`;
          if (sees[index]) expect(crit, where).toContain("Crit");
          else expect(crit, where).toBe(fumble);
        }
      }
    }
    for (const seat of seats) expect(await seat.settledNotices()).toEqual([]);
  });

  test("a blind Save tells nothing through the API or the hooks, and is revealed before its consequence", async ({
    gm,
    player,
  }) => {
    await player.run(() => void Hooks.on("factsAndGrit.saveRolled", () => (globalThis.heard = true)));
    await player.chooseMode("blind");
    const seven = await rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
    const failure = await rollFor(player, [1, 2]);
    const reasons = await withApi(
      player,
      ({ api, message }, ids) =>
        Promise.all(ids.map((id) => api.propose(message(id), { name: "X" }).catch((it) => it.message))),
      [seven, failure],
    );
    expect(reasons).toEqual(["That roll is hidden from you.", "That roll is hidden from you."]);
    expect(await player.run(() => globalThis.heard)).toBeUndefined();

    await gm.cardWithId(failure).declare("2 Broken Ribs");
    const card = await player.sees(await gm.posting(() => gm.confirm("Show it to everyone")));
    await player.cardWithId(failure).shows("Failure");
    await (await card.resist()).roll([1, 2]);
    await card.shows("The Resist fails.");
    await expectActor(player, "Elsie", { grit: 0 });
  });

  test("a GM's own private mode does not hide a consequence from its target", async ({ gm, player }) => {
    await gm.chooseMode("self");
    const card = await player.sees(await gm.declare("1 Bruised", { on: "Elsie" }));
    expect(await card.buttons()).toContain("Accept");
  });
});
