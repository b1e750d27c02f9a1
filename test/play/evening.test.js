// A campaign's evening by clicks: standing things, a split party, the spotlight, contests and a fight.
import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { skyshipWorld, uuidOf } from "./support/skyship.js";
import { latestCall } from "./support/stage.js";

const FIGHT = "/bring Boarding Action, Marine x4, Sergeant Holt, Cantor Ives";

async function bring(gm, line, last) {
  await gm.say(line);
  const table = await gm.tableWindow();
  await table.row(last).root.waitFor();
  return table;
}

async function callFrom(gm, names, prepare) {
  await gm.panel("Save");
  const call = await gm.callWindow();
  await call.target(...names);
  await prepare(call);
  return gm.posting(() => call.click("Call for a Save"));
}

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation, seed: skyshipWorld() })(
    "an evening with a ship, a split party, a contest and a fight",
    async ({ gm, player, third }) => {
      const table = await bring(gm, "/bring The Magpie, The Admiralty", "The Admiralty");
      for (const name of ["The Magpie", "The Admiralty"]) await table.tool(name, `${name} outlasts scenes`);
      await table.unfold("Campaign");
      await table.row("The Magpie").write();
      await table.click("The players own it, and read all that is on it");

      // X6: the party splits, by the menu and by dragging.
      await bring(gm, "/bring The Ball, Governor Ash, The Vault", "The Vault");
      await table.row("Ysolde").moveTo("The Ball");
      await table.row("Pip").root.locator("img").dragTo(table.place("The Vault").root);
      await table.row("The Vault").write();
      await table.row("The Vault").click("−1 28%");
      const seen = await third.tableWindow();
      await expect.poll(() => seen.names("situations")).toEqual(["The Vault", "The Ball"]);
      await expect.poll(() => seen.place("The Vault").names("party")).toEqual(["Pip"]);
      expect(await seen.place("The Ball").names("foes")).toEqual(["Governor Ash"]);

      const skulking = await gm.sees(await third.throwWith("Skulk", { as: "Pip", dice: [4, 5] }));
      expect(await skulking.parts()).toEqual(["+1 Skulk Skill", "−1 Difficulty The Vault"]);
      expect((await skulking.buttons()).filter((it) => / \+2$/.test(it))).toEqual(["Find the Chart +2"]);
      await skulking.unfold("Elsewhere");
      expect(await skulking.buttons()).toContain("Win the Permit +2");

      // X8: Pip has rolled, and the GM marks two turns that took no roll.
      for (const name of ["Ketch", "Tamsin"]) await table.click(`Mark a turn for ${name}`);
      await seen.row("Ysolde").shows("waited longest");
      await seen.field("Pip has had a turn.").waitFor();

      // A place ends by itself, and takes its unrolled call along.
      const unrolled = await callFrom(gm, ["Pip"], () => {});
      await table.tool("The Vault", "End The Vault");
      await gm.confirm("End this place");
      await unrolled.shows("This Save is void");
      await expect.poll(() => seen.names("situations")).toEqual(["The Ball"]);

      // T2: no Result shows until both have rolled.
      await player.posting(() => player.say("/throw Charm @Pip", [5, 4]));
      const { card: contest, ids } = await latestCall(player);
      await contest.shows("Has rolled");
      expect(await contest.text()).not.toMatch(/Pass|= ?11/);
      await third.fixDice([2, 3]);
      await third.rowWithId(ids[1]).click("Roll");
      await contest.shows("Ysolde comes out ahead.");
      await table.click("End the scene");
      await gm.confirm("End the scene");
      await expect.poll(() => seen.names("situations")).toEqual([]);

      // X1: copies share a row, and facing a foe makes the Save opposed.
      await bring(gm, FIGHT, "Cantor Ives");
      const sheet = await player.sheet("Ysolde");
      const window = await sheet.start("Charm");
      await window.root.locator("[name=foe]").selectOption({ label: "Marine 3" });
      await window.field("GM's modifier").waitFor();
      const blow = await gm.sees(await player.posting(() => window.roll([5, 4, 4, 5])));
      await blow.click("Level 2 Harm on Marine 3");
      await expect
        .poll(() => seen.names("foes"))
        .toEqual([
          "Cantor Ives",
          "Marine",
          "Marine 2",
          "Marine 3 (Level 2 Harm: Bested by Ysolde, out)",
          "Marine 4",
          "Sergeant Holt",
        ]);

      // X7: the ship takes Harm, which one of her crew Resists, and the rest moves the world on.
      const holed = await player.sees(await gm.declare("2 Holed Below", { on: "The Magpie" }));
      await (await holed.resist("Ysolde")).roll([1, 2]);
      await expectActor(player, "The Magpie", { harm: ["2 Holed Below"] });
      await table.click("End the scene");
      await gm.confirm("End the scene");
      await table.click("Long Rest");
      await gm.window("fg-rest-window").click("Tick The Blockade Closes");
      await gm.window("fg-rest-window").root.locator("[data-action=repair]").click();
      await gm.confirm("Long Rest");
      await seen.unfold("Campaign");
      await expect.poll(() => seen.clocks()).toEqual(["The Blockade Closes 1/8"]);
      await seen.row("The Magpie").shows("Level 1 Harm: Holed Below");
    },
  );
});

