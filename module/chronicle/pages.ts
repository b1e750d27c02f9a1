// Where entries are stored. A page runs from one rest to the next, and an entry is on the page that its time falls in.
import { derivedId } from "../rules/basics/derived-id.ts";
import { itemsOfType, partyAmong } from "../rules/model/actors.ts";
import type { Card } from "../rules/model/cards.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import { type ChronicleEntry, isContradicted, storyTellings, type Telling } from "./entries.ts";

/** Each entry is JSON, so that an update replaces it whole. Null stands for one that was taken back. */
export type StoredEntries = Record<string, string | null | undefined>;

export interface Page {
  id: string;
  /** The page holds what is later than this time, up to the next page. */
  after: number;
  entries: StoredEntries;
}

/** The world setting `chronicled`, which keeps a deleted page from being written again. */
export type Chronicled = {
  /** The cards up to this server time have been entered. */
  since: number;
  /** The keys of the story lines that have been entered. */
  stories: string[];
};

export const NOTHING_CHRONICLED: Chronicled = { since: 0, stories: [] };

/** An entry that is to be stored. Its time is given apart, because it may be null. */
export interface Entering {
  id: string;
  time: number;
  entry: ChronicleEntry | null;
}

export const entriesOn = ({ entries }: Pick<Page, "entries">) =>
  new Map(
    Object.entries(entries).map(([id, json]) => [id, json ? (JSON.parse(json) as ChronicleEntry) : null]),
  );

export const pageAt = <P extends Page>(pages: readonly P[], time: number) =>
  pages.findLast(({ after }) => after < time) ?? pages[0];

const lastRestOn = (page: Page) =>
  Math.max(0, ...[...entriesOn(page).values()].map((it) => (it?.ends?.isRest ? it.time : 0)));

/** The changes to each page, or the new pages, that store these entries. What is stored already is left out. */
export function writesFor(stored: readonly Page[], all: readonly Entering[]): Page[] {
  const pages = [...stored];
  const writes = new Map<string, Page>();
  const latest = stored.at(-1);
  let rested = latest ? lastRestOn(latest) : 0;
  for (const { id, time, entry } of all.toSorted((a, b) => a.time - b.time)) {
    // Rests with nothing between them share a page.
    if (!pages.length || (rested && time > rested && entry && !entry.ends?.isRest)) {
      pages.push({
        id: derivedId("page", String(rested), String(rested || time)),
        after: rested,
        entries: {},
      });
      rested = 0;
    }
    const [page, json] = [pageAt(pages, time), entry && JSON.stringify(entry)];
    if (!page) continue;
    if (page === pages.at(-1) && entry?.ends?.isRest) rested = Math.max(rested, time);
    // The latest rest has been taken back.
    if (page === pages.at(-1) && !entry && time === rested) rested = 0;
    if (page.entries[id] === json) continue;
    if (!writes.has(page.id)) writes.set(page.id, { ...page, entries: {} });
    Object.assign(writes.get(page.id)?.entries ?? {}, { [id]: json });
  }
  return [...writes.values()];
}

/** S6: the Save that taught the Fact which replaced this retired one, so that the two are told together. */
function saveThatReplaced({ says, items: [retired] = [] }: Telling, snapshot: Snapshot): string | undefined {
  if (says !== "retired" || !retired) return undefined;
  const saves = itemsOfType(snapshot.actor(retired.holder), "fact").flatMap(
    ({ learned }) => learned?.save || [],
  );
  return saves.find((save) =>
    snapshot
      .followers(save)
      .some(({ type, state }) => type === "proposal" && state.replaces?.id === retired.id),
  );
}

/**
 * The party's story lines that are still to be entered, at the time of the `ending` card, and those that the sheets have
 * taken back. `stories` is the new value for the setting.
 */
export function storyChanges(
  before: readonly string[],
  pages: readonly Page[],
  snapshot: Snapshot,
  ending?: { card: Card; time: number },
) {
  const told = new Set(before);
  const entering: Entering[] = [];
  for (const key of before) {
    const [id = "", verb = "", holder = ""] = key.split(" ");
    const telling = {
      says: verb.replace(/\d/, "") as Telling["says"],
      level: Number(verb.at(-1)),
      items: [{ holder, id }],
    };
    if (!isContradicted(telling, snapshot.actor)) continue;
    told.delete(key);
    const page = pages.findLast(({ entries }) => entries[derivedId(key)]);
    if (page) entering.push({ id: derivedId(key), time: page.after + 1, entry: null });
  }
  const rested =
    ending?.card.type === "rest"
      ? ending.card.state.rested.flatMap(({ mendings }) => mendings.map(({ id }) => id))
      : [];
  for (const [key, telling] of partyAmong(snapshot.actorsAtTable()).flatMap((it) => [...storyTellings(it)])) {
    if (!ending || told.has(key)) continue;
    told.add(key);
    const cause = rested.some((id) => key.startsWith(id))
      ? ending.card.id
      : saveThatReplaced(telling, snapshot);
    entering.push({
      id: derivedId(key),
      time: ending.time,
      entry: { time: ending.time, cause, tells: [telling] },
    });
  }
  return { entering, stories: [...told] };
}
