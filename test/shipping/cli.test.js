import { expect, test } from "vitest";
import { ROOT } from "../../tools/project.ts";
import { readJson, runCli, runTool, scratch } from "./programs.js";

test("--version prints the package's version", async () => {
  const { status, stdout } = await runCli(["--version"]);
  expect(status).toBe(0);
  expect(stdout.trim()).toBe(readJson(ROOT, "package.json").version);
});

test.for([[], ["--help"], ["practice", "--help"]])(
  "%j prints both commands and each option",
  async (args) => {
    const { status, stdout } = await runCli(args);
    expect(status).toBe(0);
    for (const word of "install practice --blank --port --data --generation --system --module --open".split(
      " ",
    )) {
      expect(stdout).toContain(word);
    }
  },
);

test.for([
  [["instal"], 2, 'Unknown command "instal"'],
  [["install", "--force"], 2, "--force"],
  [["install", "My", "Data"], 2, "Quote a path that has spaces"],
  [["install", ""], 2, "empty text"],
  [["practice", "--prot", "1"], 2, "--prot"],
  [["practice", "--port"], 2, "--port"],
  [["practice", "--port", "many"], 2, 'from 0 to 65535, not "many"'],
  [["practice", "--port", "65536"], 2, 'from 0 to 65535, not "65536"'],
  [["practice", "--generation", "12"], 2, 'must be 13 or 14, not "12"'],
  [["practice", "--data", "notes.txt"], 1, "notes.txt is not a folder"],
  [["practice", "--system", "nowhere"], 1, "nowhere holds no system.json"],
  [["practice", "--system", "torn"], 1, "Cannot read"],
  [["practice", "--system", "unbuilt"], 1, "it lacks main.js"],
  [["practice", "--module", "nowhere"], 1, "nowhere holds no module.json"],
])("%j is refused with its cause and no stack trace", async ([args, expected, cause]) => {
  const home = scratch({
    "notes.txt": "",
    "torn/system.json": "{",
    "unbuilt/system.json": '{ "esmodules": ["main.js"] }',
  });
  const { status, stdout, stderr } = await runCli(args, { home });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: expected, stdout: "" });
});

test("the build refuses a part that it does not have, and lists those that it has", async () => {
  const { status, stderr } = await runTool("build", ["sytem"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/no part named "sytem"[^]*\[system\] \[packs\] \[host\] \[cli\]/);
});
