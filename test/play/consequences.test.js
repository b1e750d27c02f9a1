import { expect, expectActor, test } from "./support/fixtures.js";
import { rollFor } from "./support/scenes.js";

const failure = async (gm, player) => gm.sees(player.cardWithId(await rollFor(player, [1, 3])));
const has = (name) => ({ facts: expect.arrayContaining([name]) });
const lacks = (name) => ({ facts: expect.not.arrayContaining([name]) });

async function leaveFact(form, name, on) {
  await form.unfold("Leave a Fact behind");
  await form.field("Fact").fill(name);
  await form.root.locator("[name=on]").selectOption({ label: on });
}

test("C2: each of the eight kinds has its own icon and its effect", async ({ gm, player, second, third }) => {
  const firstKeeper = "Scene.fgSceneBridge000.Token.fgTokenKeeper001.Actor.fgActorKeeper000";
  const kinds = [
    ["Harm", () => {}, "Elsie", { harm: ["1 It happens"] }],
    [
      "Enemy advantage",
      (form) => leaveFact(form, "High Ground", "Toll Keeper"),
      firstKeeper,
      has("High Ground"),
    ],
    ["Lost opportunity", (form) => leaveFact(form, "Too Late", "The targets"), "Elsie", has("Too Late")],
    ["Exposure", (form) => leaveFact(form, "Seen", "The targets"), "Elsie", has("Seen")],
    [
      "Narrative complication",
      (form) => leaveFact(form, "Fog", "The Old Bridge"),
      "The Old Bridge",
      has("Fog"),
    ],
    ["Magical backlash", (form) => leaveFact(form, "Glowing", "The targets"), "Elsie", has("Glowing")],
    [
      "Broken equipment",
      (form) => form.field("Elsie: Climbing Rope").check(),
      "Elsie",
      { broken: ["Climbing Rope"] },
    ],
    ["Escalation", (form) => leaveFact(form, "On Fire", "The Old Bridge"), "The Old Bridge", has("On Fire")],
  ];
  const icons = new Set();
  for (const [kind, fill, holder, effect] of kinds) {
    const declared = await gm.posting(async () => {
      await gm.panel("Consequence");
      const form = await gm.declareWindow();
      await form.target("Elsie");
      await form.kind(kind);
      await form.type("It happens");
      await fill(form);
      await form.submit();
    });
    const card = await player.sees(declared);
    // A plain complication is not labelled.
    expect((await card.text()).toLowerCase().includes(kind.toLowerCase())).toBe(
      kind !== "Narrative complication",
    );
    expect(await (await second.sees(card)).buttons()).toEqual([]);
    icons.add(
      await card.root.locator(".fg-emblem i").evaluate((icon) => getComputedStyle(icon, "::before").content),
    );
    await card.click("Accept");
    await expectActor(third, holder, effect);
  }
  expect(icons.size).toBe(8);
  expect(icons).not.toContain("none");

  const window = await (await player.sheet("Elsie")).start("Exert");
  expect(
    await window.root.getByRole("group", { name: "Climbing Rope" }).getByRole("button").isDisabled(),
  ).toBe(true);
});

