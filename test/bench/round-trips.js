// Counts round trips as time: with every tab this far from the server, all else that an action takes is small.
import { demoWorld } from "../../tools/demo-world.ts";
import { must, newId, roundTrip } from "../faults/support/commands.js";
import { accepting, declared, ELSIE, opened, rolled, rolling } from "../faults/support/world.js";
import { openTable, settled } from "../play/support/table.js";
import { closeAll } from "./measuring.js";

export const ROUND_TRIP = 400;

/** Elsie and five copies of her, all Player 1's. */
function partyOfSix() {
  const world = demoWorld();
  const [elsie] = world.actors;
  const copies = [2, 3, 4, 5, 6].map((number) => ({
    ...elsie,
    _id: `fgActorElsie000${number}`,
    name: `Copy ${number}`,
  }));
  return { ...world, actors: [elsie, ...copies], scenes: [] };
}

/** The time from a click until `selector` is on the same page, in round trips. */
async function timed({ host }, seats, control, selector) {
  for (const seat of seats) await roundTrip(seat);
  await control.waitFor();
  host.wire.latency(ROUND_TRIP);
  const time = await control.evaluate(
    (element, wanted) =>
      new Promise((done) => {
        const start = performance.now();
        const observer = new MutationObserver(() => {
          if (!document.querySelector(wanted)) return;
          observer.disconnect();
          done(performance.now() - start);
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        element.click();
      }),
    selector,
  );
  host.wire.latency(0);
  return time / ROUND_TRIP;
}

/** For a command that shows at once: the time until it is stored, in round trips. */
async function timedUntilStored({ host }, seat, command) {
  await roundTrip(seat);
  host.wire.latency(ROUND_TRIP);
  const start = performance.now();
  await must(seat, command);
  host.wire.latency(0);
  return (performance.now() - start) / ROUND_TRIP;
}

const on = (card, selector) => `#chat [data-card="${card}"] ${selector}`;

/** By the name of each action, how many round trips it took until its user saw the end. */
export async function countRoundTrips(browser, generation) {
  const seed = partyOfSix();
  const six = seed.actors.map(({ _id }) => `Actor.${_id}`);
  const table = await openTable(browser, { drawn: true, generation, seed });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const player = await table.join("Player 1");
  const count = (control, selector) => timed(table, [gm, player], control, selector);
  const counts = {};

  async function lastAccept(targets) {
    const causes = [];
    for (const actor of targets) causes.push(await rolled(player, [1, 2], { actor }));
    const card = await declared(gm, { targets, causes });
    for (const actor of targets.slice(1)) await must(player, accepting(card, actor));
    return count(player.cardWithId(card).button("Accept (+1 Grit)"), on(card, ".fg-ending.landed"));
  }
  counts.accept = await lastAccept([ELSIE]);
  counts.groupAccept = await lastAccept(six);

  const card = await declared(gm);
  counts.resistWindow = await count(
    player.cardWithId(card).button("Resist (1 Grit)"),
    ".fg-save-window [data-action=roll]",
  );
  await (await player.saveWindow()).choose("Exert");
  await player.fixDice([1, 2]);
  counts.failedResist = await count(
    (await player.saveWindow()).button("Roll"),
    on(card, ".fg-ending.landed"),
  );

  const called = await opened(gm);
  counts.calledSave = await count(player.cardWithId(called).button("Roll"), on(called, ".fg-result"));

  const contest = [ELSIE, six[1]].map((actor) => ({ card: newId(), draft: { actor } }));
  await must(gm, { action: "openSave", saves: contest, contest: true });
  await must(player, { ...rolling(contest[0].card), mod: 0 });
  counts.contest = await count(
    player.rowWithId(contest[1].card).button("Roll"),
    on(contest[0].card, "[data-key=ahead]"),
  );

  const overview = await gm.tableWindow();
  await overview.start("The Ship");
  counts.arrange = await timedUntilStored(table, gm, {
    action: "arrange",
    actor: await gm.run(() => game.actors.getName("The Ship").uuid),
    standing: true,
  });
  counts.markTurn = await timedUntilStored(table, gm, { action: "markTurn", actor: ELSIE });

  await overview.click("Long Rest");
  counts.rest = await count(
    gm.window("fg-rest-window").button("Long Rest"),
    "#chat [data-command*=undoRest]",
  );
  await closeAll(table);
  return counts;
}
