// Finds what a typed name means.
import { isSameName, normalise, searchable } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { unquoted } from "../rules/basics/typography.ts";
import { spoken } from "./vocabulary.ts";

const MOST_CANDIDATES = 20;

/** Whether the name contains the typed phrase as whole words. */
export const hasWords = (name: string, typed: string) =>
  ` ${searchable(name)} `.includes(` ${searchable(typed)} `);

/**
 * The things that a typed name may mean. Tries the whole name, then its start, then the start of any word in it, and
 * returns the first matches. At each stage, names are tried before aliases.
 */
export function allCalled<T extends { name: string; uuid?: string; aliases?: readonly string[] }>(
  typed: string,
  things: readonly T[],
): T[] {
  // A link that was made from notes names a document by its UUID. A token's actor answers to its base actor's.
  if (/^Actor\.\w{16}(?:\.|$)/.test(typed)) {
    const found = things.filter(({ uuid }) => uuid?.endsWith(typed));
    ensure(found.length, "linkGone");
    return found.slice(0, 1);
  }
  const wanted = searchable(typed);
  const tests = [
    (name: string) => isSameName(name, typed),
    (name: string) => searchable(name) === wanted,
    (name: string) => searchable(name).startsWith(wanted),
    (name: string) => searchable(name).includes(` ${wanted}`),
  ];
  return (
    tests
      .flatMap((test) => [
        things.filter(({ name }) => test(name)),
        things.filter(({ aliases }) => aliases?.some(test)),
      ])
      .find((found) => found.length) ?? []
  );
}

const distinct = (some: readonly { name: string }[]) => [
  ...new Map(some.map(({ name }) => [normalise(name), name])).values(),
];

function listed(some: readonly { name: string }[]): string {
  const names = distinct(some);
  return names.slice(0, MOST_CANDIDATES).join(", ") + (names.length > MOST_CANDIDATES ? ", …" : "");
}

/** The one thing that a typed name means. Refuses a name that is unknown or ambiguous. */
export function findByName<T extends { name: string }>(typed: string, things: readonly T[]): T {
  ensure(things.length, "noCandidates", { name: typed });
  const found = allCalled(typed, things);
  ensure(found[0], "unknownName", { name: typed, candidates: listed(things) });
  ensure(distinct(found).length === 1, "ambiguousName", { name: typed, candidates: listed(found) });
  return found[0];
}

/** Like `findByName`, but also accepts several names joined by "and". */
export function findAllByName<T extends { name: string }>(typed: string, things: readonly T[]): T[] {
  const names = allCalled(typed, things).length
    ? [typed]
    : typed.split(spoken`(?:^| )(?:${"and"}|\+) `).filter(Boolean);
  return names.map((name) => findByName(unquoted(name), things));
}
