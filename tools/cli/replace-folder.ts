import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Makes `target` hold exactly these files. The old folder is given up only once the new one is whole. */
export function replaceFolder(target: string, files: Map<string, Uint8Array>): void {
  mkdirSync(dirname(target), { recursive: true });
  // Beside the target, since a rename cannot cross file systems.
  const stage = mkdtempSync(join(dirname(target), `.${basename(target)}-`));
  const fresh = join(stage, "new");
  const previous = join(stage, "previous");
  try {
    for (const [path, bytes] of files) {
      mkdirSync(dirname(join(fresh, path)), { recursive: true });
      writeFileSync(join(fresh, path), bytes);
    }
    if (existsSync(target)) renameSync(target, previous);
    renameSync(fresh, target);
  } catch (error) {
    // Should this fail too, the stage is left in place, and the error gives the old folder's path.
    if (existsSync(previous)) renameSync(previous, target);
    rmSync(stage, { recursive: true, force: true });
    throw error;
  }
  rmSync(stage, { recursive: true, force: true });
}
