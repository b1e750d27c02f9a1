import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replaceFolder } from "../../tools/cli/replace-folder.ts";
import { readBuiltManifest } from "../../tools/manifest.ts";
import { APPLICATION_DATA, readText, runCli, scratch } from "./programs.js";

const OURS = "Data/systems/facts-and-grit";
const OLD_MANIFEST = '{ "id": "facts-and-grit", "version": "0.0.1" }';

test.for([".", "Data", "Data/systems"])("installs the whole system when pointed at %s", async (inside) => {
  const data = scratch({ "Data/systems/README.txt": "" });
  const { status, stdout } = await runCli(["install", join(data, inside)]);
  expect(status).toBe(0);
  expect(stdout).toContain(join(data, OURS));
  expect(readBuiltManifest(join(data, OURS)).id).toBe("facts-and-grit");
});

test("installs into an empty folder that Foundry has yet to fill", async () => {
  const data = scratch();
  await runCli(["install", data]);
  expect(readBuiltManifest(join(data, OURS)).id).toBe("facts-and-grit");
});

test("replaces an older copy of itself and nothing else", async () => {
  const others = { "Data/systems/other/system.json": "other", "Data/worlds/mine/world.json": "mine" };
  const data = scratch({ ...others, [`${OURS}/system.json`]: OLD_MANIFEST, [`${OURS}/stale.js`]: "" });
  await runCli(["install", data]);
  expect(readBuiltManifest(join(data, OURS)).version).not.toBe("0.0.1");
  expect(existsSync(join(data, OURS, "stale.js"))).toBe(false);
  expect(readdirSync(join(data, "Data/systems")).sort()).toEqual(["facts-and-grit", "other"]);
  for (const [path, text] of Object.entries(others)) expect(readText(data, path)).toBe(text);
});

test("finds Foundry's data at the platform's usual place", async () => {
  const home = scratch({ [`${APPLICATION_DATA}/FoundryVTT/Data/systems/README.txt`]: "" });
  await runCli(["install"], { home });
  expect(readBuiltManifest(join(home, APPLICATION_DATA, "FoundryVTT", OURS)).id).toBe("facts-and-grit");
});

test("follows Foundry's options to a data folder that was moved", async () => {
  const dataPath = scratch({ "Data/systems/README.txt": "" });
  const home = scratch({
    [`${APPLICATION_DATA}/FoundryVTT/Config/options.json`]: JSON.stringify({ dataPath }),
  });
  await runCli(["install"], { home });
  expect(readBuiltManifest(join(dataPath, OURS)).id).toBe("facts-and-grit");
  expect(readdirSync(join(home, APPLICATION_DATA, "FoundryVTT"))).toEqual(["Config"]);
});

test.for([
  ["no Foundry at the usual place", [], {}, "Found no Foundry data folder at"],
  ["unreadable options", [], { "FoundryVTT/Config/options.json": "{" }, "options.json"],
  ["a folder that does not exist", ["typo"], {}, "typo does not exist"],
  ["a file", ["notes.txt"], { "notes.txt": "" }, "notes.txt is not a folder"],
  ["a folder of other things", ["."], { "notes.txt": "" }, "does not look like a Foundry data folder"],
  ["an empty folder of modules", ["Data/modules"], { "Data/modules/.keep": "" }, "does not look like"],
  ["a file in its place", ["."], { [OURS]: "" }, "is not a folder"],
  ["other files in its place", ["."], { [`${OURS}/map.png`]: "" }, "something other than this system"],
  [
    "a checkout in its place",
    ["."],
    { [`${OURS}/system.json`]: OLD_MANIFEST, [`${OURS}/.git/HEAD`]: "" },
    "is a git checkout",
  ],
])("refuses %s, and changes nothing", async ([, args, files, cause]) => {
  const home = scratch(files);
  const before = readdirSync(home, { recursive: true });
  const { status, stderr } = await runCli(["install", ...args], { home });
  expect(stderr).toContain(cause);
  expect(status).toBe(1);
  expect(readdirSync(home, { recursive: true })).toEqual(before);
});

test("leaves a developer's link, and what it points to, alone", async () => {
  const linked = scratch({ "system.json": OLD_MANIFEST });
  const data = scratch();
  mkdirSync(join(data, "Data/systems"), { recursive: true });
  symlinkSync(linked, join(data, OURS), "junction");
  const { status, stderr } = await runCli(["install", data]);
  expect(stderr).toContain("is a link");
  expect(status).toBe(1);
  expect(readText(data, OURS, "system.json")).toBe(OLD_MANIFEST);
});

test("a copy that fails halfway leaves the old folder as it was", () => {
  const systems = scratch({ "ours/system.json": OLD_MANIFEST });
  // The second cannot be written, since the first is a file and not a folder.
  const files = new Map(["lang", "lang/en.json"].map((path) => [path, Buffer.from("new")]));
  expect(() => replaceFolder(join(systems, "ours"), files)).toThrow();
  expect(readdirSync(systems)).toEqual(["ours"]);
  expect(readText(systems, "ours/system.json")).toBe(OLD_MANIFEST);
});
