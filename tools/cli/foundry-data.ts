import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { messageOf } from "../errors.ts";
import { applicationData, isFolder } from "./folders.ts";

const ADVICE = 'After the command, name the folder that Foundry\'s configuration calls its "User Data Path".';

/** When a user moves their data, Foundry leaves its options in the usual place to say where it went. */
function configuredPath(home: string): string {
  const file = join(home, "Config", "options.json");
  if (!existsSync(file)) return home;
  try {
    const { dataPath } = JSON.parse(readFileSync(file, "utf8")) as { dataPath?: string | null };
    return dataPath ? resolve(home, dataPath) : home;
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${messageOf(cause)}\n${ADVICE}`, { cause });
  }
}

export function usualDataFolder(): string {
  const homes = [join(applicationData(), "FoundryVTT"), join(homedir(), "FoundryVTT")];
  const home = homes.find(isFolder);
  if (home) return configuredPath(home);
  throw new Error(`Found no Foundry data folder at ${homes.join(" or ")}.\n${ADVICE}`);
}

/** The systems folder, given Foundry's user data folder, the Data folder in that, or the folder itself. */
export function systemsFolder(folder: string): string {
  if (!existsSync(folder)) throw new Error(`${folder} does not exist.\n${ADVICE}`);
  if (!isFolder(folder)) throw new Error(`${folder} is not a folder.\n${ADVICE}`);
  const contents = readdirSync(folder).filter((name) => !name.startsWith("."));
  if (contents.includes("Data")) return join(folder, "Data", "systems");
  if (contents.includes("systems") || basename(folder) === "Data") return join(folder, "systems");
  if (basename(folder) === "systems") return folder;
  // An empty folder is taken for a new user data folder, unless it has the name of one that Foundry makes inside that.
  const isFoundrys = ["Config", "Logs", "modules", "worlds"].includes(basename(folder));
  if ((contents.length === 0 && !isFoundrys) || contents.includes("Config"))
    return join(folder, "Data", "systems");
  throw new Error(`${folder} does not look like a Foundry data folder: it has no Data folder.\n${ADVICE}`);
}
