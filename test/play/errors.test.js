// Every play test fails on a console error, so what counts as one must not depend on when a reload comes.
import { expect, test } from "./support/fixtures.js";

test("a fetch that a reload cancels is no error, and one that fails is", async ({ table, player }) => {
  const { page } = player;
  const fetching = (path) => player.run((it) => void fetch(it).catch(console.error), path);
  await page.route("**/slow", () => {});
  await page.route("**/lost", (route) => route.abort());

  await Promise.all([page.waitForRequest("**/slow"), fetching("slow")]);
  await Promise.all([
    page.waitForEvent("console", (line) => line.text().includes("Failed to fetch")),
    page.reload(),
  ]);
  expect(table.errors).toEqual([]);

  await fetching("lost");
  await expect.poll(() => table.errors.join()).toContain("Failed to fetch");
  table.errors.length = 0;
});

test("any other error of a page that is being left counts", async ({ table, player }) => {
  await player.run(() => addEventListener("pagehide", () => console.error("Broken")));
  await player.page.reload();
  await expect.poll(() => table.errors).toEqual(["Player 1: Broken"]);
  table.errors.length = 0;
});
