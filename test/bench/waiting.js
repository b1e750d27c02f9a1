// What one change costs a player's page, by how many cards wait.
import { must, roundTrip } from "../faults/support/commands.js";
import { declared, ELSIE } from "../faults/support/world.js";
import { openTable, settled } from "../play/support/table.js";
import { busyDuring, watchWork } from "./work.js";

/** Seats a GM, and Elsie's player with her sheet open, while this many consequences wait for her. */
export async function withWaiting(browser, count) {
  const table = await openTable(browser, { drawn: true, generation: 14 });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  for (let made = 1; made < count; made += 1) await declared(gm);
  const player = await table.join("Player 1");
  await player.sheet("Elsie");
  const devtools = await watchWork(player);

  /** The GM lands the latest on her: her sheet gets the Harm, and the card changes. */
  async function landOne() {
    const card = await declared(gm);
    await roundTrip(player);
    const taken = await busyDuring(devtools, () => must(gm, { action: "land", card }));
    await gm.run(
      async ([uuid, id]) => {
        await fromUuidSync(uuid).items.getName("Broken Ribs").delete();
        await game.messages.get(id).delete();
      },
      [ELSIE, card],
    );
    return taken;
  }
  return { table, landOne };
}
