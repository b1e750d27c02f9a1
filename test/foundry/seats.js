// Getting a user into the world, and their tab back to a known state.
import { PATIENCE, Seat } from "../play/support/pages.js";

/** A world loads far more slowly than anything in it responds. */
export const LOADING = 90_000;

async function newPage(context) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE);
  page.setDefaultNavigationTimeout(LOADING);
  return page;
}

/** Closes each window and notice, such as the one that greets a player with no character, and shows the chat. */
export async function clearScreen(seat) {
  await seat.run(async () => {
    const windows = [...foundry.applications.instances.values()].filter((app) => app.hasFrame);
    await Promise.all(windows.map((app) => app.close({ animate: false })));
    ui.notifications.clear();
  });
  await seat.showChat();
}

/** Runs in each page before Foundry does. A map is slow without a graphics card, and a new world's tour takes all clicks. */
function withoutMapOrTours() {
  if (!location.protocol.startsWith("http")) return;
  localStorage.setItem("core.noCanvas", "true");
  setInterval(() => globalThis.game?.ready && foundry.nue.Tour.activeTour?.exit(), 250);
}

/** The form has a list of users, whose name differs between builds, or on some builds of 14 a text field. */
async function chooseUser(page, url, name) {
  const field = page.locator("select[name=userid i], input[name=username]").first();
  await field.waitFor({ timeout: LOADING / 3 }).catch((cause) => {
    throw new Error(`${url} shows no login form. Is a world launched there?`, { cause });
  });
  if (await field.evaluate((it) => it.localName === "input")) {
    await field.fill(name);
    // Its list of suggestions may cover the other controls.
    return field.blur();
  }
  const names = (await field.locator("option:enabled").allTextContents()).map((it) => it.trim());
  if (!names.includes(name))
    throw new Error(`"${name}" cannot log in. Those who can: ${names.filter(Boolean).join(", ")}.`);
  await field.selectOption({ label: name });
}

export const newContext = (browser) => browser.newContext({ viewport: { width: 1600, height: 1000 } });

export async function logIn(context, url, name, password = "") {
  await context.addInitScript(withoutMapOrTours);
  const page = await newPage(context);
  await page.goto(`${url}/join`);
  await chooseUser(page, url, name);
  await page.locator("input[name=password]").fill(password);
  await page.locator("button[name=join]").click();
  await page.waitForURL(/\/game/, { waitUntil: "commit", timeout: PATIENCE }).catch((cause) => {
    throw new Error(`"${name}" was not let in. Are the name and the password right?`, { cause });
  });
  const seat = Object.assign(new Seat(page, name), { address: page.url() });
  await seat.ready(LOADING);
  const system = await seat.run(() => game.system.id);
  if (system !== "facts-and-grit")
    throw new Error(`That world uses the system "${system}", not Facts & Grit.`);
  await clearScreen(seat);
  return seat;
}

/** Moves a user to a new tab. It has the world as the server stores it, and nothing of what the old tab was doing. */
export async function reseat(seat) {
  const context = seat.page.context();
  await Promise.all(context.pages().map((page) => page.close()));
  seat.page = await newPage(context);
  await seat.page.goto(seat.address);
  await seat.ready(LOADING);
  await clearScreen(seat);
}

/** Does something after which the tab must reload itself, and waits until it has. */
export async function reloading(seat, action) {
  await Promise.all([seat.page.waitForEvent("load", { timeout: LOADING }), action()]);
  await seat.ready(LOADING);
  await seat.showChat();
}
