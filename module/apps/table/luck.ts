// How the party's latest Saves have gone, for a GM who is choosing how hard to make the next.
import type { PlainActor } from "../../rules/model/actors.ts";
import { partyPresent } from "../../rules/stage/presence.ts";
import { latestRolls } from "../../world/lately.ts";
import type { Seen } from "../../world/seen.ts";

/** The GM is told that Saves are too easy only after this many rolls, with less than this share of failures. */
const FEW_ROLLS = 12;
const FEW_FAILURES = 1 / 6;

/** The Mod of a good Skill, or of a fair one and a Fact. It stands in until the party has rolled. */
const LIKELY_MOD = 2;

export function luckOf(actors: readonly PlainActor[], seen: Seen) {
  const rolls = actors.flatMap(({ uuid }) => latestRolls(uuid, seen));
  return { rolls: rolls.length, failed: rolls.filter(({ failed }) => failed).length };
}

export function isTooEasy(seen: Seen): boolean {
  const { rolls, failed } = luckOf(partyPresent(seen), seen);
  return rolls >= FEW_ROLLS && failed < FEW_FAILURES * rolls;
}

/** The party's average Mod of late, without the difficulty of the places. */
export function usualMod(seen: Seen): number {
  const mods = partyPresent(seen)
    .flatMap(({ uuid }) => latestRolls(uuid, seen))
    .map(({ mod }) => mod);
  return mods.length ? Math.round(mods.reduce((sum, mod) => sum + mod) / mods.length) : LIKELY_MOD;
}
