// `npm run bench [PART...]`: medians as ratios within one run, in the host. docs/testing.md has the method.
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { launchChromium } from "../../tools/chromium.ts";
import { inProject, openTable } from "../play/support/table.js";
import { eveningsAt } from "./evenings.js";
import { closeAll, compare, ratio, sample } from "./measuring.js";
import { readingNotes, readingQuotation, readingSpaces, typingNotes } from "./notes.js";
import { measureOpenWindows } from "./open-windows.js";
import { countRoundTrips, ROUND_TRIP } from "./round-trips.js";
import { rendersFor, sceneWith } from "./scene.js";
import { openSheet, timingsAt } from "./timings.js";
import { withWaiting } from "./waiting.js";
import { measureWaysIn } from "./ways-in.js";
import { campaign, withFacts } from "./worlds.js";

const IDLE = 10_000;

const mostWrites = (samples) => Math.max(...samples.map((it) => it.writes));

async function measurePlay(browser) {
  const short = await openTable(browser, { drawn: true, seed: campaign({ messages: 100, actors: 5 }) });
  const long = await openTable(browser, { drawn: true, seed: campaign({ messages: 10_000, actors: 500 }) });
  const [small, large] = [await timingsAt(short), await timingsAt(long)];
  const { roll, quickThrow, accept, longRoll, longThrow, longAccept } = await sample({
    ...small,
    longRoll: large.roll,
    longThrow: large.quickThrow,
    longAccept: large.accept,
  });
  short.host.wire.log.length = 0;
  await new Promise((resolve) => setTimeout(resolve, IDLE));
  const idle = short.host.wire.log.length;
  await closeAll(short, long);
  return [
    ratio("Quick Throw / plain roll", undefined, quickThrow, roll),
    { name: "Quick Throw, writes", limit: 1, value: mostWrites(quickThrow) },
    ratio("Accept / plain roll", 5, accept, roll),
    { name: "Accept, writes", limit: 5, value: mostWrites(accept) },
    ratio("Quick Throw, long campaign / short", 1.2, longThrow, quickThrow),
    ratio("Accept, long campaign / short", 1.2, longAccept, accept),
    ratio("Plain roll, long campaign / short", undefined, longRoll, roll),
    { name: `Requests in ${IDLE / 1000} idle seconds`, limit: 0, value: idle },
  ];
}

async function measureSheets(browser) {
  const table = await openTable(browser, { drawn: true, seed: withFacts([50, 500]) });
  const seat = await table.join("Player 2");
  const { few, many } = await sample({
    few: () => openSheet(seat, "50 Facts"),
    many: () => openSheet(seat, "500 Facts"),
  });
  await closeAll(table);
  return [
    ratio("Sheet, 500 Facts / 50", 10, many, few),
    { name: "CSS, KB", limit: 45, value: statSync(inProject("dist/facts-and-grit.css")).size / 1000 },
  ];
}

async function measureNotes(browser) {
  const tenfold = async (name, reading, size) => {
    const { short, long } = await sample({ short: reading(size), long: reading(10 * size) });
    return ratio(name, 10, long, short);
  };
  return [
    await tenfold("Reading notes, 50 copies of the example / 5", readingNotes, 5),
    await tenfold("Reading a quotation, 300 KB / 30 KB", readingQuotation, 30),
    await tenfold("Reading a run of spaces, 80,000 / 8,000", readingSpaces, 8000),
    ...(await typingNotes(browser)),
  ];
}

async function measureWaiting(browser) {
  const [small, large] = [await withWaiting(browser, 1), await withWaiting(browser, 100)];
  const worlds = { small, large, sizes: "100 waiting / 1", limit: 2 };
  const rows = await compare({ landOne: "One change" }, worlds, { rounds: 15 });
  await closeAll(small.table, large.table);
  return rows;
}

async function measureEvenings(browser) {
  const [small, large] = [await eveningsAt(browser, 1), await eveningsAt(browser, 200)];
  const worlds = { small, large, sizes: "200 evenings / 1" };
  const opening = { openTable: "Open the Table with Last time", openSave: "Open a Save" };
  const rows = [
    ...(await compare(opening, { ...worlds, limit: 1.2 })),
    // This has no target: the host prepares every page of a journal again when one of them is written.
    ...(await compare({ endScene: "End a scene" }, worlds)),
  ];
  await closeAll(small.table, large.table);
  return rows;
}

