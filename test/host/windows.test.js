import { afterEach, describe, expect, test } from "vitest";
import { eventually, fixture, openSheet, post, seated } from "./fixtures/seats.js";
import { id } from "./fixtures/table.js";

describe.each([13, 14])("a second browser window on %i", (generation) => {
  const v14 = generation === 14;
  const at = seated({ generation, prefix: "vtt", modules: v14 ? [] : [fixture("pop-out")] }, "GM", "Ann");

  async function moveOut(selector) {
    const opened = at.gm.waitForEvent("popup");
    await at.gm
      .locator(selector)
      .getByLabel(v14 ? "Detach" : "PopOut!")
      .click();
    const popup = await opened;
    popup.setDefaultTimeout(10_000);
    await popup.locator(selector).waitFor();
    return popup;
  }
  const hero = () => game.actors.getName("Hero").toObject();

  afterEach(async () => {
    await at.gm.evaluate(async () => {
      for (const app of foundry.applications.instances.values()) if (app.hasFrame) await app.close();
    });
    await expect.poll(() => at.gm.context().pages().length).toBe(1);
  });

  test("a sheet works and stays live there, where instanceof does not", async () => {
    await at.gm.evaluate(async () => {
      const items = ["Axe", "Bow"].map((name, index) => ({ name, type: "thing", sort: index * 10 }));
      await game.actors.getName("Hero").createEmbeddedDocuments("Item", items);
    });
    await openSheet(at.gm, "Hero");
    const popup = await moveOut(".tiny-sheet");
    expect(await at.gm.locator(".tiny-sheet").count()).toBe(0);
    const padding = () =>
      popup
        .locator(".draggable")
        .first()
        .evaluate((row) => getComputedStyle(row).padding);
    await expect.poll(padding).toBe("8px");

    await at.gm.evaluate(() => {
      const note = (event) => (globalThis.heard = [event instanceof Event, event.target instanceof Element]);
      game.actors.getName("Hero").sheet.element.addEventListener("click", note, { once: true });
    });
    await popup.getByText("Bless").click();
    await eventually(at.gm, () => globalThis.heard).toEqual([false, false]);
    await expect.poll(() => popup.getByLabel("Luck").inputValue()).toBe("2");

    await popup.getByLabel("Motto").fill("Onward");
    await popup.getByLabel("Motto").blur();
    await eventually(at.ann, hero).toMatchObject({ system: { motto: "Onward" } });
    await popup.getByLabel("Motto").focus();
    await at.ann.evaluate(() => void game.actors.getName("Hero").update({ "system.luck": 7 }));
    await expect.poll(() => popup.getByLabel("Luck").inputValue()).toBe("7");
    expect(await popup.evaluate(() => document.activeElement.name)).toBe("system.motto");

    await popup.click("prose-mirror .toggle");
    await popup.keyboard.type("Afar");
    await popup.click('prose-mirror [data-action="save"]');
    await eventually(at.ann, hero).toMatchObject({ system: { story: "<p>Afar</p>" } });

    await popup.getByText("Bow").dragTo(popup.getByText("Axe"));
    const first = () => game.actors.getName("Hero").items.contents.sort((a, b) => a.sort - b.sort)[0].name;
    await eventually(at.ann, first).toBe("Bow");

    await popup.close();
    await eventually(at.gm, () => game.actors.getName("Hero").sheet.rendered).toBe(false);
  });

  test("the popped-out log stays live there, with its input, links and menu", async () => {
    await at.gm.evaluate(async () => void (await ui.chat.renderPopout()));
    const popup = await moveOut("#chat-popout");
    const message = await post(at.ann, `See @UUID[Actor.${id("rat")}]`);
    await popup.locator("a.content-link").click();
    await at.gm.locator(".tiny-sheet").waitFor();
    await at.ann.evaluate((id) => void game.messages.get(id).update({ content: "Changed" }), message);
    await popup.getByText("Changed").click({ button: "right" });
    await popup.locator("#context-menu").getByText("Delete").click();
    await expect.poll(() => popup.locator(".chat-message").count()).toBe(0);

    const say = async (page, line) => {
      await page.locator(v14 ? "#chat-message [contenteditable]" : "#chat-message").fill(line);
      await page.keyboard.press("Enter");
      await eventually(at.ann, () => game.messages.contents.at(-1)?.content).toContain(line);
    };
    await say(popup, "From afar");
    await popup.close();
    await say(at.gm, "Home again");
  });

  test("a popped-out message stays live there", async () => {
    const message = await post(at.ann, "Before");
    await eventually(at.gm, (id) => game.messages.has(id), message).toBe(true);
    await at.gm.evaluate(async (id) => {
      const { ChatPopout } = foundry.applications.sidebar.apps;
      await new ChatPopout({ message: game.messages.get(id) }).render({ force: true });
    }, message);
    const popup = await moveOut(".chat-popout");
    await at.ann.evaluate((id) => void game.messages.get(id).update({ content: "After" }), message);
    await expect.poll(() => popup.locator(".message-content").textContent()).toBe("After");
  });

  if (v14)
    test("a child opens in its parent's window, and moves and closes with it", async () => {
      await openSheet(at.gm, "Hero");
      const popup = await moveOut(".tiny-sheet");
      const seen = await at.gm.evaluate(async () => {
        const { detached } = foundry.applications;
        const { sheet } = game.actors.getName("Hero");
        const child = await sheet.renderChild(game.actors.getName("Rat").sheet);
        const title = child.element.querySelector(".draggable");
        return [
          child.parent === sheet,
          detached.windows.get(sheet.window.windowId).applications.size,
          detached.querySelectorAll(".tiny-sheet").length,
          foundry.utils.isElementInstanceOf(title, HTMLElement),
          foundry.utils.isElementInstanceOf(title, "input"),
        ];
      });
      expect(seen).toEqual([true, 2, 2, true, false]);
      expect(await popup.locator(".tiny-sheet").count()).toBe(2);
      const closed = popup.waitForEvent("close");
      await popup.getByLabel("Attach").evaluate((button) => void setTimeout(() => button.click()));
      await closed;
      expect(await at.gm.locator(".tiny-sheet").getByLabel("Detach").count()).toBe(2);
      await at.gm.evaluate(async () => void (await game.actors.getName("Hero").sheet.close()));
      await expect.poll(() => at.gm.locator(".tiny-sheet").count()).toBe(0);
    });

  if (!v14)
    test("13 has nothing of its own for it", async () => {
      const offered = await at.gm.evaluate(() => [
        foundry.applications.detached,
        foundry.utils.isElementInstanceOf,
        ui.chat.detachWindow,
        ui.chat.renderChild,
      ]);
      expect(offered.filter(Boolean)).toEqual([]);
    });
});
