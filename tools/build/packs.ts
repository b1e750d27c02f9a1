import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { stringify } from "yaml";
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

export async function buildPacks(): Promise<void> {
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
