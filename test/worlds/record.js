// Plays a world with every document type and card state, and stores it as the fixture of the current format:
//
//     npm run build && npx tsx test/worlds/record.js
//
// Run it once when the format number goes up. The fixture of a released format is never changed.
import { writeFile } from "node:fs/promises";
import { launchChromium } from "../../tools/chromium.ts";
import { playEveryState, rollFor, withApi } from "../play/support/scenes.js";
import { inProject, openTable, settled } from "../play/support/table.js";

const browser = await launchChromium();
const table = await openTable(browser);
try {
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const player = await table.join("Player 1");
  await playEveryState(gm, player);

  const seven = await rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
  const proposal = await withApi(
    player,
    async ({ api, message }, id) => (await api.propose(message(id), { name: "Stubborn" })).id,
    seven,
  );
  await withApi(
    gm,
    async ({ api, elsie, message }, id) => {
      await elsie.createEmbeddedDocuments("Item", [{ name: "Stubborn", type: "fact" }]);
      await api.vote(message(id), true);
      await game.items.importFromCompendium(game.packs.get("facts-and-grit.tables"), "fgTableHorse0000");
      const token = game.scenes.active.tokens.get("fgTokenKeeper002");
      await api.declare({ targets: token, kind: "harm", harm: { level: 2, name: "Black Eye" } });
    },
    proposal,
  );

  await withApi(gm, async ({ bridge, elsie }) => {
    await elsie.createEmbeddedDocuments("Item", [{ name: "Get home", type: "thread" }]);
    await bridge.createEmbeddedDocuments("Item", [
      { name: "Who cut the rope?", type: "thread" },
      { name: "Rotten Post", type: "fact", system: { secret: true } },
    ]);
  });
  const overview = await gm.tableWindow();
  await overview.click("Reveal Rotten Post");
  await overview.unfold("Campaign");
  await gm.posting(() => overview.click("Settle: Who cut the rope?"));
  await gm.say("/bring The Flats");
  await overview.row("The Flats").root.waitFor();
  await overview.tool("Toll Keeper", "Bring in a copy of Toll Keeper");

  const file = `test/worlds/format-${await gm.run(() => game.settings.get("facts-and-grit", "format"))}.json`;
  await writeFile(inProject(file), `${JSON.stringify(await table.host.dump())}\n`, { flag: "wx" });
  console.log(`Wrote ${file}.`);
} finally {
  await table.close();
  await browser.close();
}
