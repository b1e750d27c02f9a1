import { describe, expect, test } from "vitest";
import { eventually, openSheet, seated } from "./fixtures/seats.js";
import { id } from "./fixtures/table.js";
import { startHost, UNKNOWNS } from "../../tools/host/server/index.ts";

const update = (page, name, changes) =>
  page.evaluate(
    ([name, changes]) =>
      game.actors
        .getName(name)
        .update(changes)
        .then(
          (result) => (result ? "document" : "undefined"),
          () => "rejects",
        ),
    [name, changes],
  );

async function openEditor(page) {
  await openSheet(page, "Hero");
  await page.locator(".tiny-sheet").getByLabel("Edit").click();
}
const closeSheet = (page) =>
  page.evaluate(async () => void (await game.actors.getName("Hero").sheet.close()));

/** For each switch, what a user or a system would do to find out which way it goes. */
const PROBES = {
  unchangedUpdate: ({ gm }) => update(gm, "Hero", { name: "Hero" }),
  invalidUpdate: ({ gm }) => update(gm, "Hero", { "system.mood": "odd" }),
  refusedUpdate: ({ ann }) => update(ann, "Rat", { name: "Mine" }),
  secondCreate: ({ gm }) =>
    gm.evaluate(async (_id) => {
      const rat = game.actors.getName("Rat");
      const twice = async (parent) => {
        for (const name of ["First", "Second"])
          await Item.create({ _id, name, type: "thing" }, { keepId: true, parent });
        return (
          (parent ?? game).items.get(_id).name === "Second" && rat.toObject().items.length <= 2 && "replaces"
        );
      };
      const [world, embedded] = [
        await twice(null).catch(() => "rejects"),
        await twice(rat).catch(() => "rejects"),
      ];
      return world === embedded ? world : "mixed";
    }, id("twice")),
  jointData: ({ gm }) =>
    gm.evaluate(() => {
      globalThis.validated = [];
      game.actors.getName("Hero").updateSource({ "system.luck": 5 }, { dryRun: true });
      return globalThis.validated[0].includes("mood") ? "whole" : "changes";
    }),
  async jointFailure({ gm, table }) {
    const doomed = await gm.evaluate(async () => (await Actor.create({ name: "Doomed", type: "hero" })).id);
    await update(gm, "Doomed", { "system.luck": 13 });
    const bob = await table.join("Bob");
    const invalid = await bob.evaluate((id) => game.actors.invalidDocumentIds.has(id), doomed);
    await bob.close();
    return invalid ? "saves" : "stops";
  },
  stoppedBatch: ({ gm }) =>
    gm.evaluate(async () => {
      Hooks.once("preCreateChatMessage", () => false);
      const say = (content) => ({ action: "create", documentName: "ChatMessage", data: [{ content }] });
      await foundry.documents.modifyBatch([say("Cancelled"), say("Other")]);
      return game.messages.some(({ content }) => content === "Other") ? "alone" : "all";
    }),
  missingPart: ({ gm }) =>
    gm.evaluate(async () => {
      const sheet = await game.actors.getName("Hero").sheet.render({ force: true });
      sheet._replaceHTML({}, sheet.window.content, { parts: ["body"] });
      const way = sheet.window.content.childElementCount ? "kept" : "removed";
      await sheet.close();
      return way;
    }),
  chatInputKey: ({ gm }) =>
    gm.evaluate(
      () =>
        new Promise((resolve) => {
          Hooks.once("renderChatInput", (_, elements) =>
            resolve(elements["#chat-message"] ? "given" : "missing"),
          );
          ui.sidebar.toggleExpanded();
        }),
    ),
  async cancelledChat({ gm }) {
    await gm.evaluate(() => Hooks.once("chatMessage", () => false));
    await gm.locator("textarea#chat-message, #chat-message [contenteditable]").fill("Hush");
    await gm.keyboard.press("Enter");
    return gm.locator("#chat-message").evaluate(({ value }) => (value ? "kept" : "cleared"));
  },
  async readOnlyButtons({ gm, ann }) {
    await update(gm, "Rat", { "ownership.default": 2 });
    await eventually(ann, () => game.actors.getName("Rat").visible).toBe(true);
    await openSheet(ann, "Rat");
    expect(await ann.getByLabel("Luck").isDisabled()).toBe(true);
    return (await ann.getByText("Bless").isDisabled()) ? "disabled" : "enabled";
  },
  async editorOpen({ gm }) {
    await openEditor(gm);
    const way = await gm
      .locator(".tiny-sheet prose-mirror")
      .evaluate((editor) => editor.open && (editor.hasAttribute("open") ? "attribute" : "property"));
    await closeSheet(gm);
    return way;
  },
  async editorRemoved({ gm }) {
    await openEditor(gm);
    await gm.keyboard.type("Unsaved");
    await closeSheet(gm);
    await update(gm, "Hero", { "system.motto": "After that" });
    return gm.evaluate(() => (game.actors.getName("Hero").system.story ? "saved" : "dropped"));
  },
};

const NOT_ON = { 13: ["jointFailure", "stoppedBatch"], 14: ["editorOpen"] };
const ways = (index) => Object.entries(UNKNOWNS).map(([name, ways]) => [name, ways.at(index)]);

describe.each([
  [13, "by default", ways(0), {}],
  [14, "by default", ways(0), {}],
  [13, "the second way", ways(1)],
  [14, "the last way", ways(-1)],
])("on %i, %s", (generation, _, expected, unknowns = Object.fromEntries(expected)) => {
  const at = seated({ generation, unknowns }, "GM", "Ann");

  test.for(expected.filter(([name]) => !NOT_ON[generation].includes(name)))("%s: %s", async ([name, way]) => {
    expect(await PROBES[name](at)).toBe(way);
  });
});

test("a switch or a way that does not exist is refused", async () => {
  await expect(startHost({ unknowns: { weather: "fair" } })).rejects.toThrow('no unknown "weather"');
  await expect(startHost({ unknowns: { jointData: "some" } })).rejects.toThrow("whole, changes");
});
