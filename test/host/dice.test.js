import { beforeAll, describe, expect, test } from "vitest";
import { eventually, fixture, seated } from "./fixtures/seats.js";

describe("the stand-in for Dice So Nice", () => {
  const at = seated({ generation: 14, modules: [fixture("dice-so-nice")] }, "GM");
  const rolling = () => game.modules.get("dice-so-nice").test.rolling();
  const stop = () => at.gm.evaluate(() => game.modules.get("dice-so-nice").test.stop());
  const row = (id) => at.gm.locator(`#chat [data-message-id="${id}"]`);
  beforeAll(() => at.gm.evaluate(() => ui.sidebar.expand()));

  test("hides a new message whole until the dice stop", async () => {
    const message = await at.gm.evaluate(async () => {
      const { id } = await new Roll("2d6").toMessage();
      globalThis.heard = false;
      void game.dice3d.waitFor3DAnimationByMessageID(id).then((done) => (globalThis.heard = done));
      return id;
    });
    await row(message).waitFor({ state: "attached" });
    expect(await row(message).isVisible()).toBe(false);
    expect(await at.gm.evaluate(() => globalThis.heard)).toBe(false);
    await stop();
    await row(message).waitFor();
    await eventually(at.gm, () => globalThis.heard).toBe(true);
  });

  test("hides only the .dice-roll of a roll gained by an update, in a batch too", async () => {
    const message = await at.gm.evaluate(async () => {
      const { id } = await ChatMessage.create({ content: "Waiting" });
      const content = '<p>A hit</p><div class="dice-roll">7</div>';
      const updates = [{ _id: id, content, rolls: [await new Roll("2d6").evaluate()] }];
      await foundry.documents.modifyBatch([{ action: "update", documentName: "ChatMessage", updates }]);
      return id;
    });
    await row(message).getByText("A hit").waitFor();
    expect(await at.gm.evaluate(rolling)).toEqual([message]);
    expect(await row(message).locator(".dice-roll").isVisible()).toBe(false);
    await stop();
    await row(message).locator(".dice-roll").waitFor();
  });

  test("skips dice that were entered by hand", async () => {
    const message = await at.gm.evaluate(async () => {
      const roll = JSON.parse(JSON.stringify(await new Roll("2d6").evaluate()));
      roll.terms[0].method = "manual";
      return (await ChatMessage.create({ rolls: [JSON.stringify(roll)] })).id;
    });
    await row(message).waitFor();
    expect(await at.gm.evaluate(rolling)).toEqual([]);
  });
});
