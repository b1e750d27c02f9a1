import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { demoWorld } from "../../../tools/demo-world.ts";
import { watchErrors } from "./errors.js";
import { startOwnHost, startUsualHost } from "./hosts.js";
import { PATIENCE, Seat } from "./pages.js";
import { borrowTab, returnTab } from "./tabs.js";

export { inProject } from "./hosts.js";

/** A host copies its seed, so all can start from one. */
const DEMO_WORLD = demoWorld();

/** The world with users who have seen the Table before, so that it does not open by itself. */
function withRegulars(seed) {
  const regular = (user) => ({
    ...user,
    flags: { "facts-and-grit": { hasSeenTable: true, ...user.flags?.["facts-and-grit"] } },
  });
  return seed.users ? { ...seed, users: seed.users.map(regular) } : seed;
}

/**
 * A host on the built system, in the demo world unless a `seed` is given, and a way to take seats at it. Every
 * setting is as shipped. Its tabs are `drawn` in full only if that is asked for.
 */
export async function openTable(
  browser,
  { seed = DEMO_WORLD, drawn = false, newcomers = false, system, ...options } = {},
) {
  const data = await mkdtemp(join(tmpdir(), "facts-and-grit-"));
  const host = await (system ? startOwnHost : startUsualHost)({
    system,
    data,
    seed: newcomers ? seed : withRegulars(seed),
    ...options,
  });
  const tabs = [];
  /** Console errors and uncaught exceptions of every page. */
  const errors = [];

  async function seatIn(page, name, collapsed = false) {
    page.setDefaultTimeout(PATIENCE);
    watchErrors(page, (text) => errors.push(`${name}: ${text}`));
    await page.goto(`${host.url}/game?user=${encodeURIComponent(name)}`);
    const seat = new Seat(page, name);
    await seat.ready();
    if (!collapsed) await seat.showChat();
    return seat;
  }

  return {
    host,
    errors,
    /** Each user has a browser context of their own, and opens the chat unless it is to stay `collapsed`. */
    async join(name, { collapsed, ...contextOptions } = {}) {
      const page = await borrowTab(
        browser,
        drawn || system || Object.keys(contextOptions).length ? contextOptions : undefined,
      );
      tabs.push(page);
      return seatIn(page, name, collapsed);
    },
    /** To the host and to the next user of the tab, this is the same as closing it. */
    async leave({ page }) {
      tabs.splice(tabs.indexOf(page), 1);
      await returnTab(page, host.url);
    },
    secondTab: async (seat) => seatIn(await seat.page.context().newPage(), seat.name),
    async close() {
      await Promise.all(tabs.splice(0).map((page) => returnTab(page, host.url)));
      await host.close();
      await rm(data, { recursive: true });
    },
  };
}

/** Waits until the first GM of a world has become its keeper and posted the welcome card. */
export const settled = (gm) => gm.until(() => game.settings.get("facts-and-grit", "format") > 0);

/** The requests made from now on. */
export function requestsAt({ host: { wire } }) {
  const from = wire.log.length;
  return () => wire.log.slice(from);
}
