// A consequence follows from the right Throw, a Save follows the sheets, and a card says only what is so.
import { expect, expectActor, test } from "./support/fixtures.js";
import { callElsie } from "./support/hiding.js";
import { rollFor, withApi } from "./support/scenes.js";

const update = (seat, uuid, changes) =>
  seat.run(
    ([at, data]) =>
      foundry.utils
        .fromUuidSync(at)
        .update(data)
        .then(() => null),
    [uuid, changes],
  );
const declare = (gm, script, argument) =>
  withApi(gm, `async (cast, given) => (await cast.api.declare((${script})(cast, given))).id`, argument);

test("C1: a failed Throw waits for the GM, and the form or /harm then follows from it", async ({
  gm,
  player,
}) => {
  const save = await rollFor(player, [1, 3]);
  await gm.target("fgTokenElsie0000");
  const table = await gm.tableWindow();
  await table.shows("Failure, Outcome −2: the GM");
  await (await player.sees(await gm.declare("2 Broken Ribs", { on: "Elsie" }))).click("Accept (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 2 });

  await gm.sees(player.cardWithId(await rollFor(player, [1, 3])));
  const card = await player.sees(await gm.posting(() => gm.say("/harm 4 Crushed")));
  expect(await card.text()).toMatch(/Severe Level 4 Harm/i);
  await card.click("Accept (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 3 });

  await gm.cardWithId(await rollFor(player, [1, 3])).click("Let it go");
  await table.shows("Nothing just now");
  await gm.cardWithId(save).shows("Level 2 Harm: Broken Ribs");
});

test("C4: Accept promises Grit only when that click gives it, and says what it waits for", async ({
  gm,
  player,
  second,
}) => {
  const save = await rollFor(player, [1, 3]);
  await gm.cardWithId(save).shows("Failure");
  const [own, shared] = [
    await declare(
      gm,
      ({ elsie, message }, id) => ({ targets: [elsie], text: "Seen", cause: message(id) }),
      save,
    ),
    await declare(
      gm,
      ({ elsie, bram, message }, id) => ({ targets: [elsie, bram], text: "Lost", cause: message(id) }),
      save,
    ),
  ].map((id) => player.cardWithId(id));
  await own.shows("+1 Grit comes once this Save's other consequence has landed.");
  await own.click("Accept");
  await shared.shows("+1 Grit comes once Bram has answered.");
  await (await second.sees(shared)).click("Accept");
  await shared.click("Accept (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 2 });
});

test("C1: a Fact and a breakage that two cards claim stay until both are undone, also when they landed together", async ({
  gm,
}) => {
  const both = ({ bram, own }) => ({ targets: [bram], fact: { name: "Soaked" }, gear: own(bram, "Lantern") });
  const cards = [await declare(gm, both), await declare(gm, both)].map((id) => gm.cardWithId(id));
  await gm.panel("Consequence");
  const form = await gm.declareWindow();
  await form.target("Toll Keeper");
  await form.unfold("Leave a Fact behind");
  for (const button of ["Add another", "Declare"]) {
    await form.field("Fact").fill("Soaked");
    await form.click(button);
  }
  await form.closed();
  const onKeeper = (await gm.run(() => game.messages.contents.slice(-2).map(({ id }) => id))).map((id) =>
    gm.cardWithId(id),
  );
  for (const card of cards) await card.click("Land it now");
  for (const [index, stays] of [true, false].entries()) {
    for (const card of [cards[index], onKeeper[index]]) {
      await card.click("Undo");
      await card.shows(stays ? "stays as it is" : "was taken off");
    }
    const [bram, keeper] = [
      await gm.actor("Bram"),
      await gm.actor("Scene.fgSceneBridge000.Token.fgTokenKeeper001.Actor.fgActorKeeper000"),
    ];
    expect([bram.facts.includes("Soaked"), bram.broken.length > 0, keeper.facts.includes("Soaked")]).toEqual([
      stays,
      stays,
      stays,
    ]);
  }
});

test("on a token's row, Set aside names the npc that all its tokens leave with", async ({ gm }) => {
  await gm.run(async () => {
    await game.scenes.active.tokens.get("fgTokenKeeper001").update({ name: "Left Keeper" });
    await game.actors.getName("Toll Keeper").update({ "system.inPlay": true });
  });
  const table = await gm.tableWindow();
  await table.row("Left Keeper").tool("Set Toll Keeper aside");
  await expect.poll(() => table.names("foes")).toEqual([]);
});

test("End the scene takes in the scene just left, and keeps an npc that is prepared for later", async ({
  gm,
}) => {
  const passing = (name) => ({ name, type: "fact", system: { lasting: false } });
  const keeper = await gm.run(
    async ([winded, asleep]) => {
      const { actor } = game.scenes.active.tokens.get("fgTokenKeeper001");
      await actor.createEmbeddedDocuments("Item", [winded]);
      await Actor.create({ name: "Troll", type: "npc", items: [asleep] });
      await (await Scene.create({ name: "Camp" })).activate();
      return actor.uuid;
    },
    [passing("Winded"), passing("Asleep")],
  );
  await (await gm.tableWindow()).click("End the scene");
  await gm.confirm("End the scene");
  await expect.poll(async () => (await gm.actor(keeper)).facts).not.toContain("Winded");
  await expectActor(gm, "Troll", { facts: ["Asleep"] });
});

test("S2: a Save that is being built, shared or not, follows the sheets and names what drops out", async ({
  gm,
  player,
}) => {
  const [aim, hands] = await withApi(gm, ({ elsie, own }) =>
    ["Aim", "Steady Hands"].map((name) => own(elsie, name).uuid),
  );
  const shared = player.cardWithId(
    await withApi(player, async ({ api, elsie, bridge, own }) => {
      const facts = [
        { item: own(elsie, "Steady Hands") },
        { item: own(bridge, "Rotten Planks"), as: "penalty" },
      ];
      return (await api.openSave({ actor: elsie, skill: own(elsie, "Aim"), facts })).id;
    }),
  );
  const window = await (await player.sheet("Elsie")).start("Aim");
  await window.mark("Steady Hands", "Helps");
  await window.mark("Rotten Planks", "Hinders");
  await update(gm, aim, { "system.rating": 2 });
  await update(gm, hands, { name: "Sure Hands" });
  await update(gm, "Actor.fgActorBridge000", { "system.inPlay": false });
  for (const save of [shared, window]) {
    await save.shows("No longer counts: Rotten Planks.");
    expect(await save.parts()).toEqual(["+2 Aim Skill", "+1 Sure Hands"]);
  }
  expect(await (await player.posting(() => window.roll([4, 4]))).text()).toContain("+3 = 11");
  await player.fixDice([4, 4]);
  await shared.click("Roll");
  await shared.shows("+3 = 11");
});

test("T2: a player's target counts on a called Save", async ({ gm, player }) => {
  await gm.run(() => game.settings.set("facts-and-grit", "opposed", true).then(() => null));
  const card = await player.sees(await callElsie(gm, "Haggle"));
  await player.target("fgTokenKeeper002");
  await player.fixDice([4, 4, 3, 4]);
  await card.click("Roll");
  await card.shows("Seven");
  expect(await card.text()).toMatch(/Against the GM at \+1.*Facing Toll Keeper \(2\)/i);
});

test("S2: the GM adds a forgotten Fact to a rolled Save", async ({ gm, player }) => {
  const card = gm.cardWithId(await rollFor(player, [3, 4]));
  await card.unfold("Correct or void");
  await card.field("A forgotten Fact").fill("afraid");
  await card.click("Hindered");
  await (await player.sees(card)).shows("Write a new Fact");
  expect(await card.parts()).toEqual(["+1 Exert Skill", "−1 Afraid of Heights"]);
});

test("C7: an avoided Harm no longer reads as happening, and softening keeps the GM's words", async ({
  gm,
  player,
}) => {
  await update(gm, "Actor.fgActorElsie0000", { "system.grit": 2 });
  const save = await rollFor(player, [1, 3]);
  await gm.cardWithId(save).shows("Failure");
  async function resisted(fields) {
    const id = await declare(
      gm,
      ({ elsie, message }, { cause, ...rest }) => ({ targets: [elsie], cause: message(cause), ...rest }),
      { ...fields, cause: save },
    );
    await (await player.cardWithId(id).resist()).roll([4, 4]);
    return gm.cardWithId(id);
  }
  const harm = await resisted({ harm: { level: 1, name: "Bruised" }, text: "You crack your ribs" });
  await harm.click("Confirm");
  await harm.root.locator(".fg-ending").waitFor();
  expect(await harm.text()).not.toContain("You crack your ribs");
  await expect.poll(() => gm.cardWithId(save).text()).not.toContain("Bruised");

  const story =
    "The guards hear you, and one of them runs for the bell while the other fumbles with his crossbow and shouts for the sergeant.";
  const narrated = await resisted({ text: story });
  await narrated.field("What is left of it").selectOption("minor");
  await narrated.field("What happens instead (optional)").fill("");
  await narrated.click("Confirm");
  await narrated.shows("Softened, and landed");
  expect(await narrated.root.locator(".fg-headline .fg-title, [data-key=text]").allInnerTexts()).toEqual([
    "Narrative complication",
    story,
  ]);
});

test("nothing waits for a deleted character, and Harm that missed them does not read as landed", async ({
  gm,
}) => {
  const card = gm.cardWithId(
    await declare(gm, ({ bram }) => ({ targets: [bram], harm: { level: 4, name: "Crushed" } })),
  );
  await card.shows("To answer");
  expect(await card.text()).not.toMatch(/minor/i);
  await withApi(gm, ({ bram }) => bram.delete().then(() => null));
  await card.shows("Nobody is left to answer.");
  await (await gm.tableWindow()).shows("To be answered: the GM");
  await card.click("Land it now");
  await card.shows("never reached the sheet of Bram");
});

test("gear that is dragged to a friend's sheet is handed over", async ({ gm, player }) => {
  await update(gm, "Actor.fgActorBram00000", { ownership: { default: 2 } });
  const [elsie, bram] = [await player.sheet("Elsie"), await player.sheetAt("Actor.fgActorBram00000")];
  await player.run(() =>
    ["Elsie", "Bram"].forEach((name, index) =>
      game.actors.getName(name).sheet.setPosition({ left: 540 * index, width: 530, top: 0, height: 980 }),
    ),
  );
  await elsie.row("Climbing Rope").locator(".fg-grip").dragTo(bram.root.locator(".fg-gear h2"));
  await player.confirm("Hand it over");
  await expect
    .poll(async () => [await elsie.gear(), (await bram.gear()).at(-1)])
    .toEqual([[], "Climbing Rope"]);
  expect(
    await withApi(gm, ({ bram: taker, own }) => own(taker, "Climbing Rope").toObject().system),
  ).toMatchObject({ bonus: 1, description: expect.stringContaining("<p>") });
});
