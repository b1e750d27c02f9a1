// Foundry's sidebar starts collapsed, and an updated card is not shown at all.
import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { Card } from "./support/pages.js";
import { rollFor, withApi } from "./support/scenes.js";
import { settled } from "./support/table.js";

/** One click on its reminder brings the card up in a window of its own. */
async function reach(seat, text) {
  await (await seat.reminders()).root.getByRole("button", { name: text }).click();
  const card = new Card(seat, seat.page.locator(".chat-popout .fg-card").last());
  await card.root.waitFor();
  return card;
}

const harm = (gm) =>
  withApi(
    gm,
    async ({ api, elsie }) =>
      (await api.declare({ targets: elsie, harm: { level: 2, name: "Broken Ribs" } })).id,
  );
const gone = (seat) => seat.window("fg-reminders").closed();
const closeCard = (seat) => seat.page.locator(".chat-popout [data-action=close]").click();

describe.each(GENERATIONS)("with the sidebar collapsed, on %i", (generation) => {
  const test = testWith({ generation });

  test("a new GM is shown the welcome card", async ({ table }) => {
    const gm = await table.join("Gamemaster", { collapsed: true });
    await settled(gm);
    await (await gm.card("Welcome")).click("Hand out characters");
    await expect.poll(() => gm.window("fg-handout-window").text()).toContain("Choose who plays whom.");
  });

  test("a call, a Resist, a softening and a vote are each reached in one click", async ({ table, gm }) => {
    const player = await table.join("Player 1", { collapsed: true, viewport: { width: 1000, height: 800 } });
    const other = await table.join("Player 2", { collapsed: true });
    await gm.run(() => ui.sidebar.collapse());

    await withApi(gm, async ({ api, elsie }) => void (await api.openSave({ actor: elsie })));
    await player.fixDice([4, 5]);
    await (await reach(player, "To be rolled")).click("Roll");
    await gone(player);
    await closeCard(player);

    await harm(gm);
    await (await (await reach(player, "Accept or Resist")).resist()).roll([6, 5]);
    await (await reach(gm, "To be softened")).click("Confirm");
    await Promise.all([gone(gm), gone(player)]);
    expect(await other.window("fg-reminders").root.count()).toBe(0);

    const seven = await rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
    await withApi(
      player,
      async ({ api, message }, id) => void (await api.propose(message(id), { name: "Wary" })),
      seven,
    );
    await gm.reminders();
    await (await reach(other, "To be voted on")).click("No objection");
    await expectActor(player, "Elsie", { facts: expect.arrayContaining(["Wary"]) });
    await (await reach(gm, "Seven")).click("Let it go");
    await Promise.all([gone(gm), gone(other)]);
  });
});

test("a reminder is for a card that is out of sight, takes no focus, and is given once", async ({
  gm,
  player,
}) => {
  const first = await harm(gm);
  await player.cardWithId(first).root.waitFor();
  await player.run(() => ui.sidebar.collapse());
  await player.chatInput().focus();
  const reminders = await player.reminders();
  expect(await player.chatInput().evaluate((it) => it.matches(":focus"))).toBe(true);
  await player.showChat();
  await gone(player);

  await player.tab("actors");
  await reminders.root.locator("[data-action=close]").click();
  await gone(player);
  await player.page.clock.install();
  await player.tab("items");
  await player.page.clock.runFor(2000);
  expect(await reminders.root.count()).toBe(0);
  await withApi(gm, async ({ api, elsie }) => void (await api.openSave({ actor: elsie })));
  await reminders.shows("To be rolled");
});

test("a reminder needs nothing more from the server", async ({ table, gm }) => {
  const player = await table.join("Player 1", { collapsed: true });
  await player.page.locator(".fg-panel").waitFor();
  await player.page.route(/\.hbs/, (route) => route.abort());
  await harm(gm);
  expect(await (await player.reminders()).text()).toContain("Accept or Resist");
});
