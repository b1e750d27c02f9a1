import { execFile } from "node:child_process";
import { describe } from "vitest";
import { expect, GENERATIONS, test, testWith } from "../play/support/fixtures.js";
import { inProject } from "../play/support/table.js";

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

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation, prefix: "vtt" })(
    "it plays the scene on the host, and leaves nothing behind",
    async ({ table }) => {
      expect(await run("--url", `${table.host.url}/join`)).toMatchObject({
        status: 0,
        stderr: "",
        stdout: expect.stringContaining(`generation ${generation}`),
      });
      const { actors, messages } = await table.host.dump();
      expect([actors.length, messages.map((it) => it.type)]).toEqual([4, ["welcome"]]);
    },
  );
});
