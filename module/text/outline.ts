// Reads pasted text, from a note, a word processor or a spreadsheet, as a list of lines. Each knows what stands above it.
import type { Token, Tokens } from "marked";
import { LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { isDetail } from "./details.ts";
import { secrecyIn } from "./item-line.ts";
import { asMarkdown, blocksOf, plainOf } from "./markdown.ts";
import { groupIn, hintsAtSecret, marksIn, roleIn, speaksOfSecret, type Marks, type Role } from "./marks.ts";
import { visible } from "../rules/typography.ts";

/** What the heading or label above a line says of it. "unknown" is a label that says nothing which the game knows. */
export interface Scope extends Marks {
  group?: Role;
  label?: "known" | "unknown" | "notes";
}

export interface Block extends Omit<ReturnType<typeof plainOf>, "lead"> {
  /** An "item" has a bullet or is a table's row. "other" is code, a rule, a table's head, a comment, front matter or a line that is struck out. */
  kind: "heading" | "label" | "item" | "line" | "other";
  /** The line as it was typed, without its bullet. */
  raw: string;
  /** The line as Markdown, with its bullet and all that belongs to it. */
  markdown: string;
  /** The paragraph, list, table or quotation that it is a part of. */
  source: Token;
  scope: Scope;
  /** A heading's level, or a numbered item's number. */
  number?: number;
  parent?: Block;
  /** The indented lines that give one field each, such as "resist with: Fight". */
  details: string[];
  /** Markdown: a quotation under the item, or what follows its bold name. */
  description: string;
}

/** Word puts its bullets on the clipboard as U+F0A7, U+F0B7 and the like, or as a plain "o" or "§". */
const OTHER_BULLET =
  /^( *)(?:[•◦▪‣·●○■□☐☑☒✓✔➢►→\uf000-\uf0ff][ \t]*|[-–—](?=\p{L})|\*(?=\p{L}[^*]*$)|(?:[–—o§]|[a-z][.)])[ \t]+|(?=\[[ xX]?\] ))/u;
const BULLET = /^ *(?:[-*+]|\d{1,9}[.)])(?:[ \t]|$)/;

/** Writes what word processors and note-taking programs do in their own ways as plain Markdown. */
function normalised(text: string): string {
  const lines = text
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\S\n\t]/g, " ")
    .replace(/[\u200b\u200e\u200f\u2060]|(?!\s)\p{Cc}/gu, "")
    .replace(/(?<!\\)%%([^]*?)%%/g, "<!--$1-->")
    .replace(/(?<!\\)<!--[^]*?(?:-->|$)/g, (comment) => comment.replaceAll("\n", " "))
    .split("\n")
    .map((line) => line.replace(/^[ \t]+/, (indent) => indent.replaceAll("\t", "    ")).trimEnd())
    .map((line) => line.replace(OTHER_BULLET, "$1- ").replace(/^( *)\((\d+)\) /, "$1$2. "));
  ensure(!lines.some((line) => /^(?: *(?:>|[-*+] |\d+\. )){25}/.test(line.slice(0, 200))), "tooDeep");
  const margin = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  // Markdown would take a line that is not indented as a part of the bullet above it.
  let isInList = false;
  return lines
    .map((indented) => {
      const line = indented.slice(margin);
      const ends = isInList && /^ ?\S/.test(line) && !BULLET.test(line);
      isInList = BULLET.test(line) || (isInList && /^ {2}/.test(line));
      return ends ? `\n${line}` : line;
    })
    .join("\n");
}

/** Joins a tab-separated row into one line: a name and its number with ": ", and separate names with "; ". */
function joinCells(row: string): string {
  const [first = "", ...cells] = row.split("\t").map(visible).filter(Boolean);
  const gap = (cell: string, index: number) =>
    !index && !/\p{L}/u.test(first) ? " " : /\p{L}{2}/u.test(cell) ? "; " : ": ";
  return first + cells.map((cell, index) => gap(cell, index) + cell).join("");
}

