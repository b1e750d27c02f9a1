// A click in the preview writes a mark into the notes. No line is added or removed, so each keeps its number.
import type { TypedItem } from "../text/fields.ts";
import { withSize } from "../text/items.ts";
import {
  headOf,
  isIntroduction,
  labelKey,
  labelOn,
  type Labels,
  marksOn,
  withoutNumber,
} from "../text/labels.ts";
import { asMarkdown } from "../text/markdown.ts";
import { looksSecret, marksIn, roleIn, secrecyIn } from "../text/marks.ts";
import { type Edit, edited, type Line, withAllUnder } from "../text/outline.ts";
import { readPerson } from "../text/person.ts";
import { partsOf, quoted } from "../text/quotes.ts";
import { spoken } from "../text/vocabulary.ts";
import { type Holder, isNpc, isPublic, type Meaning, type Notes } from "./holders.ts";
import { readNotes } from "./reading.ts";
import { isBoldLed } from "./roles.ts";

export const HOLDER_MARKS = ["scene", "foe", "ally", "bystander", "standing"] as const;
export const ITEM_MARKS = ["fact", "secret", "danger", "progress", "threat", "thread"] as const;
export const MARKS = [...HOLDER_MARKS, ...ITEM_MARKS, "text", "hidden", "heading"] as const;

export type Mark = (typeof MARKS)[number];

/** A longer start of a line is a sentence, which is not offered as a label. */
const MOST_LABEL_WORDS = 5;

export const isMarkable = ({ kind, text }: Line) => text !== "" && kind !== "columns";

const isHolderMark = (mark: Mark) => HOLDER_MARKS.some((it) => it === mark);

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** A line's Markdown without the marks that are written at its start, or in brackets after its label. */
export function unmarked(raw: string, keepsHidden = false): string {
  const [lead = "", opening = "", words = "", closing = "", closingLater = ""] =
    /^([*_]{0,3})([^:：*_]{1,60})([*_]{0,3})[:：]([*_]{0,3})\s*(?=\S)/.exec(raw) ?? [];
  if (marksIn(words) ?? roleIn(`${words}: x`))
    return unmarked((closing || closingLater ? "" : opening) + raw.slice(lead.length), keepsHidden);
  return raw.replace(/ \(([^()]{1,60})\)(?=[*_]{0,3}(?:[:：]|$))/, (bracket, inside: string) => {
    const marks = marksIn(inside);
    return !marks || (keepsHidden && marks.secret && !marks.type) ? bracket : "";
  });
}

