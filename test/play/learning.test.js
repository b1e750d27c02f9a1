import { expect, expectActor, test } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";

const seven = async (player) =>
  player.cardWithId(await rollFor(player, [3, 4], { hinders: "Afraid of Heights" }));
const knows = (name) => ({ facts: expect.arrayContaining([name]) });

test("S6: the player is told before the roll, and only a Seven with their own penalty teaches", async ({
  gm,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  const window = await sheet.start("Exert");
  await window.shows("Take one of your own Facts as a penalty");
  await window.mark("Rotten Planks", "Hinders");
  const plain = await player.posting(() => window.roll([3, 4]));
  expect(await plain.text()).toContain("Seven");
  expect(await plain.text()).not.toContain("Write a new Fact");

  const again = await sheet.start("Exert");
  await again.mark("Afraid of Heights", "Hinders");
  await again.shows("a Seven will teach you a new one");
  await again.field("What is attempted").fill("Cross the bridge");
  const save = await player.posting(() => again.roll([3, 4]));
  await save.propose("steady hands");
  await player.notice("Elsie already has “steady hands”.");
  await (await gm.sees(await player.posting(() => save.propose("Never Looks Down")))).click("No objection");

  await sheet.click("Edit Never Looks Down");
  await player.window("fg-item-sheet").shows("Learned from a Seven: Cross the bridge");
  expect(await withApi(gm, ({ elsie, own }) => own(elsie, "Never Looks Down").system.learned.save)).toBe(
    await save.id(),
  );
  expect(await save.text()).not.toContain("new Fact");
});

test("S6: a Fact is gained at exactly half", async ({ gm, player, second, third, table }) => {
  await gm.run(() => User.create({ name: "Player 4", role: 1 }).then(() => null));
  await table.join("Player 4");
  await gm.until(() => game.users.getName("Player 4").active);
  const save = await seven(player);
  const card = await player.posting(() => save.propose("Never Looks Down"));
  await card.shows("Needs 2 more votes in favour");
  expect(await card.buttons()).toEqual(["Withdraw"]);

  await (await gm.sees(card)).click("Object");
  await (await second.sees(card)).click("No objection");
  await card.shows("Needs 1 more vote in favour");
  await (await third.sees(card)).click("No objection");
  await card.shows("Gained");
  expect(await card.text()).toContain(
    "Player 2 No objection Player 3 No objection Player 4 Did not vote GM Objects",
  );
  await expectActor(second, "Elsie", knows("Never Looks Down"));
});

test("S6: a refused Fact is reworded, and the GM closes the second vote", async ({
  gm,
  player,
  second,
  third,
}) => {
  const save = await seven(player);
  const first = await player.posting(() => save.propose("Can Fly"));
  const sheet = await second.sheet("Bram");
  await sheet.shows("Elsie: new Fact “Can Fly”");
  for (const seat of [second, third]) await (await seat.sees(first)).click("Object");
  await first.shows("Refused");

  const reworded = await player.posting(() => first.propose("Light on Her Feet"));
  await (await second.sees(reworded)).click("Object");
  await reworded.shows("Objects");
  await (await gm.sees(reworded)).click("Close the vote");
  await reworded.shows("The GM closed the vote.");
  await expectActor(third, "Elsie", knows("Light on Her Feet"));
  expect((await gm.actor("Elsie")).facts).not.toContain("Can Fly");
  await expect.poll(() => player.page.locator("#chat .fg-lesson").count()).toBe(0);
});

test("S6: with no GM the offer stays on the Save until one comes", async ({ table, player }) => {
  const save = await seven(player);
  await save.propose("Patient");
  await player.notice("That needs a GM, and none is connected.");
  const gm = await table.join("Gamemaster");
  await gm.card("Welcome");
  await player.until(() => game.messages.size === 2);
  const card = await player.posting(() => save.click("Propose"));
  expect(await card.text()).toContain("Patient");
});

test("S6: a Resist teaches too", async ({ gm, player }) => {
  const card = await player.sees(await gm.declare("2 Broken Ribs", { on: "Elsie" }));
  const resist = await card.resist();
  await resist.choose("Exert");
  await resist.mark("Afraid of Heights", "Hinders");
  await resist.roll([3, 4]);
  await (await gm.sees(await player.posting(() => card.propose("Knows How to Fall")))).click("No objection");
  await expectActor(gm, "Elsie", knows("Knows How to Fall"));
});
