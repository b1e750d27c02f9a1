import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE } from "./support/phone.js";
import { describe } from "vitest";
import { clearLog } from "../faults/support/world.js";
import { chronicleOf } from "./support/chronicle.js";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { Region, Table } from "./support/pages.js";
import { latestCall } from "./support/stage.js";
import { inProject } from "./support/table.js";

const { FG: DE } = JSON.parse(readFileSync(inProject("lang/de.json"), "utf8"));

const users = [
  { name: "Gamemaster", role: 4 },
  { name: "Player 1", role: 1 },
  { name: "Player 2", role: 1 },
];

/** Taps a button, after checking that it is large enough and that nothing in its window scrolls sideways. */
async function tap({ root }, name) {
  const button = root.getByRole("button", { name }).first();
  const { width, height } = await button.boundingBox();
  const sideways = await root.evaluate((window) =>
    [window, ...window.querySelectorAll(".fg-body, .fg-scroll")].some(
      (it) => it.scrollWidth > it.clientWidth || it.getBoundingClientRect().right > innerWidth,
    ),
  );
  expect([Math.min(width, height) >= 44, sideways], String(name)).toEqual([true, false]);
  // A second tap on one spot any sooner would be a double tap, which is ignored.
  await sleep(500);
  await button.tap();
}

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation, seed: { title: "A new world", users } })(
    "two evenings of the adventure, with one player on a phone and one in German",
    async ({ table, gm, second: german }) => {
      const phone = await table.join("Player 1", PHONE);
      await german.speak("de");
      const welcome = await gm.card("Welcome to Facts & Grit");
      await welcome.click("Hand out characters");
      await gm.window("fg-handout-window").click("Hand them out");
      await phone.until(() => game.user.character?.isOwner);
      await gm.window("fg-handout-window").closed();
      const journal = gm.window("journal-sheet");
      for (let time = 0; time < 2; time += 1) {
        await welcome.click("Import the adventure");
        await journal.shows("Saltmarrow");
        await welcome.root.locator("[aria-busy]").waitFor({ state: "detached" });
      }
      expect(await gm.run(() => [game.actors.size, game.journal.size, game.folders.size])).toEqual([
        13, 1, 1,
      ]);
      await journal.root.evaluate(
        (it) => void foundry.applications.instances.get(it.id).setPosition({ left: 520, width: 540 }),
      );

      // As a module such as Sheet Only would leave it. Player 1 has Bram, and Player 2 Elsie.
      await phone.page.addStyleTag({ content: "#sidebar, #board, #chat-notifications { display: none; }" });
      const sheet = await phone.sheetAt(await phone.run(() => game.user.character.uuid));
      const inbox = new Region(phone, sheet.root.locator(".fg-inbox"));
      const page = (number) => new Region(gm, journal.root.locator(".journal-entry-page").nth(number));
      const scene = async (number, name) => {
        await page(number).click("Set the scene");
        await gm.window("fg-table-window").shows(name);
        return page(number);
      };
      const call = async (part, link, ...names) => {
        await part.click(link);
        const window = await gm.callWindow();
        await window.target(...names);
        await window.click("Call for a Save");
        await window.closed();
        return (await latestCall(gm)).card;
      };
      const end = async (part) => {
        await part.click("End the scene");
        await gm.posting(() => gm.confirm("End the scene"));
      };
      const rollOnPhone = async (dice) => {
        await phone.fixDice(dice);
        await tap(inbox, /^Roll$/);
      };
      const rollInGerman = async (dice) => {
        await german.fixDice(dice);
        await german.page.locator("#chat").getByRole("button", { name: DE.Save.Roll, exact: true }).click();
      };
      const stakesOn = (card) =>
        gm.posting(() => card.root.locator("[data-key=stakes] button:visible").click());
      await end(page(1));

      const inn = await scene(1, "Clerk Pell");
      const pressed = await call(inn, "Sit with Pell and be kind", "Bram");
      await rollOnPhone([6, 6]);
      await inbox.shows("Crit");
      await gm.posting(() => pressed.click("Pell Talks +3"));
      await stakesOn(
        await call(inn, "Go through Pell's satchel", "Elsie").then(
          async (card) => (await rollInGerman([1, 2]), card),
        ),
      );
      await german.page.locator("#chat").getByRole("button", { name: DE.Consequence.AcceptForGrit }).click();
      await expectActor(gm, "Elsie", { grit: 1 });
      await end(inn);

      const house = await scene(2, "Wrecker ×2");
      const climb = await call(house, "Climb the hoist to the loft", "Bram", "Elsie");
      await rollOnPhone([1, 2]);
      await rollInGerman([5, 5]);
      await stakesOn(climb);
      await tap(inbox, "Accept (+1 Grit)");
      await inbox.shows("Landed");
      await clearLog(gm);
      await end(house);

      const flats = await scene(3, "Marsh Hound ×2");
      const hound = await call(flats, "drive the hound off", "Bram");
      await rollOnPhone([1, 2]);
      const mauled = await stakesOn(hound);
      await tap(inbox, "Resist (1 Grit)");
      const resist = await phone.saveWindow();
      await tap(resist, "Helps +1");
      await phone.fixDice([4, 3]);
      await tap(resist, /^Roll$/);
      await mauled.click("Confirm");
      await inbox.shows("Level 1 Harm: Mauled Leg");
      await end(flats);
      await flats.click("Long Rest");
      await gm.window("fg-rest-window").field("Level 1 Harm: Twisted Ankle").getByLabel("Heal").check();
      await gm.posting(() => gm.confirm("Long Rest"));

      // The second evening.
      await clearLog(gm);
      const chapel = await scene(4, "The Drowned Ringer");
      await call(chapel, "Say the words for the drowned", "Elsie");
      await german.page.locator("#chat").getByRole("button", { name: DE.Save.Invoke }).click();
      const window = await german.saveWindow();
      await window.mark("Afraid of Heights", DE.Save.Hinders.replace(" {value}", ""));
      await german.fixDice([4, 4]);
      await window.click(DE.Save.Roll);
      const seven = (await latestCall(german)).card;
      await seven.field(DE.Learn.Write).fill("Hört die Toten");
      await seven.click(DE.Learn.Propose);
      await tap(inbox, "No objection");
      await (await german.sheet("Elsie")).add(DE.Sheet.AddHarm, "Stufe 2 Gebrochene Rippen");
      await expectActor(gm, "Elsie", {
        harm: ["2 Gebrochene Rippen"],
        facts: expect.arrayContaining(["Hört die Toten"]),
      });
      await end(chapel);

      const tower = await scene(5, "Reeve Corvane");
      await sheet.root.getByRole("textbox", { name: "Add a Fact" }).fill("Angry Now");
      await tap(sheet, "Add a Fact");
      await tap(sheet, /^Fight$/);
      const fight = await phone.saveWindow();
      await fight.root.locator("[name=foe]").selectOption({ label: "Wrecker" });
      await phone.fixDice([4, 4, 3, 3]);
      await (await gm.posting(() => tap(fight, /^Roll$/))).click("Level 2 Harm on Wrecker");
      await gm
        .window("fg-table-window", Table)
        .root.getByLabel(/^Wrecker \(.*out\)/)
        .waitFor();
      await end(tower);
      await clearLog(gm);

      await expect
        .poll(() => chronicleOf(phone))
        .toEqual([
          [
            "# The Eel and Lantern",
            "Bram triumphed at “Sit with Pell and be kind” (Tend) against Clerk Pell. That brought “Pell Talks” closer.",
            "Elsie failed at “Go through Pell's satchel” (Sneak) against Clerk Pell. He looks at you for too long, and writes something down. “Known to the Reeve” became true of Elsie.",
            "# The Salvage House",
            "Bram failed at “Climb the hoist to the loft” (Exert). A rotten stair. Bram took Level 1 Harm: Twisted Ankle.",
            "Elsie succeeded at “Climb the hoist to the loft” (Exert).",
            "# The Flats",
            "Bram failed at “drive the hound off” (Aim) against Marsh Hound. Bram Resisted “Mauled Leg”, and softened it. It takes hold. Bram took Level 1 Harm: Mauled Leg.",
            "# Long Rest",
            "Bram recovered from “Twisted Ankle”.",
          ],
          [
            "# The Drowned Chapel",
            "Elsie only just succeeded at “Say the words for the drowned” (Recall) against The Drowned Ringer. Elsie learned “Hört die Toten”.",
            "# The Bell Tower",
            "Bram succeeded at Fight against Wrecker. Wrecker took Level 2 Harm: Bested by Bram. Wrecker was out of the scene.",
          ],
        ]);
    },
    240_000,
  );
});

testWith({ generation: 14, seed: { title: "Eine neue Welt", users } })(
  "a German world has German Skills, which English lines still find",
  async ({ gm, player }) => {
    await gm.speak("de");
    await gm.run(() =>
      Actor.create({ name: "Wren", type: "character", ownership: { default: 3 } }).then(() => null),
    );
    const thrown = await player.posting(() => player.say("/throw Exert"));
    await thrown.shows("Exert");
    await gm.cardWithId(await thrown.root.getAttribute("data-card")).shows(DE.Starter.Exert.Name);
    await (await gm.posting(() => gm.say(`/throw ${DE.Starter.Sneak.Name}`))).shows(DE.Starter.Sneak.Name);
    await gm.run(async () => void (await game.actors.getName("Wren").delete()));
    await gm.page.locator("#chat [data-action=handOut]").click();
    await gm.window("fg-handout-window").click(DE.Handout.Confirm);
    await expect
      .poll(() => gm.run(() => game.actors.getName("Bram")?.itemTypes.skill.map(({ name }) => name)))
      .toEqual(Object.values(DE.Starter).map(({ Name }) => Name));
  },
);
