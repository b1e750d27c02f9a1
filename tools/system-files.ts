import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** LevelDB writes these whenever a pack is opened. They hold no data, and the log names local paths. */
const LEVELDB_SCRATCH = /^packs\/[^/]+\/(LOCK|LOG|LOG\.old)$/;

/** The files at any depth in a folder of `root`, by their paths from `root`, with forward slashes. */
export function filesIn(root: string, folder = "."): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path).replaceAll(sep, "/"))
    .filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
    .sort();
}

/** The files of a built system, by their paths inside it. */
export function systemFiles(folder: string): Map<string, Uint8Array> {
  const paths = filesIn(folder).filter((path) => !LEVELDB_SCRATCH.test(path));
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
}
