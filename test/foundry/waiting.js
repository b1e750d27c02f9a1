import { setTimeout as pause } from "node:timers/promises";
import { inspect, isDeepStrictEqual } from "node:util";

export const shown = (value) => inspect(value, { depth: 4, breakLength: Infinity, compact: true });

/** Waits until `read` gives the expected value, or else says what it gave. */
export async function becomes(what, read, expected) {
  const deadline = performance.now() + 20_000;
  for (let seen = await read(); !isDeepStrictEqual(seen, expected); seen = await read()) {
    if (performance.now() > deadline) throw new Error(`${what}: ${shown(seen)}, not ${shown(expected)}.`);
    await pause(100);
  }
}

/** A promise of Foundry's may never settle. */
export function within(seconds, work) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`It did not end in ${seconds} seconds.`)), seconds * 1000);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
