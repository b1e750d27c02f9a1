import { PACKS } from "../../tools/packs/index.ts";
import { expect, expectActor, test, testWith } from "./support/fixtures.js";
import { latestCall } from "./support/stage.js";

test("each pack entry passes its data model with no field dropped or altered", async ({ gm }) => {
  const checked = new Set();
  for (const { name, read } of PACKS) {
    const sources = read();
    const loaded = await gm.run(
      async (id) => (await game.packs.get(id).getDocuments()).map((it) => it.toObject()),
      `facts-and-grit.${name}`,
    );
    expect(loaded.length, name).toBe(sources.length);
    const flat = (entries) =>
      entries.flatMap((entry) => [entry, ...(entry.items ?? [])].map((it) => [`${entry._id}.${it._id}`, it]));
    const byId = new Map(flat(loaded));
    for (const [id, { name: title, type, system = {} }] of flat(sources)) {
      expect(byId.get(id), title).toMatchObject(type ? { name: title, type, system } : { name: title });
      checked.add(type ?? "journal");
    }
  }
  expect([...checked].sort()).toEqual([
    "character",
    "clock",
    "fact",
    "gear",
    "harm",
    "journal",
    "npc",
    "save",
    "situation",
    "skill",
    "threat",
  ]);
});

const users = [
  { name: "Gamemaster", role: 4 },
  { name: "Player 1", role: 1 },
  { name: "Player 2", role: 1 },
];

testWith({ generation: 14, seed: { title: "A new world", users } })(
  "a first evening: from an empty world through the starter scene",
  async ({ gm, player, second }) => {
    const welcome = await gm.card("Welcome to Facts & Grit");
    expect(await (await player.card("Each Fact that helps")).buttons()).toEqual([
      "Make my character",
      "Read the rules",
    ]);
    for (let time = 0; time < 2; time += 1) {
      await welcome.click("Hand out characters");
      const handout = gm.window("fg-handout-window");
      await handout.click("Hand them out");
      await handout.closed();
    }
    expect(await gm.run(() => game.actors.map((actor) => actor.name).sort())).toEqual(["Bram", "Elsie"]);
    await player.until(() => game.user.character?.isOwner);
    const name = await player.run(() => game.user.character.name);

    await welcome.click("Open the starter scene");
    const journal = gm.window("journal-sheet");
    await journal.shows("Get past the keeper");
    expect(await journal.text()).not.toMatch(/\[\[|@UUID/);
    expect(await journal.root.locator(".content-link.broken").count()).toBe(0);

    await journal.click("Set the scene");
    await (await player.tableWindow()).shows("Rotten Planks");
    await gm.window("fg-table-window").close();
    await journal.click("Haggle with him");
    const call = await gm.callWindow();
    await call.target(name);
    const save = await player.sees(await gm.posting(() => call.click("Call for a Save")));
    await player.fixDice([1, 2, 5, 5]);
    await save.click("Roll");
    await save.shows("Facing Toll Keeper");

    const consequence = await player.sees(
      await gm.posting(async () => (await gm.sees(save)).click("Declare the stakes: He raises the toll")),
    );
    await consequence.click("Accept (+1 Grit)");
    await expectActor(second, name, { grit: 1 });

    await journal.click("cross the bridge");
    const crossing = await gm.callWindow();
    await crossing.click("Everyone");
    await crossing.click("Call for a Save");
    await crossing.closed();
    const own = player.cardWithId((await latestCall(gm)).ids[0]);
    await own.click("Invoke Facts");
    const window = await player.saveWindow();
    await window.mark("Rotten Planks", "Hinders");
    await window.roll([1, 2]);
    const ribs = await gm.posting(async () =>
      (await latestCall(gm)).card.click("Declare the stakes: A plank gives way"),
    );
    await (await (await player.sees(ribs)).resist()).roll([4, 4]);
    await ribs.click("Confirm");
    await expectActor(second, name, { grit: 0, harm: ["1 Broken Ribs"] });

    await gm.page.reload();
    await gm.ready();
    expect(await gm.run(() => game.messages.filter((it) => it.type === "welcome").length)).toBe(1);
  },
);
