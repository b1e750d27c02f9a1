// Tables change hands: roles, characters, who is there, and which GM is awake.
import { expect } from "vitest";
import { withApi } from "../play/support/scenes.js";
import { must, press } from "./support/commands.js";
import { describeBoth, testOn } from "./support/fixtures.js";
import { hold } from "./support/wire.js";
import { ACCEPT, ACCEPTED, accepting, afterFailure, declared, ELSIE, proposed } from "./support/world.js";

const test = testOn(14);

const setRole = (seat, name, role) =>
  seat.run(async ([who, to]) => void (await game.users.getName(who).update({ role: to })), [name, role]);

const forge = (seat, original) =>
  seat.run(async (id) => {
    const { type, system } = game.messages.get(id).toObject();
    return (await ChatMessage.create({ type, system })).id;
  }, original);

test.for(["is there", "comes later"])(
  "a former GM's cards stand, and they can forge none, if the new GM %s",
  async (when, { table, gm, player }) => {
    const card = await afterFailure(gm, player);
    const hidden = await withApi(
      gm,
      async ({ api, bram }) => (await api.declare({ targets: bram, inPrivate: true })).id,
    );
    await setRole(gm, "Player 3", 4);
    const joining = () => table.join("Player 3");
    const early = when === "is there" && (await joining());
    await setRole(gm, "Gamemaster", 1);
    const forged = await forge(gm, card);
    await player.cardWithId(forged).shows("This card has no effect");
    await player.cardWithId(card).shows(ACCEPT);

    const next = early || (await joining());
    await next.until(() => !game.settings.get("facts-and-grit", "keepers").fgUserGamemaster);
    await gm.run(async () => void (await game.user.update({ color: "#000000" })));
    expect(await press(player, accepting(forged))).toBe("cardGone");
    await player.cardWithId(card).click(ACCEPT);
    await next.cardWithId(hidden).click("Withdraw");
    await player.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  },
);

test("an Assistant's character stays in the party and its rests", async ({ table, gm, second }) => {
  await setRole(gm, "Player 2", 3);
  const window = await gm.tableWindow();
  expect(await window.names("party")).toEqual(["Elsie", "Bram"]);
  await window.click("Long Rest");
  await gm.posting(() => gm.confirm("Long Rest"));
  expect((await table.agreed()).actors.Bram.grit).toBe(0);
  await declared(gm, { targets: ["Actor.fgActorBram00000"] });
  await (await second.tableWindow()).button("Accept").waitFor();
});

test("handing out ends with what its window showed, and does nothing else", async ({ gm }) => {
  await withApi(gm, async ({ keeper }) => void (await keeper.delete()));
  await (await gm.tableWindow()).click("Hand out characters");
  const window = gm.window("fg-handout-window");
  await window.field("Elsie").selectOption("Leave out");
  await window.field("Odile").selectOption("Leave out");
  await window.field("Tamsin").selectOption("Player 1");
  await window.click("Hand them out");
  await window.closed();
  const held = await gm.run(() => ({
    actors: game.actors.map(({ name }) => name),
    players: game.users.players.map((user) => [
      user.character?.name,
      game.actors.filter((it) => it.testUserPermission(user, "OWNER")).map(({ name }) => name),
    ]),
  }));
  expect(held).toEqual({
    actors: ["Elsie", "Bram", "The Old Bridge", "Tamsin"],
    players: [
      ["Tamsin", ["Tamsin"]],
      ["Bram", ["Bram"]],
      [undefined, []],
    ],
  });
});

test("X5: going away takes effect in a rest window and a vote that are open", async ({
  table,
  gm,
  player,
  second,
}) => {
  await second.ready();
  const vote = await proposed(player);
  await gm.say("/rest");
  const window = gm.window("fg-rest-window");
  await window.shows("Bram");
  await must(gm, { action: "vote", card: vote, consents: false });
  await withApi(second, async ({ bram }) => void (await bram.update({ "system.away": true })));
  await player.cardWithId(vote).shows("Refused");
  await expect.poll(() => window.text()).not.toContain("Bram");
  await gm.posting(() => window.click("Long Rest"));
  expect((await table.agreed()).actors).toMatchObject({ Elsie: { grit: 0 }, Bram: { grit: 1 } });
});

describeBoth("a keeper whose tab is paused with its socket up", (test) => {
  test("is replaced by a GM who is awake, and does nothing twice on waking", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const other = await table.join("Second GM");
    const card = await afterFailure(gm, player);
    const asleep = hold(
      host,
      "deliver",
      ({ user, payload }) => user === gm.name && payload?.kind === "command",
    );
    expect(await press(player, accepting(card))).toBe("done");
    await must(other, { action: "changeGrit", actor: ELSIE, by: 5 });
    asleep.release();
    await table.agreed();
    await must(gm, { action: "changeGrit", actor: ELSIE, by: 10 });
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 17, harm: ACCEPTED.harm });
  });
});

test("a reconnected tab does not reload unasked over a window that is not the system's", async ({
  host,
  player,
}) => {
  await player.run(async () => {
    const options = { window: { title: "Session notes" }, content: "<textarea name='notes'></textarea>" };
    void foundry.applications.api.DialogV2.prompt(options);
  });
  await player.page.locator("[name=notes]").fill("The duke did it");
  host.wire.disconnect(player.name);
  const window = player.window("fg-reload-window");
  await window.shows("Session notes");
  expect(await player.page.locator("[name=notes]").inputValue()).toBe("The duke did it");
  await Promise.all([player.page.waitForEvent("load"), window.click("Reload now")]);
  await player.ready();
});
