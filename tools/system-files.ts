import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** LevelDB writes these whenever a pack is opened. They hold no data, and the log names local paths. */
const LEVELDB_SCRATCH = /^packs\/[^/]+\/(LOCK|LOG|LOG\.old)$/;

/** The files of a built system, by their paths inside it, with forward slashes. */
export function systemFiles(folder: string): Map<string, Uint8Array> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !LEVELDB_SCRATCH.test(path) && statSync(join(folder, path)).isFile())
    .sort();
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
}
