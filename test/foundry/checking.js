// Runs checks one after another, and prints a line for each.
//
// A check is `{ name, run(table) }`. One with `ways` is a probe, whose result is printed. It may need one
// `generation`, or a `setting` that Foundry registers.
import { stripVTControlCharacters } from "node:util";
import { within } from "./waiting.js";

const SECONDS_FOR_EACH = 180;

/** Playwright says what it waited for on the lines after its first. */
export const causeOf = (error) =>
  stripVTControlCharacters(error.message).split("\n").filter(Boolean).slice(0, 12).join("\n      ");

async function verdictOn({ run, ways, generation, setting }, table) {
  if (generation && generation !== table.generation) return { said: "not on this generation" };
  if (setting && !table.settings.includes(setting))
    return { said: `not checked, since there is no setting ${setting}` };
  try {
    const seen = await within(SECONDS_FOR_EACH, run(table));
    if (!ways) return { said: "passed" };
    if (ways.includes(seen)) return { said: seen };
    return { failed: true, said: `UNFORESEEN (not ${ways.join(" or ")}): ${seen}` };
  } catch (error) {
    return { failed: true, said: `FAILED: ${causeOf(error)}` };
  }
}

/**
 * `groups` has a list of checks for each heading. `begin(name)` is called before each check and
 * `reset({ name, failed })` after it, and `signal` ends the run after the one under way. Resolves to the names of
 * those that failed or went an unforeseen way.
 */
export async function runChecks(groups, table, { print, begin, reset, signal }) {
  const failures = [];
  for (const [heading, checks] of Object.entries(groups)) {
    print(`\n${heading}`);
    for (const check of checks) {
      signal?.throwIfAborted();
      begin?.(check.name);
      const { said, failed = false } = await verdictOn(check, table);
      print(`  ${check.name}: ${said}`);
      if (failed) failures.push(check.name);
      await reset({ name: check.name, failed }).catch((error) =>
        print(`      The tabs could not be made ready for the next check: ${causeOf(error)}`),
      );
    }
  }
  return failures;
}

/** The checks that have this text in their name or their heading. */
export function only(groups, text) {
  const has = (words) => words.toLowerCase().includes(text.toLowerCase());
  const kept = Object.entries(groups)
    .map(([heading, checks]) => [heading, checks.filter(({ name }) => has(heading) || has(name))])
    .filter(([, checks]) => checks.length);
  if (!kept.length) throw new Error(`No check has "${text}" in its name or heading.`);
  return Object.fromEntries(kept);
}
