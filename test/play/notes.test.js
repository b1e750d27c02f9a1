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
});
