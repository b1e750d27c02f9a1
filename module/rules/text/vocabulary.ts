// The words that typed text is searched for. English is always understood, and so is the user's own language.
import { tidy } from "./typography.ts";

/** Each value is the source of a regular expression. */
const ENGLISH = {
  level: "level|lvl\\.?|l",
  one: "one",
  two: "two",
  three: "three",
  four: "four",
  noLevel: "zero|five|six|seven|eight|nine|ten",
  harm: "harm",
  minor: "minor",
  severe: "severe",
  secret: "secrets?|hidden|gm[ -]only",
  passing: "passing|temporary|(?:for )?this scene(?: only)?",
  clock: "clock",
  of: "of",
  and: "and|&",
  binary: "binary",
  opposed: "opposed|(?:against|vs\\.?|versus) (?:the )?gm",
  unopposed: "unopposed",
  stakes: "stakes",
  heading: "facts?|skills|harms?|gear|equipment|inventory|clocks|threats?",
  danger: "alarm|alert|danger|doom|suspicion|reinforcements|collapses?|floods?|pursuit|caught|heat",
};

export type Meaning = keyof typeof ENGLISH;

export const MEANINGS = Object.keys(ENGLISH) as Meaning[];

const known = { ...ENGLISH };

/** Adds the user's language. `wordsFor` returns comma-separated words, which also match without their accents. */
export function learnWords(wordsFor: (meaning: Meaning) => string): void {
  for (const meaning of MEANINGS) {
    const words = wordsFor(meaning).split(",").map(tidy).filter(Boolean);
    const plain = words.map((word) => word.normalize("NFD").replace(/\p{M}/gu, ""));
    known[meaning] = [...words, ...plain]
      .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
      .concat(ENGLISH[meaning])
      .join("|");
  }
}

/** A template tag for a case-insensitive RegExp, in which `${"level"}` matches any known word for that meaning. */
export function spoken(parts: TemplateStringsArray, ...meanings: Meaning[]): RegExp {
  return new RegExp(String.raw(parts, ...meanings.map((meaning) => `(?:${known[meaning]})`)), "iu");
}
