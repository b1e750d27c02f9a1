// How far the chronicle has got, and what it tells next.
import { derivedId } from "../derived-id.ts";

/** How many of the latest sentences can still be struck, if what they tell is undone. */
const STRIKABLE = 100;

export interface Sentence {
  key: string;
  text: string;
  /** When it happened, if no card says so. */
  when?: number;
}

/** What one card has to tell. `time` is the server's. A card that `ends` a scene or a page gives its heading. */
export interface Happening {
  id: string;
  time: number;
  sentences: Sentence[];
  ends?: { heading: string; rest: boolean; own: string[] };
}

/** One write to one page. Its id is stored with the page, so that it is made once. */
export interface PageEdit {
  id: string;
  page: string;
  add: { heading: string; lines: string[] }[];
  strike: string[];
}

/** The world setting `chronicled`. */
export type Chronicled = {
  /** The cards up to this time have been told, but for those that were still `open` then. */
  since: number;
  open: string[];
  /** What cards that were deleted had to tell. */
  kept: Happening[];
  /** The keys of what has been told from the characters' stories. */
  stories: string[];
  told: (Sentence & { page: string })[];
  page: string;
  /** The rest that has ended that page, or "". */
  closedBy: string;
  /** The writes that are decided and perhaps not made. */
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

/** Takes out what has been undone since it was told. A page goes on if the rest that ended it was. */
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

/** Tells what led up to one ending. Several rests with nothing between them end one page. */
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

/** Tells all up to the last ending among these happenings, and of the deleted ones keeps those after it. */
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
