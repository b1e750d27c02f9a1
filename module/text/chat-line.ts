import { searchable } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { line } from "../rules/basics/shape.ts";
import { straight, unquoted, visible } from "../rules/basics/typography.ts";
import type { Bonus, Invoked } from "../rules/model/commands.ts";
import { type Meaning, spoken } from "./vocabulary.ts";

export const CHAT_COMMANDS = ["save", "throw", "consequence", "harm", "rest", "bring", "endscene"] as const;

export interface TypedSave {
  command: "save" | "throw";
  /** The Skill of a Throw, or the effect table of a Save. */
  subject: string;
  facts: { name: string; as: Invoked["as"] }[];
  /** A quoted label is taken literally. An unquoted label may turn out to name a Fact, a Skill or an effect table. */
  bonuses: (Bonus & { quoted?: true })[];
  /** The npcs named after an "@". */
  foes?: string[];
  /** The threat named after "stakes:". */
  stakes?: string;
  binary?: boolean;
  opposed?: boolean;
  attempt: string;
}

export type TypedLine =
  | TypedSave
  | { command: "consequence" | "harm"; words: string }
  | { command: "rest" | "bring" | "endscene"; names: string[] };

interface Word {
  sign: string;
  text: string;
  quoted: boolean;
}

/**
 * Splits a line into words. A minus or a quote counts only at the start of a word, so "Sure-footed" and "Keeper's" stay
 * whole. A plus starts a new word, and the text after "#" is the attempt.
 */
function wordsOf(text: string): { words: Word[]; attempt: string } {
  const words: Word[] = [];
  const word = spoken`([+@\-]|${"stakes"} ?:|) ?(?:"([^"]*)"|'(.*?)'(?=[ ,]|$)|(\d+(?=[+\-]\d)|[^ ]+?(?=\+[\p{L}\d"]| |$)))[ ,]*`;
  for (const match of straight(text).matchAll(new RegExp(word, "giuy"))) {
    const [, sign = "", double, single, bare = ""] = match;
    if (!sign && bare.startsWith("#")) return { words, attempt: text.slice(match.index + 1).trim() };
    ensure(!bare.startsWith('"'), "openQuote");
    const quoted = double ?? single;
    ensure(quoted !== undefined || !/^[+@-]+$/.test(bare), "loneSign");
    const content = quoted ?? bare.replace(/,+$/, "");
    ensure(!sign || content.trim(), "loneSign");
    if (!content.trim()) continue;
    const start = match.index + sign.length + match[0].slice(sign.length).indexOf(content, quoted ? 1 : 0);
    words.push({
      sign,
      text: text.slice(start, start + content.length).trim(),
      quoted: quoted !== undefined,
    });
  }
  return { words, attempt: "" };
}

const OPTIONS: [Meaning, Partial<TypedSave>][] = [
  ["binary", { binary: true }],
  ["opposed", { opposed: true }],
  ["unopposed", { opposed: false }],
];

/** Moves unquoted options, such as "binary", from the phrase to `save`. Looks only at its end, unless `anywhere`. */
function takeOptions(phrase: Word[], save: TypedSave, anywhere: boolean): void {
  for (const length of [3, 2, 1]) {
    for (
      let start = phrase.length - length;
      start >= (anywhere ? 0 : Math.max(0, phrase.length - length));
      start -= 1
    ) {
      const words = phrase.slice(start, start + length);
      const option =
        words.every((word) => !word.quoted && !word.sign) &&
        OPTIONS.find(([meaning]) =>
          spoken`^${meaning}$`.test(searchable(joined(words)).replace(/^\(|[.!)]+$/g, "")),
        );
      if (!option) continue;
      Object.assign(save, option[1]);
      phrase.splice(start, length);
      return takeOptions(phrase, save, anywhere);
    }
  }
}

const joined = (words: readonly Word[]) => words.map((word) => word.text).join(" ");
const isNumber = (word: Word) => !word.quoted && /^\d+([.,]\d+)?$/.test(straight(word.text));

function parseSave(command: TypedSave["command"], text: string): TypedSave {
  const { words, attempt } = wordsOf(text);
  const save: TypedSave = { command, subject: "", facts: [], bonuses: [], attempt };
  const phrases: Word[][] = [];
  for (const word of words) {
    const last = phrases.at(-1);
    const startsNumber = isNumber(word) && !last?.[0]?.sign;
    if (!last || word.sign || startsNumber) phrases.push([word]);
    else last.push(word);
  }
  for (const phrase of phrases) {
    // The name of a Fact or a table may contain an option word, as "Binary Star" does, so only its end is searched.
    takeOptions(
      phrase,
      save,
      phrase.slice(0, 1).some((word) => isNumber(word) || (!word.sign && command === "throw")),
    );
    const [first, ...rest] = phrase;
    if (!first) continue;
    if (first.sign.endsWith(":")) save.stakes = joined(phrase);
    else if (first.sign === "@") (save.foes ??= []).push(joined(phrase));
    else if (isNumber(first)) {
      const value = Number(first.sign + straight(first.text).replace(",", ".")) || 0;
      save.bonuses.push({
        label: joined(rest),
        value,
        ...(rest.some((word) => word.quoted) && { quoted: true }),
      });
    } else if (first.sign)
      save.facts.push({ name: joined(phrase), as: first.sign === "+" ? "bonus" : "penalty" });
    else save.subject = joined(phrase);
  }
  return save;
}

/** The command that a line starts with, or undefined for any other line, such as another module's command. */
export function commandOf(typed: string): TypedLine["command"] | undefined {
  const word = /^\/([a-z]+)(?=$|[ +-](?![a-z])| )/i.exec(straight(visible(typed)))?.[1]?.toLowerCase();
  return CHAT_COMMANDS.find((command) => command === word);
}

export function parseLine(typed: string): TypedLine | null {
  const command = commandOf(typed);
  if (!command) return null;
  // The length limit of `line` also bounds the time spent searching for closing quotes.
  const words = line(visible(typed).slice(command.length + 1), "line");
  if (command === "save" || command === "throw") return parseSave(command, words);
  if (command === "consequence" || command === "harm") return { command, words };
  return { command, names: words.split(/[,，]/).flatMap((name) => unquoted(name.trim()) || []) };
}
