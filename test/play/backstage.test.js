// What a GM prepares changes nothing for the players, and tidying takes nothing back. test/rules has the properties.
import { readFileSync } from "node:fs";
import { describe } from "vitest";
import { chronicleOf } from "./support/chronicle.js";
import { expect, expectActor, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { caughtUp, placeNpc } from "./support/hiding.js";
import { withApi } from "./support/scenes.js";
import { inProject, settled } from "./support/table.js";

const KEEPERS = ["fgTokenKeeper001", "fgTokenKeeper002"];
const deleteTokens = (gm, ids) =>
  gm.run(async (all) => void (await game.scenes.active.deleteEmbeddedDocuments("Token", all)), ids);
const chronicleText = async (seat) => JSON.stringify(await chronicleOf(seat));

test("X1: the next map changes nobody's Table, even while the GM looks at it", async ({ gm, player }) => {
  const [own, table] = [await gm.tableWindow(), await player.tableWindow()];
  await gm.run(async () => {
    const watchman = await Actor.create({ name: "Watchman", type: "npc", system: { inPlay: true } });
    const items = [{ name: "Asleep", type: "fact", system: { lasting: false } }];
    const dog = await Actor.create({ name: "Dog", type: "npc", items });
    const next = await Scene.create({ name: "Next" });
    const keeper = { name: "Toll Keeper", actorId: "fgActorKeeper000" };
    const [token] = await next.createEmbeddedDocuments("Token", [
      { name: "Watchman", actorId: watchman.id },
      { name: "Dog", actorId: dog.id },
      ...Array(4).fill(keeper),
    ]);
    await token.update({ name: "Traitor" });
    await token.update({ hidden: true });
    await next.view();
  });
  await own.tool("Toll Keeper", "Bring in a copy of Toll Keeper");
  const all = ["Toll Keeper", "Toll Keeper (2)", "Toll Keeper 3", "Watchman"];
  for (const it of [own, table]) await expect.poll(() => it.names("foes")).toEqual(all);
  await withApi(gm, ({ api }) => api.endScene());
  await expectActor(gm, "Dog", { facts: ["Asleep"] });
  expect(await player.source()).not.toContain("Traitor");
});

describe.each(GENERATIONS)("generation %i", (generation) => {
  const test = testWith({ generation });

  test("X1: Harm on the hidden is private until they are shown, and then stays told", async ({
    gm,
    player,
  }) => {
    await gm.run(async () => void (await Actor.create({ name: "Bandit", type: "npc" })));
    await gm.say("/bring hidden: Bandit x2");
    await gm.until(() => game.actors.getName("Bandit 2"));
    const id = await withApi(gm, async ({ api }) => {
      const harm = { level: 2, name: "Wolf Bite" };
      return (await api.declare({ targets: game.actors.getName("Bandit 2"), harm })).id;
    });
    await gm.cardWithId(id).shows("Private until shown");
    await caughtUp(gm, [player]);
    expect(await player.source()).not.toMatch(/Wolf Bite|Bandit|someone unseen/);
    await (await gm.tableWindow()).click("Reveal Bandit ×2");
    await player.cardWithId(id).shows("Bandit 2");
    await withApi(gm, ({ api }) => api.endScene());
    await expect.poll(() => chronicleText(player)).toContain("Bandit 2");
    expect(await player.source()).not.toContain("someone unseen");
  });

  test("X4: a reset, a Duplicate and Copy as text give back all that was prepared", async ({
    gm,
    player,
  }) => {
    const [uuid, before] = await withApi(gm, async ({ api }) => {
      const items = [
        { name: "Asleep", type: "fact", system: { lasting: false } },
        { name: "Old Arrow", type: "harm", system: { level: 2 } },
        { name: "Limp", type: "harm" },
      ].map((item, sort) => ({ ...item, sort }));
      const actor = await Actor.create({ name: "Ogre", type: "npc", system: { hidden: true }, items });
      return [actor.uuid, await api.exportNotes(actor)];
    });
    const own = await gm.tableWindow();
    await gm.say("/bring Ogre");
    await own.click("Reveal Ogre");
    await own.tool("Ogre", "Write on Ogre");
    await own.row("Ogre").add("Add a Fact, Harm or a clock", "passing: Prone");
    const sheet = await gm.sheet("Ogre");
    for (const name of ["Old Arrow", "Limp"])
      await sheet.row(name).locator("[data-action=heal]").first().click();
    await expectActor(player, "Ogre", { harm: ["1 Old Arrow"], facts: ["Asleep", "Prone"] });
    await withApi(gm, ({ api }) => api.endScene());
    await expectActor(gm, "Ogre", { facts: [] });

    const after = await withApi(
      gm,
      async ({ api }, at) => {
        const ogre = fromUuidSync(at);
        const copied = await api.exportNotes(ogre);
        const { system, items } = await ogre.clone({ name: "Twin" }, { save: true, addSource: true });
        await api.reset(ogre);
        return [copied, await api.exportNotes(ogre), system.hidden, items.size, ogre.system.hidden];
      },
      uuid,
    );
    expect(after).toEqual([before, before, true, 3, true]);
    await expectActor(gm, "Ogre", { facts: ["Asleep"] });
    expect((await gm.actor("Ogre")).harm.sort()).toEqual(["1 Limp", "2 Old Arrow"]);
  });
});

test("X1: an npc whose last tokens are deleted while all are out leaves play", async ({ gm, player }) => {
  const table = await player.tableWindow();
  await withApi(
    gm,
    async ({ api }, ids) => {
      const targets = ids.map((id) => game.scenes.active.tokens.get(id));
      await api.declare({ targets, harm: { level: 4, name: "Felled" } });
    },
    KEEPERS,
  );
  await deleteTokens(gm, KEEPERS);
  await expect.poll(() => table.names("foes")).toEqual([]);
});

test("X1: Harm that is typed on the row of an npc's only token outlasts that token", async ({ gm }) => {
  const { token } = await placeNpc(gm, { name: "Warden", fact: "Limps", token: {} });
  const table = await gm.tableWindow();
  await table.tool("Warden", "Write on Warden");
  await table.row("Warden").add("Add a Fact, Harm or a clock", "2 Broken Arm");
  await table.row("Warden").shows("Broken Arm");
  await deleteTokens(gm, [token]);
  await expectActor(gm, "Warden", { harm: ["2 Broken Arm"] });
  await withApi(gm, ({ api }) => api.undo(game.messages.contents.at(-1)));
  await expectActor(gm, "Warden", { harm: [] });
});

test("X1: the token of a hidden npc arrives hidden", async ({ gm, player }) => {
  const hidden = await gm.run(async () => {
    const sniper = await Actor.create({
      name: "Sniper",
      type: "npc",
      system: { inPlay: true, hidden: true },
    });
    const data = (await sniper.getTokenDocument()).toObject();
    return (await game.scenes.active.createEmbeddedDocuments("Token", [data]))[0].hidden;
  });
  await player.tableWindow();
  await caughtUp(gm, [player]);
  expect([hidden, (await player.source()).includes("Sniper")]).toEqual([true, false]);
});

test("X1: an embed does not say who is in disguise", async ({ gm, player }) => {
  const id = await gm.run(async () => {
    const data = {
      name: "Assassin",
      type: "npc",
      prototypeToken: { name: "Pilgrim" },
      system: { inPlay: true },
    };
    const pages = [
      { name: "Wanted", text: { content: `<p>@Embed[${(await Actor.create(data)).uuid}]</p>` } },
    ];
    return (await JournalEntry.create({ name: "Handout", ownership: { default: 2 }, pages })).id;
  });
  await player.until((it) => game.journal.has(it), id);
  await player.run((it) => void game.journal.get(it).sheet.render(true), id);
  await player.window("journal-sheet").shows("There is nothing to show here just now.");
  expect(await player.source()).not.toContain("Pilgrim");
});

test("a keeper that arrives catches up with secrets and with healed Harm", async ({
  table,
  gm,
  player,
  second,
}) => {
  const card = await withApi(gm, async ({ api, elsie }) => {
    const message = await api.declare({ targets: elsie, harm: { level: 2, name: "Pox" } });
    await api.land(message);
    return message.id;
  });
  const statuses = () => player.run(() => [...game.user.character.statuses]);
  await expect.poll(statuses).toEqual(["fg-harm-2"]);
  await gm.page.close();
  await player.until(() => !game.users.activeGM);
  await withApi(
    player,
    async ({ elsie, own }) => void (await own(elsie, "Pox").update({ "system.secret": true })),
  );

  await settled(await table.join("Gamemaster"));
  await expect.poll(statuses).toEqual([]);
  await player.until(() => Object.keys(game.settings.get("facts-and-grit", "madeSecret")).length);
  await withApi(player, async ({ elsie, own }) => void (await own(elsie, "Pox").delete()));
  await caughtUp(player, [second]);
  expect(await second.cardWithId(card).root.textContent()).not.toContain("Pox");
});

test("X6: one click gives each who failed the threat of their own place", async ({ gm, player, second }) => {
  const saves = await withApi(gm, async ({ api, elsie, bram }) => {
    const items = [
      { name: "Alarm", type: "clock" },
      { name: "Spotted", type: "threat", system: { tick: { clock: "Alarm", by: 1 } } },
    ];
    for (const [name, character] of [
      ["Ballroom", elsie],
      ["Cellar", bram],
    ]) {
      const { id } = await Actor.create({ name, type: "situation", system: { inPlay: true }, items });
      await character.update({ "system.place": id });
    }
    const stakes = game.actors.getName("Ballroom").items.getName("Spotted");
    return (await api.callSave({ actors: [elsie, bram], stakes })).map(({ id }) => id);
  });
  for (const [index, seat] of [player, second].entries()) {
    await seat.until((id) => game.messages.has(id), saves[index]);
    await seat.fixDice([1, 3]);
    await withApi(seat, async ({ api, message }, id) => void (await api.rollSave(message(id))), saves[index]);
  }
  await gm
    .cardWithId(saves[0])
    .root.getByRole("button", { name: /Spotted/ })
    .click();
  await gm.until(() => game.messages.filter(({ type }) => type === "consequence").length === 2);
  const ticked = await gm.run(() =>
    game.messages
      .filter(({ type }) => type === "consequence")
      .map(({ system: { declared } }) => [declared.targets[0].name, declared.tick.holder.name]),
  );
  expect(ticked).toEqual([
    ["Elsie", "Ballroom"],
    ["Bram", "Cellar"],
  ]);
});

testWith(() => ({
  generation: 14,
  seed: JSON.parse(readFileSync(inProject("test/worlds/prepared/format-3.json"), "utf8")),
}))(
  "a world of format 3 keeps the names that each reader had, and its untouched copies still go",
  async ({ gm, player }) => {
    await gm.until(() => game.settings.get("facts-and-grit", "format") === 4);
    const rats = await withApi(gm, async ({ api }) => {
      await api.endScene();
      await Actor.deleteDocuments(["Lurker", "Spy"].map((name) => game.actors.getName(name).id));
      return game.actors.filter(({ name }) => name.startsWith("Rat")).map(({ name }) => name);
    });
    await caughtUp(gm, [player]);
    const namesFor = async (seat) =>
      [await chronicleText(seat), await seat.source()].map((text) => [...new Set(text.match(/Lurker|Spy/g))]);
    expect(rats.sort()).toEqual(["Rat", "Rat 3"]);
    expect(await namesFor(player)).toEqual([["Lurker"], ["Lurker"]]);
    expect(await namesFor(gm)).toEqual([
      ["Lurker", "Spy"],
      ["Lurker", "Spy"],
    ]);
  },
);
