import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium, type Browser } from "playwright-core";

const COMMANDS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
  "msedge",
];

/** Tests talk to loopback only, so the browser has no business on the network. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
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

/** The program named by CHROMIUM, or else the first Chromium, Chrome or Edge on this machine. */
export function findChromium(): string {
  const chosen = process.env.CHROMIUM;
  const candidates = chosen ? [chosen, ...onPath(chosen)] : [...COMMANDS.flatMap(onPath), ...usualPlaces()];
  const found = candidates.find(isFile);
  if (found) return found;
  throw new Error(
    chosen
      ? `CHROMIUM is set to "${chosen}", but there is no such program.`
      : "Found no Chromium, Chrome or Edge. Install one, or set CHROMIUM to the full path of its program.",
  );
}

export async function launchChromium({ headless = true } = {}): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), headless, args: FLAGS });
}
