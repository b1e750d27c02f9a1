// Text that is typed on a card is stored, or is still in its field, or is quoted once.
import { roundTrip } from "../faults/support/commands.js";
import { hold, isWrite, packet } from "../faults/support/wire.js";
import { crowdedWorld, unexpected } from "../faults/support/world.js";
import { expect, testWith } from "./support/fixtures.js";
import { offline, remove, voided } from "./support/mishaps.js";
import { rollFor, withApi } from "./support/scenes.js";

const test = testWith({ generation: 14, seed: crowdedWorld() });

const quoted = async (seat) =>
  (await seat.notices()).flatMap((it) => /“([^“]*)” was not/.exec(it)?.[1] ?? []).sort();

test("a card's text is quoted if the card ends during a dropped connection or after it, unless it was sent", async ({
  table,
  gm,
  player,
}) => {
  const typed = {};
  for (const text of ["Bells ring", "Doors slam", "Dogs bark", "Rain falls"]) {
    typed[text] = await rollFor(player, [1, 2]);
    await gm.cardWithId(typed[text]).field("What happens").fill(text);
  }
  const unheard = hold(table.host, "reply", isWrite);
  await gm.cardWithId(typed["Rain falls"]).field("What happens").press("Enter");
  await unheard.reached;
  const assistant = await table.join("Assistant");
  await offline(table, gm, async () => {
    unheard.release("drop");
    await remove(assistant, `ChatMessage.${typed["Bells ring"]}`);
    await voided(assistant.cardWithId(typed["Doors slam"]));
  });
  await expect.poll(() => quoted(gm)).toEqual(["Bells ring", "Doors slam"]);

  expect(await gm.cardWithId(typed["Dogs bark"]).field("What happens").inputValue()).toBe("Dogs bark");
  await voided(assistant.cardWithId(typed["Dogs bark"]));
  await expect.poll(() => quoted(gm)).toEqual(["Bells ring", "Dogs bark", "Doors slam"]);
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});

test("an old card that holds text is not folded after a reload", async ({ gm, player }) => {
  const card = gm.cardWithId(await rollFor(player, [6, 6]));
  await card.unfold("Correct or void");
  const field = card.root.locator("[name=forgotten]");
  await field.fill("Steady");
  await gm.cardWithId(await rollFor(player, [6, 6])).shows("Outcome");
  await gm.page.reload();
  await field.waitFor();
  expect(await field.inputValue()).toBe("Steady");
});

test("a proposal is quoted if it comes too late, over a slow link or a dropped one, or its card ends after a refusal", async ({
  table,
  gm,
  player,
}) => {
  const seven = () => rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
  const slow = await seven();
  const late = hold(table.host, "request", packet("command", "propose"));
  await player.cardWithId(slow).propose("Slow");
  await late.reached;
  await voided(gm.cardWithId(slow));
  await player.cardWithId(slow).field("Write a new Fact").waitFor({ state: "detached" });
  expect(await quoted(player)).toEqual([]);
  late.release();
  await expect.poll(() => quoted(player)).toEqual(["Slow"]);

  const refused = await seven();
  await player.cardWithId(refused).propose("Steady Hands");
  await player.notice("already");
  await voided(gm.cardWithId(refused));
  await expect.poll(() => quoted(player)).toEqual(["Slow", "Steady Hands"]);

  const dropped = await seven();
  await offline(table, player, async () => {
    await player.cardWithId(dropped).propose("Dropped");
    await voided(gm.cardWithId(dropped));
  });
  await expect.poll(() => quoted(player)).toEqual(["Dropped"]);
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});

test("text that was on its way at a reload, and is stored, is neither back in its field nor quoted", async ({
  table,
  gm,
  player,
}) => {
  const card = gm.cardWithId(await rollFor(player, [5, 5]));
  const field = card.root.locator("[name=forgotten]");
  await card.unfold("Correct or void");
  await offline(table, gm, async () => {
    await field.fill("Afraid of Heights");
    await card.click("Hindered");
  });
  await expect.poll(() => player.run(() => game.messages.contents.at(-1).system.entries.length)).toBe(1);
  await roundTrip(gm);
  expect([await field.inputValue(), await quoted(gm)]).toEqual(["", []]);
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});

