import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, test, testWith } from "./support/fixtures.js";

/** Clicks Real dice, and then one face in each row. */
async function enter(region, ...faces) {
  await region.click("Real dice");
  const dialog = region.seat.window("fg-dice-window");
  for (const [index, face] of faces.entries())
    await dialog.root
      .getByRole("group")
      .nth(index)
      .getByRole("button", { name: String(face) })
      .click();
  await dialog.closed();
}

const rollsOn = (seat, id) =>
  seat.run(
    (it) =>
      game.messages
        .get(it)
        .rolls.map(({ constructor, dice: [die] }) => [constructor.name, die.method, ...die.values]),
    id,
  );

async function handOut(gm, choices) {
  await (await gm.tableWindow()).click("Hand out characters");
  const window = gm.window("fg-handout-window");
  for (const [name, label] of Object.entries(choices)) await window.field(name).selectOption({ label });
  await window.click("Hand them out");
  return window;
}

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation })(
    "X11: an evening from the GM's login alone",
    { timeout: 180_000 },
    async ({ gm }) => {
      const [elsies, brams] = await gm.run(async () => {
        const actors = ["Elsie", "Bram"].map((name) => game.actors.getName(name));
        return (await game.system.api.callSave({ actors, skill: "Exert" })).map(({ id }) => id);
      });
      await gm.run(() =>
        addEventListener("click", () => (globalThis.clicks = (globalThis.clicks ?? 0) + 1), true),
      );
      await gm.rowWithId(elsies).click("Adjust");
      const window = await gm.saveWindow();
      await window.mark("Steady Hands", "Helps");
      await window.mark("Afraid of Heights", "Hinders");
      await enter(window, 1, 2);
      await window.closed();
      expect(await gm.run(() => globalThis.clicks)).toBe(6);
      await enter(gm.rowWithId(brams), 6, 6);
      await gm.rowWithId(brams).shows("Crit");
      expect(await rollsOn(gm, elsies)).toEqual([["SaveRoll", "manual", 1, 2]]);

      const earning = await gm.posting(() =>
        gm.run(async (id) => {
          await game.system.api.declare({
            targets: game.actors.getName("Elsie"),
            cause: game.messages.get(id),
            text: "Soaked",
          });
        }, elsies),
      );
      await earning.click("Accept (+1 Grit)");
      await expectActor(gm, "Elsie", { grit: 2 });

      const card = await gm.declare("2 Broken Ribs", { on: "Elsie" });
      const resist = await card.resist();
      await resist.choose("Exert");
      await resist.oppose();
      await resist.click("Real dice");
      await gm.window("fg-dice-window").root.locator("[data-face]:focus").waitFor();
      await gm.page.keyboard.type("2356");
      await card.shows("Real dice, entered by Gamemaster.");
      await expectActor(gm, "Elsie", { grit: 1, harm: ["2 Broken Ribs"] });
      expect(await rollsOn(gm, await card.id())).toEqual([
        ["SaveRoll", "manual", 2, 3],
        ["Roll", "manual", 5, 6],
      ]);

      await gm.run(async () => {
        await game.system.api.endScene();
        await game.system.api.longRest(game.actors.getName("Elsie"));
      });
      await expectActor(gm, "Elsie", { grit: 0 });
    },
  );
});

test("X11: a player enters dice only with Foundry's permission, and never the GM's or a blind roll's", async ({
  gm,
  player,
}) => {
  const rolling = (options) =>
    player.run(
      (given) =>
        game.system.api.rollSave({ actor: game.user.character, ...given }).then(
          ({ system }) => [system.dice, system.enteredBy],
          ({ reason }) => reason,
        ),
      options,
    );
  expect(await rolling({ dice: [3, 4] })).toBe("noManualDice");
  await gm.run(() =>
    game.users
      .getName("Player 1")
      .update({ role: CONST.USER_ROLES.TRUSTED })
      .then(() => null),
  );
  await player.until(() => game.user.can("MANUAL_ROLLS"));
  expect(await rolling({ dice: [3, 4] })).toEqual([[3, 4], "Player 1"]);
  expect(await rolling({ dice: [3, 7] })).toBe("outOfRange");
  expect(await rolling({ dice: [3, 4], opposed: true, against: [1, 1] })).toBe("gmOnly");
  await player.chooseMode("blind");
  expect(await rolling({ dice: [3, 4] })).toBe("noManualDice");
});

