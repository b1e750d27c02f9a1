// The chronicle is a journal of play. These functions track how far it is written, and work out its next page edits.
import { derivedId } from "../derived-id.ts";

/** How many of the latest sentences are remembered, so that they can be removed if their event is undone. */
const STRIKABLE = 100;

export interface Sentence {
  key: string;
  text: string;
  /** When the event happened, for one that has no card. */
  when?: number;
}

/** One card's sentences, at its server time. `ends` is set for a rest or a scene's end, and supplies the heading. */
export interface Happening {
  id: string;
  time: number;
  sentences: Sentence[];
  ends?: { heading: string; rest: boolean; own: string[] };
}

/** One write to one journal page. The page stores the edit's id, which makes the write idempotent. */
export interface PageEdit {
  id: string;
  page: string;
  add: { heading: string; lines: string[] }[];
  strike: string[];
}

/** The world setting `chronicled`. */
export type Chronicled = {
  /** Cards up to this server time are in the chronicle, except those in `open`, which were still waiting then. */
  since: number;
  open: string[];
  /** The sentences of cards that were deleted before they were chronicled. */
  kept: Happening[];
  /** The keys of the healed Harm and retired Facts that are already in the chronicle. */
  stories: string[];
  told: (Sentence & { page: string })[];
  page: string;
  /** The card id of the rest that ended the current `page`, or "". */
  closedBy: string;
  /** Page edits that have been decided but may not have been written yet. */
  due: PageEdit[];
};

export const NOTHING_CHRONICLED: Chronicled = {
  since: 0,
  open: [],
  kept: [],
  stories: [],
  told: [],
  page: "",
  closedBy: "",
  due: [],
};

/** Removes the sentences whose events have been undone. If the rest that ended the page was undone, reopens it. */
export function struck(state: Chronicled, isRevoked: (key: string) => boolean): Chronicled {
  const revoked = state.told.filter(({ key }) => isRevoked(key));
  const edits = revoked.map(({ key, page, text }) => ({
    id: derivedId(key, "struck", String(state.since)),
    page,
    add: [],
    strike: [text],
  }));
  return {
    ...state,
    told: state.told.filter((it) => !revoked.includes(it)),
    stories: state.stories.filter((key) => !revoked.some((it) => it.key === key)),
    closedBy: isRevoked(state.closedBy) ? "" : state.closedBy,
    due: [...state.due, ...edits],
  };
}

/** Adds the sentences that led up to one rest or scene's end. Rests with nothing between them share one page. */
function toldUpTo(
  state: Chronicled,
  { id, ends }: Happening,
  news: Sentence[],
  restHeading: string,
): Chronicled {
  const own = news.filter(({ key }) => ends?.own.some((item) => key.startsWith(item)));
  const scene = news.filter((it) => !own.includes(it));
  const turns = !state.page || (state.closedBy !== "" && scene.length > 0);
  const page = turns ? derivedId(id, "page") : state.page;
  const add = [
    { heading: ends?.heading ?? "", lines: scene.map(({ text }) => text) },
    { heading: restHeading, lines: own.map(({ text }) => text) },
  ].filter(({ lines }) => lines.length);
  const closedBy = (!turns && state.closedBy) || (ends?.rest ? id : "");
  if (!add.length) return state.page ? { ...state, closedBy } : state;
  const told = [...state.told, ...news.map((it) => ({ ...it, page }))].slice(-STRIKABLE);
  return { ...state, page, closedBy, told, due: [...state.due, { id, page, add, strike: [] }] };
}

/** Chronicles everything up to the last rest or scene's end. Deleted cards from after that point stay in `kept`. */
export function told(
  before: Chronicled,
  now: {
    inLog: Happening[];
    stories: Sentence[];
    waiting: { id: string; time: number }[];
    restHeading: string;
  },
): Chronicled {
  const all = [...before.kept, ...now.inLog].sort(
    (a, b) => a.time - b.time || Number(!!a.ends) - Number(!!b.ends),
  );
  const last = all.findLast(({ ends }) => ends);
  if (!last) return before;

  let state = before;
  let news: Sentence[] = [];
  const isOnCard = (key: string) => all.some(({ sentences }) => sentences.some((it) => it.key === key));
  let stories = now.stories.filter(({ key }) => !before.stories.includes(key) && !isOnCard(key));
  for (const happening of all.slice(0, all.indexOf(last) + 1)) {
    const earlier = stories.filter(({ when = Infinity }) => when < happening.time || happening === last);
    stories = stories.filter((it) => !earlier.includes(it));
    news.push(...earlier, ...happening.sentences);
    if (!happening.ends) continue;
    state = toldUpTo(state, happening, news, now.restHeading);
    news = [];
  }
  return {
    ...state,
    since: last.time,
    open: now.waiting.filter(({ time }) => time <= last.time).map(({ id }) => id),
    kept: before.kept.filter(({ time }) => time > last.time),
    stories: now.stories.map(({ key }) => key),
  };
}
