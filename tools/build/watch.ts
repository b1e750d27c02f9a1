import { readdirSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isFolder } from "../cli/folders.ts";

/** An editor saves a file in several steps, and a checkout changes many files at once. */
const SETTLE_MS = 50;

/** On Linux, Node's recursive watch loses a file that an editor replaces, so each folder is watched by itself. */
function watchTree(root: string, onChange: () => void): FSWatcher[] {
  if (!isFolder(root)) return [watch(dirname(root), (_event, name) => name === basename(root) && onChange())];
  if (process.platform !== "linux") return [watch(root, { recursive: true }, onChange)];
  const inside = readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) => join(root, path));
  return [root, ...inside].filter(isFolder).map((folder) => watch(folder, onChange));
}

/** Runs `task` now, and again after each change in these files and folders, even one made while it runs. Never ends. */
export async function onEachChange(paths: string[], task: () => Promise<void>): Promise<never> {
  for (;;) {
    let watchers: FSWatcher[] = [];
    const changed = new Promise<void>((resolve) => {
      watchers = paths.flatMap((path) => watchTree(path, resolve));
    });
    await task();
    await changed;
    for (const watcher of watchers) watcher.close();
    await sleep(SETTLE_MS);
  }
}
