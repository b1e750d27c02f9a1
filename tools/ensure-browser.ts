// The step of `npm test` that gives a fresh machine its browser.
import { spawnSync } from "node:child_process";
import { findChromium, findProgram } from "./browser/find.ts";
import { provideBrowser } from "./browser/provide.ts";
import { runProgram } from "./errors.ts";
import { ROOT } from "./project.ts";

await runProgram("Usage: npm test", () =>
  provideBrowser({
    isRoot: process.getuid?.() === 0,
    hasBrowser: () => findChromium() !== undefined,
    hasProgram: (name) => findProgram(name) !== undefined,
    hasFont: (family) => spawnSync("fc-list", ["--quiet", family]).status === 0,
    run: (command, options) =>
      spawnSync(command, { cwd: ROOT, shell: true, stdio: options?.quiet ? "ignore" : "inherit" }).status ===
      0,
    say: console.log,
  }),
);
