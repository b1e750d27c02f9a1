import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "./errors.ts";

/** The part of system.json that the tools read or write. */
export interface Manifest {
  id: string;
  title: string;
  version: string;
  esmodules?: string[];
  styles?: (string | { src: string })[];
  languages?: { path: string }[];
  packs?: { path: string }[];
  manifest?: string;
  download?: string;
}

export function readManifest(folder: string): Manifest {
  const file = join(folder, "system.json");
  if (!existsSync(file)) throw new Error(`${folder} holds no system.json, so it is not a built system.`);
  try {
    return JSON.parse(readFileSync(file, "utf8")) as Manifest;
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** The manifest of a system that has every file which that manifest lists. */
export function readBuiltManifest(folder: string): Manifest {
  const manifest = readManifest(folder);
  const { esmodules = [], styles = [], languages = [], packs = [] } = manifest;
  const missing = [
    ...esmodules,
    ...styles.map((style) => (typeof style === "string" ? style : style.src)),
    ...[...languages, ...packs].map(({ path }) => path),
  ].filter((path) => !existsSync(join(folder, path)));
  if (missing.length > 0) {
    throw new Error(`The system in ${folder} is not fully built: it lacks ${missing.join(", ")}.`);
  }
  return manifest;
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
