import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Chromium without its own windows and toolbars, which plays the tests with about a quarter less work. */
export const HEADLESS_SHELL = "chromium-headless-shell";

const COMMANDS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
  "msedge",
];

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(command: string): string[] {
  const file = process.platform === "win32" && !command.endsWith(".exe") ? `${command}.exe` : command;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file));
}

function usualPlaces(): string[] {
  if (process.platform === "darwin") {
    return ["/Applications", join(homedir(), "Applications")].flatMap((root) =>
      ["Chromium", "Google Chrome", "Microsoft Edge"].map(
        (app) => `${root}/${app}.app/Contents/MacOS/${app}`,
      ),
    );
  }
  if (process.platform === "win32") {
    const { LOCALAPPDATA, PROGRAMFILES, "PROGRAMFILES(X86)": PROGRAMFILES_X86 } = process.env;
    const programs = [
      "Chromium/Application/chrome.exe",
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
    ];
    return [LOCALAPPDATA, PROGRAMFILES, PROGRAMFILES_X86].flatMap((root) =>
      root ? programs.map((program) => join(root, program)) : [],
    );
  }
  return [
    "/usr/bin/chromium",
    "/snap/bin/chromium",
    "/opt/google/chrome/chrome",
    "/opt/microsoft/msedge/msedge",
  ];
}

/** On Linux a browser's file may be only a stub for a snap, or lack its libraries. */
function starts(path: string): boolean {
  return process.platform !== "linux" || spawnSync(path, ["--version"]).status === 0;
}

export function findProgram(command: string): string | undefined {
  return onPath(command).find(isFile);
}

/** The program named by CHROMIUM, or else the machine's first Chromium, Chrome or Edge, or else Playwright's own. */
export function findChromium({ headless = true } = {}): string | undefined {
  const chosen = process.env.CHROMIUM;
  if (!chosen) {
    const commands = headless ? [HEADLESS_SHELL, ...COMMANDS] : COMMANDS;
    const candidates = [...commands.flatMap(onPath), ...usualPlaces(), chromium.executablePath()];
    return candidates.find((path) => isFile(path) && starts(path));
  }
  const found = isFile(chosen) ? chosen : findProgram(chosen);
  if (!found) throw new Error(`CHROMIUM is set to "${chosen}", but there is no such program.`);
  return found;
}
