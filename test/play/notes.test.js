import { describe } from "vitest";
import { expect, testWith } from "./support/fixtures.js";
import { withApi } from "./support/scenes.js";

const stored = (seat) => withApi(seat, ({ elsie }) => elsie.system.notes);

async function editNotes(seat) {
  const sheet = await seat.sheet("Elsie");
  await sheet.unfold("Notes");
  await sheet.root.locator("prose-mirror").getByRole("button", { name: "Edit" }).click();
  return { sheet, editor: sheet.root.locator("prose-mirror [contenteditable=true]") };
}

describe.each([
  [13, { editorOpen: "property", editorRemoved: "saved" }],
  [14, {}],
])("notes, on %i", (generation, unknowns) => {
  const test = testWith({ generation, unknowns });

  test("two people who write at once both keep their text, also when one just closes the sheet", async ({
    gm,
    player,
  }) => {
    const [first, second] = [await editNotes(gm), await editNotes(player)];
    expect((await first.editor.boundingBox()).height).toBeGreaterThan(200);
    await first.editor.press("Control+Home");
    await second.editor.press("Control+End");
    await Promise.all([
      first.editor.pressSequentially("Watched. "),
      second.editor.pressSequentially(" Owes the ferryman."),
    ]);
    await first.sheet.root.locator("prose-mirror").getByRole("button", { name: "Save" }).click();
    await expect.poll(() => stored(player)).toContain("Watched.");
    await second.editor.pressSequentially(" Twice.");
    await second.sheet.close();
    await expect.poll(() => stored(gm)).toMatch(/Watched\..*Owes the ferryman\. Twice\./s);
    await first.sheet.shows("Twice.");
  });

  /** The player writes, loses the connection, and is back after `meanwhile`. */
  async function writeOffline(table, player, text, meanwhile) {
    const writing = await editNotes(player);
    const back = table.host.wire.offline(player.name);
    await player.notice("The connection dropped.");
    await writing.editor.press("Control+End");
    await writing.editor.pressSequentially(text);
    await meanwhile(writing.sheet);
    await Promise.all([player.page.waitForEvent("load"), back()]);
    await player.ready();
  }

  test("what is saved or closed while offline is stored afterwards", async ({ table, gm, player }) => {
    await writeOffline(table, player, " Closed.", (sheet) => sheet.close());
    await player.notice("has now been stored");
    await writeOffline(table, player, " Saved.", (sheet) =>
      sheet.root.locator("prose-mirror").getByRole("button", { name: "Save" }).click(),
    );
    await expect.poll(() => stored(gm)).toMatch(/Closed\. Saved\./);
  });

  test("what two people wrote while one was offline is all kept", async ({ table, gm, player }) => {
    await writeOffline(table, player, " Mine.", () =>
      withApi(gm, async ({ elsie }) => void (await elsie.update({ "system.notes": "<p>Theirs.</p>" }))),
    );
    await player.notice("added at the end");
    await expect.poll(() => stored(gm)).toMatch(/^<p>Theirs\.<\/p><p>.*Mine\.<\/p>$/);
  });
});
