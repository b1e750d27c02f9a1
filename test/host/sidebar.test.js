import { describe, expect, test } from "vitest";
import { eventually, post, seated } from "./fixtures/seats.js";

describe.each([13, 14])("the sidebar on %i", (generation) => {
  const at = seated({ generation }, "GM", "Ann");
  const tab = (name) => at.gm.locator(`#sidebar-tabs [data-tab="${name}"]`);
  const cards = () => at.gm.locator("#chat-notifications .chat-message");
  const inputHome = () =>
    at.gm.evaluate(
      () => document.getElementById("chat-message").closest("#chat, #chat-popout, #chat-notifications").id,
    );

  test("starts collapsed; a new card shows for five seconds, and an update not at all", async () => {
    expect(await at.gm.evaluate(() => ui.sidebar.expanded)).toBe(false);
    expect(await at.gm.locator("#chat").isVisible()).toBe(false);
    const start = Date.now();
    const message = await post(at.ann, "Fleeting");
    await cards().waitFor();
    await cards().waitFor({ state: "detached" });
    expect(Date.now() - start).toBeGreaterThan(5000);
    await at.ann.evaluate((id) => void game.messages.get(id).update({ content: "Unseen" }), message);
    await at.gm.locator("#chat").getByText("Unseen").waitFor({ state: "attached" });
    expect(await at.gm.locator("#chat-notifications .chat-message, .notification-pip.active").count()).toBe(
      0,
    );
  });

  test("a click opens a tab or folds it away, and the chat input follows", async () => {
    await at.gm.evaluate(() => {
      globalThis.heard = [];
      Hooks.on("collapseSidebar", (_, collapsed) => globalThis.heard.push(collapsed));
    });
    const homes = [await inputHome()];
    for (const name of ["chat", "actors", "chat", "chat"]) {
      await tab(name).click();
      homes.push(await inputHome());
    }
    expect(homes).toEqual(["chat-notifications", "chat", "chat", "chat", "chat-notifications"]);
    await eventually(at.gm, () => globalThis.heard).toEqual([false, true]);

    await tab("chat").click({ button: "right" });
    await expect.poll(inputHome).toBe("chat-popout");
    await post(at.ann, "In the window");
    await at.gm.locator("#chat-popout").getByText("In the window").waitFor();
    expect(await cards().count()).toBe(0);
    await at.gm.locator("#chat-popout").getByLabel("Close Window").click();
    await expect.poll(inputHome).toBe("chat-notifications");
  });

  test("a narrow window has a pip in place of the card, and no chat input", async () => {
    await at.gm.setViewportSize({ width: 900, height: 700 });
    await at.gm.locator("#chat-message").waitFor({ state: "hidden" });
    await post(at.ann, "Only a pip");
    await tab("chat").locator(".notification-pip").waitFor();
    expect(await cards().count()).toBe(0);
  });
});
