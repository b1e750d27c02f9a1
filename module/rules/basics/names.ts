// How names are compared. Stored names must be the same, a search box takes any words of one, and text/finding.ts takes
// the start of one that is typed in a command.
import { tidy, visible } from "./typography.ts";

/** S2: the form in which two names are compared. */
export function normalise(name: string): string {
  return tidy(name.normalize("NFKC")).toLowerCase();
}

/** Latin letters that Unicode does not split into a base and an accent, as people type them without their key. */
const SPELLED_OUT: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** Looser than `normalise`, for finding a name: quotes, dashes and accents do not matter. */
export function searchable(text: string): string {
  return normalise(visible(text))
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\P{ASCII}/gu, (letter) => SPELLED_OUT[letter] ?? letter)
    .replace(/[‘’‚ʼ`]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―−]/g, "-");
}

/** S2: whether two names are one. Whatever is stored is compared in this way. */
export const isSameName = (one: string, other: string) => normalise(one) === normalise(other);

/** The thing that has this name, or else the one that has it among its other names. */
export function withName<T extends { name: string; aliases?: readonly string[] }>(
  name: string,
  things: readonly T[],
): T | undefined {
  return (
    things.find((it) => isSameName(it.name, name)) ??
    things.find(({ aliases }) => aliases?.some((it) => isSameName(it, name)))
  );
}

/** For a search box: a test of whether a name has all of the typed words. */
export function matchingWords(typed: string): (name: string) => boolean {
  const words = searchable(typed).split(" ");
  return (name) => {
    const searched = searchable(name);
    return words.every((word) => searched.includes(word));
  };
}
