// Reads the Items on one line, and writes one. A field on a sheet, the Table and pasted notes all read through here.
import { CLOCK_SIZES, LIMITS } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import * as shape from "../rules/basics/shape.ts";
import { straight } from "../rules/basics/typography.ts";
import { ensureClockSize } from "../rules/model/clock.ts";
import { ensureHarmLevel } from "../rules/model/effects/harm.ts";
import { harmIn } from "./consequence.ts";
import {
  canBeSecret,
  endsAsClock,
  filled,
  isOnlyWords,
  type ItemFields,
  type ItemType,
  rowOf,
  type TypedItem,
} from "./fields.ts";
import { hasSecretLabel, type Labels, marksAt, marksOn } from "./labels.ts";
import { asMarkdown, plainOf, withoutComments } from "./markdown.ts";
import { isSecretQuote, looksSecret, looseMarks, type Marks, marksIn } from "./marks.ts";
import type { Line } from "./outline.ts";
import { partsOf, quoted, withQuotesHeld } from "./quotes.ts";
import { spoken } from "./vocabulary.ts";

/**
 * What a line with no mark is. A sheet's field gives a type. On the Table and in notes it is a Fact, or a clock if it
 * ends in a fraction; on a "member", which is an npc or a character, it is Harm if it has a level.
 */
export type Usual = ItemType | "scene" | "member";

const MOST_PLAIN_WORDS = 8;

