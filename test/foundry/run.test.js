import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { describe } from "vitest";
import { UNKNOWNS } from "../../tools/host/server/index.ts";
import { expect, test, testWith } from "../play/support/fixtures.js";
import { inProject } from "../play/support/table.js";
import { CALLS } from "./calls.js";
import { runChecks } from "./checking.js";

const run = (...args) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--import", "tsx", inProject("test/foundry/run.js"), ...args],
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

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

test("a check that fails, or goes an unforeseen way, is told with its cause and stops no other", async () => {
  const checks = [
    { name: "thrown", run: () => Promise.reject(new Error("No such button.")) },
    { name: "odd", ways: ["left", "right"], run: async () => "up" },
    { name: "known", ways: ["left", "right"], run: async () => "right" },
    { name: "played", run: async () => {} },
  ];
  const [lines, resets] = [[], []];
  const watching = { print: (line) => lines.push(line.trim()), reset: ({ failed }) => resets.push(failed) };
  expect(await runChecks({ All: checks }, {}, watching)).toEqual(["thrown", "odd"]);
  expect(lines).toEqual([
    "All",
    "thrown: FAILED: No such button.",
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
  "A page of the chronicle": "passed",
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
    },
  ],
  [
    14,
    ways(1),
    { editorOpen: ELSEWHERE, chatEditor: "taken", tokenBatch: "stored", deletionInBatch: "deleted" },
  ],
])("generation %i", (generation, unknowns, own) => {
  testWith({ generation, unknowns, prefix: "vtt" })(
    "it tells the ways that the host was set to, passes each check, and leaves the world as it was",
    { timeout: 480_000 },
    async ({ table }) => {
      const before = await table.host.dump();
      const { status, stdout, stderr } = await run("--url", `${table.host.url}/join`);
      const said = Object.fromEntries([...stdout.matchAll(/^ {2}(\S.*?): (.*)/gm)].map((it) => it.slice(1)));
      expect(said, stdout + stderr).toEqual({ ...unknowns, ...ON_BOTH, ...own });
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      expect(stdout).toContain(`generation ${generation}`);

      expect(lasting(await table.host.dump())).toEqual(lasting(before));
    },
  );
});
