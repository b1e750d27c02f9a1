import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBuiltManifest } from "../../tools/manifest.ts";
import { DIST } from "../../tools/project.ts";
import { APPLICATION_DATA, projectCopy, readText, runTool, scratch } from "./programs.js";

const OURS = "Data/systems/facts-and-grit";

test("links the build into Foundry's usual place, and a second run changes nothing", async () => {
  const home = scratch({ [`${APPLICATION_DATA}/FoundryVTT/Data/systems/README.txt`]: "" });
  expect(await runTool("link", [], { home })).toMatchObject({ status: 0, stderr: "" });
  const again = await runTool("link", [], { home });
  expect(again).toMatchObject({ status: 0, stdout: expect.stringContaining("already links") });
  expect(realpathSync(join(home, APPLICATION_DATA, "FoundryVTT", OURS))).toBe(realpathSync(DIST));
});

test("builds a fresh clone first, and reads DIR from where the command was typed", async () => {
  const [project, typedIn] = [projectCopy(), scratch({ "foundry/Config/options.json": "{}" })];
  const { status, stderr } = await runTool("link", ["foundry"], { project, env: { INIT_CWD: typedIn } });
  expect(status, stderr).toBe(0);
  expect(realpathSync(join(typedIn, "foundry", OURS))).toBe(join(project, "dist"));
  expect(readBuiltManifest(join(typedIn, "foundry", OURS)).id).toBe("facts-and-grit");
});

test.for(["kept", "gone"])("replaces a link to a folder that is %s, and names it", async (name) => {
  const data = scratch({ "kept/system.json": "theirs" });
  mkdirSync(join(data, "Data/systems"), { recursive: true });
  symlinkSync(join(data, name), join(data, OURS), "junction");
  const { stdout } = await runTool("link", [data]);
  expect(stdout).toContain(`in place of ${join(data, name)}`);
  expect(realpathSync(join(data, OURS))).toBe(realpathSync(DIST));
  expect(readText(data, "kept/system.json")).toBe("theirs");
  expect(existsSync(join(data, "gone"))).toBe(false);
});

test.for([
  ["an installed copy", ["."], { [`${OURS}/system.json`]: '{ "id": "facts-and-grit" }' }, 1, "is not a link"],
  ["a file in its place", ["."], { [OURS]: "" }, 1, "is not a link"],
  ["a folder of other things", ["."], { "notes.txt": "" }, 1, "does not look like a Foundry data folder"],
  ["a path with unquoted spaces", ["My", "Data"], {}, 2, "Quote a path"],
  ["empty text", [""], {}, 2, "empty text"],
])("refuses %s, and changes nothing", async ([, args, files, expected, cause]) => {
  const data = scratch(files);
  const before = readdirSync(data, { recursive: true });
  const { status, stderr } = await runTool("link", args, { env: { INIT_CWD: data } });
  expect(stderr).toContain(cause);
  expect(status).toBe(expected);
  expect(readdirSync(data, { recursive: true })).toEqual(before);
});