/** Where in the text a line stands. */
type Place = Pick<Block, "source" | "scope" | "parent">;

function blockOf(kind: Block["kind"], typed: string, place: Place): Block & { lead: string } {
  const raw = joinCells(typed);
  // A line of this length can only be prose, and its markup is not worth reading.
  const plain = raw.length > LIMITS.text ? { text: raw, lead: "", comments: [] } : plainOf(raw);

  return {
    ...place,
    ...plain,
    raw,
    markdown: typed,
    kind: /[^-–—*_=|:,;\s]/.test(plain.text) && !/^~~[^~]+~~$/.test(raw) ? kind : "other",
    details: [],
    description: "",
  };
}

/** The label above the quotation that is an actor's notes. */
export const isNotesLabel = (text: string) => /^notes:?$/i.test(text);

/** The scope that a heading or a label starts, within another. */
function scopeUnder(text: string, outer: Scope, isHeading = false): Scope {
  const marks = marksIn(text);
  const group = marks ? undefined : groupIn(text);
  const secret = (outer.secret ?? speaksOfSecret(text)) && { secret: true as const };
  if (isHeading) return { ...marks, ...secret, group, label: marks?.type && "known" };
  if (marks?.type ?? group) return { ...marks, ...secret, group, label: "known" };
  const label = isNotesLabel(text) ? "notes" : (marks ?? speaksOfSecret(text)) ? outer.label : "unknown";
  return { ...outer, ...marks, ...secret, label };
}

const endsInColon = ({ text, raw }: Block) => /[:：]$/.test(text) && !raw.endsWith("\\:");

const isLabel = (block: Block & { lead: string }, isAboveList: boolean) =>
  endsInColon(block) || ((block.lead === block.text || marksIn(block.text) !== undefined) && isAboveList);

/** "**Name**: more" is a name and its description, unless the bold part is a mark, or a number follows. */
function withDescription(block: Block & { lead: string }): Block {
  const name = block.lead.replace(/ ?[:：]$/, "");
  const [, description] = /^ ?[:：] ?(?=[^\d+−-])(.*\p{L}{3}.*)$/u.exec(block.text.slice(name.length)) ?? [];
  const isName = name && !marksIn(name) && !isDetail(`${name}: x`) && !/\(?[+−-]\d+\)?$/.test(name);
  return isName && description ? { ...block, text: name, description: asMarkdown(description) } : block;
}

export const unquotedLines = (quotation: string) => quotation.replace(/^ *> ?/gm, "").trim();

function itemBlocks(item: Tokens.ListItem, place: Place, indent: string): Block[] {
  const [first, ...rest] = item.tokens.filter(({ type }) => type !== "space" && type !== "checkbox");
  // "1. 2. Cut" is one line, although Markdown sees a list within a list.
  const isOneLine = first !== undefined && !["text", "paragraph"].includes(first.type);
  const typed = (isOneLine ? first.raw : first && "text" in first ? String(first.text) : "").replace(
    /^\[[ xX]?\] ?/,
    "",
  );
  const read = blockOf("item", typed.replace(/\s*\n\s*/g, " "), place);
  const number = /^ *(\d+)/.exec(item.raw)?.[1];
  const isLabelled =
    endsInColon(read) || (rest.length > 0 && (marksIn(read.text) ?? groupIn(read.text)) !== undefined);
  const block: Block = {
    ...(isLabelled ? { ...read, kind: "label" } : withDescription(read)),
    number: number ? Number(number) : undefined,
    markdown: `${indent}${number ? `${number}.` : "-"} ${/^\W*\[[xX]\]/.test(item.raw) ? "☑ " : ""}${read.raw}`,
  };
  const scope = isLabelled
    ? scopeUnder(read.text, place.scope)
    : {
        ...place.scope,
        ...((speaksOfSecret(read.text) || hintsAtSecret(read.text)) && { secret: true as const }),
      };
  const inner = `${indent}    `;
  const children = rest.flatMap((token): Block[] => {
    const isQuote = token.type === "blockquote" && !isLabelled && !isSecretCallout(token);
    if (!isQuote) return [...walk([token], { source: place.source, scope, parent: block }, inner)];
    block.description = [block.description, unquotedLines(token.raw)].filter(Boolean).join("\n\n");
    block.markdown += `\n${token.raw.trimEnd().replace(/^/gm, inner)}`;
    return [];
  });
  const details = children.filter((it) => it.parent === block && !isLabelled && isDetail(it.text));
  block.details = details.map(({ text }) => text);
  block.markdown = [block, ...details].map(({ markdown }) => markdown).join("\n");
  block.comments.push(...details.flatMap(({ comments }) => comments));
  return [block, ...children.filter((it) => !details.includes(it))];
}

