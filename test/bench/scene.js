// What an action costs the GM's page, by how many npcs the world holds off stage, and by how many are sent at once.
import { demoWorld } from "../../tools/demo-world.ts";
import { must } from "../faults/support/commands.js";
import { accepting, afterFailure } from "../faults/support/world.js";
import { openTable, settled } from "../play/support/table.js";
import { busyDuring, rest, watchWork } from "./work.js";

function withNpcs(count) {
  const world = demoWorld();
  const model = world.actors.find(({ type }) => type === "npc");
  const npcs = Array.from({ length: count }, (_, index) => ({
    ...model,
    _id: `npc${String(index).padStart(13, "0")}`,
    name: `Villager ${index}`,
    system: { ...model.system, inPlay: false },
  }));
  return { ...world, actors: [...world.actors, ...npcs] };
}

/** Seats a GM with the Table and a sheet open, and gives the things to measure. */
export async function sceneWith(browser, npcs) {
  const table = await openTable(browser, { drawn: true, generation: 14, seed: withNpcs(npcs) });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  await gm.sheet("Elsie");
  const window = await gm.tableWindow();
  const devtools = await watchWork(gm);
  const busy = (action) => busyDuring(devtools, action);
  const click = (selector) => gm.run((it) => document.querySelector(it).click(), selector);
  const openForm = () => click(".fg-table-window [data-action=declare]");
  const form = gm.window("fg-declare-window");

  return {
    table,
    async openForm() {
      const taken = await busy(openForm);
      await form.close();
      return taken;
    },
    async tickTarget() {
      await openForm();
      await form.root.waitFor();
      const taken = await busy(() => click(".fg-declare-window [name=actor]"));
      await form.close();
      return taken;
    },
    async openTable() {
      await window.close();
      return busy(() => gm.run(() => game.system.api.openTable()));
    },
    async endScene() {
      const taken = await busy(() => gm.run(() => game.system.api.endScene()));
      await gm.run(async () => {
        for (const id of ["fgActorBridge000", "fgActorKeeper000"])
          await game.actors.get(id).update({ "system.inPlay": true });
      });
      return taken;
    },
    async elements() {
      await openForm();
      await form.root.waitFor();
      const count = await gm.page.locator(":is(.fg-table-window, .fg-declare-window) *").count();
      await form.close();
      return count;
    },
    /** Up and down by turns, so that the clock never fills. */
    ticks: (count) =>
      busy(() =>
        gm.run(async (times) => {
          const [clock] = game.actors.get("fgActorBridge000").itemTypes.clock;
          await Promise.all(
            Array.from({ length: times }, (_, nth) => game.system.api.tick(clock, nth % 2 ? -1 : 1)),
          );
        }, count),
      ),
    async bring(count) {
      await gm.chatInput().fill(`/bring Toll Keeper x${count}`);
      const copies = (wanted) => game.actors.filter(({ system }) => system.copyOf).length === wanted;
      const taken = await busy(() =>
        gm
          .chatInput()
          .press("Enter")
          .then(() => gm.until(copies, count - 1)),
      );
      await gm.run(async () => {
        await Actor.deleteDocuments(game.actors.filter(({ system }) => system.copyOf).map(({ id }) => id));
      });
      return taken;
    },
  };
}

/** The most renders of one window on a player's page, and on the GM's, for one Accept that has Harm and Grit. */
export async function rendersFor(browser, generation) {
  const table = await openTable(browser, { generation });
  const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
  await settled(gm);
  const card = await afterFailure(gm, player);
  for (const seat of [gm, player]) {
    await seat.sheet("Elsie");
    await seat.tableWindow();
  }
  await rest();
  for (const seat of [gm, player])
    await seat.run(() => {
      globalThis.renders = { TableWindow: 0, FactsAndGritActorSheet: 0 };
      for (const name in globalThis.renders) Hooks.on(`render${name}`, () => (globalThis.renders[name] += 1));
    });
  await must(player, accepting(card));
  await rest();
  const mostAt = (seat) => seat.run(() => Math.max(...Object.values(globalThis.renders)));
  const counts = { watcher: await mostAt(gm), sender: await mostAt(player) };
  await table.close();
  return counts;
}
