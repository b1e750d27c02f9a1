import { expect, expectActor, test } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";
import { requestsAt } from "./support/table.js";
import { latestCall } from "./support/stage.js";

const KEEPER_TOKENS = [1, 2].map(
  (n) => `Scene.fgSceneBridge000.Token.fgTokenKeeper00${n}.Actor.fgActorKeeper000`,
);

const target = (seat, id) => seat.page.locator(`#tokens [data-token-id=${id}] [data-action=target]`).click();
const chances = (region) => region.root.locator(".fg-chances dd").allInnerTexts();
const setting = (gm, key, value) =>
  gm.run(([k, v]) => game.settings.set("facts-and-grit", k, v).then(() => null), [key, value]);

async function share(player, skill = "Exert") {
  const sheet = await player.sheet("Elsie");
  const window = await sheet.start(skill);
  const card = await player.posting(() => window.click("Share"));
  await window.closed();
  await sheet.close();
  return card;
}

test("S2, T1: the Mod and the odds follow what is marked, and the card shows each part", async ({
  player,
}) => {
  const window = await (await player.sheet("Elsie")).start("Exert");
  expect([await window.mod(), await chances(window)]).toEqual(["+1", ["8%", "50%", "14%", "25%", "3%"]]);
  await window.mark("Steady Hands", "Hinders");
  await window.mark("Steady Hands", "Helps");
  await window.mark("Climbing Rope", "Use");
  await window.mark("Rotten Planks", "Hinders");
  await window.field("Other bonus or penalty").fill("Rain");
  await window.click("−2");
  await window.click("−1");
  await window.field("Any other number").fill("5");
  await window.click("Add this number");
  await window.click("Strike Bonus");
  await window.field("What is attempted").fill("Cross the bridge");
  await expect.poll(() => window.mod()).toBe("−1");
  expect(await chances(window)).toEqual(["3%", "25%", "14%", "50%", "8%"]);

  const card = await player.posting(() => window.roll([5, 4]));
  expect(await card.parts()).toEqual([
    "+1 Exert Skill",
    "+1 Steady Hands",
    "+1 Climbing Rope",
    "−1 Rotten Planks The Old Bridge",
    "−2 Rain",
    "−1 Penalty",
  ]);
  expect(await card.text()).toContain("Cross the bridge Pass Outcome +1 It works. −1 = 8");
  expect(await card.root.locator(".fg-die").evaluateAll((dice) => dice.map((die) => die.ariaLabel))).toEqual([
    "5",
    "4",
  ]);
});

