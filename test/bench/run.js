// `npm run bench`: medians as ratios within one run, in the host. docs/testing.md has the method.
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { launchChromium } from "../../tools/chromium.ts";
import { inProject, openTable } from "../play/support/table.js";
import { eveningsAt } from "./evenings.js";
import { readingNotes } from "./notes.js";
import { countRoundTrips, ROUND_TRIP } from "./round-trips.js";
import { rendersFor, sceneWith } from "./scene.js";
import { openSheet, timingsAt } from "./timings.js";
import { withWaiting } from "./waiting.js";
import { campaign, withFacts } from "./worlds.js";

const WARM_UP = 5;
const ROUNDS = 41;
const IDLE = 10_000;

const median = (samples) =>
  samples.map((it) => it.time).sort((a, b) => a - b)[Math.floor(samples.length / 2)];
const mostWrites = (samples) => Math.max(...samples.map((it) => it.writes));
const kilobytes = (file) => statSync(inProject(`dist/${file}`)).size / 1000;

/** Takes one sample of each in turn, so that a slow spell of the machine falls on all alike. */
async function sample(measures, rounds = ROUNDS, warmUp = WARM_UP) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round += 1) {
    for (const [name, measure] of Object.entries(measures)) {
      const taken = await measure();
      if (round >= 0) samples[name].push(taken);
    }
  }
  return samples;
}

async function measurePlay(browser) {
  const short = await openTable(browser, { drawn: true, seed: campaign({ messages: 100, actors: 5 }) });
  const long = await openTable(browser, { drawn: true, seed: campaign({ messages: 10_000, actors: 500 }) });
  const [small, large] = [await timingsAt(short), await timingsAt(long)];
  const samples = await sample({
    ...small,
    longRoll: large.roll,
    longThrow: large.quickThrow,
    longAccept: large.accept,
  });
  short.host.wire.log.length = 0;
  await new Promise((resolve) => setTimeout(resolve, IDLE));
  const idle = short.host.wire.log.length;
  await Promise.all([short.close(), long.close()]);
  return { samples, idle, errors: [...short.errors, ...long.errors] };
}

async function measureSheets(browser) {
  const table = await openTable(browser, { drawn: true, seed: withFacts([50, 500]) });
  const seat = await table.join("Player 2");
  const samples = await sample({
    few: () => openSheet(seat, "50 Facts"),
    many: () => openSheet(seat, "500 Facts"),
  });
  await table.close();
  return samples;
}

async function measureWaiting(browser) {
  const [one, hundred] = [await withWaiting(browser, 1), await withWaiting(browser, 100)];
  const samples = await sample({ oneWaiting: one.landOne, hundredWaiting: hundred.landOne }, 15);
  await Promise.all([one.table.close(), hundred.table.close()]);
  return samples;
}

const AT_LENGTH = {
  endScene: "End a scene",
  openTable: "Open the Table with Last time",
  openSave: "Open a Save",
};

async function measureEvenings(browser) {
  const [one, many] = [await eveningsAt(browser, 1), await eveningsAt(browser, 200)];
  const samples = await sample(
    Object.fromEntries(
      Object.keys(AT_LENGTH).flatMap((key) => [
        [`${key}1`, one[key]],
        [`${key}200`, many[key]],
      ]),
    ),
  );
  await Promise.all([one.table.close(), many.table.close()]);
  return samples;
}

const IN_A_SCENE = {
  openForm: "Open the consequence form",
  tickTarget: "Tick a target",
  openTable: "Open the Table",
  endScene: "End a scene",
};

