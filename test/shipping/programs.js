import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { ROOT } from "../../tools/project.ts";

const CLI = join(ROOT, "build", "cli.js");

/** A folder that lasts for one test, holding `files`: text by relative path. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "facts-and-grit-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const readText = (...path) => readFileSync(join(...path), "utf8");
export const readJson = (...path) => JSON.parse(readText(...path));

/** Starts Node in a home of its own, so that no default can reach the data of whoever runs the tests. */
function start(args, { home = scratch(), cwd = home, env = {} } = {}) {
  const homes = { HOME: home, USERPROFILE: home, XDG_DATA_HOME: "", LOCALAPPDATA: "" };
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...homes, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  const stop = () => {
    child.kill("SIGINT");
    return ended;
  };
  onTestFinished(stop);
  return { output, ended, stop };
}

export function runCli(args, options) {
  return start([CLI, ...args], options).ended;
}

/** Starts a program of tools/, in this project or in a copy of it. */
export function startTool(name, args, { project = ROOT, ...options } = {}) {
  return start(["--import", "tsx", join("tools", `${name}.ts`), ...args], { cwd: project, ...options });
}

export function runTool(name, args, options) {
  return startTool(name, args, options).ended;
}

/** The system's sources in a scratch folder, unbuilt, for a test that changes them or dist/. */
export function projectCopy() {
  const project = scratch();
  const folders = ["assets", "docs", "lang", "module", "packs", "styles", "templates", "tools"];
  const files = ["LICENSE", "package.json", "system.json", "tsconfig.base.json", "vite.config.ts"];
  for (const name of [...folders, ...files])
    cpSync(join(ROOT, name), join(project, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(project, "node_modules"), "junction");
  return project;
}

/** Starts the practice table on a free port, and waits for the address that it prints. */
export async function startPractice(args = [], { cli = CLI, ...options } = {}) {
  const table = start([cli, "practice", "--port", "0", ...args], options);
  const address = () => {
    const [url] = table.output.stdout.match(/http:\/\/\S+/) ?? [];
    if (!url) throw new Error(`The practice table has printed no address. ${table.output.stderr}`);
    return url;
  };
  return { ...table, url: await vi.waitFor(address, { timeout: 20_000 }) };
}

/** Where `applicationData` points, relative to the home folder. */
export const APPLICATION_DATA =
  { win32: "AppData/Local", darwin: "Library/Application Support" }[process.platform] ?? ".local/share";
