// What the players are shown of a scene, what stays open between scenes, and the recap that is posted afterwards.
import { demoWorld } from "../../tools/demo-world.ts";
import { must } from "../faults/support/commands.js";
import { recording } from "../faults/support/wire.js";
import { expect, test, testWith } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";

const promptsOn = ({ root }) => root.locator(".fg-prompt > .fg-button").allInnerTexts();

const unprepared = (gm) =>
  withApi(
    gm,
    async ({ bridge }) =>
      void (await bridge.deleteEmbeddedDocuments(
        "Item",
        bridge.itemTypes.threat.map(({ id }) => id),
      )),
  );

test("X9: an unprepared failure takes one click, with the same prompts on the card, the Table and the form", async ({
  table,
  gm,
  player,
}) => {
  await unprepared(gm);
  const id = await rollFor(player, [1, 3], { hinders: "Afraid of Heights" });
  const [card, overview] = [gm.cardWithId(id), await gm.tableWindow()];
  await card.shows("Time is running out: The Ropes Fray");
  const first = await promptsOn(card);
  expect(first).toHaveLength(3);
  await overview.unfold("Prompts");
  expect(await promptsOn(overview)).toEqual(first);
  expect(await promptsOn(player.cardWithId(id))).toEqual([]);

  await overview.click("Others");
  await expect.poll(() => promptsOn(card)).not.toEqual(first);
  const second = await promptsOn(card);
  await gm.page.reload();
  await gm.ready();
  await gm.showChat();
  await expect.poll(() => promptsOn(card)).toEqual(second);
  await card.click("More…");
  const form = await gm.declareWindow();
  expect(await promptsOn(form)).toEqual(second);
  await form.close();

  const writes = recording(table.host);
  const declared = await gm.posting(() => card.root.locator(".fg-prompt > .fg-button").first().click());
  expect(writes()).toHaveLength(1);
  await (await player.sees(declared)).click("Accept (+1 Grit)");
  await expect.poll(() => player.actor("Elsie")).toMatchObject({ grit: 2 });
});

test("X9: a prompt is reworded without losing its tick, and a GM can turn the prompts off", async ({
  gm,
  player,
}) => {
  await unprepared(gm);
  const card = gm.cardWithId(await rollFor(player, [1, 3], {}));
  await card.click("Reword: Time is running out: The Ropes Fray");
  const form = await gm.declareWindow();
  await form.field("What happens").fill("Another strand goes");
  const declared = await gm.posting(() => form.click("Declare"));
  await declared.shows("Another strand goes");
  await declared.shows("The Ropes Fray");

  const next = gm.cardWithId(await rollFor(player, [1, 3], {}));
  await expect.poll(() => promptsOn(next)).toHaveLength(3);
  await gm.run(() => game.settings.set("facts-and-grit", "prompts", false).then(() => null));
  await expect.poll(() => promptsOn(next)).toEqual([]);
});

test("X3: a call's stakes are typed as a consequence is", async ({ gm, player }) => {
  await (await gm.tableWindow()).click("Call for a Save");
  const call = gm.window("fg-call-window");
  await call.root.getByRole("checkbox", { name: "Elsie", exact: true }).check();
  await call.field("What will failing cost?").fill("The post leans -> The Ropes Fray");
  const card = await player.sees(await gm.posting(() => call.click("Call for a Save")));
  await card.shows("The post leans");
  await card.shows("The Ropes Fray");
  expect(await card.text()).not.toContain("->");
});

test("X10: threads are typed, listed for each reader, settled, and copied as the players read them", async ({
  gm,
  player,
}) => {
  const [own, theirs] = [await gm.tableWindow(), await player.tableWindow()];
  expect(await own.text()).not.toContain("Campaign");
  await (await own.member("Toll Keeper")).add("Add a Fact, Harm or a clock", "wants: His daughter back");
  await expect.poll(() => gm.run(() => game.actors.getName("Toll Keeper").itemTypes.thread.length)).toBe(1);
  await own.row("The Old Bridge").add("Add a Fact or a clock", "thread: Who cut the rope?");
  for (const table of [own, theirs]) await table.unfold("Campaign");
  await own.field("Add a thread").fill("Who was the dead man?");
  await own.click("Add a thread");
  const listed = ({ root }) => root.locator(".fg-threads-open li .fg-grow > bdi").allInnerTexts();
  await expect
    .poll(() => listed(own))
    .toEqual(["His daughter back", "Who cut the rope?", "Who was the dead man?"]);
  await expect.poll(() => listed(theirs)).toEqual(["Who was the dead man?", "Who cut the rope?"]);

  for (const name of ["His daughter back", "Who was the dead man?"])
    await gm.posting(() => own.click(`Settle: ${name}`));
  await expect.poll(() => listed(theirs)).toEqual(["Who cut the rope?"]);
  await gm.run(() => game.system.api.endScene());
  const copy = (asPlayers) =>
    gm.run(
      (it) =>
        game.system.api.chronicle() &&
        game.system.api.exportNotes(game.system.api.chronicle(), { asPlayers: it }),
      asPlayers,
    );
  await expect.poll(() => copy(false)).toContain("(Secret: “His daughter back” was settled (Toll Keeper).)");
  expect(await copy(true)).toContain("“Who was the dead man?” was settled.");
  expect(await copy(true)).not.toContain("daughter");

  await gm.run(async () => void (await game.system.api.chronicle().sheet.render({ force: true })));
  await gm.window("journal-sheet").click("Copy this page");
  const window = gm.window("fg-copy-window");
  const text = () => window.root.locator("textarea").inputValue();
  expect(await text()).not.toContain("daughter");
  await window.click("With my secrets");
  await expect.poll(text).toMatch(/^> This copy holds secrets[^]*daughter/);
});

