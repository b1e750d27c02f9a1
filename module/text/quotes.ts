// A name in quotes is taken exactly as it is. A quote inside such a name is written twice.
import { unquoted } from "../rules/basics/typography.ts";

const QUOTATION = /(?<=^|[ :,;(])(?:"(?:[^"]|"")+"(?!")|“[^“”]+”|„[^„“]+“|«[^«»]+»)/g;

/** Stand-ins are private-use characters, which no pattern of the grammar matches. */
const FIRST_STAND_IN = 0xf0000;
const STAND_IN = /[\u{f0000}-\u{ffffd}]/gu;

export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Replaces each quotation with one stand-in, so that nothing in it is read as a mark, a figure or a comma. */
export function withQuotesHeld(typed: string) {
  const held = new Map<string, string>();
  const text = typed.replace(QUOTATION, (quotation) => {
    const standIn = String.fromCodePoint(FIRST_STAND_IN + held.size);
    held.set(standIn, quotation);
    return standIn;
  });
  /** A part of the text, as it was typed. */
  const restored = (part: string) => part.replace(STAND_IN, (it) => held.get(it) ?? it);
  /** A part of the text as a name, which loses the quotes around it. */
  function nameIn(part: string): string {
    const quotation = held.get(part.trim());
    if (!quotation) return /^'/.test(part) ? unquoted(restored(part)) : restored(part).trim();
    const name = quotation.slice(1, -1).trim();
    return quotation.startsWith('"') ? name.replaceAll('""', '"') : name;
  }
  /** The quotation that a part of the text starts with, as its stand-in. */
  const leadOf = (part: string) => [...held.keys()].find((it) => part.startsWith(it));
  return { text, restored, nameIn, leadOf };
}

/** Splits a list at a separator, except inside quotes, brackets or "1,000". */
export function partsOf(typed: string, separator: "comma" | "semicolon"): string[] {
  const { text, restored } = withQuotesHeld(typed);
  const pattern =
    separator === "comma"
      ? /[,，、](?![^()]*\))(?!\d{3}\b)(?! ?[-+−x×]? ?\d+ ?(?:,|$))/
      : /[;；](?![^()]*\))/;
  return text.split(pattern).flatMap((part) => restored(part).trim() || []);
}

/** The names in a list that has commas or semicolons between them. */
export const namesIn = (typed: string) =>
  partsOf(typed, "semicolon")
    .flatMap((part) => partsOf(part, "comma"))
    .map(unquoted);