/** After a written mark, all of a heading is its name. So the name that it has as an entry is put in quotes. */
function withNameSetOff(raw: string, line: Line, mark: Mark): string {
  const text = roleIn(line.text)?.rest ?? line.text;
  const reading = { isNpc: isNpc(mark), bolds: line.bolds };
  const { person, note } = readPerson(text, reading);
  if (person.name === readPerson(text, { ...reading, isWhole: true }).person.name) return raw;
  // "Act 2: The Bridge" is known by more than its number.
  const isNumbered = mark === "scene" && withoutNumber(person.name) !== person.name;
  const more = (isNumbered && /^(?:[:：]| [-–—]) [^,:([]*[^,:([ ]/.exec(note)?.[0]) || "";
  const name = person.name + more;
  return raw.startsWith(name)
    ? quoted(name) + raw.slice(name.length)
    : `${asMarkdown(quoted(name))} - ${raw}`;
}

function asHolder(raw: string, line: Line, mark: Mark, isHolder: boolean): string {
  const isSecret = roleIn(line.text)?.secret === true;
  const needsQuotes = line.kind === "heading" || (mark === "scene" && !isBoldLed(line));
  const isNamed = !needsQuotes || (isHolder && roleIn(line.text) !== undefined);
  return `${capitalised(isSecret ? `secret ${mark}` : mark)}: ${isNamed ? raw : withNameSetOff(raw, line, mark)}`;
}

const isAboveList = (line: Line) =>
  line.kind === "heading" || (isIntroduction(line) && line.children.length > 0);

/** The words of an Item's mark. A clock or Harm that is made secret stays what it is, and so does its secrecy if it is turned. */
function wordsFor(mark: Mark, meaning: Meaning | undefined): string {
  const item = meaning?.is === "items" ? meaning.items[0]?.item : undefined;
  const kind = item?.pressure ? "danger" : "progress";
  // "(secret)" alone would hide the holder.
  if (mark === "secret" && meaning?.is === "holder" && isAboveList(meaning.holder.line)) return "secret fact";
  if (mark === "secret" && item?.type === "clock") return `secret ${kind}`;
  if (mark === "secret" && item?.type === "harm") return "secret harm";
  if (mark === "secret" && item?.lasting === false) return "secret passing";
  const isTurned = item?.type === "clock" && (mark === "danger" || mark === "progress") && mark !== kind;
  return isTurned && item.secret ? `secret ${mark}` : mark;
}

function asItems(
  raw: string,
  line: Line,
  words: string,
  { isOne, wasList }: { isOne: boolean; wasList: boolean },
): string {
  const colon = /^[^:：*_"[]{1,60}(?=[:：] )/.exec(raw)?.[0];
  if (isAboveList(line)) return raw.replace(/[*_]{0,3}[:：]?[*_]{0,3}$/, (end) => ` (${words})${end}`);
  if (colon && (wasList || line.kind === "line")) return `${colon} (${words})${raw.slice(colon.length)}`;
  if (words === "danger" || words === "progress") return `${words}: ${withSize(raw)}`;
  if (isBoldLed(line) && /[:：]/.test(line.text)) return `${words}: ${raw}`;
  // Only a click on this very line makes public what looks secret. A mark of secrecy that its writer put there stays.
  if (words === "fact" && isOne && looksSecret(raw) && !secrecyIn(raw).secret) return `fact: ${quoted(raw)}`;
  const isSplit =
    partsOf(raw, "semicolon").length > 1 || (words === "fact" && partsOf(raw, "comma").length > 1);
  const isQuotable = isSplit && !wasList && (words === "secret" || (words === "fact" && !looksSecret(raw)));
  return `${words}: ${isQuotable ? quoted(raw) : raw}`;
}

function editFor(line: Line, mark: Mark, { text, meanings }: Notes, labels: Labels, isOne: boolean): Edit {
  const { from, to } = line;
  const meaning = meanings.get(line);
  // An aside at the end of a line, such as "(don't show yet)", is the writer's own, and no click has put it there.
  const keepsAside = mark !== "text" && !isAboveList(line) && line.text.endsWith(")");
  const raw = unmarked(text.slice(from, to), isHolderMark(mark) || keepsAside);
  if (mark === "text") return { from, to, text: raw };
  if (isHolderMark(mark)) return { from, to, text: asHolder(raw, line, mark, meaning?.is === "holder") };
  const wasList = Boolean(marksOn(line, labels)?.rest) && !/^secret: /.test(line.raw);
  return { from, to, text: asItems(raw, line, wordsFor(mark, meaning), { isOne, wasList }) };
}

const itemLines = ({ holders }: Notes, test: (item: TypedItem) => boolean) =>
  new Set(holders.flatMap(({ items }) => items.flatMap(({ item, line }) => (test(item) ? line.at : []))));

const prefixing = ({ from }: Line, text: string): Edit => ({ from, to: from, text });

/** Marks as text each of these lines that would still be something without its written mark. */
function unmaking(lines: readonly Line[], { meanings, problems }: Notes): Edit[] {
  const isSomething = (line: Line) =>
    meanings.has(line) || problems.has(line) || (line.kind === "heading" && looksSecret(line.text));
  return lines
    .filter(isSomething)
    .map((line) => prefixing(line, line.kind === "heading" ? "Text: " : "text: "));
}

/** Marks as secret each bullet with no mark that has become an Item, or public, since `before`. */
export function hushing(before: Notes, after: Notes, labels: Labels): Edit[] {
  const [wasMade, wasPublic] = [itemLines(before, () => true), itemLines(before, isPublic)];
  const [isMade, isShown] = [itemLines(after, () => true), itemLines(after, isPublic)];
  const isNew = ({ at }: Line) =>
    (isMade.has(at) && !wasMade.has(at)) || (isShown.has(at) && !wasPublic.has(at));
  const isUnmarked = (line: Line) =>
    line.kind === "bullet" &&
    !marksOn(line, labels) &&
    !(line.parent && marksOn(line.parent, labels)?.rest === "");
  return withAllUnder(after.lines)
    .filter((line) => isNew(line) && isUnmarked(line))
    .map((line) => prefixing(line, "secret: "));
}

/** The scene or the npc that a line is. Only those can be hidden. */
export function hideableAt(line: Line, { meanings }: Notes): Holder | undefined {
  const meaning = meanings.get(line);
  return meaning?.is === "holder" && HOLDER_MARKS.some((it) => it === meaning.holder.role)
    ? meaning.holder
    : undefined;
}

/** Hides these holders, or if all of them are hidden, takes away the marks that hide them. */
function hiding(lines: readonly Line[], notes: Notes, labels: Labels): Edit[] {
  const holders = lines.flatMap((it) => hideableAt(it, notes) ?? []);
  const shown = holders.filter(({ person }) => !person.hidden);
  return (shown.length ? shown : holders).map(({ line, role }) => {
    const { from, to } = line;
    const raw = notes.text.slice(from, to);
    const marks = spoken`[,;] ${"secret"}(?=$|[,;:])| [([]${"secret"}[.!]{0,3}[)\]]|^${"secret"} (?=\p{L}+:)`;
    if (!shown.length) return { from, to, text: raw.replace(marks, "") };
    // "Scene 2, hidden" would no longer be a label.
    const isOnlyLabel = labelOn(line, labels) && !headOf(line)?.rest;
    return { from, to, text: `${isOnlyLabel ? `${capitalised(role)}: ` : ""}${raw}, hidden` };
  });
}

/** A new heading is as large as the one above it, so that it ends that section. It is never the title. */
function asHeading(line: Line): Edit {
  let above = line.parent;
  while (above && !above.level) above = above.parent;
  return prefixing(line, `${"#".repeat(Math.max(2, above?.level ?? 0))} `);
}

/**
 * The notes with these lines marked. The plain bullets of a new holder are marked as secret. If several lines are made
 * Items at once, those that say in their own words that they are secret stay as they are.
 */
export function withMark(notes: Notes, lines: readonly Line[], mark: Mark, labels: Labels): string {
  if (mark === "hidden" || mark === "heading") {
    const plain = lines.filter(({ kind }) => kind === "line");
    const text = edited(notes.text, mark === "hidden" ? hiding(lines, notes, labels) : plain.map(asHeading));
    return edited(text, hushing(notes, readNotes(text, labels), labels));
  }
  const isOne = lines.length === 1;
  const makesItems = mark !== "text" && !isHolderMark(mark);
  const saysSecret = ({ raw }: Line) => looksSecret(raw.replace(/^secret: /, ""));
  const chosen = makesItems && !isOne ? lines.filter((line) => !saysSecret(line)) : lines;
  const text = edited(
    notes.text,
    chosen.map((line) => editFor(line, mark, notes, labels, isOne)),
  );
  if (makesItems) return text;
  const after = readNotes(text, labels);
  if (mark !== "text") return edited(text, hushing(notes, after, labels));
  const numbers = new Set(chosen.map(({ at }) => at));
  return edited(
    text,
    unmaking(
      withAllUnder(after.lines).filter((it) => numbers.has(it.at) && isMarkable(it)),
      after,
    ),
  );
}

/** The lines that are like this one: its fellow headings, bullets, rows or bold lines, or else those with its label. */
export function siblingsOf(line: Line, { lines, meanings }: Notes): Line[] {
  const isLike = (it: Line) =>
    it.kind === line.kind && it.level === line.level && isMarkable(it) && meanings.get(it)?.is !== "field";
  const isLabel = (it: Line) => meanings.get(it)?.is === "label";
  if (line.kind !== "line" || (isBoldLed(line) && !/[:：]\** ./.test(roleIn(line.text)?.rest ?? line.text)))
    return (line.parent?.children ?? []).filter(
      (it) => it === line || (isLike(it) && !isLabel(it) && (it.kind !== "line" || isBoldLed(it))),
    );
  const keyOf = (it: Line) => labelKey(unmarked(`${headOf(it)?.words ?? ""}:`));
  return keyOf(line) ? withAllUnder(lines).filter((it) => isLike(it) && keyOf(it) === keyOf(line)) : [line];
}

/** The label that could be taught from this line, as the GM wrote it. A written mark is none. */
export function labelToTeach(line: Line): string | undefined {
  const words = unmarked(`${headOf(line)?.words ?? ""}:`).slice(0, -1);
  const label = withoutNumber(words);
  const isMark = marksIn(words) !== undefined || roleIn(`${words}: x`) !== undefined;
  return label && !isMark && label.split(" ").length <= MOST_LABEL_WORDS ? label : undefined;
}

/** The notes with a holder marked as another than the world's actor of its name, or no longer so. */
export function withAnother({ text }: Notes, { from, to }: Line, isAnother: boolean): string {
  const raw = text.slice(from, to).replace(spoken`[,;] ${"another"}(?=$|[,;:])`, "");
  return edited(text, [{ from, to, text: isAnother ? `${raw}, another` : raw }]);
}
