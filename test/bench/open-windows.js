// What a tick of a clock, or unfolding a list, costs a page in a long campaign.
import { demoWorld } from "../../tools/demo-world.ts";
import { openTable, settled } from "../play/support/table.js";
import { closeAll, compare } from "./measuring.js";
import { copiesOfNotes } from "./notes.js";
import { busyDuring, watchWork } from "./work.js";
import { afterEvenings } from "./worlds.js";

const BRIDGE = { uuid: "Actor.fgActorBridge000", name: "The Old Bridge" };
const ROUNDS = { rounds: 7, warmUp: 2 };

/** Every scene of every evening was played at the bridge, and each of its failures ticked the bridge's clock. */
function eveningsAtTheBridge(evenings) {
  const world = afterEvenings(evenings);
  const clock = world.actors
    .find(({ name }) => name === BRIDGE.name)
    .items.find(({ type }) => type === "clock");
  const ticked = {
    says: "advanced",
    who: [],
    what: clock.name,
    items: [{ holder: BRIDGE.uuid, id: clock._id }],
  };
  for (const { entries } of world.journal[0].pages.map(({ system }) => system))
    for (const [id, stored] of Object.entries(entries)) {
      const entry = JSON.parse(stored);
      if (entry.ends) entry.ends.cast = [BRIDGE];
      else entry.tells.push(ticked);
      entries[id] = JSON.stringify(entry);
    }
  return world;
}

/** Up and down by turns, so that the clock never fills. */
const tick = (gm, holder) =>
  gm.run(async (uuid) => {
    const [clock] = fromUuidSync(uuid).itemTypes.clock;
    await game.system.api.tick(clock, clock.system.value ? -1 : 1);
  }, holder);

async function afterEveningsAtTheBridge(browser, evenings) {
  const table = await openTable(browser, {
    drawn: true,
    generation: 14,
    seed: eveningsAtTheBridge(evenings),
  });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const player = await table.join("Player 1");
  await gm.sheet(BRIDGE.name);
  await player.tableWindow();
  await player.run(async () => void (await game.system.api.chronicle().sheet.render({ force: true })));
  const [gmsWork, playersWork] = [await watchWork(gm), await watchWork(player)];

  async function showPast(isOpen) {
    await gm.run((open) => void (document.querySelector("[data-lazy=past]").open = open), isOpen);
    await gm.until(
      (open) => Boolean(document.querySelector("[data-lazy=past] .fg-chronicle")) === open,
      isOpen,
    );
  }
  return {
    table,
    async gmTicks() {
      await showPast(true);
      return busyDuring(gmsWork, () => tick(gm, BRIDGE.uuid));
    },
    async unfold() {
      await showPast(false);
      return busyDuring(gmsWork, () => showPast(true));
    },
    async playerSees() {
      await showPast(false);
      return busyDuring(playersWork, () => tick(gm, BRIDGE.uuid));
    },
  };
}

async function measureChronicle(browser) {
  const small = await afterEveningsAtTheBridge(browser, 5);
  const large = await afterEveningsAtTheBridge(browser, 500);
  const worlds = { small, large, sizes: "500 evenings / 5" };
  const ticks = {
    playerSees: "A player sees a tick, with the chronicle open",
    gmTicks: "The GM ticks, with In the chronicle unfolded",
  };
  const rows = [
    ...(await compare(ticks, { ...worlds, limit: 1.5 }, ROUNDS)),
    ...(await compare({ unfold: "Unfolding In the chronicle" }, { ...worlds, limit: 2 }, ROUNDS)),
  ];
  await closeAll(small.table, large.table);
  return rows;
}

/** A GM with the Table open, who ticks a clock of a scene from the notes. */
async function withNotes(browser, { isJournalOpen }) {
  const table = await openTable(browser, { drawn: true, generation: 14 });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const holder = await gm.run(
    async ([text, isOpen]) => {
      const { actors, journal } = await game.system.api.importNotes(text);
      const scene = actors.find(({ type, itemTypes }) => type === "situation" && itemTypes.clock.length);
      await scene.update({ "system.inPlay": true });
      const content = actors.map(({ uuid }) => `<p>@Embed[${uuid}]</p>`).join("");
      await journal.createEmbeddedDocuments("JournalEntryPage", [{ name: "Cast", text: { content } }]);
      if (isOpen) await journal.sheet.render({ force: true });
      return scene.uuid;
    },
    [copiesOfNotes(10), isJournalOpen],
  );
  if (isJournalOpen) await gm.until(() => document.querySelectorAll(".fg-embed").length >= 10);
  await gm.tableWindow();
  const work = await watchWork(gm);
  return { table, tick: () => busyDuring(work, () => tick(gm, holder)) };
}

async function measureJournal(browser) {
  const small = await withNotes(browser, { isJournalOpen: false });
  const large = await withNotes(browser, { isJournalOpen: true });
  const worlds = { small, large, sizes: "ten evenings' notes open / closed", limit: 2 };
  const rows = await compare({ tick: "A tick" }, worlds, ROUNDS);
  await closeAll(small.table, large.table);
  return rows;
}

/** A GM with the Table open, in a world with ten open threads among this many npcs. */
async function withThreads(browser, npcs) {
  const world = demoWorld();
  const cast = Array.from({ length: npcs }, (_, index) => ({
    _id: `fgNpc${String(index).padStart(11, "0")}`,
    name: `Npc ${index}`,
    type: "npc",
    items: [{ _id: "fgItem0000000000", name: `Debt ${index}`, type: index < 10 ? "thread" : "fact" }],
  }));
  const table = await openTable(browser, {
    drawn: true,
    generation: 14,
    seed: { ...world, actors: [...world.actors, ...cast] },
  });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  await (await gm.tableWindow()).shows("10 threads");
  const work = await watchWork(gm);
  async function showThreads(isOpen) {
    await gm.run((open) => void (document.querySelector("[data-lazy=campaign]").open = open), isOpen);
    await gm.until((open) => Boolean(document.querySelector(".fg-threads-open")) === open, isOpen);
  }
  return { table, list: () => showThreads(false).then(() => busyDuring(work, () => showThreads(true))) };
}

async function measureThreads(browser) {
  const [small, large] = [await withThreads(browser, 100), await withThreads(browser, 1000)];
  const rows = await compare(
    { list: "Listing the open threads" },
    { small, large, sizes: "1,000 npcs / 100", limit: 1.2 },
    ROUNDS,
  );
  await closeAll(small.table, large.table);
  return rows;
}

export const measureOpenWindows = async (browser) => [
  ...(await measureChronicle(browser)),
  ...(await measureJournal(browser)),
  ...(await measureThreads(browser)),
];
