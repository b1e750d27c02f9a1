// Reads Markdown as a tree of lines. Each knows where it stands in the text, so that a click can write a mark there.
import { LIMITS } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { plainOf } from "./markdown.ts";

export interface Cell {
  /** The text at the top of its column. */
  head: string;
  raw: string;
  text: string;
}

export interface Line {
  /** "columns" is the head of a table. "code" is also front matter, and a comment of several lines. */
  kind: "heading" | "bullet" | "row" | "line" | "quote" | "columns" | "rule" | "code";
  /** The numbers of its first and its last line in the text, from 0. */
  at: number;
  last: number;
  /** The offsets of all of it in the text. */
  start: number;
  end: number;
  /** The offsets of its words, without a bullet or numbering. For a row, they are those of its first cell with words. */
  from: number;
  to: number;
  /** Its words as Markdown. */
  raw: string;
  /** Its words without markup, and the parts of them that are bold. */
  text: string;
  bolds: string[];
  indent: number;
  /** A heading's level, and otherwise 0. */
  level: number;
  /** The numbering, or the box to tick, that stands before its words. */
  lead: string;
  cells: Cell[];
  parent?: Line;
  /** It is a line such as "Clock: Strike (6)" straight under a bullet, and not indented. */
  isBrokenOff?: boolean;
  /** The summaries of the `<details>` that it is in. */
  summaries?: string[];
  /** What stands under a heading, inside a bullet or a quotation, or in a list straight after a line. */
  children: Line[];
}

/** One line of the text, or of a quotation in it. */
interface Source {
  text: string;
  at: number;
  offset: number;
}

const DEEPEST = 25;

const HEADING = /^(\s*)(#{1,6})\s+(\d{1,3}[.)]\s+(?=\S))?/;
const WIKI_HEADING = /^\s*(={1,6})=* (?=[^=]*[^\s=] =+\s*$)\s*/;
const BULLET = /^\s*(?:[-*+](?:\s+|$)|[•◦▪‣\uf0a7\uf0b7]\s*|(\d{1,3}[.)])\s+)(\[[ xX]?\]\s+)?/;
const QUOTE = /^\s*> ?/;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const isRule = (text: string) => /^(?:-{3,}|\*{3,}|_{3,}|={3,})$/.test(text.replace(/\s/g, ""));
const isUnderHead = (text = "") => text.includes("|") && text.includes("-") && /^[\s|:-]+$/.test(text);

/** The text with one kind of line break, and without the characters and colour codes that nobody sees. */
export const cleaned = (text: string) =>
  text
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[\u200b\u200e\u200f\u2060\ufeff]|(?!\s)\p{Cc}(?:\[[\d;]*m)?/gu, "");

/** Only the start of a very long line is read, since no Item or field can be that long. */
function wordsOf(raw: string): ReturnType<typeof plainOf> {
  const { text, bolds } = plainOf(raw);
  return { text: text.slice(0, 2 * LIMITS.text), bolds };
}

const indentOf = (text: string) => (/^\s*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length;

/** A line that is made of these sources, and whose words start at this column of the first. */
function lineOf(kind: Line["kind"], sources: readonly [Source, ...Source[]], column = 0): Line {
  const [first] = sources;
  const last = sources.at(-1) ?? first;
  const hasWords = kind === "heading" || kind === "bullet" || kind === "line";
  const texts = sources.map(({ text }) => text).with(0, first.text.slice(column));
  const raw = hasWords ? texts.map((it) => it.trim()).join(" ") : texts.join("\n");
  return {
    kind,
    at: first.at,
    last: last.at,
    start: first.offset,
    end: last.offset + last.text.length,
    from: first.offset + column,
    to: Math.max(first.offset + column, last.offset + last.text.trimEnd().length),
    raw,
    ...wordsOf(hasWords ? raw : ""),
    indent: indentOf(first.text),
    level: 0,
    lead: "",
    cells: [],
    children: [],
  };
}

function rowOf(kind: "row" | "columns", source: Source, heads: readonly Cell[]): Line {
  const found = [...source.text.matchAll(/(?:\\.|\[\[[^\]]{1,300}\]\]|[^|])+|(?<=\|)(?=\|)/g)].filter(
    (it) => it[0].trim() || (it.index > 0 && it.index + it[0].length < source.text.length),
  );
  const cells = found.map(([typed], index) => {
    const raw = typed.trim();
    return { head: heads[index]?.text ?? "", raw, text: wordsOf(raw).text };
  });
  const named = found[cells.findIndex(({ text }) => /\p{L}{2}/u.test(text))];
  const raw = named?.[0].trim() ?? "";
  const from = source.offset + (named ? named.index + named[0].indexOf(raw) : 0);
  return { ...lineOf(kind, [source]), ...wordsOf(raw), raw, from, to: from + raw.length, cells };
}

