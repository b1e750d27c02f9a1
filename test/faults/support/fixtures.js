import { testWith } from "../../play/support/fixtures.js";
import { crowdedWorld, unexpected, watched } from "./world.js";

export const test = testWith({ generation: 14, seed: crowdedWorld() }).extend({
  table: async ({ table }, use) => {
    await use(watched(table));
    table.errors.splice(0, Infinity, ...unexpected(table.errors));
  },
  host: ({ table }, use) => use(table.host),
});
