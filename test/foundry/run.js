// `npm run test:foundry`: settles, on a Foundry of your own, what the host has to guess or can only imitate.
import { launchChromium } from "../../tools/chromium.ts";
import { readArguments } from "./arguments.js";
import { CALLS } from "./calls.js";
import { causeOf, runChecks } from "./checking.js";
import { PLAYS } from "./plays.js";
import { removeProps } from "./props.js";
import { clearScreen, logIn, reseat } from "./seats.js";
import { SWITCHES } from "./switches.js";
import { within } from "./waiting.js";

const GROUPS = { "Where nobody knows": SWITCHES, "Calls that could not be confirmed": CALLS, Play: PLAYS };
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

async function sitDown(browser, { url, ...names }) {
  const gm = await logIn(browser, url, names.gm, process.env.FOUNDRY_GM_PASSWORD);
  const player = await logIn(browser, url, names.player, process.env.FOUNDRY_PLAYER_PASSWORD);
  const { isGM, others, ...about } = await gm.run(() => ({
    isGM: game.user.isGM,
    others: game.users.filter((user) => user.active && user.isGM && !user.isSelf).map(({ name }) => name),
    generation: game.release.generation,
    version: game.version,
    settings: [...game.settings.settings.keys()],
  }));
  if (!isGM) throw new Error(`"${names.gm}" is not a GM.`);
  if (await player.run(() => game.user.isGM)) throw new Error(`"${names.player}" is a GM, not a player.`);
  if (others.length) throw new Error(`Another GM is logged in, and must log out: ${others.join(", ")}.`);
  return { gm, player, ...about };
}

const inNewTab = (seat) => (error) => {
  console.error(`${seat.name} moves to a new tab, after this: ${causeOf(error)}`);
  return reseat(seat);
};

/** A check that failed may have left a hook, a cut connection or a wait behind, so its tabs are replaced. */
async function reset({ gm, player }, { failed }) {
  for (const seat of [gm, player]) {
    if (failed) await reseat(seat);
    else await within(30, clearScreen(seat)).catch(inNewTab(seat));
  }
}

/** From a new tab, which is connected and knows of all that was stored, whatever became of the old ones. */
async function cleanUp({ gm, player }) {
  try {
    await player.page.close();
    await reseat(gm);
    await within(60, removeProps(gm));
    console.log("\nAll that the checks made has been removed.");
  } catch (error) {
    console.error(`Documents may be left, and the next run will remove them. ${causeOf(error)}`);
    process.exitCode = 1;
  }
}

let browser, table;
try {
  const options = readArguments();
  const stop = new AbortController();
  browser = await launch({ headless: !options.show }, stop);
  table = await sitDown(browser, options);
  console.log(`${options.url}: generation ${table.generation}, version ${table.version}`);
  const failures = await runChecks(GROUPS, table, {
    print: console.log,
    reset: (outcome) => reset(table, outcome),
    signal: stop.signal,
  });
  if (failures.length) throw new Error(`\nFailed or unforeseen: ${failures.join("; ")}.`);
  console.log("\nNo check failed.");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  if (table) await cleanUp(table);
  await browser?.close();
}
