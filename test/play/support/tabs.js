// A new browser context and its renderer process cost more than most tests, so a tab is wiped and lent again.

const VIEWPORT = { width: 1400, height: 1000 };
/** A page of the host that runs no script. */
const QUIET_PAGE = "icons/svg/blank.svg";

const ON_BOTH = [
  "addInitScript",
  "exposeBinding",
  "exposeFunction",
  "route",
  "routeFromHAR",
  "routeWebSocket",
  "setExtraHTTPHeaders",
];

/** Playwright's calls whose effect outlasts a navigation. A tab that has had one is not lent again. */
const lastingCalls = (page) => [
  [page, [...ON_BOTH, "addLocatorHandler", "emulateMedia", "setViewportSize"]],
  [page.context(), [...ON_BOTH, "grantPermissions", "newCDPSession", "setGeolocation", "setOffline"]],
  [page.clock, ["fastForward", "install", "pauseAt", "resume", "runFor", "setFixedTime", "setSystemTime"]],
  [page.keyboard, ["down"]],
  [page.mouse, ["down"]],
];

/** All but "close" and "crash", to which Playwright itself listens. */
const EVENTS = `console dialog domcontentloaded download filechooser framenavigated load page pageerror popup
  request requestfailed requestfinished response weberror websocket`.split(/\s+/);

const spareTabs = new WeakMap();
const reusable = new WeakSet();

/**
 * The page keeps its size, and is laid out and clicked as before. But only one corner of it is turned into pixels,
 * which nobody looks at.
 */
async function drawOneCorner(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setVisibleSize", { width: 16, height: 16 });
}

async function newTab(browser, contextOptions) {
  const context = await browser.newContext({ viewport: VIEWPORT, ...contextOptions });
  const page = await context.newPage();
  if (contextOptions) return page;
  await drawOneCorner(page);
  reusable.add(page);
  for (const [owner, names] of lastingCalls(page)) {
    for (const name of names) {
      const original = owner[name];
      owner[name] = (...args) => {
        reusable.delete(page);
        return original.apply(owner, args);
      };
    }
  }
  return page;
}

/** A tab in a browser context that nobody else is using, with nothing stored. */
export async function borrowTab(browser, contextOptions) {
  return (!contextOptions && spareTabs.get(browser)?.pop()) || newTab(browser, contextOptions);
}

async function wipe(page, hostUrl) {
  const context = page.context();
  for (const event of EVENTS) for (const emitter of [page, context]) emitter.removeAllListeners(event);
  await Promise.all(context.pages().map((other) => other === page || other.close()));
  await page.goto(`${hostUrl}/${QUIET_PAGE}`);
  await page.evaluate(async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  });
  await Promise.all([context.clearCookies(), page.mouse.move(-1, -1)]);
}

/** Ends a tab's use, while the host that it visited still runs. */
export async function returnTab(page, hostUrl) {
  const context = page.context();
  if (!reusable.has(page) || page.isClosed()) return context.close();
  try {
    await wipe(page, hostUrl);
  } catch {
    // The page crashed or was reloading, or its test has stopped the host.
    return context.close();
  }
  spareTabs.set(context.browser(), [...(spareTabs.get(context.browser()) ?? []), page]);
}
