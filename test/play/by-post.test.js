import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { settled } from "./support/table.js";

const WAITS = "Answered, and waiting for the GM.";

/** One user's visit, with nobody else connected. Resolves to what `play` gives. */
async function visit(table, name, play) {
  const seat = await table.join(name);
  if (name === "Gamemaster") await settled(seat);
  await seat.until(() => game.users.filter(({ active }) => active).length === 1);
  const result = await play(seat);
  await table.leave(seat);
  return result;
}

const call = (gm, names, mode) =>
  gm.run(
    async (given) => {
      const actors = given.names.map((name) => game.actors.getName(name));
      return (await game.system.api.callSave({ actors, skill: "Exert", mode: given.mode })).map(
        ({ id }) => id,
      );
    },
    { names, mode },
  );

const harm = (gm, name) =>
  gm.run(async (target) => {
    const declared = { targets: game.actors.getName(target), harm: { level: 2, name: "Ribs" } };
    return (await game.system.api.declare(declared)).id;
  }, name);

const noneKept = (seat) =>
  seat.until(() =>
    game.users.contents.every((it) => !Object.keys(it.getFlag("facts-and-grit", "kept") ?? {}).length),
  );

const diceOn = (seat, id) => seat.run((it) => game.messages.get(it).rolls[0]?.faces, id);

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation })(
    "X12: a scene in which no two users are ever connected at once, across a restart",
    { timeout: 180_000 },
    async ({ table }) => {
      const [elsies, brams, onElsie] = await visit(table, "Gamemaster", async (gm) => [
        ...(await call(gm, ["Elsie", "Bram"])),
        await harm(gm, "Elsie"),
      ]);

      await visit(table, "Player 1", async (player) => {
        const row = player.rowWithId(elsies);
        await row.root.locator("[data-action=join]").click();
        const window = await player.saveWindow();
        await window.mark("Steady Hands", "Helps");
        await window.roll([4, 5]);
        await row.shows(WAITS);
        const card = player.cardWithId(onElsie);
        const resist = await card.resist();
        await resist.choose("Exert");
        await resist.roll([1, 1]);
        await card.shows(WAITS);
        expect([await row.buttons(), await card.buttons()]).toEqual([[], []]);
        expect(await player.actor("Elsie")).toMatchObject({ grit: 1, harm: [] });
      });

      await table.host.restart();
      await visit(table, "Player 2", async (second) => {
        await second.cardWithId(onElsie).shows("The Resist fails.");
        await second.rowWithId(elsies).shows(WAITS);
        await second.fixDice([1, 2]);
        await second.rowWithId(brams).click("Roll");
        await second.rowWithId(brams).shows(WAITS);
      });

      const onBram = await visit(table, "Gamemaster", async (gm) => {
        await noneKept(gm);
        expect(await gm.actor("Elsie")).toMatchObject({ grit: 0, harm: ["2 Ribs"] });
        expect(await Promise.all([elsies, brams, onElsie].map((id) => diceOn(gm, id)))).toEqual([
          [4, 5],
          [1, 2],
          [1, 1],
        ]);
        const entries = await gm.run(
          (id) => game.messages.get(id).system.entries.map(({ name }) => name),
          elsies,
        );
        expect(entries).toEqual(["Steady Hands"]);
        return gm.run(async (id) => {
          const declared = {
            targets: game.actors.getName("Bram"),
            cause: game.messages.get(id),
            text: "Soaked",
          };
          return (await game.system.api.declare(declared)).id;
        }, brams);
      });

      await visit(table, "Player 2", async (second) => {
        await second.cardWithId(onBram).click("Accept (+1 Grit)");
        await second.cardWithId(onBram).shows(WAITS);
      });
      await visit(table, "Gamemaster", (gm) => expectActor(gm, "Bram", { grit: 1 }));
    },
  );
});