test("text that was taken into the form is quoted once if its card ends, and not if the form declares", async ({
  gm,
  player,
}) => {
  async function taken(text) {
    const card = gm.cardWithId(await rollFor(player, [1, 2]));
    await card.field("What happens").fill(text);
    await card.click("More…");
    return { card, form: await gm.declareWindow() };
  }
  const reloaded = await taken("Rain falls");
  await gm.page.reload();
  await reloaded.form.submit();

  const closed = await taken("Bells ring");
  await closed.form.close();
  await voided(closed.card);

  const edited = await taken("2 Ribs");
  await edited.form.type("2 Broken Ribs");
  await edited.form.submit();

  const open = await taken("Doors slam");
  await remove(gm, `ChatMessage.${await open.card.id()}`);
  await open.form.closed();
  await expect.poll(() => quoted(gm)).toEqual(["Bells ring", "Doors slam"]);
});

test("what is typed while the text before it is on its way is kept, or quoted", async ({
  table,
  gm,
  player,
}) => {
  async function typedOn(field, first, next) {
    const write = hold(table.host, "request", isWrite);
    await field.fill(first);
    await field.press("Enter");
    await write.reached;
    await gm.page.keyboard.type(next);
    await gm.posting(() => write.release());
    await roundTrip(gm);
  }
  const passed = gm.cardWithId(await rollFor(player, [5, 5]));
  await passed.unfold("Leave a Fact");
  await typedOn(passed.field("Leave a Fact"), "Wet Planks", "Thick Smoke");
  expect(await passed.field("Leave a Fact").inputValue()).toBe("Thick Smoke");

  const failed = gm.cardWithId(await rollFor(player, [1, 2]));
  await typedOn(failed.field("What happens"), "2 Broken Ribs", "and a fall");
  await expect.poll(() => quoted(gm)).toEqual(["and a fall"]);
});

test("a form that holds its card's text ends with that card's answer, and no form turns to an older Throw", async ({
  gm,
  player,
}) => {
  await rollFor(player, [1, 2]);
  const card = gm.cardWithId(await rollFor(player, [1, 2]));
  await card.field("What happens").fill("2 Broken Ribs");
  await card.click("More…");
  const form = await gm.declareWindow();
  await form.root.locator("[name=note]").fill("On the rocks");
  await card.field("What happens").press("Enter");
  await form.closed();
  await expect.poll(() => quoted(gm)).toEqual(["On the rocks"]);

  const id = await rollFor(player, [1, 2]);
  await gm.cardWithId(id).click("More…");
  const empty = await gm.declareWindow();
  await gm.cardWithId(id).declare("1 Bruised");
  await gm.cardWithId(id).field("What happens").waitFor({ state: "detached" });
  await roundTrip(gm);
  const ticked = await empty.root
    .locator("[name=cause]:checked")
    .evaluateAll((all) => all.map((it) => it.value));
  expect(ticked).toEqual([id]);
});

test("text in a field that its form no longer shows is quoted, and the text that it shows is stored", async ({
  gm,
  player,
}) => {
  async function softened(hidden, shown) {
    const card = await gm.declare("2 Broken Ribs", { on: "Elsie" });
    await withApi(gm, ({ elsie }) => elsie.update({ "system.grit": 2 }).then(() => null));
    const resist = await (await player.sees(card)).resist();
    await resist.choose("Exert");
    await resist.roll([6, 5]);
    for (const { to, field, text } of [hidden, shown]) {
      await card.field("What is left of it").selectOption(to);
      await card.field(field).fill(text);
    }
    await card.click("Confirm");
    await card.shows(shown.text);
  }
  const avoided = { to: "avoid", field: "How it is avoided (optional)" };
  const lesser = { to: "1", field: "What happens instead (optional)" };
  await softened({ ...lesser, text: "She hangs on" }, { ...avoided, text: "The rope holds" });
  await softened({ ...avoided, text: "She ducks" }, { ...lesser, text: "A glancing blow" });
  await expect.poll(() => quoted(gm)).toEqual(["She ducks", "She hangs on"]);
});
