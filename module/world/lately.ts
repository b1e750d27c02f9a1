import { rollRecordOf, type RollRecord } from "../rules/chronicle/entries.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { idsAbout } from "./card-index.ts";
import { contentOf, storedPages } from "./chronicle.ts";

/** How many of an actor's cards, and how many of its rolls among those, count as recent. */
const CARDS = 40;
const ROLLS = 10;

/** The latest cards about an actor that this user may see, oldest first. */
export const cardsAbout = (actor: string, snapshot: Snapshot, count = CARDS) =>
  idsAbout(actor)
    .slice(-count)
    .flatMap((id) => (snapshot.sight(id) !== "hidden" && snapshot.card(id)) || []);

/** How many pages of the chronicle are searched for rolls whose cards have left the log. */
const PAGES = 3;

/** An actor's latest rolls that this user may know of, oldest first. */
export function latestRolls(actor: string, snapshot: Snapshot): RollRecord[] {
  const inLog = cardsAbout(actor, snapshot).flatMap(({ id, type, state }) => {
    const roll = type === "save" && rollRecordOf(state);
    return roll ? { time: snapshot.timeOf(id), roll } : [];
  });
  const entries =
    inLog.length < ROLLS
      ? storedPages()
          .slice(-PAGES)
          .flatMap((page) => [...contentOf(page).entries])
      : [];
  const cleared = entries.flatMap(([id, entry]) => {
    const isKnown = entry?.roll?.actor === actor && (snapshot.sender.isGM || !entry.roll.isPrivate);
    return isKnown && entry.roll && !game.messages.has(id) ? { time: entry.time, roll: entry.roll } : [];
  });
  return [...cleared, ...inLog]
    .sort((a, b) => a.time - b.time)
    .slice(-ROLLS)
    .map(({ roll }) => roll);
}
