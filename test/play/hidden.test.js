// Hidden stays hidden.
import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { callElsie, caughtUp, placeNpc, rollCard, setRights } from "./support/hiding.js";
import { rollFor, withApi } from "./support/scenes.js";

describe.each(GENERATIONS)("generation %i", (generation) => {
  const test = testWith({ generation });

  test("a call follows the GM's mode, Share the player's, and the GM sees every Result", async ({
    gm,
    player,
    second,
  }) => {
    for (const [called, rolled, throwerSees] of [
      ["gm", "public", true],
      ["blind", "public", false],
      ["self", "public", false],
      ["public", "self", true],
    ]) {
      await gm.chooseMode(called);
      await player.chooseMode(rolled);
      const attempt = `Attempt in ${called}`;
      const card = await callElsie(gm, attempt);
      await player.sees(card);
      await caughtUp(gm, [second]);
      expect((await second.source()).includes(attempt), called).toBe(called === "public");
      await rollCard(player, await card.id(), [6, 6]);
      await card.shows("Crit");
      await caughtUp(gm, [player, second]);
      expect(
        [(await player.source()).includes(attempt), (await second.source()).includes(attempt)],
        called,
      ).toEqual([throwerSees, false]);
    }
    const window = await (await player.sheet("Elsie")).start("Sneak");
    await window.field("What is attempted").fill("Rob Bram");
    await (await gm.posting(() => window.click("Share with the GM"))).shows("Rob Bram");
    await caughtUp(gm, [second]);
    expect(await second.source()).not.toContain("Rob Bram");
  });

  test("the GM is warned before a private Save is shown, and can declare in private", async ({
    gm,
    player,
    second,
  }) => {
    await player.chooseMode("gm");
    const save = gm.cardWithId(await rollFor(player, [1, 3], { attempt: "Rob Bram" }));
    await save.declare("2 Pricked Thumb");
    await gm.confirm("Cancel");
    await gm.window("fg-confirm").closed();
    expect(await save.field("What happens").inputValue()).toBe("2 Pricked Thumb");
    await save.field("What happens").press("Enter");
    const card = await player.sees(await gm.posting(() => gm.confirm("Declare in private")));
    await (await card.resist()).roll([1, 2]);
    await expectActor(second, "Elsie", { harm: ["2 Pricked Thumb"] });
    await caughtUp(gm, [second]);
    expect(await second.source()).not.toMatch(/Rob Bram|Pricked Thumb|Resist by|fg-resist/);
  });
});

test("S6: a player is warned before a proposal shows their private Save", async ({ gm, player, second }) => {
  await player.chooseMode("gm");
  const id = await rollFor(player, [3, 4], { hinders: "Afraid of Heights", attempt: "Climb out" });
  await player.cardWithId(id).propose("Wary");
  await player.window("fg-confirm").shows("everyone will see");
  await caughtUp(gm, [second]);
  expect(await second.source()).not.toContain("Climb out");
  await player.confirm("Show it to everyone");
  await expect.poll(() => second.cardWithId(id).text()).toContain("Climb out");
});

test("a hidden token is named to the GM alone until it is shown, and a linked token keeps its disguise", async ({
  gm,
  player,
}) => {
  const assassin = await placeNpc(gm, { name: "Assassin", fact: "Poisoned Blade", token: { hidden: true } });
  const duke = await placeNpc(gm, {
    name: "Duke",
    fact: "Limps",
    token: { name: "Hooded Stranger", actorLink: true },
  });
  for (const { token } of [assassin, duke]) await gm.target(token);
  const call = await callElsie(gm, "Look around");
  await call.shows("Facing Assassin and Hooded Stranger");
  await (await gm.posting(() => gm.say("/harm 1 Nicked"))).shows("On Assassin and Hooded Stranger");
  for (const { uuid } of [assassin, duke])
    await withApi(
      gm,
      ({ api }, at) => api.rollSave({ actor: foundry.utils.fromUuidSync(at) }).then(() => null),
      uuid,
    );
  const seen = await player.sees(call);
  await seen.click("Invoke Facts");
  await (await player.saveWindow()).shows("Limps");
  await caughtUp(gm, [player]);
  await seen.shows("Facing someone unseen and Hooded Stranger");
  expect(await player.source()).not.toMatch(/Assassin|Poisoned Blade|Duke/);

  await gm.run(
    (id) =>
      game.scenes.active.tokens
        .get(id)
        .update({ hidden: false })
        .then(() => null),
    assassin.token,
  );
  await seen.shows("Facing Assassin and Hooded Stranger");
  await (await player.saveWindow()).shows("Poisoned Blade");
});

test("a renamed character takes its token's name along", async ({ gm, player }) => {
  const name = (await player.sheet("Elsie")).field("Name").first();
  await name.fill("Elsa");
  await name.press("Enter");
  await expect.poll(() => gm.run(() => game.scenes.active.tokens.get("fgTokenElsie0000").name)).toBe("Elsa");
});

test("S2: a Fact can be typed as secret, and leaves the screen with its viewer's rights", async ({
  gm,
  third,
}) => {
  const bridge = "Actor.fgActorBridge000";
  const watching = await third.sheetAt(bridge);
  await third.run(() => void Hooks.on("createItem", (item) => (globalThis.wasSecret = item.system.secret)));
  await (await gm.sheetAt(bridge)).add("Add a Fact", "secret: Trolls Below");
  await expect.poll(() => third.run(() => globalThis.wasSecret)).toBe(true);
  await setRights(gm, bridge, "Player 3", 3);
  await watching.click("Edit Trolls Below");
  await third.window("fg-item-sheet").root.waitFor();
  await setRights(gm, bridge, "Player 3", 2);
  await expect.poll(() => third.source()).not.toContain("Trolls Below");
  await setRights(gm, bridge, "Player 3", 0);
  await watching.closed();

  const uuid = await gm.run(
    async () => (await Item.create({ name: "The Duke Lives", type: "fact", ownership: { default: 2 } })).uuid,
  );
  await third.tab("items");
  await third.page.locator("#items").getByText("The Duke Lives").click();
  await third.window("fg-item-sheet").root.waitFor();
  await gm.run(
    (it) =>
      foundry.utils
        .fromUuidSync(it)
        .update({ "system.secret": true })
        .then(() => null),
    uuid,
  );
  await expect.poll(() => third.source()).not.toContain("The Duke Lives");
});

test("the starter scene is for the GM's eyes", async ({ gm, player }) => {
  for (const seat of [gm, player]) {
    await seat.run(
      async () =>
        void (await (
          await game.packs.get("facts-and-grit.journals").getDocument("fgStarterScene00")
        ).sheet.render({ force: true })),
    );
    await seat.page.getByText("This page is for the GM").waitFor();
    expect((await seat.source()).includes("saw marks")).toBe(seat === gm);
  }
});

test("an npc in play stays hidden or disguised on the Table when its scene is left", async ({
  gm,
  player,
}) => {
  await placeNpc(gm, { name: "Assassin", fact: "Poisoner", token: { hidden: true } });
  await placeNpc(gm, { name: "Duke", fact: "Limps", token: { name: "Stranger", actorLink: true } });
  await gm.run(() =>
    game.scenes.active
      .update({ active: false })
      .then(() => Scene.create({ name: "Road", active: true }))
      .then(() => null),
  );
  await player.until(() => game.scenes.viewed?.name === "Road");
  expect(await (await player.tableWindow()).names("foes")).toEqual(["Stranger", "Toll Keeper"]);
});
