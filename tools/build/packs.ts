import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { ClassicLevel } from "classic-level";
import { stringify } from "yaml";
import { codeOf } from "../errors.ts";
import { PACKS, type Pack } from "../packs/index.ts";
import type { Source } from "../packs/source.ts";
import { DIST } from "../project.ts";

/** The Foundry CLI wants each document, embedded ones too, to carry its key in the database. */
function withKeys(source: Source, { collection, embedded }: Pack): object {
  const keyed = { ...source, _key: `!${collection}!${source._id}` };
  if (!embedded) return keyed;
  const children = source[embedded]?.map((child) => ({
    ...child,
    _key: `!${collection}.${embedded}!${source._id}.${child._id}`,
  }));
  return { ...keyed, [embedded]: children };
}

/** Whether a running Foundry, which reaches dist/ through `npm run link`, holds the lock of any pack. */
export async function packsAreOpen(): Promise<boolean> {
  for (const { name } of PACKS) {
    const folder = join(DIST, "packs", name);
    if (!existsSync(folder)) continue;
    const pack = new ClassicLevel(folder, { createIfMissing: false });
    try {
      await pack.open();
      await pack.close();
    } catch (error) {
      // Any other failure means a damaged pack, which the next build replaces.
      if (codeOf(error) === "LEVEL_LOCKED") return true;
    }
  }
  return false;
}

export async function buildPacks(): Promise<void> {
  if (await packsAreOpen()) {
    throw new Error("Foundry has the packs in dist/ open. Return to its Setup screen, and try again.");
  }
  const stage = mkdtempSync(join(tmpdir(), "facts-and-grit-packs-"));
  try {
    for (const pack of PACKS) {
      mkdirSync(join(stage, pack.name));
      for (const source of pack.read()) {
        const text = stringify(withKeys(source, pack), { aliasDuplicateObjects: false, version: "1.1" });
        writeFileSync(join(stage, pack.name, `${source._id}.yml`), text);
      }
    }
    rmSync(join(DIST, "packs"), { recursive: true, force: true });
    for (const { name } of PACKS) {
      await compilePack(join(stage, name), join(DIST, "packs", name), { yaml: true });
    }
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
