// Typed text is read as meant, or its reading is shown first. test/rules has the ways in which it can be typed.
import { expect, expectActor, test } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";

const lineOf = (sheet, label) => sheet.root.getByRole("textbox", { name: label });

test("a pasted list with a bad line is shown, and can be mended", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await sheet.paste("Add Harm", "1 Cut\n7 Doom\n2 Burn");
  await expect
    .poll(() => sheet.readings())
    .toEqual(["Level 1 Harm: Cut", expect.stringContaining("from 1 to 4"), "Level 2 Harm: Burn"]);
  await lineOf(sheet, "Add Harm").press("Enter");
  await player.notice("because of the line “7 Doom”");
  await sheet.add("Add Harm", (await lineOf(sheet, "Add Harm").inputValue()).replace("7", "4"));
  await expectActor(player, "Elsie", { harm: ["1 Cut", "4 Doom", "2 Burn"] });
  expect(await sheet.readings()).toEqual([]);
});

test("a pasted list waits, keeps a switched line through others' changes, and Enter makes what is shown", async ({
  gm,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  await sheet.paste("Add gear", "Arrows x20\nTorch\nTorch\nForm B -1");
  await sheet.root.getByRole("group", { name: "Form B -1" }).getByText("Keep as typed").click();
  await withApi(gm, ({ elsie }) => elsie.update({ "system.concept": "Changed" }).then(() => null));
  await expect.poll(() => sheet.field("Concept").inputValue()).toBe("Changed");
  expect(await sheet.readings()).toEqual([
    "20 × “Arrows” at +0",
    "“Torch” at +0",
    "“Torch” at +0",
    "“Form B -1” at +0",
  ]);
  expect(await sheet.gear()).toEqual(["Climbing Rope"]);
  await player.page.keyboard.press("Enter");
  const gear = () =>
    withApi(gm, ({ elsie }) =>
      elsie.itemTypes.gear.map(({ name, system }) => `${system.quantity} ${name} ${system.bonus}`),
    );
  await expect.poll(gear).toEqual(["1 Climbing Rope 1", "20 Arrows 0", "2 Torch 0", "1 Form B -1 0"]);
});

test("T1: a Skill that is typed again takes the new rating", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await sheet.root.locator("[data-action=editSkills]").click();
  await lineOf(sheet, "Add a Skill").fill("exert 2");
  await expect.poll(() => sheet.readings()).toEqual(["Exert becomes +2"]);
  await player.page.keyboard.press("Enter");
  await expect.poll(() => sheet.field("Rating of Exert").inputValue()).toBe("+2");
  expect(await sheet.skills()).toHaveLength(12);
});

test("C2: the quick field shows what it will declare, takes the other reading, and declares once", async ({
  table,
  gm,
  player,
}) => {
  const save = gm.cardWithId(await rollFor(player, [1, 3]));
  await save.field("What happens").fill("3 guards arrive");
  await expect.poll(() => save.readings()).toEqual(["Level 3 Harm: guards arrive"]);
  await save.click("As a complication");
  table.host.wire.latency(60);
  const card = await gm.posting(() =>
    save.field("What happens").evaluate(async ({ form }) => {
      const button = form.querySelector("[type=submit]");
      // Enter is held down until the field has gone.
      while (button.isConnected) await new Promise((next) => setTimeout(next, 0, button.click()));
    }),
  );
  expect(await card.text()).toMatch(/^3 guards arrive/);
  await player.sees(card);
  expect(await gm.run(() => game.messages.filter(({ type }) => type === "consequence").length)).toBe(1);
  expect(await gm.page.locator(".fg-declare-window").count()).toBe(0);
});

test("a line on a card ticks the clock that it names, as a threat's line does", async ({ gm, player }) => {
  await gm.run(async () => {
    await game.actors
      .getName("The Old Bridge")
      .createEmbeddedDocuments("Item", [{ type: "clock", name: "Thrown Out" }]);
  });
  const save = gm.cardWithId(await rollFor(player, [1, 3]));
  const field = save.field("What happens");
  await field.fill("They bar the door -> Throne Out");
  await field.press("Enter");
  await gm.notice("no clock called “Throne Out”");
  await field.fill("They bar the door -> Thrown Out");
  await (await gm.posting(() => field.press("Enter"))).shows("Thrown Out");
  const { text, tick } = await gm.run(() => game.messages.contents.at(-1).system.toObject().declared);
  expect([text, tick]).toEqual(["They bar the door", expect.objectContaining({ name: "Thrown Out" })]);
});

test("a chat line finds tables, Skills, Facts, allies and foes wherever they are named", async ({
  gm,
  player,
}) => {
  const lines = [
    ["/save -2 poison", ["−2 Penalty"], "Swallowing poison"],
    ["/save Exert+1", ["+1 Exert Skill", "+1 Bonus"], "Exert"],
    [
      "/throw exert -1 opposed rain +Strong",
      ["+1 Exert Skill", "+1 Strong Bram", "−1 rain"],
      "Against the GM",
    ],
    ["/throw aim -1 Afraid of Heights", ["+0 Aim Skill", "−1 Afraid of Heights"], "Write a new Fact"],
    [
      "/throw sway opposed @toll keeper +greedy",
      ["+0 Sway Skill", "+1 Greedy Toll Keeper"],
      "Against the GM at +1",
    ],
  ];
  for (const [line, parts, text] of lines) {
    const card = await player.posting(() => player.say(line, [4, 4, 3, 4]));
    expect(await card.parts(), line).toEqual(parts);
    await card.shows(text);
  }
  await player.say("/throw exert -Climbing Rope");
  await player.notice("“Climbing Rope” is gear");
  await gm.say("/rest Elsie and Bram");
  await gm.confirm("Long Rest");
  await (await gm.card("Long Rest")).shows("Elsie and Bram");
});

test("a link's label may have bold text in it", async ({ player }) => {
  await player.run(() =>
    ChatMessage.create({ content: "<p>Now [[/save binary]]{stay <b>on</b> it} please.</p>" }).then(
      () => null,
    ),
  );
  const message = player.page.locator("#chat .message-content").last();
  await message.getByRole("button", { name: "stay on it" }).click();
  expect(await message.innerText()).toBe("Now stay on it please.");
  expect(await (await player.saveWindow()).field("What is attempted").inputValue()).toBe("stay on it");
});