/**
 * A row's first words are its name, and its figures belong to that. A cell under a head such as "Facts" or "Secret" is
 * a line of its own, and the other cells describe the row.
 */
function rowBlocks(row: readonly string[], heads: readonly string[], place: Place): Block[] {
  const { group } = place.scope;
  const hasWords = (cell: string) => /\p{L}{2}/u.test(cell);
  const nameAt = row.findIndex(hasWords);
  const cells = row.map((cell, index) => ({ cell, head: heads[index] ?? "" })).slice(nameAt + 1);
  const marksUnder = (head: string) =>
    speaksOfSecret(head) ? { secret: true as const } : group && marksIn(head.replace(/^traits?$/i, "Facts"));
  const figures = cells.filter(({ cell }) => /\d/.test(cell) && !hasWords(cell));
  const words = cells.filter(({ cell, head }) => hasWords(cell) && !marksUnder(head)).map(({ cell }) => cell);
  const isFlag = (cell: string) => /^(?:yes|no|true|false|none)$/i.test(cell);
  const isFlagged = cells.some(
    ({ cell, head }) => speaksOfSecret(head) && /^(?:yes|true|[xy✓✔])$/i.test(cell),
  );
  const scope =
    isFlagged || words.some(speaksOfSecret) ? { ...place.scope, secret: true as const } : place.scope;
  const traits = figures.map(({ cell, head }) =>
    group && !/^[-−+x×]/.test(cell) ? (/^mod/i.test(head) ? `+${cell}` : `${head} ${cell}`) : cell,
  );
  const read = blockOf("item", [row[nameAt], ...traits].join(group ? ", " : "\t"), { ...place, scope });
  const parent = { ...read, description: words.join("\n\n"), markdown: `- ${row.join(" | ")}` };
  const lines = cells.flatMap(({ cell, head }) => {
    const marks: Marks | undefined = hasWords(cell) && !isFlag(cell) ? marksUnder(head) : undefined;
    const inner = { ...place, parent, scope: { ...scope, ...marks } };
    return (!marks ? [] : marks.secret ? [cell] : cell.split(/[,;] /)).map((it) => ({
      ...blockOf("item", it, inner),
      markdown: `    - ${head}: ${it}`,
    }));
  });
  return [parent, ...lines];
}

const isSecretCallout = ({ raw }: Token) =>
  speaksOfSecret(
    unquotedLines(raw.split("\n")[0] ?? "")
      .replace(/[*[\]!]/g, " ")
      .trim(),
  );

