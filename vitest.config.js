import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** These start first, or the run would end with one worker on one of them and the rest idle. */
const LONGEST = ["faults/each-command", "soak/soak", "play/appearance"];

class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => LONGEST.some((name) => moduleId.endsWith(`/${name}.test.js`));
    const isRules = ({ project }) => project.name === "rules";
    // The rules take seconds, and a broken one is best heard of at once.
    const rank = (file) => (isRules(file) ? 0 : isLong(file) ? 1 : 2);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "rules", include: ["test/{rules,keeper}/**/*.test.js"] } },
      {
        extends: true,
        // A worker keeps its browser from file to file, so a test here must not mock a module or a global.
        test: {
          name: "system",
          include: ["test/**/*.test.js"],
          exclude: ["test/{rules,keeper}/**"],
          isolate: false,
        },
      },
    ],
    sequence: { sequencer: LongestFirst },
    // Two more than the cores, since a worker often waits for one of the game's timers.
    maxWorkers: Math.min(availableParallelism() + 2, 6),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 50 } },
  },
});
