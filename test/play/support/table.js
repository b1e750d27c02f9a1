import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { demoWorld } from "../../../tools/demo-world.ts";
import { startHost } from "../../host/server/index.ts";
import { Seat } from "./pages.js";

export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** A host on the built system, in the demo world unless a `seed` is given, and a way to take seats at it. */
export async function openTable(
  browser,
  { seed = demoWorld(), system = inProject("dist"), ...options } = {},
) {
  const data = await mkdtemp(join(tmpdir(), "facts-and-grit-"));
  const host = await startHost({ system, client: inProject("build/host-client"), data, seed, ...options });
  const contexts = [];
  /** Console errors and uncaught exceptions of every page. */
  const errors = [];

  async function seatIn(context, name) {
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("console", (line) => line.type() === "error" && errors.push(`${name}: ${line.text()}`));
    page.on("pageerror", (error) => errors.push(`${name}: ${error.stack}`));
    await page.goto(`${host.url}/game?user=${encodeURIComponent(name)}`);
    const seat = new Seat(page, name);
    await seat.ready();
    return seat;
  }

  return {
    host,
    errors,
    /** Each user has a browser context of their own. */
    async join(name, contextOptions = {}) {
      const context = await browser.newContext({
        viewport: { width: 1400, height: 1000 },
        ...contextOptions,
      });
      contexts.push(context);
      return seatIn(context, name);
    },
    secondTab: (seat) => seatIn(seat.page.context(), seat.name),
    async close() {
      await Promise.all(contexts.map((context) => context.close()));
      await host.close();
      await rm(data, { recursive: true });
    },
  };
}

/** Waits until the first GM of a world has become its keeper and posted the welcome card. */
export const settled = (gm) =>
  gm.page.waitForFunction(() => game.settings.get("facts-and-grit", "format") > 0);
