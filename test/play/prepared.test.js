// What a person wrote is theirs, and a Duplicate or an import is a new thing.
import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { caughtUp } from "./support/hiding.js";
import { withApi } from "./support/scenes.js";
import { GUARD, heistWorld, VAULT } from "./support/stage.js";

const test = testWith({ generation: 14, seed: heistWorld() });

const stored = (seat, name) => seat.run((it) => game.actors.getName(it)?.toObject(), name);
const npcNames = (seat) =>
  seat.run(() => game.actors.filter((it) => it.type === "npc").map(({ name }) => name));

test("X4: Reset gives back what was typed on the sheet, is offered only after play, and spares a line", async ({
  gm,
}) => {
  const sheet = await gm.sheetAt(GUARD);
  await sheet.add("Add Harm", "1 Old Arrow");
  await sheet.add("Add a clock", "Rage 2/6");
  await sheet.add("Add a Fact", "secret: Coward");
  await sheet.click("Edit Coward");
  const fact = gm.window("fg-item-sheet");
  await gm.say("/bring Guard");
  const table = await gm.tableWindow();
  await table.row("Guard").shows("Coward");
  expect(await (await table.row("Guard").menu()).button("Reset Guard").count()).toBe(0);

  await fact.field("Secret: only the GM and its holder's owners see it").dispatchEvent("click");
  await gm.run(async (uuid) => {
    const [{ api }, guard] = [game.system, fromUuidSync(uuid)];
    const clock = guard.items.getName("Rage");
    await api.declare({ targets: guard, harm: { level: 1, name: "Nicked" }, tick: { clock, by: 3 } });
    await api.declare({ targets: game.actors.getName("Elsie"), text: "Taunted", tick: { clock } });
  }, GUARD);
  await table.button("Reset Guard").dispatchEvent("click");
  const dialog = gm.window("fg-confirm");
  for (const text of ["“Rage” goes back to 2/6.", "“Coward” is a secret again.", "will land here"])
    await dialog.shows(text);
  await dialog.field("“Level 1 Harm: Nicked” goes.").uncheck();
  await dialog.click("Reset");
  await expect.poll(() => table.row("Guard").text()).toContain("Rage 2/6");
  await expectActor(gm, "Guard", { harm: ["1 Old Arrow", "1 Nicked"] });
  await gm.run((uuid) => game.system.api.reset(fromUuidSync(uuid)), GUARD);
  const { items } = await stored(gm, "Guard");
  expect(items.filter(({ type }) => type === "harm").map(({ name }) => name)).toEqual(["Old Arrow"]);
  expect(items.find(({ name }) => name === "Coward").system).toMatchObject({ secret: true, revealed: false });
});

test("X4: a Duplicate, an export and an import have what was prepared, and none of the play", async ({
  gm,
  player,
}) => {
  await gm.say("/bring hidden: Guard x2, The Vault");
  await expect.poll(() => npcNames(gm)).toEqual(["Guard", "Guard 2"]);
  const made = await gm.run(async (at) => {
    const [{ api }, vault] = [game.system, fromUuidSync(at)];
    const [guard, copy] = ["Guard", "Guard 2"].map((name) => game.actors.getName(name));
    for (const npc of [guard, copy]) await api.declare({ targets: npc, harm: { level: 1, name: "Nicked" } });
    await api.tick(vault.items.getName("Alarm"), 2);
    const duplicate = (it) => it.clone({ name: `${it.name} (Copy)` }, { save: true, addSource: true });
    const blank = await Actor.create({ name: "Blank", type: "npc" });
    await blank.importFromJSON(JSON.stringify({ ...guard.toObject(), name: "Imported" }));
    const twins = [await duplicate(guard), await duplicate(copy), await duplicate(vault), blank];
    return [...twins.map((it) => it.toObject()), guard.toCompendium()];
  }, VAULT);
  for (const { system, items } of made) {
    expect(system).toMatchObject({ inPlay: false, hidden: false, copyOf: "" });
    expect(items.filter((it) => it.type === "harm" || it.system.value)).toEqual([]);
  }
  expect(made[0].prototypeToken.name).toBe("Guard (Copy)");
  const table = await player.tableWindow();
  await caughtUp(gm, [player]);
  expect(await table.names("foes")).toEqual([]);
  await withApi(gm, ({ api }) => api.endScene());
  expect(await npcNames(gm)).toEqual(["Guard", "Imported", "Guard (Copy)", "Guard 2 (Copy)"]);
});

describe.each(GENERATIONS)("generation %i", (generation) => {
  const test = testWith({ generation });

  test("X1: a copy that was written on or kept stays, and one that goes takes its tokens", async ({ gm }) => {
    await gm.say("/bring Toll Keeper x4");
    await expect
      .poll(() => npcNames(gm))
      .toEqual(["Toll Keeper", "Toll Keeper 3", "Toll Keeper 4", "Toll Keeper 5"]);
    await gm.run(async () => {
      const token = await game.actors.getName("Toll Keeper 5").getTokenDocument();
      await game.scenes.active.createEmbeddedDocuments("Token", [token.toObject()]);
    });
    await gm.window("fg-table-window").close();
    const renamed = await gm.sheet("Toll Keeper 3");
    await renamed.shows("This is a copy. It is deleted");
    await renamed.field("Name").first().fill("Hank");
    await renamed.field("Name").first().press("Enter");
    await renamed.shows("It will be kept");
    await renamed.close();
    const kept = await gm.sheet("Toll Keeper 4");
    await kept.click("Keep");
    await kept.button("Keep").waitFor({ state: "detached" });
    await withApi(gm, ({ api }) => api.endScene());
    expect(await npcNames(gm)).toEqual(["Toll Keeper", "Hank", "Toll Keeper 4"]);
    expect((await stored(gm, "Hank")).system).toMatchObject({ copyOf: "", inPlay: false });
    await expect.poll(() => gm.run(() => game.scenes.active.tokens.size)).toBe(4);
  });

  test("X4: a passing Fact of an npc with two unlinked tokens is listed once, and goes", async ({ gm }) => {
    const sheet = await gm.sheet("Toll Keeper");
    await sheet.add("Add a Fact", "Distracted (this scene)");
    await expect.poll(() => sheet.facts()).toContain("Distracted");
    await gm.say("/endscene");
    const dialog = gm.window("fg-confirm");
    await dialog.shows("Distracted");
    expect((await dialog.text()).match(/Distracted/g)).toHaveLength(1);
    await gm.posting(() => dialog.click("End the scene"));
    expect((await gm.actor("Toll Keeper")).facts).not.toContain("Distracted");
  });
});