/** The lines of some blocks. A label's scope lasts until the next label. */
function* walk(
  tokens: readonly Token[],
  outer: Omit<Place, "source"> & Partial<Place>,
  indent = "",
): Generator<Block> {
  const blocks = tokens.filter(({ type }) => type !== "space");
  let [base, scope, isBelowLabel] = [outer.scope, outer.scope, false];
  for (const [index, token] of blocks.entries()) {
    const place = () => ({ ...outer, source: outer.source ?? token, scope });
    const lines = ["paragraph", "text", "heading"].includes(token.type)
      ? token.raw.trimEnd().split("\n")
      : [];
    for (const [at, line] of lines.entries()) {
      const isAboveList =
        at < lines.length - 1 ? false : ["list", "table"].includes(blocks[index + 1]?.type ?? "");
      const block = blockOf("line", line.replace(/^\[!(\w+)\][+-]?(.*)/, "$1$2:"), place());
      const isPlainLabel =
        lines.length > 1 &&
        block.kind === "line" &&
        block.lead === block.text &&
        marksIn(block.text) !== undefined;
      if (
        token.type !== "heading" &&
        !isPlainLabel &&
        !isLabel(block, isAboveList || (at < lines.length - 1 && marksIn(block.text) !== undefined))
      ) {
        isBelowLabel &&= block.kind === "other";
        yield { ...withDescription(block), markdown: indent + line };
        continue;
      }
      // "GM only" with a label straight under it covers all the labels that follow.
      if (isBelowLabel && scope.secret) base = { ...base, secret: true };
      const keepsSecret = scope.secret && !marksIn(block.text) && !groupIn(block.text);
      scope = scopeUnder(block.text.replace(/^#+ /, ""), keepsSecret ? { ...base, secret: true } : base);
      isBelowLabel = true;
      yield { ...block, kind: "label", scope, markdown: indent + line };
    }
    if (lines.length) continue;
    isBelowLabel = false;
    if (token.type === "list")
      for (const item of (token as Tokens.List).items) yield* itemBlocks(item, place(), indent);
    else if (token.type === "blockquote") {
      const inside = isSecretCallout(token) ? { ...scope, secret: true as const } : scope;
      yield* walk(token.tokens ?? [], { ...place(), scope: inside }, `${indent}> `);
    } else if (token.type === "table") {
      const { header, rows } = token as Tokens.Table;
      const inside = speaksOfSecret(header[0]?.text ?? "") ? { ...scope, secret: true as const } : scope;
      const heads = header.map(({ text }) => plainOf(text).text);
      if (!scope.group) yield blockOf("other", heads.join(" | "), place());
      for (const row of rows)
        yield* rowBlocks(
          row.map(({ text }) => text),
          heads,
          { ...place(), scope: inside },
        );
    } else yield { ...blockOf("other", "", place()), markdown: token.raw };
  }
}

/** Whether all that is under this heading is secret. A name that merely has such a word in it does not count. */
function isSecretHeading(text: string): boolean {
  const named = roleIn(text);
  return named ? named.secret || secrecyIn(named.rest).secret === true : speaksOfSecret(text);
}

/** The lines of a text, in order. `isPublic` says which headings are not secret, whatever their words. */
export function outline(typed: string, isPublic: (heading: string) => boolean = () => false): Block[] {
  const [, matter = "", body = ""] =
    /^(\s*---\n[\w-]+:[^]{0,5000}?\n---(?:\n|$))?([^]*)$/.exec(normalised(typed)) ?? [];
  const runs: Token[][] = [matter ? blocksOf(`~~~~\n${matter.trim()}\n~~~~`) : []];
  for (const token of blocksOf(body)) {
    if (token.type === "heading") runs.push([]);
    runs.at(-1)?.push(token);
  }
  // The level of the secret heading that is in force.
  let secretFrom = Infinity;
  return runs.flatMap((tokens) => {
    const [first, ...rest] = tokens;
    if (first?.type !== "heading") return [...walk(tokens, { scope: {} })];
    const { depth, text } = first as Tokens.Heading;
    const heading = blockOf("heading", text.replaceAll("\n", " "), { source: first, scope: {} });
    if (depth <= secretFrom)
      secretFrom = isSecretHeading(heading.text) && !isPublic(heading.text) ? depth : Infinity;
    const scope = { ...scopeUnder(heading.text, {}, true), secret: depth >= secretFrom || undefined };
    return [{ ...heading, kind: "heading", scope, number: depth }, ...walk(rest, { scope })];
  });
}
