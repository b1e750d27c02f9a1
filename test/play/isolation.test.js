// Tabs are lent from test to test, and must carry nothing along.
import { expect, test } from "./support/fixtures.js";
import { borrowTab, returnTab } from "./support/tabs.js";

test("a tab that is lent again has no storage, listener or second tab left", async ({ browser, table }) => {
  const address = `${table.host.url}/join`;
  const page = await borrowTab(browser);
  const heard = [];
  await page.goto(address);
  await page.evaluate(() => {
    localStorage.left = sessionStorage.left = "over";
    document.cookie = "left=over";
  });
  page.on("console", (line) => heard.push(line.text()));
  const second = await page.context().newPage();
  await returnTab(page, table.host.url);

  expect((await borrowTab(browser)) === page).toBe(true);
  await page.goto(address);
  await page.evaluate(() => console.log("said"));
  const stored = await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie]);
  expect([stored, heard, second.isClosed()]).toEqual([[0, 0, ""], [], true]);
  await page.context().close();
});

test.for([
  ["a fake clock", (page) => page.clock.install()],
  ["another size", (page) => page.setViewportSize({ width: 400, height: 400 })],
  ["a route", (page) => page.context().route("**/never", (route) => route.abort())],
])("a tab that was given %s is not lent again", async ([, alter], { browser, table }) => {
  const page = await borrowTab(browser);
  await alter(page);
  await returnTab(page, table.host.url);
  expect(page.isClosed()).toBe(true);
});