test("X12: a player is told why an answer was refused, has spent nothing, and keeps the dice", async ({
  table,
}) => {
  const id = await visit(table, "Gamemaster", (gm) => harm(gm, "Elsie"));
  await visit(table, "Player 1", async (player) => {
    const window = await player.cardWithId(id).resist();
    await window.choose("Exert");
    await window.mark("Steady Hands", "Helps");
    await window.roll([1, 1]);
    await player.run(() =>
      game.user.character.items
        .getName("Steady Hands")
        .delete()
        .then(() => null),
    );
  });
  await visit(table, "Gamemaster", (gm) =>
    gm.until(
      () => Object.values(game.users.getName("Player 1").getFlag("facts-and-grit", "kept"))[0].refusal,
    ),
  );
  await visit(table, "Player 1", async (player) => {
    await player.notice(/could not be taken, and cost you nothing.*no longer exists.*Its dice stand/);
    expect(await player.actor("Elsie")).toMatchObject({ grit: 1, harm: [] });
    const window = await player.cardWithId(id).resist();
    await window.choose("Exert");
    await window.roll([6, 6]);
    await player.cardWithId(id).shows("Fumble");
  });
});

test("X12: the GM is told of a refused roll, and rolls its dice, also after its player has been told", async ({
  table,
}) => {
  const [id] = await visit(table, "Gamemaster", (gm) => call(gm, ["Elsie"]));
  await visit(table, "Player 1", async (player) => {
    await player.cardWithId(id).click("Invoke Facts");
    const window = await player.saveWindow();
    await window.mark("Steady Hands", "Helps");
    await window.roll([1, 1]);
    await player.run(async () => void (await game.user.character.items.getName("Steady Hands").delete()));
  });
  await visit(table, "Gamemaster", (gm) =>
    gm.notice(/Player 1 answered while you were away.*Its dice stand/),
  );
  await visit(table, "Player 1", (player) =>
    player.until(() => Object.values(game.user.getFlag("facts-and-grit", "kept"))[0].isTold),
  );
  await visit(table, "Gamemaster", async (gm) => {
    await gm.fixDice([6, 6]);
    await gm.cardWithId(id).click("Roll");
    await gm.until((it) => game.messages.get(it).system.status === "rolled", id);
    expect(await gm.run((it) => game.messages.get(it).system.dice, id)).toEqual([1, 1]);
  });
  await visit(table, "Player 1", noneKept);
});

test("X12: kept dice show only to those who would see them, and nobody answers for another", async ({
  table,
}) => {
  const [open, blind] = await visit(table, "Gamemaster", async (gm) => [
    ...(await call(gm, ["Elsie"])),
    ...(await call(gm, ["Elsie"], "blind")),
  ]);
  const [player, second] = [await table.join("Player 1"), await table.join("Player 2")];
  await player.chooseMode("gm");
  await player.fixDice([6, 6, 6, 6]);
  for (const id of [open, blind]) {
    await player.cardWithId(id).click("Roll");
    await player.cardWithId(id).shows(WAITS);
  }
  await second.cardWithId(open).shows(WAITS);
  const cards = [player.cardWithId(open), player.cardWithId(blind), second.cardWithId(open)];
  expect(await Promise.all(cards.map((it) => it.root.locator(".fg-die").count()))).toEqual([2, 0, 0]);

  const keptByFirst = await second.run(async () => {
    const other = game.users.getName("Player 1");
    await other.setFlag("facts-and-grit", "kept", { forged0000000000: { at: 1 } }).catch(() => null);
    return Object.keys(other.getFlag("facts-and-grit", "kept"));
  });
  expect(keptByFirst).toHaveLength(2);
  table.errors.splice(0, Infinity, ...table.errors.filter((it) => !/permission/i.test(it)));
});

test("X12: a Resist that is being prepared when the GM comes goes on as any other", async ({ table }) => {
  const id = await visit(table, "Gamemaster", (gm) => harm(gm, "Elsie"));
  const player = await table.join("Player 1");
  const window = await player.cardWithId(id).resist();
  await window.choose("Exert");
  await window.mark("Steady Hands", "Helps");
  const gm = await table.join("Gamemaster");
  await gm.cardWithId(id).shows("Steady Hands");
  await window.roll([1, 1]);
  await expectActor(gm, "Elsie", { grit: 0, harm: ["2 Ribs"] });
});

test("X12: an Accept that was on its way when the GM's browser went is kept", async ({
  table,
  gm,
  player,
}) => {
  const card = player.cardWithId(await harm(gm, "Elsie"));
  const stop = table.host.wire.intercept(({ kind }) => (kind === "socket" ? "drop" : undefined));
  await card.click("Accept");
  await table.leave(gm);
  stop();
  await player.until(() => !game.users.activeGM);
  await player.skipTime(35_000);
  await card.shows(WAITS);
  await expectActor(await table.join("Gamemaster"), "Elsie", { harm: ["2 Ribs"] });
});
