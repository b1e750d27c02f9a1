// A form lists whoever is in the scene, and finds the rest of the world by typing.
import { demoWorld } from "../../tools/demo-world.ts";
import { expect, expectActor, testWith } from "./support/fixtures.js";

function withVillagers() {
  const world = demoWorld();
  const names = ["Émile Roux", ...Array.from({ length: 40 }, (_, index) => `Villager ${index + 1}`)];
  const npcs = names.map((name, index) => ({
    _id: `npc${String(index).padStart(13, "0")}`,
    name,
    type: "npc",
  }));
  return { ...world, actors: [...world.actors, ...npcs] };
}

const test = testWith({ generation: 14, seed: withVillagers() });

const chipsOf = (picker) =>
  picker
    .locator(".fg-chip, .fg-pick")
    .allTextContents()
    .then((all) => all.map((it) => it.trim()));

test("the consequence form renders nobody off stage until asked, and keeps a tick through a new search", async ({
  gm,
}) => {
  await gm.panel("Consequence");
  const form = await gm.declareWindow();
  await form.type("1 Bruised");
  expect(await form.root.innerHTML()).not.toContain("Villager");
  await form.unfold("Others");
  await form.shows("Type to find the others.");
  const picker = form.root.locator(".fg-picker");
  expect((await chipsOf(picker)).slice(0, 4)).toEqual([
    "Toll Keeper",
    "Toll Keeper (2)",
    "The Old Bridge",
    "Émile Roux",
  ]);

  const search = form.field("Find someone by name");
  await search.fill("roux emile");
  await picker.locator("[data-found]").waitFor();
  await search.press("Enter");
  await search.fill("nobody");
  await form.shows("Nobody is called that.");
  await form.submit();
  await expectActor(gm, "Émile Roux", { harm: ["1 Bruised"] });
});

test("a call faces a foe who is found by name, and the Table brings one in", async ({ gm }) => {
  await gm.panel("Save");
  const call = await gm.callWindow();
  await call.target("Elsie");
  await call.root.locator("[name=findFoe]").fill("villager 37");
  await call.field("Villager 37").check();
  await (await gm.posting(() => call.click("Call for a Save"))).shows("Facing Villager 37");

  const table = await gm.tableWindow();
  expect(await table.root.locator(".fg-situations").innerHTML()).not.toContain("Villager");
  await table.bringing();
  await table.field("Find someone by name").fill("40");
  await expect.poll(() => chipsOf(table.root.locator(".fg-picker"))).toEqual(["Villager 40"]);
  await table.click("Villager 40");
  await expect.poll(() => table.names("foes")).toContain("Villager 40");
});

test("a picker marks who is hidden, and its search box stays put while the GM types", async ({ gm }) => {
  await gm.run(() => game.actors.getName("Villager 37").update({ "system.hidden": true }));
  await gm.panel("Save");
  const call = await gm.callWindow();
  const search = call.root.locator("[name=findFoe]");
  const offset = async () => (await search.boundingBox()).y - (await call.root.boundingBox()).y;
  const before = await offset();
  await search.fill("villager 3");
  await call.field("Villager 37").waitFor();
  expect(await offset()).toBe(before);
  expect((await call.root.locator(".fg-chip:has(.fa-eye-slash)").innerText()).trim()).toBe("Villager 37");

  const table = await gm.tableWindow();
  await table.bringing();
  await table.field("Find someone by name").fill("villager 3");
  await expect
    .poll(() => table.root.locator(".fg-counter:has(.fg-tag) .fg-pick").allInnerTexts())
    .toEqual(["Villager 37"]);
});
