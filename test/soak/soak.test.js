import { expect, test } from "../play/support/fixtures.js";
import { FAULTS } from "./faults.js";
import { soak } from "./soak.js";

test(
  "a short soak meets every fault and ends as the ledger says",
  { timeout: 600_000 },
  async ({ browser }) => {
    const { faults, found, expected } = await soak(browser, { seed: 7, actions: 100, faultRate: 0.5 });
    expect(found).toEqual(expected);
    expect(Object.keys(faults).sort()).toEqual(Object.keys(FAULTS).sort());
  },
);
