import { setTimeout as sleep } from "node:timers/promises";
import { rollFor } from "../play/support/scenes.js";
import { openTable, settled } from "../play/support/table.js";
import { afterEvenings } from "./worlds.js";

const REST = 150;

/** Times `open` until the first frame after it, and closes the window that it opened. */
async function opening(seat, open) {
  await sleep(REST);
  return seat.run(`(async () => {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await (${open})();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const time = performance.now() - start;
    for (const app of [...foundry.applications.instances.values()])
      if (app.element?.matches(".facts-and-grit")) await app.close({ animate: false });
    return { time };
  })()`);
}

/** A GM and a player in a world of this many evenings, and the three things to time there. */
export async function eveningsAt(browser, evenings) {
  const table = await openTable(browser, { drawn: true, seed: afterEvenings(evenings) });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const player = await table.join("Player 1");
  // A player who arrives after a break has Last time unfolded.
  await (await player.tableWindow()).shows("Elsie failed at");
  return {
    table,
    openTable: () => opening(player, () => game.system.api.openTable()),
    openSave: () =>
      opening(player, () => game.system.api.useItem(game.user.character.items.getName("Exert"))),
    /** Until its page has been written. */
    async endScene() {
      await rollFor(player, [1, 2]);
      await sleep(REST);
      return gm.run(async () => {
        const start = performance.now();
        await Promise.all([
          game.system.api.endScene(),
          new Promise((done) =>
            ["create", "update"].forEach((it) => Hooks.once(`${it}JournalEntryPage`, done)),
          ),
        ]);
        return { time: performance.now() - start };
      });
    },
  };
}
