import { FORMAT_3 } from "./migrations/format-3.ts";
import type { Migration } from "./migrations/migration.ts";

/** The first takes format 1 to format 2, and so on. A new field with a default needs none. */
export const MIGRATIONS: readonly Migration[] = [
  {
    // Format 1 could change nothing in an Item but `broken`.
    step(step) {
      if (step.do === "setBroken") Object.assign(step, { do: "setItem", fields: { broken: step.broken } });
    },
  },
  FORMAT_3,
];
