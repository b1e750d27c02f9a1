import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { launchChromium } from "../../tools/chromium.ts";
import { APPLICATION_DATA, runCli, scratch, startPractice } from "./programs.js";

async function joinAs(browser, url, user) {
  const page = await browser.newPage();
  await page.goto(`${url}/game?user=${encodeURIComponent(user)}`);
  await page.waitForFunction(() => globalThis.game?.ready);
  return page;
}

test("prints an address that answers, says that it is not Foundry, and stops cleanly", async () => {
  const home = scratch();
  const table = await startPractice([], { home });
  expect(table.output.stdout).toContain("This is not Foundry");
  for (const url of table.output.stdout.match(/http:\/\/\S+/g))
    expect((await fetch(url)).status, url).toBe(200);
  expect(await table.stop()).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(join(home, APPLICATION_DATA, "facts-and-grit", "practice"))).not.toEqual([]);
});

test("starts in the demo world, and keeps it across a restart", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const data = scratch();

  const first = await startPractice(["--data", data, "--generation", "13"]);
  const before = await joinAs(browser, first.url, "Player 1");
  const seen = () => [game.release.generation, game.user.character.name, game.user.character.system.grit];
  expect(await before.evaluate(seen)).toEqual([13, "Elsie", 1]);
  await before.evaluate(async () => {
    await game.user.character.update({ name: "Elsie the Bold" });
  });
  await before.close();
  await first.stop();

  const second = await startPractice(["--data", data, "--generation", "14"]);
  const after = await joinAs(browser, second.url, "Player 1");
  expect(await after.evaluate(seen)).toEqual([14, "Elsie the Bold", 1]);
});

test("--blank starts an empty world beside the demo world, and keeps both", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const data = scratch();
  async function actorsAfter(args, notes) {
    const table = await startPractice(["--data", data, ...args]);
    const gm = await joinAs(browser, table.url, "Gamemaster");
    await gm.waitForFunction(() => game.settings.get("facts-and-grit", "format") > 0);
    if (notes) await gm.evaluate(async (text) => void (await game.system.api.importNotes(text)), notes);
    const names = await gm.evaluate(() => game.actors.map(({ name }) => name));
    await gm.close();
    await table.stop();
    return names;
  }
  expect(await actorsAfter([])).toContain("The Old Bridge");
  expect(await actorsAfter(["--blank"], "# Mine\n\n## Scene: The Ford\n\n- Loose Shale")).toEqual([
    "The Ford",
  ]);
  expect(await actorsAfter(["--blank"])).toEqual(["The Ford"]);
  expect(await actorsAfter([])).not.toContain("The Ford");
});

test("names a port that is in use", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address();
  const { status, stderr } = await runCli(["practice", "--port", String(port)]);
  expect(stderr).toContain(`Port ${port} is already in use`);
  expect(status).toBe(1);
});

test("refuses a world that another table has open, and leaves that table running", async () => {
  const data = scratch();
  const table = await startPractice(["--data", data]);
  const { status, stderr } = await runCli(["practice", "--port", "0", "--data", data]);
  expect(stderr).toContain(data);
  expect(stderr).toMatch(/another/i);
  expect(status).toBe(1);
  expect((await fetch(table.url)).status).toBe(200);
});

test("says so when there is no browser to open, and goes on running", async () => {
  const table = await startPractice(["--open"], { env: { BROWSER: "no-such-browser" } });
  await vi.waitFor(() => expect(table.output.stderr).toContain('there is no program "no-such-browser"'));
  expect((await fetch(table.url)).status).toBe(200);
});
