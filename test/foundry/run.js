// `npm run test:foundry`: settles, on a Foundry of your own, what the host has to guess or can only imitate.
import { launchChromium } from "../../tools/chromium.ts";
import { readArguments } from "./arguments.js";
import { CALLS } from "./calls.js";
import { causeOf, only, runChecks } from "./checking.js";
import { FITTINGS } from "./fittings.js";
import { PICTURES } from "./pictures.js";
import { PLAYS } from "./plays.js";
import { providePlayer, removeProps } from "./props.js";
import { Report } from "./report.js";
import { clearScreen, logIn, newContext, reseat } from "./seats.js";
import { SWITCHES } from "./switches.js";
import { within } from "./waiting.js";

const GROUPS = {
  Pictures: PICTURES,
  "Where nobody knows": SWITCHES,
  "Calls that could not be confirmed": CALLS,
  "How the system fits into Foundry": FITTINGS,
  Play: PLAYS,
};
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Playwright closes its browser at a signal, but the browser is still needed to remove what was made. */
async function launch(options, stop) {
  const before = SIGNALS.flatMap((name) => process.listeners(name));
  const browser = await launchChromium(options);
  for (const name of SIGNALS) {
    for (const listener of process.listeners(name))
      if (!before.includes(listener)) process.off(name, listener);
    process.once(name, () => {
      console.error("Stopping after this check, to remove what was made.");
      stop.abort(new Error("The run was stopped."));
    });
  }
  return browser;
}

async function takeSeat(browser, { url, report }, name, password) {
  const context = await newContext(browser);
  context.on("page", (page) => report.watch(page, name));
  try {
    return await logIn(context, url, name, password);
  } catch (error) {
    await Promise.allSettled(context.pages().map((page) => report.picture(`failed login ${name}`, page)));
    throw error;
  }
}

/** What the checks need to know of the world, once it is found fit for them. */
async function lookAround(gm) {
  const { isGM, others, ...about } = await gm.run(() => ({
    isGM: game.user.isGM,
    others: game.users.filter((user) => user.active && user.isGM && !user.isSelf).map(({ name }) => name),
    generation: game.release.generation,
    version: game.version,
    release: game.system.version,
    modules: game.modules.filter((it) => it.active).map(({ id, version }) => `${id} ${version}`),
    settings: [...game.settings.settings.keys()],
  }));
  if (!isGM) throw new Error(`"${gm.name}" is not a GM.`);
  if (others.length) throw new Error(`Another GM is logged in, and must log out: ${others.join(", ")}.`);
  return about;
}

async function seatPlayer(browser, table, name) {
  await providePlayer(table.gm, name);
  table.player = await takeSeat(browser, table, name, process.env.FOUNDRY_PLAYER_PASSWORD);
  if (await table.player.run(() => game.user.isGM)) throw new Error(`"${name}" is a GM, not a player.`);
}

/** A check that failed may have left a hook, a cut connection or a wait behind, so its tabs are replaced. */
async function reset({ gm, player, report }, { name, failed }) {
  const seats = [gm, player];
  if (failed)
    await Promise.allSettled(seats.map((it) => report.picture(`failed ${name} ${it.name}`, it.page)));
  for (const seat of seats) {
    try {
      await (failed ? reseat(seat) : within(30, clearScreen(seat)));
    } catch (error) {
      report.complain(`${seat.name} moves to a new tab, after this: ${causeOf(error)}`);
      await reseat(seat);
    }
  }
}

/** From a new tab, which is connected and knows of all that was stored, whatever became of the old ones. */
async function cleanUp({ gm, player, report }) {
  report.during = "Cleaning up";
  try {
    await player?.page.context().close();
    await reseat(gm);
    await within(60, removeProps(gm));
    report.print("\nAll that the checks made has been removed.");
  } catch (error) {
    report.complain(`Documents may be left, and the next run will remove them. ${causeOf(error)}`);
    process.exitCode = 1;
  }
}

let browser, report, table;
try {
  const { url, ...options } = readArguments();
  const groups = only(GROUPS, options.only);
  const stop = new AbortController();
  report = new Report(options.out, url);
  browser = await launch({ headless: !options.show }, stop);
  const gm = await takeSeat(browser, { url, report }, options.gm, process.env.FOUNDRY_GM_PASSWORD);
  table = { url, report, gm, ...(await lookAround(gm)) };
  await seatPlayer(browser, table, options.player);
  report.print(`${url}: generation ${table.generation}, version ${table.version}`);
  report.print(`Facts & Grit ${table.release}, Chromium ${browser.version()}`);
  report.print(`Modules: ${table.modules.join(", ") || "none"}`);
  const failures = await runChecks(groups, table, {
    print: report.print,
    begin: (name) => (report.during = name),
    reset: (outcome) => reset(table, outcome),
    signal: stop.signal,
  });
  if (failures.length) throw new Error(`\nFailed or unforeseen: ${failures.join("; ")}.`);
  report.print("\nNo check failed.");
} catch (error) {
  (report?.complain ?? console.error)(error.message);
  process.exitCode = 1;
} finally {
  if (table) await cleanUp(table);
  await browser?.close();
  if (report) console.log(`\nTo report what you saw, attach this folder: ${report.folder}`);
}
