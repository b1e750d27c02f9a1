import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { manifestText, readManifest } from "../manifest.ts";
import { DIST, packageVersion, ROOT } from "../project.ts";

const COPIED = ["templates", "lang", "assets", "LICENSE"];

/** All of dist/ but its packs. */
export async function buildSystem(): Promise<void> {
  await build({ configFile: join(ROOT, "vite.config.ts"), logLevel: "warn" });
  for (const name of COPIED) {
    rmSync(join(DIST, name), { recursive: true, force: true });
    cpSync(join(ROOT, name), join(DIST, name), { recursive: true });
  }
  const manifest = { ...readManifest(ROOT), version: packageVersion() };
  writeFileSync(join(DIST, "system.json"), manifestText(manifest));
}
