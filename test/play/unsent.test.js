// Text that is typed in a window and not sent is there when the window opens again, or is quoted once.
import { hold, isWrite, packet } from "../faults/support/wire.js";
import { unexpected } from "../faults/support/world.js";
import { expect, test } from "./support/fixtures.js";
import { offline, remove, voided } from "./support/mishaps.js";
import { rollFor, withApi } from "./support/scenes.js";

const share = (seat) => withApi(seat, async ({ api, elsie }) => (await api.openSave({ actor: elsie })).id);
const addGear = (seat, name) =>
  withApi(
    seat,
    async ({ elsie }, it) =>
      (await elsie.createEmbeddedDocuments("Item", [{ name: it, type: "gear" }]))[0].uuid,
    name,
  );

test("a typed number is quoted if its Save ends behind a closed window or a dropped connection, and rolls through a drop", async ({
  table,
  gm,
  player,
}) => {
  async function typed(label) {
    const id = await share(player);
    await player.cardWithId(id).click("Invoke Facts");
    const window = await player.saveWindow();
    await window.field("Other bonus or penalty").fill(label);
    await window.field("Any other number").fill("2");
    return { id, window };
  }
  const closed = await typed("Closed");
  await closed.window.close();
  expect(await player.settledNotices()).toEqual([]);
  await player.cardWithId(closed.id).click("Roll");
  await player.notice("“Closed · 2” was not stored");

  const gone = await typed("Gone");
  await offline(table, player, () => gm.cardWithId(gone.id).click("Void"));
  await player.notice("“Gone · 2” was not stored");

  const down = await typed("Down");
  await offline(table, player, async () => {
    await down.window.click("Roll");
    await (await player.outbox()).shows("Roll");
  });
  await gm.cardWithId(down.id).shows("Outcome");
  expect(await gm.cardWithId(down.id).parts()).toEqual(["+2 Down added by Player 1"]);
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});

test("any text is quoted when its window has no more to show, at once or after a dropped connection", async ({
  table,
  gm,
  player,
}) => {
  const id = await share(player);
  await player.cardWithId(id).click("Invoke Facts");
  await (await player.saveWindow()).root.locator("[name=attempt]").fill("Leap the gap");
  await gm.cardWithId(id).click("Void");
  await player.notice("“Leap the gap” was not stored, because");
  // Anything that the closing window had sent would be answered before this is.
  await share(player);
  expect(await player.notices()).toHaveLength(1);

  const uuid = await addGear(player, "Lantern");
  await (await player.sheetAt(uuid)).field("Name").fill("Storm Lantern");
  await offline(table, player, () => remove(gm, uuid));
  await player.notice("“Storm Lantern” was not stored");
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});

test("a form takes no typing while its consequence is on its way, and does not come back with it", async ({
  table,
  gm,
}) => {
  await gm.panel("Consequence");
  const form = await gm.declareWindow();
  await form.target("Elsie");
  await form.type("2 Broken Ribs");
  const write = hold(table.host, "request", isWrite);
  await form.click("Declare");
  await write.reached;
  for (const window of [async () => form, () => gm.panel("Consequence").then(gm.declareWindow)]) {
    const waiting = await window();
    await waiting.field("What happens").pressSequentially(" more");
    expect(await waiting.field("What happens").inputValue()).toBe("2 Broken Ribs");
    await waiting.close();
  }
  await gm.posting(() => write.release());
  await gm.panel("Consequence");
  expect(await (await gm.declareWindow()).field("What happens").inputValue()).toBe("");
});

test("closed windows and sheets stay closed through a dropped connection, and keep their text", async ({
  table,
  gm,
}) => {
  const opened = (name, window) => () => gm.panel(name).then(window);
  const save = async () => {
    const sheet = await gm.sheet("Elsie");
    const window = await sheet.start("Exert");
    await sheet.root.locator("[data-action=close]").dispatchEvent("click");
    await sheet.closed();
    return window;
  };
  const pen = await gm.tableWindow();
  await pen.row("Elsie").write();
  await pen.root.locator("[data-add=member]").fill("Smoke");
  await pen.close();
  const places = [
    [save, "[name=attempt]"],
    [() => gm.sheet("Bram"), "[data-add=fact]"],
    [opened("Consequence", gm.declareWindow), "[name=text]"],
    [opened("Save", gm.callWindow), "[name=attempt]"],
  ];
  for (const [open, field] of places) {
    const window = await open();
    await window.root.locator(field).fill("Smoke");
    await window.close();
  }
  await offline(table, gm);
  expect(await gm.page.locator(".application.facts-and-grit").count()).toBe(0);
  for (const [open, field] of [...places, [() => gm.tableWindow(), "[data-add=member]"]]) {
    const window = await open();
    await expect.poll(() => window.root.locator(field).inputValue()).toBe("Smoke");
    await window.close();
  }
  expect((await gm.settledNotices()).filter((it) => it.includes("Smoke"))).toEqual([]);
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});

