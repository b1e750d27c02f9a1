// A setting of one's own, and a new player's first minute.
import { describe } from "vitest";
import { clearLog } from "../faults/support/world.js";
import { expect, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { Sheet } from "./support/pages.js";

const skillsOf = (seat, name) =>
  seat.run(
    (it) =>
      game.actors
        .getName(it)
        .itemTypes.skill.sort((a, b) => a.sort - b.sort)
        .map((skill) => `${skill.name} ${skill.system.rating}`),
    name,
  );

test("a pasted list becomes the world's Skills, and no character loses a rating unasked", async ({ gm }) => {
  const before = await skillsOf(gm, "Bram");
  await (await gm.card("Welcome")).click("Start my own setting");
  const window = gm.window("fg-skills-window");
  await window.field("Skills").fill("- Sail\n- Haggle\n- Notice");
  await window.field("Drop Roam +1").check();
  await window.field("Bram").uncheck();
  await window.click("Use these Skills");
  await window.closed();
  expect((await skillsOf(gm, "Elsie")).sort()).toEqual([
    "Exert 1",
    "Haggle 0",
    "Notice 2",
    "Sail 0",
    "Sneak 1",
  ]);
  expect(await skillsOf(gm, "Bram")).toEqual(before);
  await gm.run(async () => void (await Actor.create({ name: "Wren", type: "character" })));
  expect(await skillsOf(gm, "Wren")).toEqual(["Sail 0", "Haggle 0", "Notice 0"]);

  await (await gm.card("Welcome")).click("Hand out characters");
  const chosen = () =>
    gm
      .window("fg-handout-window")
      .root.locator("select")
      .evaluateAll((all) => all.map((it) => `${it.ariaLabel}: ${it.selectedOptions[0].text}`));
  await expect.poll(chosen).toEqual(["Elsie: Player 1", "Bram: Player 2", "Wren: Player 3"]);
});

test("a Skill whose spelling is corrected is renamed, and keeps its ratings", async ({ gm }) => {
  const window = gm.window("fg-skills-window");
  async function use(list, rename) {
    await (await gm.card("Welcome")).click("Start my own setting");
    await window.field("Skills").fill(list);
    await window.shows(rename ?? "New Skills");
    await window.click("Use these Skills");
    await window.closed();
  }
  await use("Sial\nHaggle");
  await gm.run(
    async () =>
      void (await game.actors.getName("Elsie").items.getName("Sial").update({ "system.rating": 2 })),
  );
  await use("Sail\nHaggle", "Rename Sial to Sail");
  expect((await skillsOf(gm, "Elsie")).filter((it) => /^S(ai|ia)l/.test(it))).toEqual(["Sail 2"]);
  expect(await gm.run(() => game.items.map(({ name }) => name).sort())).toEqual(["Haggle", "Sail"]);
});

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation })(
    "a new player reads the rules and makes a character, with no right to create Actors",
    async ({ gm, table }) => {
      await clearLog(gm);
      const newcomer = await table.join("Player 3", { collapsed: true });
      const card = await newcomer.card("Each Fact that helps adds 1");
      expect(await newcomer.run(() => Actor.canUserCreate(game.user))).toBe(false);
      await card.click("Make my character");
      const window = newcomer.window("fg-maker-window", Sheet);
      await window.field("Name").fill("Wren");
      await window.field("Name").press("Enter");
      await window.root.getByRole("group", { name: "Sneak" }).getByText("+2").click();

      // It can be left, and taken up again.
      await window.close();
      await card.click("Make my character");
      await window.click("Next");
      await window.add("Add a Fact", "Small, Quick");
      await window.row("Quick").waitFor();
      await window.root.getByRole("textbox").fill("Cannot Lie");
      await window.click("Next");
      await window.root.locator("[name=bond]").fill("Owes Bram");
      await window.root.locator("[name=about]").selectOption({ label: "Bram" });
      await window.click("Done");
      const sheet = newcomer.window("fg-actor-sheet", Sheet);
      await expect.poll(() => sheet.facts()).toEqual(["Small", "Quick", "Cannot Lie", "Owes Bram"]);
      await sheet.shows("about Bram");
      expect(await skillsOf(gm, "Wren")).toContain("Sneak 2");
      expect(await newcomer.run(() => game.user.character.name)).toBe("Wren");
      await card.button("Make my character").waitFor({ state: "detached" });
    },
  );
});
