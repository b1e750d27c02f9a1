import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { demoWorld } from "../../../tools/demo-world.ts";
import { watchErrors } from "./errors.js";
import { startOwnHost, startUsualHost } from "./hosts.js";
import { PATIENCE, Seat } from "./pages.js";
import { borrowTab, returnTab } from "./tabs.js";

export { inProject } from "./hosts.js";

/** The demo world as a table has it that uses no clock, threat, foe or chronicle. */
export function plainWorld() {
  const world = demoWorld();
  for (const actor of world.actors) {
    actor.items = actor.items.filter(({ type }) => type !== "clock" && type !== "threat");
    if (actor.type === "npc") actor.system = { ...actor.system, inPlay: false };
  }
  return { ...world, settings: [{ key: "facts-and-grit.chronicle", value: "false" }] };
}

/** A host copies its seed, so all can start from one. */
const PLAIN_WORLD = plainWorld();

/**
 * A host on the built system, in the plain world unless a `seed` is given, and a way to take seats at it. Its users
 * have turned the folding of old cards off, unless it is `folding`. Its tabs are `drawn` in full only if that is asked for.
 */
export async function openTable(
  browser,
  { seed = PLAIN_WORLD, folding = false, drawn = false, system, ...options } = {},
) {
  const data = await mkdtemp(join(tmpdir(), "facts-and-grit-"));
  const host = await (system ? startOwnHost : startUsualHost)({ system, data, seed, ...options });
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
    if (!folding) await seat.keepCardsOpen();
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

/** The requests made from now on. The keeper tells its time whenever a tab joins, so that is left out. */
export function requestsAt({ host: { wire } }) {
  const from = wire.log.length;
  return () => wire.log.slice(from).filter(({ payload }) => !["clock", "askClock"].includes(payload?.kind));
}