test.for([
  ["Other bonus or penalty", "Late +1"],
  ["What is attempted", "Leap the gap"],
])("%s is quoted when it reaches its Save too late", async ([label, text], { table, gm, player }) => {
  const id = await share(player);
  await player.cardWithId(id).click("Invoke Facts");
  const window = await player.saveWindow();
  const late = hold(table.host, "request", (it) => it.user === player.name && packet("command")(it));
  await window.field(label).fill(text);
  await window.field(label).press(label.startsWith("Other") ? "Enter" : "Tab");
  await late.reached;
  await gm.cardWithId(id).click("Void");
  await window.closed();
  late.release();
  await player.notice("no longer open");
  await expect.poll(async () => (await player.notices()).filter((it) => it.includes(text))).toHaveLength(1);
});

test("a closed form is quoted, with its queue, once no button leads back to it", async ({ gm, player }) => {
  for (const [text, end] of [
    ["Bells ring", (id) => remove(gm, `ChatMessage.${id}`)],
    ["Doors slam", (id) => voided(gm.cardWithId(id))],
    ["Dogs bark", (id) => gm.cardWithId(id).declare("2 Broken Ribs")],
  ]) {
    const id = await rollFor(player, [1, 2]);
    await gm.cardWithId(id).click("More…");
    const form = await gm.declareWindow();
    await form.type("A fall");
    await form.click("Add another");
    await form.type(text);
    await form.close();
    await end(id);
    await gm.notice(`“A fall · ${text}” was not stored`);
  }
  expect((await gm.notices()).filter((it) => it.includes("A fall"))).toHaveLength(3);
});

test("a closed sheet's text is quoted when its Item or its row is deleted", async ({ gm, player }) => {
  const rope = await addGear(player, "Rope");
  const sheet = await player.sheetAt(rope);
  await sheet.field("Bonus").fill("lots");
  await sheet.close();
  await player.notice("lots");
  await remove(gm, rope);
  await player.notice("“lots” was not stored");

  const flask = await addGear(player, "Flask");
  const elsie = await player.sheet("Elsie");
  await elsie.root
    .locator(`[data-item-id="${flask.split(".").at(-1)}"] [data-item-field=name]`)
    .fill("Flask (secret)");
  await elsie.close();
  await player.notice("secret");
  await remove(gm, flask);
  await player.sheet("Elsie");
  await player.notice("“Flask (secret)” was not stored");
  expect((await player.notices()).filter((it) => it.includes("was not stored"))).toHaveLength(2);
});

test("a form that holds only its card's text closes when the card declares that", async ({ gm, player }) => {
  const card = gm.cardWithId(await rollFor(player, [1, 2]));
  await card.root.locator("[name=declaration]").fill("Bells ring");
  await card.click("More…");
  const form = await gm.declareWindow();
  await card.root.locator("[name=declaration]").press("Enter");
  await form.closed();
  expect(await gm.settledNotices()).toEqual([]);
});

test("the reason for settling a Save is stored, and is not quoted", async ({ gm, player }) => {
  const card = gm.cardWithId(await share(player));
  await card.click("Adjust");
  const window = await gm.saveWindow();
  await window.root.locator("summary:has(~ form [name=because])").click();
  await window.root.locator("[name=because]").fill("Steady Hands");
  await window.root.locator("[data-as=trivial]").click();
  await card.shows("Steady Hands");
  await window.closed();
  expect(await gm.settledNotices()).toEqual([]);
});

test("a Skill that is typed and not entered is there again in Edit mode", async ({ gm, player }) => {
  const sheet = await player.sheet("Elsie");
  const [edit, field] = ["[data-action=editSkills]", "[data-add=skill]"].map((it) => sheet.root.locator(it));
  await edit.click();
  await field.fill("Sail +2");
  await edit.click();
  await field.waitFor({ state: "detached" });
  await edit.click();
  await expect.poll(() => field.inputValue()).toBe("Sail +2");
  expect([await player.settledNotices(), await gm.settledNotices()]).toEqual([[], []]);
});