const test = testWith({ generation: 14, seed: skyshipWorld(), drawn: true });

test("a situation, six foes and four characters fit without scrolling, narrow or wide", async ({
  table: world,
}) => {
  const gm = await world.join("Gamemaster", { viewport: { width: 1366, height: 1000 } });
  const table = await bring(gm, FIGHT, "Cantor Ives");
  const overflowAt = (position) =>
    table.root.evaluate((it, wanted) => {
      foundry.applications.instances.get(it.id).setPosition(wanted);
      const { scrollHeight, clientHeight } = it.querySelector(".fg-scroll");
      return scrollHeight - clientHeight;
    }, position);
  expect(await overflowAt({ top: 0, height: 900 })).toBe(0);
  await gm.page.setViewportSize({ width: 1366, height: 768 });
  expect(await overflowAt({ top: 0, left: 0, width: 1040, height: 731 })).toBe(0);
});

test("X6: each choice from a row's menu moves it once, and a failure stays in the place where it was rolled", async ({
  gm,
  third,
}) => {
  const table = await bring(gm, "/bring The Ball, The Vault", "The Vault");
  await gm.run(
    () =>
      void Hooks.on("factsAndGrit.preArrange", () => void (globalThis.moves = (globalThis.moves ?? 0) + 1)),
  );
  async function move(label) {
    await table.row("Pip").moveTo(label);
    await gm.until(
      (name) => (game.actors.get(game.actors.getName("Pip").system.place)?.name ?? "Everywhere") === name,
      label,
    );
  }
  for (const label of ["The Vault", "Everywhere", "The Vault"]) await move(label);
  await third.posting(() => third.say("/throw Scout", [1, 2]));
  await move("The Ball");
  await table.tool("The Ball", "End The Ball");
  await gm.posting(() => gm.confirm("End this place"));
  await table.shows("Pip: Scout");
  expect([await gm.settledNotices(), await gm.run(() => globalThis.moves)]).toEqual([[], 4]);
});

test("S2: a call's difficulty takes one click, and the GM reads the odds that result", async ({ gm }) => {
  const card = await callFrom(gm, ["Pip"], async (call) => {
    await expect.poll(() => call.parts()).toEqual(["+0 Pip 58% for Seven or better"]);
    await call.field("−2").check();
    await expect.poll(() => call.parts()).toEqual(["−2 Pip 28% for Seven or better"]);
  });
  expect(await card.parts()).toEqual(["−2 Difficulty"]);
});