const world = demoWorld();
const offStage = world.actors.map((it) => ({
  ...it,
  system: { ...it.system, ...(it.type !== "character" && { inPlay: false }) },
}));

testWith({ generation: 14, newcomers: true, seed: { ...world, actors: offStage, scenes: [] } })(
  "a scene's start has one card, and opens the Table for a player the first time only",
  async ({ gm, player }) => {
    const table = player.window("fg-table-window");
    expect(await table.root.count()).toBe(0);
    await gm.say("/bring The Old Bridge, Toll Keeper");
    await table.shows("Toll Keeper");
    await table.close();
    await gm.say("/bring The Flats");
    await (await player.card("A new scene")).shows("The Flats");
    expect(await gm.run(() => game.messages.filter(({ type }) => type === "news").length)).toBe(1);
    expect(await table.root.count()).toBe(0);
  },
);

test("the GM's Table has few buttons that are only an icon, and the keyboard reaches a row's menu", async ({
  gm,
}) => {
  const table = await gm.tableWindow();
  const icons = await table.root
    .locator(".fg-body button:visible")
    .evaluateAll((all) => all.filter((it) => !it.innerText.trim()).length);
  expect(icons).toBeLessThanOrEqual(12);
  await table.button("Tools for Elsie").press("Enter");
  await table.button("1 more Grit for Elsie").press("Enter");
  await expect.poll(() => gm.actor("Elsie")).toMatchObject({ grit: 2 });
  await gm.page.keyboard.press("Escape");
  await table.root.locator(".fg-row-menu").waitFor({ state: "detached" });
  expect(await table.root.count()).toBe(1);
});

test("the recap makes no heading of a GM's words, tells a Duplicate's story no second time, and reads in each language", async ({
  gm,
  player,
}) => {
  await withApi(gm, async ({ api, elsie, bram, own }) => {
    await own(elsie, "Steady Hands").update({ "system.retired": true });
    await api.land(await api.declare({ targets: bram, harm: { level: 1, name: "Bested by Elsie" } }));
  });
  await must(gm, { action: "endScene", facts: [], summary: "# of dead: three" });
  const recap = (seat) =>
    seat.run(() => game.system.api.chronicle() && game.system.api.exportNotes(game.system.api.chronicle()));
  await expect.poll(() => recap(gm)).toContain("\n\\# of dead: three\n");

  await withApi(
    gm,
    async ({ elsie }) => void (await elsie.clone({ name: "Twin" }, { save: true, addSource: true })),
  );
  await must(gm, { action: "endScene", facts: [], summary: "Later" });
  await expect.poll(() => recap(gm)).toContain("Later");
  expect((await recap(gm)).match(/Steady Hands/g)).toHaveLength(1);

  await player.speak("de");
  expect(await recap(player)).toMatch(/^# Chronik/);
  expect(await recap(player)).not.toContain("Bested by");
});

test("X8: the last turn of a round can be taken back", async ({ gm }) => {
  const table = await gm.tableWindow();
  await withApi(gm, async ({ api, elsie }) => void (await api.rollSave({ actor: elsie })));
  const ring = table.row("Bram").root.locator(".fg-turn");
  const turns = () => gm.run(() => game.actors.getName("Bram").system.turns.length);
  await ring.click();
  await expect.poll(() => ring.getAttribute("data-undo")).not.toBe("");
  await expect.poll(turns).toBe(1);
  await ring.click();
  await expect.poll(turns).toBe(0);
});

test("X10: a macro's thread on an npc is secret, whichever class creates it", async ({ gm }) => {
  const secrecy = await gm.run(async () => {
    const holders = ["npc", "situation"].map((type) => ({
      name: type,
      type,
      items: [{ name: "Why?", type: "thread" }],
    }));
    const made = [
      ...(await Actor.implementation.createDocuments(structuredClone(holders))),
      ...(await Actor.createDocuments(holders.slice(0, 1))),
    ];
    return made.map(({ items }) => items.contents[0].system.secret);
  });
  expect(secrecy).toEqual([true, false, true]);
});
