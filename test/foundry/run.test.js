import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import { blankWorld } from "../../tools/blank-world.ts";
import { UNKNOWNS } from "../../tools/host/server/index.ts";
import { expect, test, testWith } from "../play/support/fixtures.js";
import { inProject } from "../play/support/table.js";
import { scratch } from "../shipping/programs.js";
import { CALLS } from "./calls.js";
import { runChecks } from "./checking.js";
import { PICTURES } from "./pictures.js";
import { Report } from "./report.js";
import { logIn, newContext } from "./seats.js";

const run = (...args) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--import", "tsx", inProject("test/foundry/run.js"), "--out", scratch(), ...args],
      (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr, folder: /this folder: (.*)/.exec(stdout)?.[1] }),
    );
  });

const textIn = (folder, file) => readFile(join(folder, file), "utf8");

test("without an address it says what it needs, and fails", async () => {
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining("--url ADDRESS") });
  expect(await run("--url", "localhost:30000")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("http://"),
  });
});

test("it names the users when the one asked for is not there", async ({ table }) => {
  expect(await run("--url", table.host.url, "--gm", "Nobody")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Gamemaster, Player 1"),
  });
});

test.for([
  '<input name="username">',
  '<select name="userId"><option></option><option>Gamemaster</option></select>',
])(
  "it logs in through %s, with no map, and ends a tour that starts later",
  async (field, { table, browser }) => {
    const context = await newContext(browser);
    onTestFinished(() => context.close());
    const body = `<form onsubmit="location = 'game?user=' + this.elements[0].value; return false">
    ${field}<input name="password"><button name="join">Join</button></form>`;
    await context.route("**/join", (route) => route.fulfill({ contentType: "text/html", body }));
    const gm = await logIn(context, table.host.url, "Gamemaster");
    await gm.run(() => {
      const overlay = Object.assign(document.createElement("div"), {
        style: "position: fixed; inset: 0; z-index: 9999",
      });
      document.body.append(overlay);
      foundry.nue.Tour.activeTour = { exit: () => overlay.remove() };
    });
    await gm.tableWindow();
    expect(await gm.run(() => [game.user.name, localStorage.getItem("core.noCanvas")])).toEqual([
      "Gamemaster",
      "true",
    ]);
  },
);

const newWorld = () => ({ ...blankWorld(), users: blankWorld().users.slice(0, 1) });

testWith({ generation: 14, seed: newWorld() })(
  "in a new world it brings its own player, and takes them away",
  async ({ table }) => {
    const { status, stdout, stderr } = await run("--url", table.host.url, "--only", "reference scene");
    expect(stdout, stderr).toContain("The reference scene: passed");
    expect([status, (await table.host.dump()).users.map(({ name }) => name)]).toEqual([0, ["Gamemaster"]]);
  },
);

test("the report has console errors, and each deprecation once, without the server's address", async ({
  table,
  gm,
}) => {
  const report = new Report(scratch(), table.host.url);
  report.watch(gm.page, "Ann");
  report.during = "A check";
  await gm.run(() => {
    for (const text of ["Deprecated since 13", "Deprecated since 13", "Something else"]) console.warn(text);
    console.error(`It broke at ${location.origin}`);
  });
  await expect
    .poll(() => textIn(report.folder, "errors.txt"))
    .toBe("A check, Ann: It broke at http://foundry\n\n");
  expect(await textIn(report.folder, "deprecations.txt")).toBe("A check, Ann: Deprecated since 13\n\n");
  expect(table.errors.splice(0)).toHaveLength(1);
});

test("a check that fails, or goes an unforeseen way, is told with its cause and stops no other", async () => {
  const checks = [
    { name: "thrown", run: () => Promise.reject(new Error("No such button.")) },
    { name: "odd", ways: ["left", "right"], run: async () => "up" },
    { name: "known", ways: ["left", "right"], run: async () => "right" },
    { name: "played", run: async () => {} },
  ];
  const [lines, resets] = [[], []];
  async function reset({ name, failed }) {
    resets.push(failed);
    if (name === "thrown") throw new Error("No new tab.");
  }
  const watching = { print: (line) => lines.push(line.trim()), reset };
  expect(await runChecks({ All: checks }, {}, watching)).toEqual(["thrown", "odd"]);
  expect(lines).toEqual([
    "All",
    "thrown: FAILED: No such button.",
    "The tabs could not be made ready for the next check: No new tab.",
    "odd: UNFORESEEN (not left or right): up",
    "known: right",
    "played: passed",
  ]);
  expect(resets).toEqual([true, true, false, false]);
});

