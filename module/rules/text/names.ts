import { ensure, refuse } from "../refusal.ts";
import { tidy, visible } from "./typography.ts";

const MOST_CANDIDATES = 20;

/** S2: the form in which two names are compared. */
export function normalise(name: string): string {
  return tidy(name.normalize("NFKC")).toLowerCase();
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