const IN_A_SCENE = {
  openForm: "Open the consequence form",
  tickTarget: "Tick a target",
  openTable: "Open the Table",
  endScene: "End a scene",
};

async function measureScene(browser) {
  const [small, large] = [await sceneWith(browser, 100), await sceneWith(browser, 1000)];
  const [most, fewest] = [await large.elements(), await small.elements()];
  const worlds = { small, large, sizes: "1,000 npcs / 100", limit: 1.2 };
  const bySize = await compare(IN_A_SCENE, worlds, { rounds: 9, warmUp: 2 });
  const bursts = {
    ticks10: () => small.ticks(10),
    ticks90: () => small.ticks(90),
    bring2: () => small.bring(2),
    bring20: () => small.bring(20),
  };
  const { ticks10, ticks90, bring2, bring20 } = await sample(bursts, { rounds: 5, warmUp: 1 });
  await closeAll(small.table, large.table);
  return [
    ...bySize,
    {
      name: "Elements in the Table and form, 1,000 / 100",
      limit: 1.2,
      value: most / fewest,
      detail: `${most} / ${fewest}`,
    },
    ratio("90 ticks at once / 10", 15, ticks90, ticks10),
    ratio("/bring x20 / x2", 10, bring20, bring2),
  ];
}

async function measureRenders(browser) {
  const rows = [];
  for (const generation of [13, 14]) {
    const { watcher, sender } = await rendersFor(browser, generation);
    rows.push(
      { name: `Renders for another's Accept on ${generation}`, limit: 1, value: watcher },
      { name: `Renders for one's own Accept on ${generation}`, value: sender },
    );
  }
  return rows;
}

/** The most round trips that each action may take, on 13 and on 14. */
const TRIPS = {
  accept: ["Accept, with Harm and Grit", 4, 2],
  groupAccept: ["Last Accept of six", 4, 2],
  rest: ["Long Rest of six", 3, 1],
  resistWindow: ["Resist, until its window opens", 0, 0],
  failedResist: ["Failed Resist, until it lands", 4, 2],
  calledSave: ["Called Save, until its Result", 2, 2],
  contest: ["A contest's second roll, until both Results", 4, 2],
  arrange: ["The GM makes a situation standing", 1, 1],
  markTurn: ["The GM marks a turn", 1, 1],
};

async function measureTrips(browser) {
  const rows = [];
  for (const [index, generation] of [13, 14].entries()) {
    const counts = await countRoundTrips(browser, generation);
    for (const [key, [name, ...limits]] of Object.entries(TRIPS))
      rows.push({
        name: `${name}, trips on ${generation}`,
        limit: limits[index],
        value: Math.floor(counts[key]),
        detail: `${Math.round(counts[key] * ROUND_TRIP)} ms`,
      });
  }
  return rows;
}

const PARTS = {
  play: measurePlay,
  sheets: measureSheets,
  notes: measureNotes,
  waiting: measureWaiting,
  evenings: measureEvenings,
  scene: measureScene,
  renders: measureRenders,
  windows: measureOpenWindows,
  ways: measureWaysIn,
  trips: measureTrips,
};

function verdictOf({ limit, value }) {
  if (limit === undefined) return "for comparison";
  return `${value <= limit ? "met" : "MISSED"}: at most ${limit}`;
}

function print(row) {
  const figure = String(Number(row.value.toFixed(2))).padStart(6);
  console.log(`${row.name.padEnd(64)} ${figure}  ${verdictOf(row).padEnd(22)} ${row.detail ?? ""}`.trimEnd());
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`The benchmark has no part "${unknown}". It has: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(1);
}

const browser = await launchChromium();
console.log(
  `Measured in the host, not in Foundry: Chromium ${browser.version()}, ${availableParallelism()} cores.`,
);
for (const name of asked.length ? asked : Object.keys(PARTS)) {
  console.log(`\n${name}`);
  (await PARTS[name](browser)).forEach(print);
}
await browser.close();
