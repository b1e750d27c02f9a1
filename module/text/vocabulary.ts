// The words that typed text is searched for. English is always understood, and so is the user's own language.
import { tidy } from "../rules/basics/typography.ts";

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
  secret:
    "secrets?|hidden|spoilers?|[gd]m(?:'s)?[ -](?:eyes only|only|notes?|info|secrets?)|for the [gd]m|do(?:n['’]?t| not) (?:show|reveal)(?: it| this)? yet",
  passing: "passing|temporary|(?:for )?this scene(?: only)?",
  clock: "clocks?",
  of: "of",
  and: "and|&",
  binary: "binary",
  opposed: "opposed|(?:against|vs\\.?|versus) (?:the )?gm",
  unopposed: "unopposed",
  stakes: "stakes",
  fact: "facts?",
  skill: "skills?",
  gear: "gear|equipment|inventory",
  threat: "threats?",
  thread: "threads?",
  wants: "wants",
  progress: "progress",
  danger: "danger",
  tick: "ticks?",
  about: "about",
  difficulty: "difficulty",
  outAt: "out at(?: harm)?(?: level)?",
  scene: "scene|situation",
  foe: "foe|npc|enemy",
  ally: "ally",
  bystander: "bystander",
  standing: "standing|faction",
  character: "character|pc",
  table: "(?:effect )?table",
  text: "text",
  another: "another",
};

export type Meaning = keyof typeof ENGLISH;

export const MEANINGS = Object.keys(ENGLISH) as Meaning[];

const known = { ...ENGLISH };

/** Each pattern is built once, since notes may have thousands of lines. */
const patterns = new Map<TemplateStringsArray, Map<string, RegExp>>();

/** Adds the user's language. `wordsFor` returns comma-separated words, which also match without their accents. */
export function learnWords(wordsFor: (meaning: Meaning) => string): void {
  patterns.clear();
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
  const built = patterns.get(parts) ?? new Map<string, RegExp>();
  const key = meanings.join();
  const pattern =
    built.get(key) ??
    new RegExp(String.raw(parts, ...meanings.map((meaning) => `(?:${known[meaning]})`)), "iu");
  patterns.set(parts, built.set(key, pattern));
  return pattern;
}
