import { expect, GENERATIONS, test } from "../play/support/fixtures.js";
import { FAULTS } from "./faults.js";
import { soak } from "./soak.js";

test.for(GENERATIONS)(
  "a short soak on %i meets every fault and ends as the ledger says",
  { timeout: 600_000 },
  async (generation, { browser }) => {
    const { faults, found, expected } = await soak(browser, {
      seed: generation,
      actions: 50,
      generation,
      latency: 20,
      faultRate: 0.5,
    });
    expect(found).toEqual(expected);
    expect(Object.keys(faults).sort()).toEqual(Object.keys(FAULTS).sort());
  },
);
