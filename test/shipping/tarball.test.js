import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBuiltManifest } from "../../tools/manifest.ts";
import { ROOT } from "../../tools/project.ts";
import { readJson, scratch, startPractice } from "./programs.js";

const manifest = readJson(ROOT, "package.json");

/** The package as npm installs it, beside its run-time dependencies and no others. Needs no network. */
function unpackedTarball() {
  // Packs a copy with no scripts: `prepare` would rebuild dist/ under the other tests.
  const copy = scratch({ "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of ["build", "dist", "types"])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  execSync("npm pack", { cwd: copy, stdio: "pipe" });

  const project = scratch();
  execFileSync("tar", ["-xzf", join(copy, `${manifest.name}-${manifest.version}.tgz`), "-C", project]);
  mkdirSync(join(project, "node_modules"));
  for (const name of Object.keys(manifest.dependencies)) {
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name), "junction");
  }
  return join(project, "package");
}

test("npm's tarball has the types, and both commands work from it", async () => {
  const folder = unpackedTarball();
  expect(existsSync(join(folder, manifest.types))).toBe(true);
  const cli = join(folder, manifest.bin["facts-and-grit"]);

  const data = scratch();
  execFileSync(process.execPath, [cli, "install", data]);
  expect(readBuiltManifest(join(data, "Data/systems/facts-and-grit")).version).toBe(manifest.version);

  const { url } = await startPractice([], { cli });
  for (const path of ["/table", "/systems/facts-and-grit/facts-and-grit.js"]) {
    expect((await fetch(url + path)).status, path).toBe(200);
  }
});