/** Whether a text is short and simple enough to be taken for a name without a mark. */
export function isPlain(text: string): boolean {
  const { rest } = looseMarks(text);
  const name = rest.replace(spoken` \(${"about"}:? [^()]+\)| ?\(?\d+ ?/ ?\d+\)?$`, "");
  const isName = /[\p{L}\d]/u.test(name) && !/[:：|()[\]{}]|[.?!…;,]["”']?$/.test(name);
  return isName && name.split(" ").length <= MOST_PLAIN_WORDS;
}

const hasSize = (text: string) => rowOf("clock").figures.some((it) => it.read(text));

/** A clock's name and size, and the GM's note after them, as in "Flood 0/6 - the town goes under". */
function clockAndNote(text: string): { clock: string; note: string } {
  const gaps = [...text.slice(0, LIMITS.name).matchAll(/ (?:--?|[–—]) |[:：] | (?=\(\p{L})/gu)];
  const gap = hasSize(text) ? undefined : gaps.find(({ index }) => hasSize(text.slice(0, index)));
  return { clock: text.slice(0, gap?.index), note: gap ? text.slice(gap.index + gap[0].length) : "" };
}

function typeOf(text: string, usual: Usual): ItemType {
  if (usual !== "scene" && usual !== "member") return usual;
  if (endsAsClock(clockAndNote(text).clock)) return "clock";
  return usual === "member" && harmIn(text) ? "harm" : "fact";
}

/** The fields that a detail such as "weight: 2" gives, if it suits this type. */
function detailIn(text: string, type: ItemType, soFar: ItemFields): ItemFields | undefined {
  const english = text
    .replace(spoken`^${"about"}(?: ?: ?| )`, "about: ")
    .replace(/^(weight|resist with) (?!:)/i, "$1: ");
  const [, word = "", value = ""] = /^([a-z ]+?)(?: ?: ?(.+))?$/i.exec(english) ?? [];
  return rowOf(type)
    .details.find((it) => it.word === word.toLowerCase())
    ?.read(value, soFar);
}

/** Reads one Item. A name in quotes is looked at for secrets only if the line does not say what it is. */
export function readItem(typed: string, given: Marks, usual: Usual): TypedItem {
  const { text, restored, nameIn } = withQuotesHeld(typed);
  const loose = looseMarks(text);
  const marks = { ...given, ...loose.marks };
  const type = marks.type ?? typeOf(loose.rest, usual);
  const item: TypedItem = { type, name: type === "fact" || !loose.marks.lasting ? loose.rest : text };
  for (const [bracket, detail = ""] of loose.rest.matchAll(/ \(([^()]+)\)/g)) {
    const fields = detailIn(restored(detail), type, item);
    if (fields) Object.assign(item, fields, { name: item.name.replace(bracket, "") });
  }
  const { clock, note } = clockAndNote(item.name);
  if (type === "clock" && note)
    Object.assign(item, { name: clock, description: `> [!secret]\n> ${asMarkdown(restored(note))}` });
  for (const figure of rowOf(type).figures) Object.assign(item, figure.read(item.name));
  item.name = nameIn(item.name);
  if (item.clock) item.clock = nameIn(item.clock);
  const isGuessed = canBeSecret(type) && looksSecret(given.type ? loose.rest : typed);
  if (type !== "threat" && (marks.secret ?? isGuessed)) item.secret = true;
  if (type === "fact" && marks.lasting === false) item.lasting = false;
  if (type === "thread" && marks.isWant) item.isWant = true;
  if (type === "clock") item.pressure = marks.pressure ?? true;
  return item;
}

/** The parts of a list on one line. Semicolons part them if it has any, and otherwise commas. */
export function listedIn(text: string): string[] {
  const parts = partsOf(text, "semicolon");
  if (parts.length > 1) return parts;
  return partsOf(text, "comma").map((part, index) => (index ? part.replace(spoken`^${"and"} `, "") : part));
}

/** The Items' texts on a line. A bullet is one Item, and only what follows a colon is a list. */
function partsOn(text: string, marks: Marks, usual: Usual, followsColon: boolean): string[] {
  const parts = listedIn(text);
  const types = parts.map((part) => marks.type ?? typeOf(part, usual));
  const hasFigure = (part: string, index: number) =>
    rowOf(types[index] ?? "fact").figures.some((figure) => figure.read(part));
  const hasNote = types[0] === "clock" && clockAndNote(text).note !== "";
  // "Ride, Sail" and "Torch x3, Rope +1" are lists wherever they stand.
  if (types[0] === "skill" || (types[0] !== "threat" && parts.every(hasFigure))) return parts;
  if (!followsColon || hasNote) return [text.replace(/ ?[,;，；]$/, "")];
  return types[0] === "fact" && !marks.secret ? parts : partsOf(text, "semicolon");
}

/** The name and the description of "**Name**: description". A figure after the colon is no description. */
function describedIn(text: string, { bolds }: Line): { name: string; description: string } | undefined {
  const bold = bolds.find((it) => text.startsWith(it))?.replace(/ ?[:：]$/, "");
  const description = bold && /^ ?[:：] ?([^\d+−-].*)$/.exec(text.slice(bold.length))?.[1];
  return bold && description ? { name: bold, description } : undefined;
}

/** The words of a row that are its Item: its first cell with words, and the cells that are only figures. */
export function wordsOfRow(text: string, { cells, raw }: Line): string {
  const later = cells.slice(cells.findIndex((it) => it.raw === raw) + 1);
  const figures = later.filter((it) => /\d/.test(it.text) && !/\p{L}{2}/u.test(it.text));
  return [text, ...figures.map((it) => it.text)].join(" ");
}

/** Whether a row says "yes" in a column such as "Secret". */
export const isSecretRow = ({ cells }: Line) =>
  cells.some(({ head, text }) => looksSecret(head) && /^(?:yes|true|[xy✓✔])$/i.test(text)) ||
  looksSecret(cells[0]?.head ?? "");

/** A line's own marks go before those of the list that it is in. */
function combined(list: Marks, own: Marks = {}): Marks {
  const isSameType = !own.type || own.type === list.type;
  return isSameType ? { ...list, ...own } : { ...(list.secret && { secret: true }), ...own };
}

/** Reads the parts of a list. Each may start with marks or a label, and a secret one covers all that follows it. */
export function readList(parts: readonly string[], list: Marks, usual: Usual, labels: Labels): TypedItem[] {
  let isSecret = false;
  return parts.map((part) => {
    const own = marksAt(part, labels);
    isSecret ||= own?.marks.secret === true;
    const item = readItem(own?.rest ?? part, combined(list, own?.marks), usual);
    return isSecret || hasSecretLabel(part, labels) ? asSecret(item) : item;
  });
}

const asSecret = (item: TypedItem): TypedItem => (canBeSecret(item.type) ? { ...item, secret: true } : item);

/** The Items on a line, and the lines under it that give more of their fields. `list` has the marks from above it. */
export function itemsOn(line: Line, list: Marks, usual: Usual, labels: Labels, asksForSeveral = false) {
  let own = marksOn(line, labels);
  // Harm and equipment are also kinds of consequence.
  if ((list.type ?? usual) === "threat" && (own?.marks.type === "harm" || own?.marks.type === "gear"))
    own = undefined;
  const marks = combined(list, own?.marks);
  if (isSecretRow(line)) marks.secret = true;
  const text = wordsOfRow(own?.rest ?? line.text, line);
  const described = describedIn(text, line);
  // A line that looks secret stays whole, since its other parts would be public.
  const isAskedFor = asksForSeveral && line.kind === "line" && !looksSecret(text);
  const parts = described ? [described.name] : partsOn(text, marks, usual, own !== undefined || isAskedFor);
  const isList = parts.length > 1 || (!described && hasSecretLabel(text, labels));
  const items = isList
    ? readList(parts, marks, usual, labels)
    : parts.map((it) => readItem(it, marks, usual));
  const [item, other] = items;
  if (!item || other) return { items, details: [] };
  if (described) item.description = asMarkdown(described.description);
  if (
    described &&
    canBeSecret(item.type) &&
    (looksSecret(described.description) || hasSecretLabel(described.description, labels))
  )
    item.secret = true;
  // In a list of Harm, "2. Broken Ribs" has its level where Markdown sees numbering.
  if (item.type === "harm" && /^\d/.test(line.lead)) item.level ??= Number.parseInt(line.lead);
  return { items, details: takeDetails(item, line) };
}

function takeDetails(item: TypedItem, { children, indent }: Line): Line[] {
  const taken: Line[] = [];
  for (const line of children.filter((it) => it.indent > indent)) {
    const isDescription = line.kind === "quote" && !isSecretQuote(line.raw);
    const description = [item.description, withoutComments(line.raw).trim()].filter(Boolean).join("\n\n");
    const fields = isDescription
      ? { description }
      : /:|^[a-z]+$/.test(line.text) && detailIn(line.text, item.type, item);
    if (!fields) continue;
    Object.assign(item, fields);
    taken.push(line);
  }
  return taken;
}

/** Refuses an Item that cannot be stored. */
export function ensureSound(item: TypedItem): void {
  const { type, name, level, rating = 0, bonus = 0, quantity = 1, size, value = 0, by = 0 } = item;
  if (size !== undefined) ensureClockSize(size);
  shape.whole(0, size ?? 0)(value, "value");
  shape.whole(0, CLOCK_SIZES.max)(by, "by");
  if (level !== undefined) ensureHarmLevel(level);
  ensure(shape.name(name, "name"), level === undefined ? "needsName" : "harmName");
  for (const it of [item.harmName, item.clock, item.resistWith, item.leaves, ...(item.breaks ?? [])])
    shape.name(it ?? "", "name");
  for (const it of [item.text, item.cause]) shape.line(it ?? "", "text");
  for (const it of [rating, bonus]) shape.number(it, "number");
  shape.whole(0, Number.MAX_SAFE_INTEGER)(quantity, "quantity");
  ensure(!item.secret || canBeSecret(type), "cannotBeSecret");
}

/** Refuses a line that could be meant in two ways, unless its name is in quotes. */
export function ensureClear({ type, name, size }: TypedItem, { text }: Pick<Line, "text">): void {
  if (text.includes(quoted(name))) return;
  const hasAnotherSize = /\d ?\/ ?\d|\(\d+\)/.test(straight(name));
  // With no size, "Danger: high" is as likely to be a remark.
  const needsSize = !isPlain(name) || spoken`^(?:${"danger"}|${"progress"}) ?[:：]`.test(text);
  ensure(type !== "clock" || !(hasAnotherSize || (needsSize && size === undefined)), "oneClock");
  ensure(type !== "skill" || !/- ?\d+$/.test(straight(name)), "dashedNumber");
}

/** A clock's words, with the usual size after its name if they give none. */
export function withSize(words: string): string {
  if (hasSize(clockAndNote(plainOf(words).text).clock)) return words;
  return words.replace(/ (?:--?|[–—]) |$/, (gap) => ` 0/${CLOCK_SIZES.usual}${gap}`);
}

export const quotation = (markdown: string, indent = "") =>
  // After an empty first line, a quotation that starts with "Secret:" is not taken for a secret.
  `${isSecretQuote(markdown) ? "\n" : ""}${markdown}`
    .split("\n")
    .map((line) => `${indent}> ${line}`.trimEnd())
    .join("\n");

/** An Item's line, without a bullet, and the lines that go under it. With `isMarked`, even a plain Fact has its mark. */
export function printItem(typed: TypedItem, isMarked = false): string {
  const item = filled(typed);
  const { type, name, secret, lasting, pressure, description } = item;
  const { figures, details } = rowOf(type);
  const hasKeyword = marksIn(name.split(" ")[0] ?? "") !== undefined || figures.some((it) => it.read(name));
  const isBare = isOnlyWords(name) && !looksSecret(name) && !hasKeyword;
  const line = figures.reduce(
    (it, figure) => figure.write(it, item),
    isBare ? name : asMarkdown(quoted(name)),
  );
  const under = details.flatMap(({ word, write }) =>
    write(item).flatMap((value) => {
      if (!value) return [];
      return value === true ? `  - ${word}` : `  - ${word}: ${asMarkdown(value)}`;
    }),
  );
  if (description) under.push(quotation(description, "  "));
  const isPlainFact = type === "fact" && isBare && isPlain(name) && !harmIn(name) && !under.length;
  const clock = pressure ? "danger" : "progress";
  const word = type === "clock" ? clock : type;
  const marks = [secret && "secret", lasting === false && "passing"].filter(Boolean);
  if (!isPlainFact || (isMarked && !marks.length)) marks.push(word);
  return [marks.length ? `${marks.join(" ")}: ${line}` : line, ...under].join("\n");
}