test("the shared screen fills the GM's display with what every player may know", async ({ gm }) => {
  await gm.run(async () => {
    const actor = game.actors.getName("Elsie");
    await actor.createEmbeddedDocuments("Item", [
      { type: "fact", name: "Turncoat", system: { secret: true } },
    ]);
    for (const token of game.scenes.active.tokens.filter(({ name }) => name === "Toll Keeper"))
      await token.update({ hidden: true });
    await game.system.api.rollSave({ actor, dice: [6, 6] });
    const [hushed] = await game.system.api.callSave({ actors: actor, mode: "gm", attempt: "Slip away" });
    await game.system.api.rollSave(hushed, { dice: [1, 1] });
  });
  await (await gm.tableWindow()).click("Shared screen");
  await gm.until(() => document.fullscreenElement?.closest(".fg-screen-window") && true);
  const screen = gm.window("fg-screen-window");
  expect(await screen.text()).toMatch(/The Old Bridge.*Elsie.*Steady Hands.*Bram.*Crit/);
  expect(await screen.root.innerHTML()).not.toMatch(/Turncoat|Toll Keeper|Slip away|Fumble/);
  await gm.run(() =>
    game.system.api.rollSave({ actor: game.actors.getName("Bram"), dice: [1, 1] }).then(() => null),
  );
  await screen.shows("Fumble");
  await gm.run(() => document.exitFullscreen());
});

test("the shared screen shows the party of a world that has no players, but none of its secrets", async ({
  gm,
}) => {
  await gm.run(async () => {
    for (const user of game.users.players) await user.delete();
    const items = [
      { type: "fact", name: "Quick" },
      { type: "fact", name: "Turncoat", system: { secret: true } },
    ];
    const actor = await Actor.create({ name: "Wren", type: "character", items });
    await game.system.api.rollSave({ actor, dice: [6, 6] });
  });
  await (await gm.tableWindow()).click("Shared screen");
  await gm.until(() => Boolean(document.fullscreenElement));
  const text = await gm.window("fg-screen-window").text();
  expect(text).toMatch(/Wren Grit 0 Quick Crit Wren/);
  expect(text).not.toContain("Turncoat");
  await gm.run(() => document.exitFullscreen());
});

test("a GM who hands characters to themselves has them in the party", async ({ gm }) => {
  const window = await handOut(gm, { Tamsin: "Me (Gamemaster)", Odile: "Me (Gamemaster)" });
  await gm.window("fg-choice-window").click("Tamsin");
  await window.closed();
  const table = await gm.tableWindow();
  await expect
    .poll(async () => (await table.names("party")).sort())
    .toEqual(["Bram", "Elsie", "Odile", "Tamsin"]);
  expect(await gm.run(() => game.user.character.name)).toBe("Tamsin");
});

test("a player who is handed a second character is told so, and whom they roll as", async ({ table, gm }) => {
  await gm.run(() =>
    game.users
      .getName("Player 3")
      .update({ role: CONST.USER_ROLES.NONE })
      .then(() => null),
  );
  const window = await handOut(gm, { Tamsin: "Player 1" });
  expect(await window.field("Tamsin").innerText()).not.toContain("Player 3");
  await gm.window("fg-choice-window").click("Tamsin");
  await window.closed();
  const player = await table.join("Player 1");
  await player.notice(/handed you Tamsin.*You roll as Tamsin/);
  await player.until(() => !game.user.getFlag("facts-and-grit", "handed").length);
});

test("a character that was made as its player's connection dropped is assigned when they are back", async ({
  table,
  gm,
  third,
}) => {
  await (await third.card("Each Fact that helps adds 1")).click("Make my character");
  const stop = table.host.wire.intercept(({ phase, user }) =>
    phase === "deliver" && user === "Player 3" ? "drop" : undefined,
  );
  const name = third.window("fg-maker-window").field("Name");
  await name.fill("Wren");
  await name.press("Enter");
  await gm.until(() => Boolean(game.actors.getName("Wren")));
  await table.leave(third);
  stop();
  const back = await table.join("Player 3");
  await expect.poll(() => back.run(() => game.user.character?.name)).toBe("Wren");
});
