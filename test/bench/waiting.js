// What one change costs a player's page, by how many cards wait.
import { must, roundTrip } from "../faults/support/commands.js";
import { declared, ELSIE } from "../faults/support/world.js";
import { openTable, settled } from "../play/support/table.js";

/** The seconds that a page's main thread has been busy. `ScriptDuration` would leave out all that follows an `await`. */
async function workOf(devtools) {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value;
}

const rest = () => new Promise((resolve) => setTimeout(resolve, 600));

/** Seats a GM, and Elsie's player with her sheet open, while this many consequences wait for her. */
export async function withWaiting(browser, count) {
  const table = await openTable(browser, { drawn: true, generation: 14 });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  for (let made = 1; made < count; made += 1) await declared(gm);
  const player = await table.join("Player 1");
  await player.sheet("Elsie");
  const devtools = await player.page.context().newCDPSession(player.page);
  await devtools.send("Performance.enable");

  /** The GM lands the latest on her: her sheet gets the Harm, and the card changes. */
  async function landOne() {
    const card = await declared(gm);
    await roundTrip(player);
    await rest();
    const before = await workOf(devtools);
    await must(gm, { action: "land", card });
    await rest();
    const time = 1000 * ((await workOf(devtools)) - before);
    await gm.run(
      async ([uuid, id]) => {
        await fromUuidSync(uuid).items.getName("Broken Ribs").delete();
        await game.messages.get(id).delete();
      },
      [ELSIE, card],
    );
    return { time };
  }
  return { table, landOne };
}