test("S3: shift-click rolls at once in one write, and the roll is a SaveRoll after a reload", async ({
  table,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  await player.fixDice([1, 1]);
  const requests = requestsAt(table);
  const card = await player.posting(() => sheet.click("Notice", { modifiers: ["Shift"] }));
  expect(requests().map((it) => `${it.action} ${it.documentName}`)).toEqual(["create ChatMessage"]);
  expect(await card.text()).toContain("Two ones are a Fumble, whatever the Mod.");

  await player.page.reload();
  await player.ready();
  const stored = await player.run(() => {
    const { rolls, system } = game.messages.contents.at(-1);
    const [roll] = rolls;
    const usual = CONFIG.Dice.rolls[0] === game.system.api.SaveRoll;
    return [
      roll instanceof game.system.api.SaveRoll,
      usual,
      roll.total,
      roll.faces,
      roll.reading.result,
      system.mod,
      system.outcome,
      system.result,
    ];
  });
  expect(stored).toEqual([true, false, 4, [1, 1], "fumble", 2, -3, "fumble"]);
});

test("S5, T2, T3: a Save without a Skill, a binary Save and a Throw against the GM", async ({
  gm,
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  const plain = await player.posting(async () => (await sheet.start("Save, no Skill")).roll([3, 3]));
  expect(await plain.text()).toMatch(/Failure Outcome −1/);
  const binary = await player.posting(async () => {
    const window = await sheet.start("Save, no Skill");
    await window.unfold("Other terms");
    await window.field("Binary").check();
    await window.roll([3, 4]);
  });
  expect(await binary.text()).toMatch(/Binary.*Seven Outcome \+0 The Save succeeds\./i);

  await setting(gm, "opposed", true);
  await player.until(() => game.settings.get("facts-and-grit", "opposed"));
  const window = await sheet.start("Exert");
  expect(await chances(window)).toEqual(["17%", "39%", "11%", "27%", "7%"]);
  const opposed = await player.posting(() => window.roll([5, 5, 6, 6]));
  expect(await opposed.text()).toMatch(/11 against 12 \+1 = 11 GM \+0 = 12 Failure Outcome −1/);
});

test("S2: the optional cap holds, and the card says so", async ({ gm }) => {
  await setting(gm, "modCap", 2);
  const card = gm.cardWithId(await rollFor(gm, [2, 3], { bonuses: [{ label: "Ladder", value: 4 }] }));
  await expect.poll(() => card.parts()).toEqual(["+1 Exert Skill", "+4 Ladder", "−3 The Mod is capped at 2"]);
  expect(await card.text()).toContain("Seven");
});

test("S2: three people build one Save, and only the thrower or a GM rolls it", async ({
  gm,
  player,
  second,
  third,
}) => {
  await target(player, "fgTokenKeeper001");
  const card = await share(player);
  const [ally, referee, onlooker] = await Promise.all([second, gm, third].map((seat) => seat.sees(card)));
  expect([await ally.buttons(), await onlooker.buttons()]).toEqual([["Add to it"], ["Add to it"]]);

  await card.click("Invoke Facts");
  const own = await player.saveWindow();
  await own.mark("Greedy", "Helps");
  expect(await own.root.innerHTML()).not.toMatch(/cut the ropes/i);

  await ally.click("Add to it");
  const help = await second.saveWindow();
  expect(await help.root.locator(".fg-group summary").allInnerTexts()).toEqual(["Bram"]);
  await help.mark("Strong", "Helps");
  await help.field("Other bonus or penalty").fill("Help");
  await help.click("+1");

  await referee.click("Adjust");
  const ruling = await gm.saveWindow();
  await ruling.mark("Cut the Ropes", "Hinders");
  await ruling.choose("Notice");
  await ruling.oppose();
  await ruling.click("Strike Greedy");

  const shown = [
    "+2 Notice Skill",
    "+1 Strong Bram · added by Player 2",
    "+1 Help added by Player 2",
    "−1 a hidden Fact added by Gamemaster",
  ];
  for (const view of [card, ally, onlooker, own]) {
    await expect.poll(() => view.parts()).toEqual(shown);
    expect(await view.root.innerHTML()).not.toMatch(/cut the ropes/i);
  }
  expect(await referee.parts()).toContain("−1 Cut the Ropes Toll Keeper · secret · added by Gamemaster");
  expect(await own.root.locator("[name=skill]").isDisabled()).toBe(true);
  expect(await chances(onlooker)).toEqual(await chances(own));

  await own.roll([4, 4, 3, 3]);
  await Promise.all([help.closed(), ruling.closed()]);
  expect(await onlooker.text()).toMatch(/11 against 7 \+3 = 11 GM \+1 = 7 Pass Outcome \+4/);
});

test("S2: what is rolled is what the thrower last saw", async ({ table, gm, player }) => {
  const card = await share(player);
  const referee = await gm.sees(card);
  await referee.click("Adjust");
  const ruling = await gm.saveWindow();

  const { promise: held, resolve: release } = (() => {
    let resolve;
    return { promise: new Promise((it) => (resolve = it)), resolve: () => resolve() };
  })();
  table.host.wire.intercept(({ phase, user }) =>
    phase === "deliver" && user === "Player 1" ? held : undefined,
  );
  await ruling.click("−3");
  await referee.root.locator(".fg-parts li:not(.fg-pending)", { hasText: "Penalty" }).waitFor();
  await player.fixDice([4, 4, 6, 6]);
  await card.click("Roll");
  release();
  await player.notice("This Save has just changed.");
  await card.shows("Penalty");
  await card.click("Roll");
  await card.shows("−2 = 6");
  expect(await card.text()).toContain("Failure");
});

test("S2: a long list of Facts is filtered by typing", async ({ player }) => {
  const window = await (await player.sheet("Elsie")).start("Exert");
  const offered = () => window.root.locator(".fg-group li .fg-name:visible").allInnerTexts();
  expect(await offered()).not.toContain("Strong");
  await window.field("Find a Fact").fill(" STRÖ");
  await expect.poll(offered).toEqual(["Strong"]);
  await window.field("Find a Fact").fill("zebra");
  await window.shows("No Fact matches that.");
});

test("C9: the GM calls for a Save from several, and declares for all who failed", async ({
  gm,
  player,
  second,
}) => {
  await gm.panel("Save");
  const call = await gm.callWindow();
  await call.click("Call for a Save");
  await gm.notice("Choose who must make the Save.");
  await call.click("Everyone");
  await call.root.locator("[name=skill]").selectOption("Exert");
  await call.click("Call for a Save");
  await call.closed();

  const { card, ids } = await latestCall(gm);
  for (const [seat, dice, id] of [
    [player, [1, 2], ids[0]],
    [second, [1, 1], ids[1]],
  ]) {
    await seat.fixDice(dice);
    await seat.rowWithId(id).click("Roll");
  }
  const consequence = await gm.posting(async () => {
    await card.click("Declare for all who failed");
    const form = await gm.declareWindow();
    await form.type("1 Soaked");
    await form.submit();
  });
  expect(await consequence.text()).toMatch(/Severe Level 1 Harm: Soaked Elsie To answer.*Bram To answer/i);
  await (await player.sees(consequence)).click("Accept");
  await (await second.sees(consequence)).click("Accept (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 2, harm: ["1 Soaked"] });
  await expectActor(gm, "Bram", { grit: 1, harm: ["1 Soaked"] });
});

test("S1: a Save settled as impossible names its Fact, and gives no Grit", async ({ gm, player }) => {
  const card = await share(player);
  const referee = await gm.sees(card);
  await referee.click("Adjust");
  const window = await gm.saveWindow();
  await window.unfold("Settle without dice");
  await window.field("The Fact that settles it").fill("Afraid of Heights");
  await window.click("Impossible");
  await card.shows("No dice needed, because of Afraid of Heights.");
  const consequence = await player.sees(await gm.posting(() => referee.click("As narrated")));
  expect(await consequence.buttons()).toEqual(["Accept", "Resist (1 Grit)"]);
});

test("S5: the GM corrects, doubles and voids a Save, until something has followed from it", async ({
  gm,
  player,
}) => {
  const card = player.cardWithId(await rollFor(player, [2, 3], { binary: true }));
  const referee = await gm.sees(card);
  await referee.unfold("Correct or void");
  await referee.field("Mod").fill("+7");
  await referee.click("Correct the Mod");
  await card.shows("Corrected by the GM");
  expect(await card.text()).toMatch(/Crit.*\+7 = 12/);
  expect(
    await player.run(() => game.messages.contents.at(-1).rolls.map((roll) => [roll.faces, roll.total])),
  ).toEqual([[[2, 3], 12]]);
  await referee.click("Count it double");
  await card.shows("Twice as good.");
  await referee.click("Void");
  await card.shows("This Save is void.");

  const failed = await gm.sees(player.cardWithId(await rollFor(player, [1, 2])));
  const consequence = await gm.posting(() => failed.click("As narrated"));
  await expect.poll(() => failed.text()).not.toContain("Correct or void");
  await consequence.click("Withdraw");
  await failed.shows("Correct or void");
});

test("S4: an effect table dropped into chat is called for; its row shows, and its link earns the Grit", async ({
  gm,
  player,
}) => {
  await gm.tab("compendium");
  await gm.page.locator("[data-pack='facts-and-grit.tables']").click();
  await gm.tab("chat");
  await gm.page
    .locator(".compendium-directory .directory-item", { hasText: "Falling off a horse" })
    .dragTo(gm.page.locator("#chat .chat-log"));
  const call = await gm.callWindow();
  expect(await call.field("Binary").isChecked()).toBe(true);
  await call.target("Elsie");
  const referee = await gm.posting(() => call.click("Call for a Save"));
  const card = await player.sees(referee);
  await player.fixDice([2, 2]);
  await card.click("Roll");
  await card.shows("You hit the ground.");

  const consequence = await gm.posting(async () => {
    await referee.click("Level 1 Harm: Bruised");
    await (await gm.declareWindow()).submit();
  });
  await (await player.sees(consequence)).click("Accept (+1 Grit)");
  await expectActor(player, "Elsie", { grit: 2, harm: ["1 Bruised"] });
});

test("S2, S4: a table is rolled from a sheet; an empty row falls back, and Facts may not count", async ({
  player,
}) => {
  const table = {
    name: "Omens",
    type: "save",
    system: { factsCount: false, rows: { crit: "A white stag." } },
  };
  await withApi(
    player,
    ({ elsie }, data) => elsie.createEmbeddedDocuments("Item", [data]).then(() => null),
    table,
  );
  const sheet = await player.sheet("Elsie");
  const window = await sheet.start("Omens");
  expect(
    await window.root
      .getByRole("group", { name: "Steady Hands" })
      .getByRole("button", { name: "Helps" })
      .isDisabled(),
  ).toBe(true);
  expect(await (await player.posting(() => window.roll([4, 4]))).text()).toMatch(
    /Omens Pass Outcome \+1 It works\./,
  );

  await sheet.click("Edit Omens");
  await player.window("fg-item-sheet").click("Roll on this table");
  const crit = await player.posting(async () => (await player.saveWindow()).roll([6, 6]));
  expect(await crit.text()).toContain("A white stag.");
});

test("a successful Throw puts Harm on the one unlinked token that was targeted", async ({ gm, player }) => {
  await target(player, "fgTokenKeeper002");
  const save = await gm.sees(await player.throwWith("Fight", { as: "Elsie", dice: [5, 5, 2, 3] }));
  const card = await gm.posting(async () => {
    await save.click("Harm or Fact on the foe…");
    const form = await gm.declareWindow();
    await form.type("3 Cracked Skull");
    await form.unfold("Leave a Fact behind");
    await form.field("Fact").fill("Disarmed");
    await form.submit();
  });
  expect(await card.text()).toContain("Landed");
  await expectActor(player, KEEPER_TOKENS[1], {
    harm: ["3 Cracked Skull"],
    facts: expect.arrayContaining(["Disarmed"]),
  });
  for (const other of [KEEPER_TOKENS[0], "Toll Keeper"]) await expectActor(player, other, { harm: [] });
  await expectActor(player, "Elsie", { grit: 1 });

  await gm.page.locator("#tokens [data-token-id=fgTokenKeeper002] [data-action=open]").click();
  await gm.window("fg-actor-sheet").click("Heal Cracked Skull by one level");
  await card.click("Undo");
  await card.shows("has changed since, and was left as it is.");
  await expectActor(player, KEEPER_TOKENS[1], {
    harm: ["2 Cracked Skull"],
    facts: expect.not.arrayContaining(["Disarmed"]),
  });
});

test("a user with two characters and none assigned chooses who throws, and answers for both", async ({
  gm,
  third,
}) => {
  await third.panel("Save");
  await third.notice("There is no character for that.");
  await withApi(gm, ({ elsie, bram }) =>
    Promise.all([elsie, bram].map((actor) => actor.update({ "ownership.fgUserPlayer0003": 3 }))).then(
      () => null,
    ),
  );
  await third.until(() => game.actors.getName("Bram").isOwner);
  await third.panel("Save");
  await third.window("fg-choice-window").click("Bram");
  const window = await third.saveWindow();
  await window.choose("Exert");
  expect(await (await third.posting(() => window.roll([3, 3]))).parts()).toEqual(["+2 Exert Skill"]);

  const card = await third.sees(await gm.declare("1 Chilled", { on: ["Elsie", "Bram"] }));
  for (const name of ["Elsie", "Bram"]) await card.party(name).click("Accept");
  for (const name of ["Elsie", "Bram"]) await expectActor(gm, name, { harm: ["1 Chilled"] });
});

test("T3: in combat, initiative is 2d6 and the tracker shows Grit", async ({ gm, player }) => {
  await gm.run(async () => {
    await game.settings.set("core", "combatTrackerConfig", { resource: "grit" });
    const combatant = {
      tokenId: "fgTokenElsie0000",
      sceneId: "fgSceneBridge000",
      actorId: "fgActorElsie0000",
    };
    await Combat.create({ scene: "fgSceneBridge000", active: true, combatants: [combatant] });
  });
  await player.tab("combat");
  await player.fixDice([6, 3]);
  await player.page.getByRole("button", { name: "Roll initiative for Elsie" }).click();
  await expect.poll(() => player.page.locator("#combat .token-initiative").innerText()).toBe("9");
  await player.run(() => game.user.character.modifyTokenAttribute("grit", 2, true, false).then(() => null));
  await expect.poll(() => player.page.locator("#combat .token-resource").innerText()).toBe("3");
  expect(
    await player.run(() => [
      CONFIG.Actor.trackableAttributes.character.value,
      game.user.character.system.history.length,
    ]),
  ).toEqual([["grit"], 1]);
});

test("a click on a Skill switches the open Save window to it, and closing the window returns the focus", async ({
  player,
}) => {
  const sheet = await player.sheet("Elsie");
  const skill = (name) => sheet.root.locator("[data-action=throwSkill]", { hasText: name });
  const window = await sheet.start("Exert");
  const chosen = () => window.root.locator("[name=skill] option:checked").textContent();
  await window.root.locator("[name=attempt]").fill("Leap the gap");
  for (const name of ["Endure", "Exert"]) {
    await skill(name).press("Enter");
    await expect.poll(chosen).toContain(name);
  }
  expect(await player.page.locator(".fg-save-window").count()).toBe(1);
  expect(await window.root.locator("[name=attempt]").inputValue()).toBe("Leap the gap");
  await window.close();
  await expect.poll(() => skill("Exert").evaluate((it) => it.matches(":focus"))).toBe(true);
});
