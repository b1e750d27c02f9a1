// `npm run dev`: keeps dist/ up to date for a Foundry that reaches it through `npm run link`.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildPacks, packsAreOpen } from "./build/packs.ts";
import { buildSystem, COPIED } from "./build/system.ts";
import { onEachChange } from "./build/watch.ts";
import { messageOf, runProgram } from "./errors.ts";
import { ROOT } from "./project.ts";

const WATCHED = ["module", "styles", ...COPIED, "system.json"];
const MOST_NAMED = 4;

function summary(changed: string[]): string {
  if (changed.length === 0) return "dist/ is up to date.";
  return `Updated ${changed.length > MOST_NAMED ? `${changed.length} files` : changed.join(", ")}.`;
}

async function rebuild(): Promise<void> {
  try {
    console.log(summary(await buildSystem()));
  } catch (error) {
    console.error(`${messageOf(error)}\nThe build failed. It runs again at the next change.`);
  }
}

await runProgram("Usage: npm run dev", async () => {
  parseArgs({});
  if (await packsAreOpen()) console.log("Foundry has the packs open, so they stay as they are.");
  else await buildPacks();

  console.log(`Watching ${WATCHED.join(", ")}. Press Ctrl+C to stop.`);
  await onEachChange(
    WATCHED.map((path) => join(ROOT, path)),
    rebuild,
  );
});
