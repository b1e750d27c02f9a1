// The screen is the store, and typing is never lost.
import { unexpected } from "../faults/support/world.js";
import { expect, expectActor, test } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";

const ELSIE = "Actor.fgActorElsie0000";
const stored = (seat, uuid, path) =>
  seat.run(([at, key]) => foundry.utils.getProperty(foundry.utils.fromUuidSync(at), key), [uuid, path]);
const addItem = (seat, data) =>
  withApi(
    seat,
    async ({ elsie }, item) => (await elsie.createEmbeddedDocuments("Item", [item]))[0].uuid,
    data,
  );

async function typeInto(field, text, key = "Enter") {
  await field.click();
  await field.pressSequentially(text);
  await field.press(key);
}

test("S4: the rows of a new effect table stay, with their line breaks, through Enter in its name", async ({
  player,
}) => {
  const uuid = await addItem(player, { name: "Omens", type: "save" });
  const sheet = await player.sheetAt(uuid);
  const rows = { crit: "One\nTwo", pass: "b", seven: "c", failure: "d", fumble: "e" };
  const rowOf = (result) => sheet.root.locator(`[name="system.rows.${result}"]`);
  for (const [result, text] of Object.entries(rows)) await typeInto(rowOf(result), text, "Tab");
  await sheet.field("Name").fill("Signs");
  await sheet.field("Name").press("Enter");
  await expect.poll(() => stored(player, uuid, "name")).toBe("Signs");
  expect(await stored(player, uuid, "system.rows")).toEqual(rows);
  for (const [result, text] of Object.entries(rows)) expect(await rowOf(result).inputValue()).toBe(text);
  await sheet.click("Roll on this table");
  const card = await player.posting(async () => (await player.saveWindow()).roll([6, 6]));
  expect(await card.root.locator(".fg-meaning").innerText()).toBe("One\nTwo");
});

