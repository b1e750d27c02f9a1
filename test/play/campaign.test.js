import { demoWorld } from "../../tools/demo-world.ts";
import { roundTrip } from "../faults/support/commands.js";
import { hold, isWrite } from "../faults/support/wire.js";
import { expect, expectActor, test, testWith } from "./support/fixtures.js";
import { Table } from "./support/pages.js";
import { rollFor, withApi } from "./support/scenes.js";

test("S6: a new Fact replaces an old one, and the story tells both; its owner retires, brings back and scars", async ({
  gm,
  player,
}) => {
  const seven = player.cardWithId(
    await rollFor(player, [3, 4], { hinders: "Afraid of Heights", attempt: "Cross the bridge" }),
  );
  await seven.field("What it replaces").selectOption({ label: "In place of “Afraid of Heights”" });
  const vote = await gm.sees(await player.posting(() => seven.propose("Never Looks Down")));
  await vote.shows("In place of “Afraid of Heights”, which is retired once this is learned.");
  await vote.click("No objection");

  const sheet = await player.sheet("Elsie");
  await sheet.unfold("Story");
  const story = sheet.root.locator(".fg-story");
  await expect
    .poll(() => story.innerText())
    .toMatch(
      /Never Looks Down\s+Learned from a Seven: Cross the bridge\s+It grew from Afraid of Heights.\s+\w+ \d+, \d{4}\s+retired\s+Afraid of Heights/,
    );
  expect(await sheet.facts()).toEqual(["Steady Hands", "Never Forgets a Road", "Never Looks Down"]);
  await sheet.click("Bring it back");
  await sheet.click("Retire Steady Hands");
  await sheet.add("Add Harm", "2 Broken Ribs");
  await sheet.click("Heal Broken Ribs at once");
  await sheet.button("Keep as a scar").dblclick();
  await expect
    .poll(() => sheet.facts())
    .toEqual(["Afraid of Heights", "Never Forgets a Road", "Never Looks Down", "Scar: Broken Ribs"]);
  expect(await (await sheet.start("Exert")).text()).not.toContain("Steady Hands");
});

test("a long list of Facts starts with those used lately, and the GM is told when hardly anyone fails", async ({
  gm,
  player,
}) => {
  await withApi(gm, ({ elsie }) =>
    elsie
      .createEmbeddedDocuments(
        "Item",
        Array.from({ length: 27 }, (_, index) => ({
          name: `Fact ${index}`,
          type: "fact",
          sort: 1e7 + index,
        })),
      )
      .then(() => null),
  );
  const table = await gm.tableWindow();
  await rollFor(player, [1, 2], { hinders: "Fact 20" });
  await table.row("Elsie").root.locator("[data-action=unfold]").click();
  await table.row("Elsie").shows("Failed 1 of 1 recent Save");
  for (let nth = 0; nth < 6; nth += 1) {
    await rollFor(player, [5, 5], { hinders: "Fact 7" });
    await gm.fixDice([5, 5]);
    await withApi(gm, ({ api, bram }) => api.rollSave({ actor: bram }).then(() => null));
  }
  await table.shows("Hardly anyone has failed lately");
  const window = await (await player.sheet("Elsie")).start("Exert");
  expect((await window.root.locator(".fg-group .fg-name").allInnerTexts()).slice(0, 3)).toEqual([
    "Fact 7",
    "Fact 20",
    "Steady Hands",
  ]);
  expect(await (await player.tableWindow()).text()).not.toMatch(/recent Save|Hardly/);
});

test("C5: the GM's rest points out what waits, says what changed, and can be taken back", async ({
  gm,
  player,
}) => {
  await withApi(gm, async ({ api, elsie, own }) => {
    await api.land(
      await api.declare({
        targets: elsie,
        harm: { level: 3, name: "Crushed" },
        gear: own(elsie, "Climbing Rope"),
      }),
    );
    await elsie.createEmbeddedDocuments("Item", [
      { name: "Cut", type: "harm", system: { description: "<p>By the keeper.</p>" } },
    ]);
    await api.declare({ targets: elsie, text: "Wolves" });
  });
  const before = await gm.actor("Elsie");
  await (await gm.tableWindow()).click("Long Rest");
  const rest = gm.window("fg-rest-window");
  await rest.shows("Elsie: Wolves");
  await rest.shows("Elsie will lose 1 Grit.");
  await rest.field("Level 3 Harm: Crushed").getByLabel("Ease").check();
  await rest.field("Level 1 Harm: Cut").getByLabel("Heal").check();
  await rest.field("Mend Climbing Rope").check();
  await rest.field("Bram").uncheck();
  const card = await gm.posting(() => rest.button("Long Rest").dblclick());
  expect(await (await player.sees(card)).root.locator("li").allInnerTexts()).toEqual([
    "Elsie lost 1 Grit.",
    "Elsie: “Cut” healed.",
    "Elsie: “Climbing Rope” was mended.",
    "Elsie: “Crushed” eased to level 2.",
  ]);
  await expectActor(player, "Elsie", { grit: 0, harm: ["2 Crushed"], broken: [] });
  await card.click("Take the rest back");
  await expectActor(player, "Elsie", { ...before, harm: expect.arrayContaining(before.harm) });
  expect(await withApi(player, ({ elsie, own }) => own(elsie, "Cut").system.description)).toBe(
    "<p>By the keeper.</p>",
  );
});