test("each unconfirmed call in the host's README has a check", async () => {
  const readme = await readFile(inProject("tools/host/README.md"), "utf8");
  const rows = readme.split("## Calls that could not be confirmed")[1].match(/^\|.*/gm).slice(2);
  expect(rows.map((row) => row.split("|")[1].trim())).toEqual(CALLS.map(({ name }) => `\`${name}\``));
});

const ELSEWHERE = "not on this generation";
const ways = (index) => Object.fromEntries(Object.entries(UNKNOWNS).map(([name, all]) => [name, all[index]]));

const ON_BOTH = {
  reconnection: "neither",
  serverTime: "shared",
  replacedSystem: "replaced",
  replacedDelta: "replaced",
  sharedEditor: "stays open",
  manualDice: "not checked, since there is no setting core.diceConfiguration",
  "The reference scene": "passed",
  "Harm and undo on an unlinked token": "passed",
  "Harm and undo on a hidden token": "passed",
  "Harm and undo on a renamed token": "passed",
  "Closing a sheet with its notes editor open": "passed",
  "A change of ownership with a sheet open": "passed",
  "A refused line put back into the chat input": "passed",
  "A popped-out card": "passed",
  "Icons on unlinked, hidden and deleted tokens": "passed",
  "Reveal on a secret block": "passed",
  "An embedded npc": "passed",
  "The keys": "passed",
  "A clock whose name and size change together": "passed",
  "Notes that are pasted twice": "passed",
  "A chronicle page's Edit window scrolls": "passed",
  "An Observer copies a chronicle page": "passed",
  "A chronicle page's heading and contents": "passed",
  "Read-only text can be selected": "passed",
  "The limit on a scene's summary": "passed",
  "Harm's icon with the statuses replaced": "passed",
  "Dice So Nice shows cards at once":
    "not checked, since there is no setting dice-so-nice.immediatelyDisplayChatMessages",
  ...Object.fromEntries(PICTURES.map(({ name }) => [name, "passed"])),
  "The player reconnects during an Accept": "passed",
  "The GM reconnects during an Accept": "passed",
};

/** A world without what the system stores when any GM enters it: settings, the welcome card, the keeper's flag and the tokens' faces. */
const lasting = ({ messages, users, scenes, actors, ...world }) => ({
  ...world,
  settings: null,
  scenes: scenes.map((scene) => ({ ...scene, flags: null, _stats: null })),
  actors: actors.map((actor) => ({ ...actor, system: { ...actor.system, face: null }, _stats: null })),
  messages: messages.filter(({ type }) => type !== "welcome"),
  users: users.map((user) => ({ ...user, flags: null, _stats: null })),
});

describe.each([
  [
    13,
    ways(0),
    {
      jointFailure: ELSEWHERE,
      stoppedBatch: ELSEWHERE,
      chatEditor: ELSEWHERE,
      tokenBatch: ELSEWHERE,
      deletionInBatch: ELSEWHERE,
      "A detached window is filled": ELSEWHERE,
    },
  ],
  [
    14,
    ways(1),
    {
      editorOpen: ELSEWHERE,
      chatEditor: "taken",
      tokenBatch: "stored",
      deletionInBatch: "deleted",
      "A detached window is filled": "passed",
    },
  ],
])("generation %i", (generation, unknowns, own) => {
  testWith({ generation, unknowns, prefix: "vtt" })(
    "it tells the ways that the host was set to, passes each check, and leaves the world as it was",
    { timeout: 480_000 },
    async ({ table }) => {
      const before = await table.host.dump();
      const { status, stdout, stderr, folder } = await run("--url", `${table.host.url}/join`);
      const said = Object.fromEntries([...stdout.matchAll(/^ {2}(\S.*?): (.*)/gm)].map((it) => it.slice(1)));
      expect(said, stdout + stderr).toEqual({ ...unknowns, ...ON_BOTH, ...own });
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      expect(await textIn(folder, "results.txt")).toContain(`http://foundry/vtt: generation ${generation}`);
      expect(await readdir(join(folder, "pictures"))).toHaveLength(PICTURES.length * 2);

      expect(lasting(await table.host.dump())).toEqual(lasting(before));
    },
  );
});
