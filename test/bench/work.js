// The CPU time of a page's main thread, which other programs on the machine hardly change.

export const rest = () => new Promise((resolve) => setTimeout(resolve, 600));

export async function watchWork({ page }) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return devtools;
}

/** In seconds. `ScriptDuration` would leave out all that follows an `await`. */
export async function workOf(devtools) {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value;
}

/** The milliseconds of work from the start of the action until the page has come to rest. */
export async function busyDuring(devtools, action) {
  await rest();
  const before = await workOf(devtools);
  await action();
  await rest();
  return { time: 1000 * ((await workOf(devtools)) - before) };
}