test("X5: a character who is away is left out of calls and rests, and is back with one click", async ({
  gm,
  second,
}) => {
  await withApi(gm, async ({ api, bram }) => {
    await api.openSave({ actor: bram });
    await api.declare({ targets: bram, harm: { level: 1, name: "Cut" } });
  });
  const table = await gm.tableWindow();
  await table.shows("To be rolled: Bram");
  await table.tool("Bram", "Mark Bram as away");
  await table.shows("Nothing just now.");
  await expectActor(second, "Bram", { harm: ["1 Cut"] });
  for (const [button, className] of [
    ["Call for a Save", "fg-call-window"],
    ["Long Rest", "fg-rest-window"],
  ]) {
    await table.button(button).dispatchEvent("click");
    const window = gm.window(className);
    await window.shows("Elsie");
    expect(await window.root.textContent()).not.toContain("Bram");
  }
  await (await second.sheet("Bram")).click("Back at the table");
  await table.shows("To be rolled: Bram");
});

testWith({ generation: 14, seed: demoWorld() })(
  "after a break, the Table starts with last time and what is still open",
  async ({ table, gm, player }) => {
    await gm.cardWithId(await rollFor(player, [1, 2], { attempt: "Cross" })).root.waitFor();
    await withApi(gm, async ({ api, elsie, bram, bridge, own }) => {
      await api.tick(own(bridge, "The Ropes Fray"));
      await api.longRest(elsie);
      await api.declare({ targets: bram, text: "Wolves" });
    });
    const seen = await player.tableWindow();
    await seen.shows("Last time");
    expect(await seen.text()).not.toContain("failed at");
    const late = await (await table.join("Player 2")).tableWindow();
    expect(await late.text()).toMatch(
      /Still open The Ropes Fray 1\/4 Bram: Wolves.*Elsie failed at “Cross” \(Exert\)/i,
    );
  },
);

test("a rest whose reply was lost does not come back to be taken again", async ({ table, gm }) => {
  await withApi(gm, ({ bram }) =>
    bram
      .createEmbeddedDocuments("Item", [{ name: "Crushed", type: "harm", system: { level: 3 } }])
      .then(() => null),
  );
  await (await gm.tableWindow()).click("Long Rest");
  await gm.window("fg-rest-window").field("Ease").check();
  const reply = hold(table.host, "reply", isWrite);
  await gm.confirm("Long Rest");
  await reply.reached;
  await gm.page.reload();
  reply.release("drop");
  await gm.window("fg-table-window").shows("Level 2 Harm: Crushed");
  await roundTrip(gm);
  expect(await gm.window("fg-rest-window").root.count()).toBe(0);
});

test("X1: Harm that is written on a foe is declared, and a link brings a fresh one for one who is out", async ({
  gm,
}) => {
  await gm.say("/bring Wrecker");
  const table = gm.window("fg-table-window", Table);
  await table.tool("Wrecker", "Write on Wrecker");
  await (
    await gm.posting(() => table.row("Wrecker").add("Add a Fact, Harm or a clock", "2 Knocked Cold"))
  ).shows("Landed");
  await gm.say("/bring Wrecker x2");
  await expect
    .poll(() => table.names("foes"))
    .toEqual([
      "Toll Keeper",
      "Toll Keeper (2)",
      "Wrecker (Level 2 Harm: Knocked Cold, out)",
      "Wrecker 2",
      "Wrecker 3",
    ]);
  await gm.say("/throw Fight @Wrecker");
  await (await gm.posting(() => gm.window("fg-choice-window").click("Bram"))).shows("Facing Wrecker 2");
});
