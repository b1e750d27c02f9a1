import { FORMAT_3 } from "./migrations/format-3.ts";
import { FORMAT_4 } from "./migrations/format-4.ts";
import type { Migration } from "./migrations/migration.ts";

/** The first entry migrates format 1 to format 2, and so on. A new field with a default needs no migration. */
export const MIGRATIONS: readonly Migration[] = [
  {
    // A format 1 plan could change only an Item's `broken`, with a step of its own.
    step(step) {
      if (step.do === "setBroken") Object.assign(step, { do: "setItem", fields: { broken: step.broken } });
    },
  },
  FORMAT_3,
  FORMAT_4,
];
