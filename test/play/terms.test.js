// A Save has the same terms by any route, and its card tells them.
import { expect, testWith } from "./support/fixtures.js";
import { rollCard } from "./support/hiding.js";
import { withApi } from "./support/scenes.js";
import { BELL, GUARD, heistWorld, latestCall } from "./support/stage.js";

const test = testWith({ generation: 14, seed: heistWorld() });

test("T1: a rating or a row that was just typed counts in the roll, on a slow connection too", async ({
  table,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  table.host.wire.latency(120);
  await sheet.field("Rating of Sneak").fill("3");
  await player.fixDice([4, 4]);
  const card = await player.posting(() => sheet.click("Sneak", { modifiers: ["Shift"] }));
  expect(await card.parts()).toEqual(["+3 Sneak Skill"]);

  const uuid = await withApi(
    player,
    async ({ elsie }) => (await Item.create({ name: "Fall", type: "save" }, { parent: elsie })).uuid,
  );
  const item = await player.sheetAt(uuid);
  await item.root.locator("[name='system.rows.pass']").fill("You land in hay");
  await item.click("Roll on this table");
  await (await player.posting(async () => (await player.saveWindow()).roll([4, 4]))).shows("You land in hay");
});

test("X1: an npc has its modifier in a Save that it is called on for, and its success strikes nobody unasked", async ({
  gm,
}) => {
  await gm.say("/bring The Vault");
  await gm.fixDice([5, 5]);
  const card = await gm.posting(() =>
    gm.run(async (uuid) => {
      const { api } = game.system;
      await api.rollSave((await api.callSave({ actors: [fromUuidSync(uuid)] }))[0]);
    }, GUARD),
  );
  expect(await card.parts()).toEqual(["+1 Modifier"]);
  await card.shows("Pass");
  expect(await card.root.locator("[data-action=declareOffered]").count()).toBe(0);
  await card.root.locator("[data-action=declareOnAnyone]").click();
  expect(await (await gm.declareWindow()).root.locator("[name=actor]:checked").count()).toBe(0);
});

test("X3: a call shows each row's own terms and whole cost, and its stakes spare a row that was let go", async ({
  gm,
  second,
}) => {
  await gm.say("/bring The Vault");
  await gm.until(() => game.actors.getName("The Vault").system.inPlay);
  await gm.run(async (uuid) => {
    const actors = game.actors.filter(({ type }) => type === "character");
    await game.system.api.callSave({ actors, skill: "Exert", stakes: fromUuidSync(uuid) });
  }, BELL);
  const { card, ids } = await latestCall(gm);
  const seen = await second.sees(card);
  await seen.shows("Ticks “Alarm” by 2.");
  await gm.rowWithId(ids[0]).unfold("Elsie");
  await gm.rowWithId(ids[0]).click("Adjust");
  const window = await gm.saveWindow();
  await window.choose("Notice");
  await window.root.locator("[name=stakes]").selectOption("");
  await window.click("Done");
  await second.rowWithId(ids[1]).shows("A bell rings");
  const rows = await Promise.all(ids.map((id) => second.rowWithId(id).text()));
  expect(rows.map((text) => text.match(/Notice|Exert|A bell rings/g).slice(0, 2))).toEqual([
    ["Notice"],
    ["Exert", "A bell rings"],
    ["Exert", "A bell rings"],
  ]);

  for (const id of ids) await rollCard(gm, id, [1, 1]);
  await gm.rowWithId(ids[2]).unfold("Odile");
  await gm.rowWithId(ids[2]).click("Let it go");
  await gm.rowWithId(ids[2]).shows("Let go");
  await (
    await gm.posting(() => card.click("Declare the stakes for Bram: A bell rings"))
  )
    .party("Bram")
    .root.waitFor();
});

test("a waiting line shows the whole cost, and says only what its reader can do", async ({
  gm,
  player,
  second,
}) => {
  await withApi(gm, async ({ api, elsie, bram, own }) => {
    await bram.update({ "system.grit": 0 });
    await api.declare({
      targets: [elsie, bram],
      text: "It drops",
      gear: own(bram, "Lantern"),
      fact: { name: "Blind" },
    });
  });
  const [mine, theirs] = [await player.tableWindow(), await second.tableWindow()];
  for (const text of ["Accept or Resist", "Breaks Bram's Lantern.", "Leaves the Fact “Blind”"])
    await mine.shows(text);
  await theirs.shows("To be accepted");
  await mine.click("Accept");
  await mine.shows("To be answered");
  expect((await mine.text()) + (await theirs.text())).not.toContain("Accept or Resist");
});
