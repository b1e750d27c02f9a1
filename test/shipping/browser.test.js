import { expect, test } from "vitest";
import { provideBrowser } from "../../tools/browser/provide.ts";
import { runTool } from "./programs.js";

const APT = /apt-get install .* chromium chromium-headless-shell fonts-noto-core fonts-noto-color-emoji$/;
const PLAYWRIGHT = /playwright-core install/;

/** A made-up machine, on which only the commands that match `works` succeed. An install brings what it names. */
function machine({ works = /$^/, programs = ["apt-get"], isRoot = false, browser = false, fonts = false }) {
  const [ran, said] = [[], []];
  return {
    ran,
    said,
    isRoot,
    hasBrowser: () => browser,
    hasFont: () => fonts,
    hasProgram: (name) => programs.includes(name),
    say: (line) => said.push(line),
    run(command) {
      ran.push(command);
      if (!works.test(command)) return false;
      browser ||= command.includes("chromium");
      fonts ||= command.includes("fonts-noto");
      return true;
    },
  };
}

function provided(options) {
  const made = machine(options);
  provideBrowser(made);
  return made;
}

test("a browser that is there is used, and nothing is run or said", () => {
  expect(provided({ browser: true, fonts: true, isRoot: true })).toMatchObject({ ran: [], said: [] });
});

test("root installs the system's packages, and says so", () => {
  const { ran, said } = provided({ isRoot: true, works: /apt-get/ });
  expect(ran).toEqual(["apt-get update -qq", expect.stringMatching(APT)]);
  expect(said).toEqual([expect.stringMatching(/need chromium.*Installing with apt-get/)]);
});

test("anyone else installs them only through a sudo that asks for no password", () => {
  const { ran } = provided({ works: /sudo/ });
  expect(ran.at(-1)).toMatch(APT);
  expect(ran.filter((command) => !command.startsWith("sudo -n "))).toEqual([]);
});

test.for(["dnf", "pacman"])("%s installs the browser too", (program) => {
  const { ran } = provided({ isRoot: true, programs: [program], works: /./ });
  expect(ran).toEqual([expect.stringMatching(`^${program} .* chromium$`)]);
});

test("missing fonts are installed without a second browser, and do not stop the tests if they cannot be", () => {
  expect(provided({ browser: true, isRoot: true, works: /./ }).ran.at(-1)).toMatch(
    /recommends fonts-noto-core/,
  );
  expect(provided({ browser: true }).said).toEqual([expect.stringContaining("Without fonts-noto-core")]);
});

test.for([
  ["a password is needed", {}],
  ["the system's package fails", { isRoot: true }],
  ["there is no package manager", { programs: [] }],
])("Playwright's own is fetched where %s", ([, options]) => {
  expect(provided({ ...options, works: PLAYWRIGHT }).ran.at(-1)).toMatch(PLAYWRIGHT);
});

test("when all else fails, it gives the one command to run", () => {
  expect(() => provided({})).toThrow(/\n {4}sudo apt-get update .* install .* chromium .*\n$/);
  expect(() => provided({ programs: [] })).toThrow(/\n {4}npx playwright-core install --with-deps .*\n$/);
});

test("a CHROMIUM that names no program is refused, and nothing is installed in its place", async () => {
  expect(await runTool("ensure-browser", [], { env: { CHROMIUM: "no-such-browser" } })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining('CHROMIUM is set to "no-such-browser"'),
  });
});