async function measureScene(browser) {
  const [small, large] = [await sceneWith(browser, 100), await sceneWith(browser, 1000)];
  const elements = [await large.elements(), await small.elements()];
  const bySize = Object.keys(IN_A_SCENE).flatMap((key) => [
    [`${key}100`, small[key]],
    [`${key}1000`, large[key]],
  ]);
  const bursts = {
    ticks10: () => small.ticks(10),
    ticks90: () => small.ticks(90),
    bring2: () => small.bring(2),
    bring20: () => small.bring(20),
  };
  const samples = { ...(await sample(Object.fromEntries(bySize), 9, 2)), ...(await sample(bursts, 5, 1)) };
  await Promise.all([small.table.close(), large.table.close()]);
  return {
    samples,
    elements,
    renders: { 13: await rendersFor(browser, 13), 14: await rendersFor(browser, 14) },
  };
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

async function measureTrips(browser, errors) {
  const rows = [];
  for (const [index, generation] of [13, 14].entries()) {
    const taken = await countRoundTrips(browser, generation);
    errors.push(...taken.errors);
    for (const [key, [name, ...limits]] of Object.entries(TRIPS)) {
      const trips = taken.counts[key];
      rows.push([
        `${name}, trips on ${generation}`,
        limits[index],
        Math.floor(trips),
        `${Math.round(trips * ROUND_TRIP)} ms`,
      ]);
    }
  }
  return rows;
}

const browser = await launchChromium();
const { samples, idle, errors } = await measurePlay(browser);
const scene = await measureScene(browser);
Object.assign(
  samples,
  scene.samples,
  await measureSheets(browser),
  await measureWaiting(browser),
  await measureEvenings(browser),
  await sample({ shortNotes: readingNotes(5), longNotes: readingNotes(50) }),
);
const trips = await measureTrips(browser, errors);
console.log(
  `Measured in the host, not in Foundry: Chromium ${browser.version()}, ${availableParallelism()} cores.\n`,
);
await browser.close();
if (errors.length) throw new Error(`The pages reported errors:\n${errors.join("\n")}`);

const ratio = (a, b) => [
  median(samples[a]) / median(samples[b]),
  `${median(samples[a]).toFixed(1)} ms / ${median(samples[b]).toFixed(1)} ms`,
];
const rows = [
  ["Quick Throw / plain roll", undefined, ...ratio("quickThrow", "roll")],
  ["Quick Throw, writes", 1, mostWrites(samples.quickThrow)],
  ["Accept / plain roll", 5, ...ratio("accept", "roll")],
  ["Accept, writes", 5, mostWrites(samples.accept)],
  ["Quick Throw, long campaign / short", 1.2, ...ratio("longThrow", "quickThrow")],
  ["Accept, long campaign / short", 1.2, ...ratio("longAccept", "accept")],
  ["Plain roll, long campaign / short", undefined, ...ratio("longRoll", "roll")],
  ["Sheet, 500 Facts / 50", 10, ...ratio("many", "few")],
  ["Reading notes, 50 copies of the example / 5", 10, ...ratio("longNotes", "shortNotes")],
  ["One change, 100 waiting / 1", 2, ...ratio("hundredWaiting", "oneWaiting")],
  ...Object.entries(AT_LENGTH).map(([key, name]) => [
    `${name}, 200 evenings / 1`,
    1.2,
    ...ratio(`${key}200`, `${key}1`),
  ]),
  ...Object.entries(IN_A_SCENE).map(([key, name]) => [
    `${name}, 1,000 npcs / 100`,
    1.2,
    ...ratio(`${key}1000`, `${key}100`),
  ]),
  [
    "Elements in the Table and form, 1,000 / 100",
    1.2,
    scene.elements[0] / scene.elements[1],
    scene.elements.join(" / "),
  ],
  ["90 ticks at once / 10", 15, ...ratio("ticks90", "ticks10")],
  ["/bring x20 / x2", 10, ...ratio("bring20", "bring2")],
  ...Object.entries(scene.renders).flatMap(([generation, { watcher, sender }]) => [
    [`Renders for another's Accept on ${generation}`, 1, watcher],
    [`Renders for one's own Accept on ${generation}`, 1, sender],
  ]),
  ...trips,
  ["CSS, KB", 45, kilobytes("facts-and-grit.css")],
  [`Requests in ${IDLE / 1000} idle seconds`, 0, idle],
];
for (const [name, limit, value, detail = ""] of rows) {
  const verdict =
    limit === undefined ? "for comparison" : `${value <= limit ? "met" : "MISSED"}: at most ${limit}`;
  console.log(
    `${name.padEnd(46)} ${String(Number(value.toFixed(2))).padStart(6)}  ${verdict.padEnd(22)} ${detail}`.trimEnd(),
  );
}
