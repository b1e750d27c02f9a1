import { type RollRecord, rollRecordOf } from "../chronicle/entries.ts";
import { idsAbout } from "./card-index.ts";
import { contentOf, storedPages } from "./chronicle.ts";
import type { Seen } from "./seen.ts";

/** How many of an actor's cards, and how many of its rolls among those, count as recent. */
const CARDS = 40;
const ROLLS = 10;

/** The latest cards about an actor that this user may see, oldest first. */
export const cardsAbout = (actor: string, seen: Seen, count = CARDS) =>
  idsAbout(actor)
    .slice(-count)
    .flatMap((id) => seen.card(id) ?? []);

/** How many pages of the chronicle are searched for rolls whose cards have left the log. */
const PAGES = 3;

/** An actor's latest rolls that this user may know of, oldest first. */
export function latestRolls(actor: string, seen: Seen): RollRecord[] {
  const inLog = cardsAbout(actor, seen).flatMap(({ id, type, state }) => {
    const roll = type === "save" && rollRecordOf(state);
    return roll ? { time: seen.timeOf(id), roll } : [];
  });
  const pages = inLog.length < ROLLS ? storedPages().slice(-PAGES) : [];
  const own = pages
    .flatMap((page) => [...contentOf(page).entries])
    .filter(([id, entry]) => entry?.roll?.actor === actor && !game.messages.has(id));
  const cleared = [...seen.entries(new Map(own)).values()].flatMap((entry) =>
    entry?.roll ? { time: entry.time, roll: entry.roll } : [],
  );
  return [...cleared, ...inLog]
    .sort((a, b) => a.time - b.time)
    .slice(-ROLLS)
    .map(({ roll }) => roll);
}
