import {
  appendFileSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { ClassicLevel } from "classic-level";
import { expect, onTestFinished, test } from "vitest";
import { readBuiltManifest } from "../../tools/manifest.ts";
import { projectCopy, readText, runTool, startTool } from "./programs.js";

const soon = (read) => expect.poll(read, { timeout: 60_000 });

async function startDev(project) {
  const { output } = startTool("dev", [], { project });
  await soon(() => output.stdout + output.stderr).toMatch(/Updated|up to date/);
  return output;
}

test("each change reaches dist/ in place, and no other file is touched", async () => {
  const project = projectCopy();
  const built = (path) => readText(project, "dist", path);
  await startDev(project);
  expect(readBuiltManifest(join(project, "dist")).id).toBe("facts-and-grit");
  const licence = statSync(join(project, "dist/LICENSE"));

  const events = new Set();
  const watcher = watch(join(project, "dist/lang/de.json"), (event) => events.add(event));
  onTestFinished(() => watcher.close());
  const words = statSync(join(project, "dist/lang/de.json"));
  // Twice, and as many editors save: a new file takes the place of the old.
  for (const text of ['{ "FG": "first" }', '{ "FG": "second" }']) {
    writeFileSync(join(project, "draft"), text);
    renameSync(join(project, "draft"), join(project, "lang/de.json"));
    await soon(() => built("lang/de.json")).toBe(text);
  }
  await soon(() => [...events]).toContain("change");
  expect(statSync(join(project, "dist/lang/de.json")).ino).toBe(words.ino);

  appendFileSync(join(project, "styles/facts-and-grit.css"), ".added-rule { order: 1; }");
  await soon(() => built("facts-and-grit.css")).toContain(".added-rule");

  const manifest = JSON.parse(readText(project, "system.json"));
  writeFileSync(join(project, "system.json"), JSON.stringify({ ...manifest, title: "Renamed" }));
  await soon(() => built("system.json")).toContain("Renamed");

  for (const path of ["templates/added/new.hbs", "assets/added/new.svg"]) {
    mkdirSync(join(project, path, ".."));
    writeFileSync(join(project, path), "new");
    await soon(() => built(path)).toBe("new");
    rmSync(join(project, path));
    await soon(() => existsSync(join(project, "dist", path))).toBe(false);
  }
  expect(statSync(join(project, "dist/LICENSE")).mtimeMs).toBe(licence.mtimeMs);
});

test("a syntax error is shown, leaves the last good file, and does not end the watch", async () => {
  const project = projectCopy();
  const script = () => readText(project, "dist/facts-and-grit.js");
  const output = await startDev(project);
  const [entry, good] = [join(project, "module/facts-and-grit.ts"), script()];

  appendFileSync(entry, 'console.log("mended"');
  await soon(() => output.stderr).toMatch(/facts-and-grit\.ts[^]*The build failed/);
  expect(script()).toBe(good);
  appendFileSync(entry, ");");
  await soon(script).toContain("mended");

  for (const [path, slip] of [
    ["lang/de.json", "{,"],
    ["templates/apps/save.hbs", "{{#if x}}"],
  ]) {
    const text = readText(project, path);
    appendFileSync(join(project, path), slip);
    await soon(() => output.stderr).toContain(`${path}: `);
    expect(readText(project, "dist", path)).toBe(text);
    writeFileSync(join(project, path), text);
  }

  appendFileSync(join(project, "styles/base.css"), "}");
  await soon(() => output.stderr).toMatch(/base\.css:\d+:\d+: Unexpected }[^]*The build failed/);
  expect(output.stderr).not.toContain("node_modules");
});

test("packs that Foundry holds open are left alone by dev, and stop a full build", async () => {
  const project = projectCopy();
  await runTool("build", ["packs"], { project });
  const pack = new ClassicLevel(join(project, "dist/packs/actors"));
  await pack.put("mark", "Foundry's");

  expect((await startDev(project)).stdout).toContain("Foundry has the packs open");
  const { status, stderr } = await runTool("build", ["packs"], { project });
  expect(stderr).toContain("Return to its Setup screen");
  expect(status).toBe(1);

  await pack.close();
  await pack.open();
  expect(await pack.get("mark")).toBe("Foundry's");
  await pack.close();
});
