import { describe } from "vitest";
import { GENERATIONS, testWith } from "../../play/support/fixtures.js";
import { crowdedWorld, unexpected, watched } from "./world.js";

export const testOn = (generation, options) =>
  testWith({ generation, seed: crowdedWorld(), ...options }).extend({
    table: async ({ table }, use) => {
      await use(watched(table));
      table.errors.splice(0, Infinity, ...unexpected(table.errors));
    },
    host: ({ table }, use) => use(table.host),
  });

/** A command is a plan on 13 and a batch on 14. Calls `define(test, generation)` for each. */
export const describeBoth = (name, define) =>
  describe.each(GENERATIONS)(`${name}, on %i`, (generation) => define(testOn(generation), generation));

/** With FAULTS=all, nothing is left to turns. */
export const THOROUGH = process.env.FAULTS === "all";

/** For what the two generations do alike: one of them has the turn. */
export const describeOn = (generation, name, define) =>
  THOROUGH
    ? describeBoth(name, define)
    : describe(`${name}, on ${generation}`, () => define(testOn(generation), generation));

/** The requests of an Accept with Harm and Grit: on 13 the plan, two effects, the card, and the plan's end. */
export const ACCEPT_WRITES = { 13: 5, 14: 1 };
