// Which names of an edited list may be old names in a new spelling. The GM is shown each, and has the last word.
import { normalise, searchable } from "../rules/basics/names.ts";

export interface Renaming {
  from: string;
  to: string;
  /** The two differ in one place, by at most two letters. */
  isClose: boolean;
}

function areClose(one: string, other: string): boolean {
  const [a, b] = [searchable(one), searchable(other)];
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start += 1;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end += 1;
  const differing = Math.max(a.length, b.length) - start - end;
  return differing <= 2 && differing <= start + end;
}

/** Pairs each name that has gone with a new one: one that is spelled almost alike, or else the one in its place. */
export function renamingsIn(before: readonly string[], after: readonly string[]): Renaming[] {
  const gone = before.filter((name) => !after.includes(name));
  const fresh = new Set(after.filter((name) => !before.includes(name)));
  const renamings: Renaming[] = [];
  function pair(from: string, to: string | undefined, isClose: boolean): void {
    if (to !== undefined && fresh.delete(to)) renamings.push({ from, to, isClose });
  }
  for (const from of gone) {
    const same = [...fresh].find((to) => normalise(to) === normalise(from));
    pair(from, same ?? [...fresh].find((to) => areClose(from, to)), true);
  }
  for (const from of gone) {
    if (!renamings.some((it) => it.from === from)) pair(from, after[before.indexOf(from)], false);
  }
  return renamings;
}
