import { HEADLESS_SHELL } from "./find.ts";

/** What is asked of a machine, and done to it, to give the tests a browser. */
export interface Machine {
  isRoot: boolean;
  hasBrowser(): boolean;
  hasProgram(name: string): boolean;
  hasFont(family: string): boolean;
  /** Runs a command line to its end, and tells whether it succeeded. Its output is shown unless `quiet`. */
  run(command: string, options?: { quiet: boolean }): boolean;
  say(line: string): void;
}

interface PackageManager {
  program: string;
  /** The command lines that install these packages, without asking. */
  install(packages: string): string[];
  /** Packages that come with the browser, where it has to be installed. */
  extras?: string[];
  /** Packages by the font family that they hold. The layout tests draw right-to-left text and emoji. */
  fonts?: Record<string, string>;
}

const PACKAGE_MANAGERS: PackageManager[] = [
  {
    program: "apt-get",
    install: (packages) => [
      "apt-get update -qq",
      `env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${packages}`,
    ],
    extras: [HEADLESS_SHELL],
    fonts: { "Noto Sans Arabic": "fonts-noto-core", "Noto Color Emoji": "fonts-noto-color-emoji" },
  },
  { program: "dnf", install: (packages) => [`dnf install -y ${packages}`] },
  { program: "pacman", install: (packages) => [`pacman -S --needed --noconfirm ${packages}`] },
];

const PLAYWRIGHTS_OWN = "npx playwright-core install --no-shell chromium";
/** This asks for a password itself, where it must add the libraries that its Chromium needs. */
const LAST_RESORT = "npx playwright-core install --with-deps --no-shell chromium";

/** Installs only where that needs no password, and tells whether it tried. */
function installPackages(machine: Machine, manager: PackageManager, packages: string[]): boolean {
  if (!machine.isRoot && !machine.run("sudo -n true", { quiet: true })) return false;
  machine.say(`The tests need ${packages.join(", ")}. Installing with ${manager.program}.`);
  // One unreachable source fails an update, and the install may succeed all the same.
  for (const command of manager.install(packages.join(" "))) {
    machine.run(machine.isRoot ? command : `sudo -n ${command}`);
  }
  return true;
}

/** Uses a browser that is there; else the system's package; else Playwright's own; else throws the command to run. */
export function provideBrowser(machine: Machine): void {
  const manager = PACKAGE_MANAGERS.find(({ program }) => machine.hasProgram(program));
  const missingFonts = () =>
    Object.entries(manager?.fonts ?? {}).flatMap(([family, name]) => (machine.hasFont(family) ? [] : name));

  const missing = [
    ...(machine.hasBrowser() ? [] : ["chromium", ...(manager?.extras ?? [])]),
    ...missingFonts(),
  ];
  if (missing.length === 0) return;
  const tried = manager && installPackages(machine, manager, missing);

  if (!machine.hasBrowser()) {
    machine.say("The tests need a browser. Downloading Playwright's Chromium.");
    machine.run(PLAYWRIGHTS_OWN);
  }
  if (!machine.hasBrowser()) {
    const commands = manager && !tried ? manager.install(missing.join(" ")) : undefined;
    const command = commands?.map((line) => `sudo ${line}`).join(" && ") ?? LAST_RESORT;
    throw new Error(
      `The tests need Chromium, Chrome or Edge, and none could be installed. Run this, then try again:\n\n    ${command}\n`,
    );
  }
  const fonts = missingFonts();
  if (fonts.length > 0) machine.say(`Without ${fonts.join(" and ")}, some text may be drawn as boxes.`);
}
