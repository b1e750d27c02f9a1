import { describe } from "vitest";
import { BRIDGE, ELSIE, rolled, seven } from "../faults/support/world.js";
import { expect, GENERATIONS, testWith } from "./support/fixtures.js";
import { PHONE } from "./support/phone.js";
import { inProject } from "./support/table.js";

const modules = [inProject("test/host/fixtures/sheet-only")];

describe.each(GENERATIONS)("with Sheet Only, on %i", (generation) => {
  const test = testWith({ generation, modules });

  test("a refusal is seen", async ({ table }) => {
    const phone = await table.join("Player 1", PHONE);
    await phone.run(() => game.system.api.useItem(null));
    await expect
      .poll(() => phone.page.locator("#notifications").getByText("That Item no longer exists.").isVisible())
      .toBe(true);
  });

  test("the bar covers no part of the Save window", async ({ table }) => {
    const phone = await table.join("Player 1", PHONE);
    await phone.window("fg-actor-sheet").click("Exert");
    const { y, height } = await (await phone.saveWindow()).root.boundingBox();
    expect(y + height).toBeLessThanOrEqual((await phone.page.locator("#so-main-buttons").boundingBox()).y);
  });

  test("another actor's sheet leads back to one's own", async ({ table }) => {
    const phone = await table.join("Player 1", PHONE);
    await phone.window("fg-actor-sheet").shows("Exert");
    await phone.run((uuid) => void fromUuidSync(uuid).sheet.render(true), BRIDGE);
    await phone.until((uuid) => !fromUuidSync(uuid).sheet.rendered, ELSIE);
    await phone.page.locator(".fg-actor-sheet").getByRole("button", { name: "Elsie" }).tap();
    await expect
      .poll(() => phone.run((all) => all.map((it) => fromUuidSync(it).sheet.rendered), [ELSIE, BRIDGE]))
      .toEqual([true, false]);
  });
});

/** The words under this element that are broken across two lines. */
const brokenWords = (root) =>
  root.evaluate((element) => {
    const [walker, broken] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode())
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
      }
    return broken;
  });

testWith({ generation: 14, modules })(
  "in German on a phone, no word is broken, and a new Fact has room",
  async ({ table, gm }) => {
    const phone = await table.join("Player 1", PHONE);
    await phone.speak("de");
    const sheet = phone.window("fg-actor-sheet");
    await rolled(phone, [1, 3]);
    await sheet.shows("Fehlschlag");
    expect(await brokenWords(sheet.root)).toEqual([]);
    await seven(phone);
    await sheet.root.locator(".fg-inbox").getByText("Sieben").tap();
    const field = phone.page.locator(".fg-lesson input:visible");
    expect((await field.boundingBox()).width).toBeGreaterThan(180);
    await phone.run(() => game.system.api.useItem(game.user.character.items.getName("Exert")));
    expect(await brokenWords((await phone.saveWindow()).root)).toEqual([]);
    expect(await gm.run(() => game.messages.filter(({ type }) => type === "save").length)).toBe(2);
  },
);