test("C4: several consequences of one Throw give 1 Grit, once all have landed", async ({ gm, player }) => {
  await (await failure(gm, player)).click("More…");
  const form = await gm.declareWindow();
  await form.type("2 Broken Ribs");
  await form.click("Add another");
  await form.type("The letter is lost");
  await form.submit();

  const later = await player.card("The letter is lost");
  await later.click("Accept");
  await later.shows("Landed");
  await expectActor(player, "Elsie", { grit: 1 });
  await (await player.card("Accept (+1 Grit)")).click("Accept (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 2, harm: ["2 Broken Ribs"] });
});

test("C4: one click says “as narrated”, and the Grit may be declined", async ({ gm, player }) => {
  const save = await failure(gm, player);
  const card = await player.sees(await gm.posting(() => save.click("As narrated")));
  await card.unfold("Another answer");
  await card.click("Accept without the Grit");
  await card.shows("Landed");
  expect(await gm.actor("Elsie")).toMatchObject({ grit: 1, harm: [] });
});

test("C1: a refused line stays on the Save's card", async ({ gm, player }) => {
  const save = await failure(gm, player);
  await save.declare("9 Obliterated");
  await gm.notice("Harm needs a level from 1 to 4");
  expect(await save.field("What happens").inputValue()).toBe("9 Obliterated");
  expect(await (await gm.posting(() => save.click("As narrated"))).text()).toContain("9 Obliterated");
});

test("C9: two claim a group's Resist at once; one throws for all, with help, and alone pays", async ({
  table,
  gm,
  player,
  second,
  third,
}) => {
  await gm.run(() =>
    game.actors
      .getName("Bram")
      .update({ "system.grit": 1 })
      .then(() => null),
  );
  for (const id of ["fgTokenElsie0000", "fgTokenBram00000"])
    await gm.page.locator(`#tokens [data-token-id=${id}] [data-action=control]`).click();
  const declared = await gm.posting(async () => {
    await gm.panel("Consequence");
    const form = await gm.declareWindow();
    await form.type("3 Crushed");
    await form.submit();
  });
  const seats = [player, second];
  const cards = await Promise.all(seats.map((seat) => seat.sees(declared)));

  // Neither claim reaches the keeper until both are on their way.
  const waiting = [];
  const stop = table.host.wire.intercept(({ phase, payload }) => {
    if (phase !== "request" || payload?.command?.action !== "resist") return undefined;
    return new Promise((go) => waiting.push(go) === 2 && (stop(), waiting.forEach((it) => it())));
  });
  await Promise.all(cards.map((card) => card.click("Resist (1 Grit)")));
  const watcher = await third.sees(declared);
  await watcher.shows("Resisting");
  const won = (await watcher.party("Elsie").text()).includes("Resisting") ? 0 : 1;
  const names = ["Elsie", "Bram"];
  await seats[1 - won].notice(`${names[won]} is already Resisting it.`);

  await cards[1 - won].click("Add to it");
  await (await seats[1 - won].saveWindow()).click("+1");
  await declared.click("Adjust");
  await (await gm.saveWindow()).choose("Aim");
  const window = await seats[won].saveWindow();
  await expect.poll(() => window.parts()).toEqual(["+0 Aim Skill", expect.stringContaining("+1 Bonus")]);
  await window.roll([6, 6]);
  await declared.click("Confirm");
  await expectActor(third, names[won], { grit: 0, harm: ["1 Crushed"] });
  await expectActor(third, names[1 - won], { grit: 1, harm: ["1 Crushed"] });
});

test("C6: backing out costs nothing, and with the house rule so does failing", async ({ gm, player }) => {
  await gm.run(() => game.settings.set("facts-and-grit", "payOnSuccess", true).then(() => null));
  const card = await player.sees(await gm.declare("1 Bruised", { on: "Elsie" }));
  const first = await card.resist();
  await first.click("Back out");
  await first.closed();
  await expect.poll(() => card.buttons()).toEqual(["Accept", "Resist (1 Grit)"]);
  await (await card.resist()).roll([1, 2]);
  await expectActor(gm, "Elsie", { grit: 1, harm: ["1 Bruised"] });
});

test("C7: a minor consequence is avoided in one click", async ({ gm, player }) => {
  const declared = await gm.declare("The keeper sees you", { on: "Elsie" });
  await (await (await player.sees(declared)).resist()).roll([5, 5]);
  await declared.click("Confirm");
  await declared.shows("Avoided");
  expect(await player.actor("Elsie")).toMatchObject({ grit: 0, harm: [] });
});

test("C9: the GM answers for an absent player, and lands it over a silent one", async ({ gm, player }) => {
  const save = await failure(gm, player);
  const card = await gm.posting(async () => {
    await save.click("More…");
    const form = await gm.declareWindow();
    await form.target("Elsie", "Bram");
    await form.type("1 Soaked");
    await form.submit();
  });
  await card.party("Bram").click("Accept");
  await expect.poll(async () => (await player.sees(card)).text()).toMatch(/Elsie To answer.*Bram Accepted/);
  await card.click("Land it now");
  await expectActor(player, "Elsie", { grit: 2, harm: ["1 Soaked"] });
  await expectActor(player, "Bram", { grit: 0, harm: ["1 Soaked"] });
});

test("undo takes back Harm, Facts, broken gear and Grit, and closes the card for good", async ({
  gm,
  player,
  second,
  third,
}) => {
  await (await failure(gm, player)).click("More…");
  const form = await gm.declareWindow();
  await form.kind("Broken equipment");
  await form.field("Elsie: Climbing Rope").check();
  await leaveFact(form, "Stranded", "The targets");
  const gear = await gm.posting(() => form.submit());
  await (await player.sees(gear)).click("Accept (+1 Grit)");
  await expectActor(second, "Elsie", { grit: 2, broken: ["Climbing Rope"], ...has("Stranded") });
  await gear.click("Undo");
  await expectActor(second, "Elsie", { grit: 1, broken: [], ...lacks("Stranded") });
  await gear.shows("Elsie's Climbing Rope is whole again.");
  expect([await gear.buttons(), await (await player.sees(gear)).buttons()]).toEqual([[], []]);

  const harm = await gm.declare("2 Broken Ribs", { on: "Elsie" });
  await (await (await player.sees(harm)).resist()).roll([1, 2]);
  await expectActor(third, "Elsie", { grit: 0, harm: ["2 Broken Ribs"] });
  await harm.click("Undo");
  await expectActor(third, "Elsie", { grit: 1, harm: [] });
});

test("C5: the Table window shows the party and all that waits, ends the scene and rests the party", async ({
  gm,
  player,
}) => {
  const window = await gm.tableWindow();
  await window.tool("Bram", "1 more Grit for Bram");
  await window.click("Declare a consequence");
  const form = await gm.declareWindow();
  await form.target("Elsie");
  await form.type("2 Broken Ribs");
  await form.submit();
  await window.shows("To be answered: Elsie");

  const sheet = await player.sheet("Elsie");
  await sheet.root.locator(".fg-waiting button").click();
  await player.window("chat-popout").click("Accept");
  await expect
    .poll(() => window.text())
    .toMatch(/Elsie .*Grit 1 Level 2 Harm: Broken Ribs Bram .*Grit 1 .*Waiting for an answer Nothing/i);
  await expect.poll(() => sheet.text()).not.toContain("Waiting for you");

  await window.tool("The Old Bridge", "Write on The Old Bridge");
  await window.root.locator("[data-add=scene]").fill("passing: Thick Fog");
  await window.root.locator("[data-add=scene]").press("Enter");
  await window.shows("Thick Fog");
  await window.click("End the scene");
  await gm.window("fg-confirm").shows("The Old Bridge: Thick Fog");
  await gm.window("fg-confirm").field("The Old Bridge: Thick Fog").check();
  await gm.window("fg-confirm").field("The Old Bridge").uncheck();
  await gm.confirm("End the scene");
  await expectActor(player, "The Old Bridge", { facts: ["Rotten Planks", "Gusting Wind"] });

  await window.click("Long Rest");
  await gm.confirm("Long Rest");
  await expectActor(player, "Elsie", { grit: 0, harm: ["2 Broken Ribs"] });
  await expectActor(player, "Bram", { grit: 0 });

  await window.tool("The Old Bridge", "Set The Old Bridge aside");
  await window.shows("Bring into play");
  await player.until(() => !game.actors.getName("The Old Bridge").system.inPlay);
  await player.window("chat-popout").root.locator("[data-action=close]").click();
  expect(await (await sheet.start("Exert")).text()).not.toContain("Rotten Planks");
});

test("C4: the panel's form follows from no roll when the GM unticks the Throw, and ticks its thrower with it", async ({
  gm,
  player,
}) => {
  await failure(gm, player);
  await gm.panel("Consequence");
  const first = await gm.declareWindow();
  await first.target("Elsie");
  const cause = first.field("Elsie: Exert (Failure, Outcome −2)");
  await expect.poll(() => cause.isChecked()).toBe(true);
  await cause.uncheck();
  await first.type("A plank snaps");
  const unprovoked = await player.sees(await gm.posting(() => first.submit()));
  expect(await unprovoked.buttons()).toEqual(["Accept", "Resist (1 Grit)"]);

  await gm.panel("Consequence");
  const form = await gm.declareWindow();
  await form.field("Elsie: Exert (Failure, Outcome −2)").check();
  const card = await player.sees(await gm.posting(() => form.click("As narrated")));
  expect(await card.buttons()).toContain("Accept (+1 Grit)");
});

test("C4: deleting a Resisted consequence does not bring its Throw's Grit back", async ({ gm, player }) => {
  await (await failure(gm, player)).click("More…");
  const form = await gm.declareWindow();
  await form.type("1 Bruised");
  await form.click("Add another");
  await form.type("The letter is lost");
  await form.submit();

  const accepted = await player.card("The letter is lost");
  await accepted.click("Accept");
  await accepted.shows("Landed");
  const resisted = await player.card("Resist (1 Grit)");
  await (await resisted.resist()).roll([1, 2]);
  await gm.run(
    (id) =>
      game.messages
        .get(id)
        .delete()
        .then(() => null),
    await resisted.id(),
  );
  // The keeper takes commands in order, so any reckoning is over once this one has landed.
  await gm.declare("Dusk falls", { on: "Bram" });
  expect(await gm.actor("Elsie")).toMatchObject({ grit: 0 });
});

test("the form folds the kinds behind the one that is chosen, whether typed or picked", async ({ gm }) => {
  await gm.panel("Consequence");
  const form = await gm.declareWindow();
  const shown = () => form.root.locator(".fg-chosen-kind").textContent();
  await expect.poll(shown).toBe("Narrative complication");
  expect(await form.root.locator(".fg-kinds").isVisible()).toBe(false);
  await form.type("2 Broken Ribs");
  await expect.poll(shown).toBe("Harm");
  await form.kind("Exposure");
  await expect.poll(shown).toBe("Exposure");
});
