import { test as base, expect } from "vitest";
import { launchChromium } from "../../../tools/chromium.ts";
import { openTable, settled } from "./table.js";

export { expect };

export const GENERATIONS = [13, 14];

/** Vitest sets up a fixture once for each `test` that extends it, and all of them share this browser. */
let launching;

const withBrowser = base.extend({
  browser: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await (launching ??= launchChromium());
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
});

/** A `test` that gives each test a new world with these options, and fails it on any console error. */
export function testWith(options = {}) {
  return withBrowser.extend({
    table: async ({ browser }, use) => {
      const table = await openTable(
        browser,
        typeof options === "function" ? await options(browser) : options,
      );
      await use(table);
      const errors = [...table.errors];
      await table.close();
      expect(errors, "console errors").toEqual([]);
    },
    gm: async ({ table }, use) => {
      const gm = await table.join("Gamemaster");
      await settled(gm);
      await use(gm);
    },
    player: async ({ table }, use) => use(await table.join("Player 1")),
    second: async ({ table }, use) => use(await table.join("Player 2")),
    third: async ({ table }, use) => use(await table.join("Player 3")),
  });
}

export const test = testWith({ generation: 14 });

/** Waits until a seat holds an actor with these values. */
export const expectActor = (seat, name, values) => expect.poll(() => seat.actor(name)).toMatchObject(values);