test("T2: a called contest goes on when one side stays away", async ({ gm, player }) => {
  await callFrom(gm, ["Ysolde", "Pip"], (call) => call.field("Against each other").check());
  const { ids } = await latestCall(gm);
  await player.fixDice([4, 4]);
  await player.rowWithId(ids[0]).click("Roll");
  await (await gm.tableWindow()).tool("Pip", "Mark Pip as away");
  await player.rowWithId(ids[0]).click("Go on without Pip");
  await player.rowWithId(ids[0]).shows("Pass");
  expect(await gm.run((all) => all.map((id) => game.messages.get(id).system.status), ids)).toEqual([
    "rolled",
    "void",
  ]);
});

test("T2: a player challenges a friend from the window, who can stay out of it", async ({
  gm,
  player,
  third,
}) => {
  const window = await (await player.sheet("Ysolde")).start("Charm");
  await window.unfold("Pip");
  await window.click("Roll against Pip");
  await window.shows("56% for Seven or better");
  await window.roll([3, 4]);
  const { ids } = await latestCall(gm);
  await third.rowWithId(ids[1]).click("Stay out of it");
  await player.rowWithId(ids[0]).shows("Pass");
  expect(await gm.run((id) => game.messages.get(id).system.outcome, ids[0])).toBe(2);
});

test("S2: of forty Facts the window shows a bond first and a few more, and its foot shows all that counts", async ({
  gm,
  third,
}) => {
  await bring(gm, "/bring The Ball, Governor Ash", "Governor Ash");
  await gm.run(async (about) => {
    const items = Array.from({ length: 36 }, (_, index) => ({
      name: `Lesson ${index + 1}`,
      type: "fact",
      sort: 100 + index,
    }));
    await game.actors
      .getName("Pip")
      .createEmbeddedDocuments("Item", [
        ...items,
        { name: "Robbed Him Once", type: "fact", sort: 200, system: { about } },
      ]);
  }, uuidOf("Governor Ash"));
  const window = await (await third.sheet("Pip")).start("Skulk");
  const shown = () => window.root.locator(".fg-group").first().locator("li:visible .fg-name").allInnerTexts();
  await expect
    .poll(shown)
    .toEqual(["Robbed Him Once", "Small and Quick", "Light Fingers", "Cannot Lie", "Lesson 1", "Lesson 2"]);
  await window.field("Find a Fact").fill("lesson 3");
  for (let number = 30; number <= 36; number += 1) await window.mark(`Lesson ${number}`, "Helps");
  const isInView = (all) =>
    all.map(
      (it) =>
        it.getBoundingClientRect().bottom <=
        Math.min(innerHeight, it.closest(".fg-body").getBoundingClientRect().bottom),
    );
  expect(await window.root.locator(".fg-foot .fg-parts li").evaluateAll(isInView)).toEqual(
    Array(8).fill(true),
  );
});

test("S2: after a failure, whoever lent a Fact is offered as a target", async ({ gm, player }) => {
  const window = await (await player.sheet("Ysolde")).start("Scout");
  await window.mark("Reads the Wind", "Helps", "Ketch");
  const failure = await gm.sees(await player.posting(() => window.roll([1, 2])));
  await failure.click("With Ketch, who helped…");
  const form = await gm.declareWindow();
  expect(await form.root.locator("label:has([name=actor]:checked)").allInnerTexts()).toEqual([
    "Ysolde",
    "Ketch",
  ]);
});

test("X2: with the chat collapsed, the Table offers the GM the gains of a success", async ({
  gm,
  player,
}) => {
  const table = await bring(gm, "/bring The Vault", "The Vault");
  await gm.run(() => ui.sidebar.collapse());
  await player.say("/throw Scout", [4, 5]);
  await table.click("Find the Chart +2");
  await expect.poll(() => table.clocks()).toContain("Find the Chart 2/4");
  await table.button("Find the Chart +2").waitFor({ state: "detached" });
});
