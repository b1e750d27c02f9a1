import { readFileSync } from "node:fs";
import { demoWorld } from "../../tools/demo-world.ts";
import { must, newId } from "../faults/support/commands.js";
import {
  accepting,
  clearLog,
  declared,
  ELSIE,
  held,
  rolled,
  rolling,
  sees,
  TOLL_KEEPER,
} from "../faults/support/world.js";
import { chronicleOf } from "./support/chronicle.js";
import { expect, testWith } from "./support/fixtures.js";
import { inProject } from "./support/table.js";

const DE = JSON.parse(readFileSync(inProject("lang/de.json"), "utf8")).FG;
const test = testWith({ generation: 14, seed: { ...demoWorld(), settings: [] } });
const LINE =
  "Elsie failed at “Slip *past*” (Exert) against Toll Keeper. Elsie took Level 2 Harm: Broken Ribs.";

async function playAScene(gm, player) {
  const save = newId();
  const draft = {
    actor: ELSIE,
    skill: held(ELSIE, "Exert").item,
    attempt: "Slip *past*",
    foes: [TOLL_KEEPER],
    opposed: false,
  };
  await must(player, { action: "openSave", saves: [{ card: save, draft }] });
  await must(player, rolling(save, [1, 3]));
  await must(player, accepting(await declared(gm, { causes: [save] })));
  await (await gm.tableWindow()).click("End the scene");
  await gm.page.getByLabel("What happened?").fill("The toll went unpaid.");
  await gm.posting(() => gm.confirm("End the scene"));
  await expect.poll(() => chronicleOf(player)).toEqual([["# The Old Bridge", "The toll went unpaid.", LINE]]);
}

test("a scene is led by what happened, names are links for who may open them, and it can be copied", async ({
  gm,
  player,
}) => {
  await playAScene(gm, player);
  await gm.run(
    async (uuid) => void (await fromUuidSync(uuid).update({ "ownership.default": 0 })),
    TOLL_KEEPER,
  );
  await player.until(() => !game.actors.getName("Toll Keeper").visible);
  const links = (seat) =>
    seat.run(async () => {
      const { element } = await game.system.api.chronicle().sheet.render({ force: true });
      return [...new Set([...element.querySelectorAll(".fg-chronicle a")].map((it) => it.textContent))];
    });
  expect([await links(gm), await links(player)]).toEqual([["Elsie", "Toll Keeper"], ["Elsie"]]);
  const markdown = await player.run(() => game.system.api.exportNotes([game.system.api.chronicle()]));
  expect(markdown).toContain(
    `## The Old Bridge\n\nThe toll went unpaid.\n\n- ${LINE.replaceAll("*", "\\*")}`,
  );
  await player.window("journal-sheet").click("Copy this page");
  await player.page.locator(".application textarea[readonly]").waitFor();

  const sheet = await gm.sheetAt(TOLL_KEEPER);
  await sheet.root.getByText("In the chronicle").click();
  await sheet.shows(LINE);
});

test("a German player reads the chronicle and the starter Skills in German, with an English GM", async ({
  gm,
  player,
}) => {
  await playAScene(gm, player);
  await player.speak("de");
  const [[, , line]] = await chronicleOf(player);
  expect([line.includes(DE.Starter.Exert.Name), /failed|took|against/.test(line)]).toEqual([true, false]);
  const sheet = await player.sheetAt(ELSIE);
  await sheet.shows(DE.Starter.Endure.Name);
  await gm.run(
    async (uuid) => void (await fromUuidSync(uuid).items.getName("Endure").update({ name: "Bear It" })),
    ELSIE,
  );
  await sheet.shows("Bear It");
});

test("“failed lately” outlives the chat log", async ({ gm, player }) => {
  for (const dice of [
    [1, 2],
    [1, 3],
    [5, 6],
  ])
    await sees(gm, await rolled(player, dice));
  const table = await gm.tableWindow();
  await table.root
    .locator(`[data-key="${ELSIE}"]`)
    .getByRole("button", { name: /^\d+ Facts/ })
    .click();
  await clearLog(gm);
  await expect
    .poll(() => gm.run(() => [game.messages.size, game.system.api.chronicle()?.pages.size]))
    .toEqual([0, 1]);
  await expect.poll(() => table.root.textContent()).toMatch(/2 of .*3/);
});

test("a hidden scene and npc that were never shown are told to the GM alone, for good", async ({
  gm,
  player,
}) => {
  await gm.run(async () => {
    await game.system.api.endScene();
    await game.system.api.importNotes("## Scene: The Vault, hidden\n### Foe: Silas, +1, hidden");
  });
  await gm.say("/bring The Vault, Silas");
  await gm.until(() => game.actors.getName("Silas").system.inPlay);
  await declared(gm, { targets: [await gm.run(() => game.actors.getName("Silas").uuid)] });
  await gm.run(() => game.system.api.endScene({ situation: game.actors.getName("The Vault") }));
  const told = ["# The Vault", "Silas took Level 2 Harm: Broken Ribs."];
  await expect.poll(() => chronicleOf(gm)).toEqual([[`${told[0]} (secret)`, `(Secret: ${told[1]})`]]);
  expect(await chronicleOf(player)).toEqual([[]]);
  await gm.say("/bring The Vault, Silas");
  await gm.until(() => game.actors.getName("Silas").system.inPlay);
  for (const name of ["The Vault", "Silas"])
    await must(gm, {
      action: "setHidden",
      hidden: false,
      actor: await gm.run((it) => game.actors.getName(it).uuid, name),
    });
  await player.until(() => !game.actors.getName("Silas").system.hidden);
  expect(await chronicleOf(player)).toEqual([[]]);
});