/** What closes a comment that this line leaves open. */
function closerOf(text: string): string | undefined {
  const comments = [...text.matchAll(/(?<!\\)(?:(<!--)(?:.*?(-->)|.*)|(%%)(?:.*?(%%)|.*))/g)];
  const [, opened, closed, otherOpened, otherClosed] = comments.at(-1) ?? [];
  if (opened && !closed) return "-->";
  return otherOpened && !otherClosed ? "%%" : undefined;
}

/** Takes the lines of a text in order. Some take several sources. */
function* scan(sources: readonly Source[], depth: number): Generator<Line> {
  let next = 0;
  const ahead = () => sources[next]?.text;
  function takeWhile(test: (text: string) => boolean): Source[] {
    const first = next;
    while (next < sources.length && test(ahead() ?? "")) next += 1;
    return sources.slice(first, next);
  }
  const takeOne = () => sources.slice(next, (next += 1));
  const takeThrough = (isLast: (text: string) => boolean) => [
    ...takeWhile((it) => !isLast(it)),
    ...takeOne(),
  ];

  function quoteAt(first: Source): Line {
    const taken = [first, ...takeWhile((it) => QUOTE.test(it))] as const;
    const inner = taken.map(({ text, at, offset }) => {
      const sign = QUOTE.exec(text)?.[0].length ?? 0;
      return { text: text.slice(sign), at, offset: offset + sign };
    });
    const quote = { ...lineOf("quote", taken), raw: inner.map(({ text }) => text).join("\n") };
    return nested(quote, scan(inner, depth + 1));
  }

  function bulletAt(first: Source, [marker, number = "", box = ""]: RegExpExecArray): Line {
    // A wrapped line goes on with its bullet. One that starts with a label is a line of its own.
    const goesOn = (it: string) =>
      !closerOf(first.text) &&
      indentOf(it) > indentOf(first.text) + 1 &&
      /^\s*[^\s>|#]/.test(it) &&
      ![BULLET, FENCE, /^\s*(?:[^\s:]+ ){0,2}[^\s:]+:/].some((start) => start.test(it));
    const line = lineOf("bullet", [first, ...takeWhile(goesOn)], marker.length);
    return { ...line, lead: `${number} ${box}`.trim() };
  }

  function lineAt(first: Source): Line {
    const { text } = first;
    const fence = FENCE.exec(text)?.[1];
    if (fence) return lineOf("code", [first, ...takeThrough((it) => it.trim().startsWith(fence))]);
    if (isRule(text)) {
      const isFrontMatter =
        !depth && first === sources.find((it) => it.text.trim()) && /^[\w-]+:/.test(ahead() ?? "");
      const isClosed = isFrontMatter && sources.slice(next).some((it) => isRule(it.text));
      return isClosed ? lineOf("code", [first, ...takeThrough(isRule)]) : lineOf("rule", [first]);
    }
    if (QUOTE.test(text)) return quoteAt(first);
    const [opening, , signs = "", number = ""] = HEADING.exec(text) ?? [];
    if (opening) {
      const unclosed = { ...first, text: text.trimEnd().replace(/ #{1,6}$/, "") };
      const line = lineOf("heading", [unclosed], opening.length);
      return { ...line, end: first.offset + text.length, level: signs.length, lead: number.trim() };
    }
    const [wikiOpening, equals = ""] = WIKI_HEADING.exec(text) ?? [];
    if (wikiOpening) {
      const unclosed = { ...first, text: text.slice(0, text.indexOf("=", wikiOpening.length)) };
      const line = lineOf("heading", [unclosed], wikiOpening.length);
      return { ...line, end: first.offset + text.length, level: equals.length };
    }
    const bullet = BULLET.exec(text);
    if (bullet) return bulletAt(first, bullet);
    const line = lineOf("line", [first], text.length - text.trimStart().length);
    const underline = /^(?:(=){3,}|-{3,})$/.exec(ahead()?.trim() ?? "");
    if (!underline || line.text.includes(":")) return line;
    const [{ at, offset, text: drawn } = first] = takeOne();
    return { ...line, kind: "heading", level: underline[1] ? 1 : 2, last: at, end: offset + drawn.length };
  }

  ensure(depth < DEEPEST, "tooDeep");
  for (let [first] = takeOne(); first; [first] = takeOne()) {
    if (!first.text.trim()) continue;
    if (first.text.includes("|") && isUnderHead(ahead()) && !QUOTE.test(first.text)) {
      const columns = rowOf("columns", first, []);
      takeOne();
      yield columns;
      for (const row of takeWhile((it) => it.includes("|") && !HEADING.test(it)))
        yield rowOf("row", row, columns.cells);
      continue;
    }
    const line = lineAt(first);
    yield line;
    const closer = line.kind === "code" || line.kind === "quote" ? undefined : closerOf(line.raw);
    const [comment, ...more] = closer ? takeThrough((it) => it.includes(closer)) : [];
    if (comment) yield lineOf("code", [comment, ...more]);
  }
}

export const endsInColon = ({ text }: Line) => /[:：]$/.test(text);

function isBrokenOff({ kind, text, at }: Line, previous: Line | undefined): boolean {
  const isAfterBullet =
    previous?.last === at - 1 && (previous.kind === "bullet" || previous.isBrokenOff === true);
  return kind === "line" && isAfterBullet && /[:：] ./.test(text);
}

/** Whether a line stands under this one, which is the last that is still open. */
function isUnder(line: Line, above: Line): boolean {
  if (above.kind === "heading") return line.kind !== "heading" || line.level > above.level;
  if (line.kind === "heading" || line.kind === "rule") return false;
  if (above.kind === "bullet") return line.indent > above.indent + 1;
  if (above.kind !== "line") return false;
  if (line.kind !== "line") return line.indent >= above.indent && !above.isBrokenOff;
  // "Facts:" may have its list below it with no bullets.
  const previous = above.children.at(-1) ?? above;
  const isAdjacent = previous.kind === "line" && line.at === previous.last + 1;
  return endsInColon(above) && isAdjacent && !/[:：]/.test(line.text) && !line.bolds.length;
}

function nested(root: Line, lines: Iterable<Line>): Line {
  const open: Line[] = [];
  for (const line of lines) {
    while (open.length && !isUnder(line, open.at(-1) ?? root)) open.pop();
    line.parent = open.at(-1) ?? root;
    line.isBrokenOff = isBrokenOff(line, line.parent.children.at(-1));
    line.parent.children.push(line);
    open.push(line);
    ensure(open.length < DEEPEST, "tooDeep");
  }
  return root;
}

/** Markdown folds lines away with HTML's `<details>`, which can hold headings too. */
function noteSummaries(lines: readonly Line[]): void {
  const open: string[] = [];
  for (const line of lines) {
    if (line.kind === "quote" || line.kind === "code") continue;
    if (/<details\b/i.test(line.raw) && open.length < DEEPEST) open.push("");
    const summary = /<summary\b(.{0,200})/i.exec(line.text)?.[1];
    if (summary && open.length) open[open.length - 1] ||= summary.replace(/<\/summary.*/i, "");
    line.summaries = [...open];
    if (/<\/details>/i.test(line.raw)) open.pop();
  }
}

/** The lines of a cleaned text that stand under no other. Their parent stands for the whole text. */
export function outline(text: string): Line[] {
  let offset = 0;
  const sources = text.split("\n").map((it, at) => {
    const source = { text: it, at, offset };
    offset += it.length + 1;
    return source;
  });
  const { children } = nested(lineOf("code", [{ text: "", at: -1, offset: 0 }]), scan(sources, 0));
  if (/<details\b/i.test(text)) noteSummaries(withAllUnder(children));
  return children;
}

/** These lines and all that is under them, in the order of the text. */
export const withAllUnder = (lines: readonly Line[]): Line[] =>
  lines.flatMap((line) => [line, ...withAllUnder(line.children)]);

export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** The text with these edits, which must not overlap. */
export function edited(text: string, edits: readonly Edit[]): string {
  let done = 0;
  const parts = edits
    .toSorted((a, b) => a.from - b.from || a.to - b.to)
    .map((edit) => {
      const kept = text.slice(done, edit.from);
      done = Math.max(done, edit.to);
      return kept + edit.text;
    });
  return parts.join("") + text.slice(done);
}
