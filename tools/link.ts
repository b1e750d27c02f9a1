// `npm run link`: makes dist/ a system in Foundry's data folder.
import { existsSync, lstatSync, mkdirSync, readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { systemsFolder, usualDataFolder } from "./cli/foundry-data.ts";
import { runProgram, UsageError } from "./errors.ts";
import { DIST, SYSTEM_ID } from "./project.ts";

const USAGE = `Usage: npm run link [DIR]

  DIR   Foundry's "User Data Path" (default: this platform's usual place)`;

function chosenFolder([folder, ...more]: string[]): string {
  if (more.length > 0) throw new UsageError("link takes one folder. Quote a path that has spaces.");
  if (folder === "") throw new UsageError("The folder given to link is empty text.");
  // npm runs a script in the project's root, and INIT_CWD is where the command was typed.
  return resolve(process.env.INIT_CWD ?? ".", folder ?? usualDataFolder());
}

async function buildIfMissing(): Promise<void> {
  if (!existsSync(join(DIST, "system.json"))) await (await import("./build/system.ts")).buildSystem();
  if (!existsSync(join(DIST, "packs"))) await (await import("./build/packs.ts")).buildPacks();
}

await runProgram(USAGE, async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: "boolean", short: "h" } },
  });
  if (values.help) return console.log(USAGE);

  const link = join(systemsFolder(chosenFolder(positionals)), SYSTEM_ID);
  const found = lstatSync(link, { throwIfNoEntry: false });
  if (found && !found.isSymbolicLink()) {
    throw new Error(`${link} is not a link, so it was left alone. Move it away and link again.`);
  }
  await buildIfMissing();

  const previous = found && resolve(dirname(link), readlinkSync(link));
  if (previous === DIST) return console.log(`${link} already links to ${DIST}`);
  if (previous) unlinkSync(link);
  mkdirSync(dirname(link), { recursive: true });
  // On Windows a junction needs no administrator. Other platforms ignore the type.
  symlinkSync(DIST, link, "junction");
  console.log(`Linked ${link} to ${DIST}${previous ? `, in place of ${previous}` : ""}`);
  console.log('Restart Foundry if it is running. "npm run dev" keeps the build up to date.');
});
