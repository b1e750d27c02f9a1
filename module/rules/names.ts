import { ensure, refuse } from "./refusal.ts";

/** Invisible marks, and control characters other than white space. */
const UNSEEN = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]|(?!\s)\p{Cc}/gu;
const MOST_CANDIDATES = 20;

/** Text as it is stored: trimmed, with each run of white space made one space. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** S2: the form in which two names are compared. */
export function normalise(name: string): string {
  return tidy(name.normalize("NFKC")).toLowerCase();
}

/** Drops what a paste brings along unseen. */
export function visible(text: string): string {
  return tidy(text.replace(UNSEEN, ""));
}

/** Looser than `normalise`, for finding a name: quotes, dashes and accents do not matter. */
export function searchable(text: string): string {
  return normalise(visible(text))
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’‚ʼ`]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―−]/g, "-");
}

/** The one thing that a typed name means: its whole name, else its start, else the start of a word in it. */
export function findByName<T extends { name: string }>(typed: string, things: readonly T[]): T {
  const wanted = searchable(typed);
  const distinct = (some: readonly T[]) => [
    ...new Map(some.map((it) => [normalise(it.name), it.name])).values(),
  ];
  const listed = (some: readonly T[]) => {
    const names = distinct(some);
    return names.slice(0, MOST_CANDIDATES).join(", ") + (names.length > MOST_CANDIDATES ? ", …" : "");
  };
  const tests = [
    (name: string) => normalise(name) === normalise(typed),
    (name: string) => searchable(name) === wanted,
    (name: string) => searchable(name).startsWith(wanted),
    (name: string) => searchable(name).includes(` ${wanted}`),
  ];
  for (const test of tests) {
    const found = things.filter((thing) => test(thing.name));
    if (!found[0]) continue;
    ensure(distinct(found).length === 1, "ambiguousName", { name: typed, candidates: listed(found) });
    return found[0];
  }
  ensure(things.length, "noCandidates", { name: typed });
  return refuse("unknownName", { name: typed, candidates: listed(things) });
}

/** U+F0A7 and U+F0B7 are the bullets that Word puts on the clipboard. */
const BULLET = /^(?:[•◦▪‣·●○■☐☑☒✓\uf0a7\uf0b7] ?|[-*–—](?!\d) ?|\+ |\(?\d+[.)] )?(?:\[[ x]?\] ?)?/i;

/** Drops Markdown's bold or italics around a whole name. */
const unmarked = (text: string) => text.replace(/^(\*{1,3})([^ *][^*]*)\1$/, "$2");

/** The distinct names in a pasted list: one a line, with or without bullets, numbers or tick boxes. */
export function namesInList(text: string): string[] {
  const names = new Map<string, string>();
  for (const line of text.split(/[\r\n\v\f\u0085\u2028\u2029]+/)) {
    const name = unmarked(unmarked(visible(line)).replace(BULLET, ""));
    if (!/^[-–—*_=]*$/.test(name) && !names.has(normalise(name))) names.set(normalise(name), name);
  }
  return [...names.values()];
}
