// Windows that are moved into a second browser window: by Detach on 14, and by the PopOut! module on 13.
import { describe } from "vitest";
import { expect, expectActor, testWith } from "./support/fixtures.js";
import { Card, DeclareWindow, SaveWindow, Seat, Sheet } from "./support/pages.js";
import { rollFor, withApi } from "./support/scenes.js";
import { inProject } from "./support/table.js";

describe.each([
  [13, "PopOut!", [inProject("test/host/fixtures/pop-out")]],
  [14, "Detach", []],
])("in a second browser window, on %i", (generation, label, modules) => {
  const test = testWith({ generation, modules });

  async function detach(table, seat, selector, Kind) {
    const [popup] = await Promise.all([
      seat.page.waitForEvent("popup"),
      seat.page.locator(selector).getByLabel(label).click(),
    ]);
    popup.on("pageerror", (error) => table.errors.push(error.stack));
    await popup.locator(selector).waitFor();
    return new Kind(seat, popup.locator(selector));
  }

  test("a sheet rolls, stores, adds and stays live", async ({ table, gm, player }) => {
    await player.sheet("Elsie");
    const sheet = await detach(table, player, ".fg-actor-sheet", Sheet);
    await player.fixDice([4, 4]);
    await (await player.posting(() => sheet.click("Exert", { modifiers: ["Shift"] }))).shows("Pass");
    await sheet.add("Add a Fact", "Light Sleeper");
    await sheet.field("Rating of Exert").fill("3");
    await sheet.field("Rating of Exert").press("Tab");
    await sheet.field("Grit").fill("4");
    await sheet.field("Grit").press("Tab");
    await expectActor(gm, "Elsie", { grit: 4, facts: expect.arrayContaining(["Light Sleeper"]) });
    expect(await withApi(gm, ({ elsie, own }) => own(elsie, "Exert").system.rating)).toBe(3);

    const adding = sheet.root.getByRole("textbox", { name: "Add gear" });
    await adding.fill("Grappling Ho");
    await gm.declare("2 Broken Ribs", { on: "Elsie" }).then((card) => card.click("Land it now"));
    await expect.poll(() => sheet.harm()).toEqual(["Level 2 Harm: Broken Ribs"]);
    expect(
      await adding.evaluate((it) => [
        it.value,
        it.matches(":focus") || it === it.ownerDocument.activeElement,
      ]),
    ).toEqual(["Grappling Ho", true]);
    await sheet.click("Heal Broken Ribs by one level");
    await expectActor(gm, "Elsie", { harm: ["1 Broken Ribs"] });
  });

  test("a refusal shows in the window where it was earned, until it is clicked", async ({
    table,
    player,
  }) => {
    await player.sheet("Elsie");
    const sheet = await detach(table, player, ".fg-actor-sheet", Sheet);
    await sheet.field("Rating of Exert").fill("<b>lots</b>");
    await sheet.field("Rating of Exert").press("Tab");
    const echo = sheet.root.page().locator(".fg-echoes").getByRole("alert");
    expect([await echo.innerText()]).toEqual(await player.notices());
    await echo.click();
    expect([await echo.count(), await player.notices()]).toEqual([0, []]);
  });

  test("a Save is built and rolled, and a consequence declared", async ({ table, gm, player }) => {
    await (await player.sheet("Elsie")).start("Exert");
    const window = await detach(table, player, ".fg-save-window", SaveWindow);
    await window.mark("Steady Hands", "Hinders");
    await window.unfold("Other terms");
    await window.field("Binary").check();
    await window.click("−2");
    await player.fixDice([3, 4]);
    const save = await player.posting(() => window.click("Roll"));
    expect(await save.text()).toMatch(/Binary.*Failure/i);

    await (await gm.sees(save)).click("More…");
    await gm.declareWindow();
    const form = await detach(table, gm, ".fg-declare-window", DeclareWindow);
    await form.type("3 Crushed");
    await (await gm.posting(() => form.click("Declare"))).shows("Level 3 Harm: Crushed");
  });

  test("a popped-out chat keeps its cards live, and takes commands", async ({ table, gm, player }) => {
    await gm.run(async () => void (await ui.chat.renderPopout()));
    const popped = new Seat((await detach(table, gm, "#chat-popout", Card)).root.page(), gm.name);
    const cardIn = (id) => new Card(gm, popped.page.locator(`.fg-card[data-card="${id}"]`));
    const save = cardIn(await rollFor(player, [1, 2]));
    const declared = cardIn(await (await gm.posting(() => save.declare("2 Broken Ribs"))).id());
    await save.shows("Another consequence…");
    await withApi(player, ({ api, elsie }) => api.longRest([elsie]));
    await declared.shows("Elsie has no Grit to spend.");
    await declared.click("Accept (+1 Grit)");
    await declared.shows("Landed");

    await popped.chatInput().fill("/harm 7 Doom");
    await popped.chatInput().press("Enter");
    await gm.notice("Harm needs a level");
    await popped.page.getByRole("alert").getByText("Harm needs a level").waitFor();
    await expect.poll(() => popped.typed()).toBe("/harm 7 Doom");
    await popped.panel("Table");
    await (generation === 14 ? popped : gm).window("fg-table-window").shows("Broken Ribs");
  });
});

testWith({ generation: 14 })("what a detached sheet opens appears beside it", async ({ player }) => {
  const opened = await player.sheet("Elsie");
  const [popup] = await Promise.all([
    player.page.waitForEvent("popup"),
    opened.root.getByLabel("Detach").click(),
  ]);
  const sheet = new Sheet(player, popup.locator(".fg-actor-sheet"));
  for (const [button, window] of [
    ["Exert", ".fg-save-window"],
    ["Long Rest", ".fg-confirm"],
    ["Edit Steady Hands", ".fg-item-sheet"],
    ["Delete Steady Hands", ".dialog"],
  ]) {
    await sheet.click(button);
    await popup.locator(`${window} [data-action=close]`).click();
    await popup.locator(window).waitFor({ state: "detached" });
  }
  await player.say("/rest");
  await expect.poll(() => player.page.locator(".fg-confirm").count()).toBe(1);
});
