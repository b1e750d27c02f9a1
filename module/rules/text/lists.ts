// Parses a list that was pasted from a word processor, a spreadsheet or a note.
import { LIMITS } from "../limits.ts";
import { line as aLine, list } from "../shape.ts";
import { straight, unquoted, visible } from "./typography.ts";
import { spoken } from "./vocabulary.ts";

/** Word puts its bullets on the clipboard as U+F0A7, U+F0B7 and the like, or as a plain "o" or "§". */
const BULLET =
  /^(?:[•◦▪‣·●○■□☐☑☒✓✔➢►→\uf000-\uf0ff] ?|[-*–—](?!\d) ?|[o§>] |\+ (?!\d)|[a-z][.)] |\(?(\d+)[.)] )?(?:\[[ xX]?\] ?)?/;

export interface ListLine {
  /** The line as it was typed. */
  text: string;
  /** The line without its bullet, number or checkbox. */
  bare: string;
  /** The line's number, if the list is numbered. */
  number?: number;
  isHeading: boolean;
}

/** Drops Markdown's bold or italics, or quotes, around a whole name. */
export const unmarked = (text: string) => unquoted(text.replace(/^(\*{1,3}|_{1,2})([^ *_][^*]*?)\1$/, "$2"));

/** Joins a tab-separated row into one line: a name and its number with ": ", and separate names with "; ". */
function joinCells(row: string): string {
  const [first = "", ...cells] = row.split("\t").map(visible).filter(Boolean);
  const isMark = !/\p{L}/u.test(`${first} `.replace(BULLET, ""));
  const gaps = cells.map(
    (cell, index) => (isMark && !index ? " " : /\p{L}{2}/u.test(cell) ? "; " : ": ") + cell,
  );
  return first + gaps.join("");
}

export function linesOf(typed: string): ListLine[] {
  const rows = typed
    .split(/[\r\n\v\f\u0085\u2028\u2029]+/)
    .map(joinCells)
    .filter(Boolean);
  return list(aLine, LIMITS.listed)(rows, "list").flatMap((text) => {
    // A part may be bold or italic by itself, as in "**Secret:** Spy".
    const line = unmarked(
      text
        .replace(/^[,; ]+|[,;，； ]+$/g, "")
        .replace(/(?<!\S)(\*{1,3}|__)([^ *_](?:[^*_]*[^ *_])?)\1(?![\p{L}\d*])/gu, "$2"),
    );
    const [bullet = "", number] = BULLET.exec(line) ?? [];
    const bare = unmarked(line.slice(bullet.length));
    if (/^[-–—*_=]*$/.test(bare)) return [];
    const isHeading = /^#+ |:$/.test(straight(bare));
    return { text, bare, number: number ? Number(number) : undefined, isHeading };
  });
}

/** Splits at commas and semicolons, except inside brackets, inside "1,000" or before a bare number ("Torch, 3"). */
export function partsOf(text: string): string[] {
  const parts = text.split(/[,;，；、](?![^(]*\))(?!\d{3}\b)(?! ?[-+−x×]? ?\d+ ?(?:[,;]|$))/);
  return parts.map((part) => unmarked(part.trim().replace(spoken`^${"and"} `, ""))).filter(Boolean);
}
