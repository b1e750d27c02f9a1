// Where windows open on a laptop's screen.
import { expect, test } from "./support/fixtures.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };

const boxOf = ({ root }) => root.boundingBox();

async function expectSideBySide(seat, ...windows) {
  const chat = seat.page.locator("#sidebar:has(.expanded), #chat-notifications:has(#chat-message)").first();
  const boxes = await Promise.all([...windows, { root: chat }].map(boxOf));
  boxes.sort((a, b) => a.x - b.x);
  for (const [index, { x, y, width, height }] of boxes.slice(0, -1).entries()) {
    expect(x + width).toBeLessThanOrEqual(boxes[index + 1].x);
    expect([x >= 0, y >= 0, y + height <= 768]).toEqual([true, true, true]);
  }
}

async function drag(window, by) {
  const { x, y } = await boxOf(window);
  const { mouse } = window.seat.page;
  await mouse.move(x + 100, y + 15);
  await mouse.down();
  await mouse.move(x + 100 + by, y + 15);
  await mouse.up();
  return boxOf(window);
}

const openSheet = (seat) => seat.sheetAt("Actor.fgActorElsie0000");

test.for([false, true])(
  "the two windows in use sit side by side, clear of the chat (collapsed: %s)",
  async (collapsed, { table }) => {
    const player = await table.join("Player 1", { ...LAPTOP, collapsed });
    const overview = await player.tableWindow();
    const sheet = await openSheet(player);
    await expectSideBySide(player, overview, sheet);
    const [skills, holdings] = await Promise.all(
      [".fg-skills", ".fg-holdings"].map((it) => sheet.root.locator(it).boundingBox()),
    );
    expect(holdings.y, "the narrowed sheet keeps its two columns").toBe(skills.y);
    const save = await sheet.start("Exert");
    await expectSideBySide(player, sheet, save);
    for (const window of [save, overview]) await window.close();
    await expectSideBySide(player, sheet, await sheet.start("Exert"));
    await expectSideBySide(player, await player.tableWindow());
  },
);

test("a window that was moved stays there, and opens there again", async ({ table }) => {
  const player = await table.join("Player 1", LAPTOP);
  const sheet = await openSheet(player);
  const moved = await drag(sheet, -440);
  const save = await sheet.start("Exert");
  await expectSideBySide(player, sheet, save);
  const { x } = await drag(save, 150);
  for (const window of [save, sheet]) await window.close();

  await player.tableWindow();
  expect(await boxOf(await openSheet(player))).toEqual(moved);
  expect(await boxOf(await sheet.start("Exert"))).toMatchObject({ x });
});

test("on a wide screen a third window covers neither of the others", async ({ table }) => {
  const player = await table.join("Player 1", { viewport: { width: 2000, height: 768 } });
  const [overview, sheet] = [await player.tableWindow(), await openSheet(player)];
  await expectSideBySide(player, overview, sheet, await sheet.start("Exert"));
});
