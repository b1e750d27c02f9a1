import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { codeOf, messageOf, UsageError } from "../errors.ts";
import { readBuiltManifest, readManifest } from "../manifest.ts";
import { DIST, SYSTEM_ID } from "../project.ts";
import { systemFiles } from "../system-files.ts";
import { systemsFolder, usualDataFolder } from "./foundry-data.ts";
import { replaceFolder } from "./replace-folder.ts";

function holdsThisSystem(folder: string): boolean {
  try {
    return readManifest(folder).id === SYSTEM_ID;
  } catch {
    return false;
  }
}

/** Why replacing `target` could destroy something that installing again would not bring back. */
function reasonToKeep(target: string): string | undefined {
  const found = lstatSync(target, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (found.isSymbolicLink()) return "is a link";
  if (!found.isDirectory()) return "is not a folder";
  if (existsSync(join(target, ".git"))) return "is a git checkout";
  if (readdirSync(target).length > 0 && !holdsThisSystem(target))
    return "holds something other than this system";
  return undefined;
}

export function install(args: string[]): void {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const [folder] = positionals;
  if (positionals.length > 1) {
    throw new UsageError(
      `install takes one folder, not ${positionals.length}. Quote a path that has spaces.`,
    );
  }
  if (folder === "") throw new UsageError("The folder given to install is empty text.");

  const { title, version } = readBuiltManifest(DIST);
  const target = join(systemsFolder(resolve(folder ?? usualDataFolder())), SYSTEM_ID);
  const reason = reasonToKeep(target);
  if (reason) throw new Error(`${target} ${reason}, so it was left alone. Move it away and install again.`);

  try {
    replaceFolder(target, systemFiles(DIST));
  } catch (cause) {
    const barred = ["EACCES", "EBUSY", "EPERM"].includes(codeOf(cause) ?? "");
    const advice = barred ? "\nClose Foundry, and check that you may write to that folder." : "";
    throw new Error(`Could not install into ${target}: ${messageOf(cause)}${advice}`, { cause });
  }
  console.log(`Installed ${title} ${version} in ${target}`);
  console.log(`Restart Foundry if it is running, then create a world with ${title} as its game system.`);
}