test("typing replaces a number, a sign changes Grit, and the field then follows the store", async ({
  gm,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  const aim = sheet.field("Rating of Aim");
  await typeInto(aim, "2");
  await expect.poll(() => aim.inputValue()).toBe("+2");
  await withApi(gm, ({ elsie, own }) =>
    own(elsie, "Aim")
      .update({ "system.rating": 3 })
      .then(() => null),
  );
  await expect.poll(() => aim.inputValue()).toBe("+3");
  for (const [typed, grit] of [
    ["3", 3],
    ["+1", 4],
    ["-1", 3],
    ["2", 2],
  ]) {
    await typeInto(sheet.field("Grit"), typed);
    await expectActor(gm, "Elsie", { grit });
    await expect.poll(() => sheet.field("Grit").inputValue()).toBe(String(grit));
  }
  await typeInto(sheet.field("Grit"), "", "Backspace");
  await sheet.field("Grit").press("Enter");
  await player.notice("Type a number");
});

test("a refused value stays marked through other changes and a closing, until Escape", async ({ player }) => {
  let sheet = await player.sheet("Elsie");
  const aim = async () => [
    await sheet.field("Rating of Aim").inputValue(),
    await sheet.field("Rating of Aim").getAttribute("aria-invalid"),
  ];
  await typeInto(sheet.field("Rating of Aim"), "100");
  await typeInto(sheet.field("Rating of Roam"), "2");
  await expect.poll(() => sheet.field("Rating of Roam").inputValue()).toBe("+2");
  expect(await aim()).toEqual(["100", "true"]);
  await sheet.root.getByRole("textbox", { name: "Add a Fact" }).fill("Half writ");
  await sheet.field("Concept").fill("Still typing");
  await player.run(() => game.user.character.sheet.close({ animate: false }).then(() => null));
  await expect.poll(() => stored(player, ELSIE, "system.concept")).toBe("Still typing");

  sheet = await player.sheet("Elsie");
  await expect.poll(aim).toEqual(["100", "true"]);
  await expect.poll(() => sheet.readings()).toEqual(["Fact: Half writ"]);
  await sheet.field("Rating of Aim").press("Escape");
  expect(await aim()).toEqual(["+0", null]);
});

test("a long name wraps, focus enters a sheet, and stays near after a delete", async ({ player }) => {
  await addItem(player, {
    name: "Owes a Great Deal of Money to Nearly Everyone in the Valley, and Knows It",
    type: "fact",
    sort: 1e7,
  });
  const sheet = await player.sheet("Elsie");
  await player.run(() => game.user.character.sheet.close({ animate: false }).then(() => null));
  await player.sheetAt(ELSIE);
  expect(await sheet.root.evaluate((root) => root.matches(":focus-within"))).toBe(true);
  const sizes = await sheet.root
    .locator(".fg-facts textarea.fg-name")
    .last()
    .evaluate((it) => [
      it.scrollWidth - it.clientWidth,
      it.scrollHeight - it.clientHeight,
      it.clientHeight > 36,
    ]);
  expect(sizes).toEqual([0, 0, true]);
  const focused = () => player.run(() => document.activeElement.value);
  await sheet.click("Delete Steady Hands", { modifiers: ["Shift"] });
  await expect.poll(focused).toBe("Afraid of Heights");
  await sheet.click("Delete Afraid of Heights");
  await player.page.locator("dialog [data-action=yes]").click();
  await expect.poll(focused).toBe("Never Forgets a Road");
});

test("a number that is still in its box counts and shows in the Mod, and one that cannot be read stops the roll", async ({
  player,
}) => {
  const window = await (await player.sheet("Elsie")).start("Aim");
  await window.field("Any other number").fill("four");
  await window.click("Roll");
  await player.notice("“four” is not a whole number.");
  expect(await window.mod()).toBe("+0");
  await window.field("Any other number").fill("-400");
  await window.field("Any other number").press("Backspace");
  await window.field("Any other number").press("Backspace");
  await expect.poll(() => window.mod()).toBe("−4");
  expect(await window.parts()).toEqual(["+0 Aim Skill", "−4 Penalty"]);
  expect(await (await player.posting(() => window.roll([5, 5]))).parts()).toEqual([
    "+0 Aim Skill",
    "−4 Penalty",
  ]);
});

test("a typed number counts on a shared Save from either Roll, and another user's is quoted as lost", async ({
  gm,
  player,
}) => {
  for (const from of ["window", "card"]) {
    const id = await withApi(player, async ({ api, elsie }) => (await api.openSave({ actor: elsie })).id);
    const card = player.cardWithId(id);
    await gm.cardWithId(id).click("Adjust");
    await (await gm.saveWindow()).field("Other bonus or penalty").fill(`+1 ${from}`);
    await card.click("Invoke Facts");
    const window = await player.saveWindow();
    await window.field("Any other number").fill("-2 rain");
    await expect.poll(() => window.mod()).toBe("−2");
    await { window, card }[from].click("Roll");
    await card.shows("Outcome");
    expect(await card.parts()).toEqual(["−2 rain added by Player 1"]);
    await gm.notice(`“+1 ${from}” was not stored`);
  }
  expect(await player.settledNotices()).toEqual([]);
});

test("a number that is typed over a newer one says so, unless it is a change", async ({ gm, player }) => {
  const grit = (await player.sheet("Elsie")).field("Grit");
  for (const [typed, theirs, ends, notices] of [
    ["+1", 5, 6, 0],
    ["2", 8, 2, 1],
  ]) {
    await grit.fill(typed);
    await withApi(gm, async ({ elsie }, to) => void (await elsie.update({ "system.grit": to })), theirs);
    await expect.poll(() => grit.evaluate((it) => it.defaultValue)).toBe(String(theirs));
    await grit.press("Enter");
    await expect.poll(() => grit.evaluate((it) => [it.value, it.ariaBusy])).toEqual([String(ends), null]);
    expect(await player.notices()).toHaveLength(notices);
  }
  await player.notice("Grit: someone else wrote “8”");
});

test("a number's button takes a label that has no number, and leaves another typed number alone", async ({
  player,
}) => {
  const window = await (await player.sheet("Elsie")).start("Aim");
  const [label, number] = [window.field("Other bonus or penalty"), window.field("Any other number")];
  const expectParts = (...parts) => expect.poll(() => window.parts()).toEqual(["+0 Aim Skill", ...parts]);
  await label.fill("-2 mud");
  await window.click("+1");
  await expectParts("+1 Bonus", "−2 mud");
  await window.click("−2");
  await label.fill("fog");
  await number.fill("-3");
  await window.root.locator("[data-action=addNumber]").dblclick();
  await expectParts("+1 Bonus", "−2 mud", "−3 fog");
  expect([await label.inputValue(), await number.inputValue(), await player.settledNotices()]).toEqual([
    "",
    "",
    [],
  ]);
});

test("Enter in the GM's Adjust sets the field, and does not roll", async ({ gm, player }) => {
  const id = await withApi(
    player,
    async ({ api, elsie }) => (await api.openSave({ actor: elsie, opposed: true })).id,
  );
  await gm.cardWithId(id).click("Adjust");
  const window = await gm.saveWindow();
  await typeInto(window.field("GM's modifier"), "2");
  await typeInto(window.field("What is attempted"), "Haggle");
  await player.cardWithId(id).shows("Haggle");
  expect(await player.run((card) => game.messages.get(card).toObject().system, id)).toMatchObject({
    status: "open",
    modifier: 2,
  });
});

test("queued consequences keep their own targets and a clicked level, in a small window and through a closing", async ({
  table,
  gm: first,
}) => {
  await first.page.close();
  const gm = await table.join("Gamemaster", { viewport: { width: 1366, height: 768 } });
  await gm.panel("Consequence");
  let form = await gm.declareWindow();
  for (const [target, typed] of [
    ["Toll Keeper (2)", "1 Dent"],
    ["Bram", "1 Cut"],
  ]) {
    await form.target(target);
    await form.type(typed);
    await form.click("Add another");
  }
  await form.target("Elsie");
  await form.type("2 Crushed");
  await form.root.locator("[name=level][value='3']").check();
  await form.field("What happens").press("End");
  await form.field("What happens").pressSequentially(" Foot");
  const { y, height } = await form.button("Declare").boundingBox();
  expect(y + height).toBeLessThan(768);

  await form.close();
  await gm.panel("Consequence");
  form = await gm.declareWindow();
  await form.shows("Bram: Level 1 Harm: Cut");
  await form.submit();
  const cards = await gm.run(() =>
    game.messages.contents
      .slice(-3)
      .map(
        ({ system: { declared } }) =>
          `${declared.targets.map((it) => it.name)} ${declared.harm.level} ${declared.harm.name} ${declared.severity}`,
      ),
  );
  expect(cards).toEqual(["Toll Keeper (2) 1 Dent minor", "Bram 1 Cut minor", "Elsie 3 Crushed Foot severe"]);
});

test("handing out again swaps characters, gives out a new one, and leaves old rolls readable", async ({
  gm,
  player,
}) => {
  const roll = await rollFor(player, [1, 3]);
  await gm.run(() => Actor.create({ name: "Wren", type: "character" }).then(() => null));
  const handOut = gm.page.locator("#chat [data-action=handOut]");
  await handOut.click();
  const window = gm.window("fg-handout-window");
  await window.root.waitFor();
  await handOut.click();
  expect(await gm.page.locator(".fg-handout-window").count()).toBe(1);
  for (const [name, label] of Object.entries({
    Elsie: "Player 2",
    Bram: "Player 1",
    Wren: "Player 3",
    Odile: "Leave out",
  }))
    await window.field(name).selectOption({ label });
  await window.click("Hand them out");
  await window.closed();
  const seats = await gm.run(() =>
    game.users.players.map((user) => [
      user.character.name,
      ...game.actors.filter((it) => it.testUserPermission(user, "OWNER")).map((it) => it.name),
    ]),
  );
  expect(seats).toEqual([
    ["Bram", "Bram"],
    ["Elsie", "Elsie"],
    ["Wren", "Wren"],
  ]);
  for (const seat of [gm, player]) {
    await seat.cardWithId(roll).shows("does not own Elsie now");
    expect([await seat.cardWithId(roll).text(), await seat.cardWithId(roll).buttons()]).toEqual([
      expect.stringContaining("Failure"),
      [],
    ]);
  }
});

test("a second click brings a window to the front, and opens no other", async ({ player }) => {
  for (let click = 0; click < 2; click += 1)
    await withApi(player, ({ api, elsie, own }) => api.useItem(own(elsie, "Exert")));
  expect(await player.page.locator(".fg-save-window").count()).toBe(1);
});

test("the Call window follows its table, the selected npc and that npc's Skills", async ({ gm }) => {
  await (await gm.sheet("Toll Keeper")).add("Add a Skill", "Overcharge +2");
  await expect.poll(() => withApi(gm, ({ keeper, own }) => own(keeper, "Overcharge")?.system.rating)).toBe(2);
  await gm.run(() => void canvas.tokens.get("fgTokenKeeper001").control());
  await gm.panel("Save");
  const call = await gm.callWindow();
  await call.root.locator("[name=skill]").selectOption("Overcharge");
  const binary = await gm.run(
    async () =>
      (await game.packs.get("facts-and-grit.tables").getDocuments()).find((it) => it.system.binary).name,
  );
  for (const [label, ticked] of [
    [binary, true],
    ["None", false],
  ]) {
    await call.unfold("Other terms");
    await call.root.locator("[name=table]").selectOption({ label });
    await expect.poll(() => call.field("Binary").isChecked()).toBe(ticked);
  }
  const card = await gm.posting(() => call.click("Call for a Save"));
  expect(await card.parts()).toEqual(["+2 Overcharge Skill"]);
});

test("an Observer can read a Fact's description", async ({ third }) => {
  await (await third.sheet("The Old Bridge")).click("Rotten Planks");
  await expect.poll(() => third.window("fg-item-sheet").text()).toContain("One in three will not bear");
});

test("typing in a row that someone else deletes is reported, and does not go on in its neighbour", async ({
  gm,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  await sheet.row("Steady Hands").getByRole("textbox").fill("Steady Hands when");
  await gm.run(() =>
    game.actors
      .getName("Elsie")
      .items.getName("Steady Hands")
      .delete()
      .then(() => null),
  );
  await player.notice("“Steady Hands when” was not stored");
  await player.page.keyboard.type("sober\n");
  expect(await sheet.facts()).toEqual(["Afraid of Heights", "Never Forgets a Road"]);
});

test("a field that cannot keep a secret refuses one", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await sheet.add("Add gear", "secret: Dagger +1");
  await player.notice("it cannot be marked as secret here");
  const name = sheet.row("Steady Hands").getByRole("textbox");
  await name.fill("secret: Deserter");
  await name.press("Enter");
  await sheet.root.locator("[aria-invalid=true]").waitFor();
  expect([await sheet.gear(), (await player.actor("Elsie")).facts[0]]).toEqual([
    ["Climbing Rope"],
    "Steady Hands",
  ]);
});

test.for([
  ["its Save is corrected", (card) => card.update({ "system.correction": 9 })],
  ["its message is deleted", (card) => card.delete()],
])("text on a card is quoted to its writer when %s", async ([, change], { gm, player }) => {
  const id = await rollFor(player, [1, 3]);
  await gm.cardWithId(id).field("What happens").fill("The rope frays");
  await player.run(`(${change})(game.messages.get("${id}")).then(() => null)`);
  await expect.poll(() => gm.notices()).toEqual([expect.stringContaining("“The rope frays” was not stored")]);
});

test("text that was declared, proposed or carried into the form is not reported as lost", async ({
  gm,
  player,
}) => {
  const failure = async () => gm.cardWithId(await rollFor(player, [1, 3]));
  await (await failure()).declare("The rope frays");
  const second = await failure();
  await second.field("What happens").fill("The rope snaps");
  await second.click("More…");
  await (await gm.declareWindow()).submit();
  const seven = await rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
  await player.cardWithId(seven).propose("Calm");
  await (await gm.card("Calm")).click("No objection");
  await expectActor(player, "Elsie", { facts: expect.arrayContaining(["Calm"]) });
  expect([await gm.settledNotices(), await player.settledNotices()]).toEqual([[], []]);
});

test("text in an Item's sheet is quoted to its writer when the Item is deleted", async ({ gm, player }) => {
  const uuid = await addItem(player, { name: "Flask", type: "gear" });
  const sheet = await player.sheetAt(uuid);
  await sheet.root.locator("prose-mirror").getByRole("button", { name: "Edit" }).click();
  await player.page.keyboard.type("From my aunt.");
  await sheet.field("Name").fill("Silver Flask");
  await gm.run(async (it) => void (await foundry.utils.fromUuidSync(it).delete()), uuid);
  await sheet.closed();
  await expect
    .poll(async () => (await player.notices()).sort())
    .toEqual([expect.stringContaining("“From my aunt. · Silver Flask” was not stored")]);
});

test("text that is typed over someone else's newer text quotes theirs, and one's own is never quoted", async ({
  table,
  gm,
  player,
}) => {
  const concept = (await player.sheet("Elsie")).root.locator('[name="system.concept"]');
  for (const text of ["Scout ", "Guide"]) {
    await concept.fill(text);
    await concept.press("Enter");
    await expect.poll(() => stored(gm, ELSIE, "system.concept")).toBe(text.trim());
  }
  await concept.pressSequentially(" of the hills");
  await withApi(gm, async ({ elsie }) => void (await elsie.update({ "system.concept": "Smuggler" })));
  await expect.poll(() => concept.evaluate((it) => it.defaultValue)).toBe("Smuggler");
  expect(await player.settledNotices()).toEqual([]);
  await concept.press("Enter");
  await player.notice(
    "Concept: someone else wrote “Smuggler” while you were typing. “Guide of the hills” has",
  );
  await expect.poll(() => stored(gm, ELSIE, "system.concept")).toBe("Guide of the hills");

  await concept.fill("Ferryman");
  const back = table.host.wire.offline(player.name);
  await withApi(gm, async ({ elsie }) => void (await elsie.update({ "system.concept": "Poacher" })));
  await Promise.all([player.page.waitForEvent("load"), back()]);
  await expect.poll(() => concept.inputValue()).toBe("Ferryman");
  await concept.press("Enter");
  await player.notice("someone else wrote “Poacher”");
  expect(unexpected(table.errors.splice(0))).toEqual([]);
});
