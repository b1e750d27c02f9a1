// A label is a GM's own word for a mark, such as "Aspects" for Facts. Labels are data: none is in the code.
import { searchable } from "../rules/basics/names.ts";
import { leadingMarks, looksSecret, type Marks, marksIn, secrecyIn } from "./marks.ts";
import { endsInColon, type Line } from "./outline.ts";
import { withQuotesHeld } from "./quotes.ts";

/** The line with this label is one. */
export const ROLE_LABELS = ["scene", "foe", "ally", "bystander", "standing"] as const;

/** Each entry under this label is one. */
export const GROUP_LABELS = {
  scenes: "scene",
  foes: "foe",
  allies: "ally",
  bystanders: "bystander",
  factions: "standing",
} as const;

/** Each bullet under this label, or each part after its colon, has these marks. */
const LIST_LABELS = {
  fact: { type: "fact" },
  secret: { secret: true },
  clock: { type: "clock" },
  threat: { type: "threat" },
} satisfies Record<string, Marks>;

export type Means =
  (typeof ROLE_LABELS)[number] | keyof typeof GROUP_LABELS | keyof typeof LIST_LABELS | "text";

export const ALL_MEANS = [
  ...ROLE_LABELS,
  ...Object.keys(GROUP_LABELS),
  ...Object.keys(LIST_LABELS),
  "text",
] as Means[];

export interface Label {
  label: string;
  means: Means;
}

/** What each label means, by its key. */
export type Labels = ReadonlyMap<string, Means>;

const LONGEST_LABEL = 60;

/** A label without its numbering: "Act" for "Act III", and "Encounter" for "2. Encounter #4". */
export const withoutNumber = (words: string) =>
  words
    .replace(/(?<= )[IVX]{1,5}$|#?\d+(?:\.\d+)*[a-z]?\b/g, "")
    .replace(/^\P{L}+|[^\p{L}\p{M})]+$/gu, "")
    .replace(/ {2,}/g, " ");

export const labelKey = (words: string) => searchable(withoutNumber(words));

/** Of two labels with one key, the later wins. */
export const labelsFrom = (list: readonly Label[]): Labels =>
  new Map(list.filter(({ label }) => labelKey(label)).map(({ label, means }) => [labelKey(label), means]));

/** The labels that a language ships, from its list with commas for each of some meanings. */
export const shippedLabels = (lists: Partial<Record<Means, string>>): Label[] =>
  ALL_MEANS.flatMap(
    (means) => lists[means]?.split(",").map((label) => ({ label: label.trim(), means })) ?? [],
  );

/** The start of a text up to a colon or a spaced dash, and the rest. */
function headIn(text: string): { words: string; rest: string; isDashed: boolean } | undefined {
  const gap = / ?[:：] ?| [-–—] /.exec(text.slice(0, LONGEST_LABEL + 3));
  if (!gap) return undefined;
  const rest = text.slice(gap.index + gap[0].length);
  return { words: text.slice(0, gap.index), rest, isDashed: !/[:：]/.test(gap[0]) };
}

/** A heading, or a line above a list, needs no colon or dash. */
export function headOf(line: Line): ReturnType<typeof headIn> {
  const { text, kind, children } = line;
  const standsAbove = kind === "heading" || children.length > 0 || isAllBold(line);
  const isWhole = standsAbove && text.length <= LONGEST_LABEL;
  return headIn(text) ?? (isWhole ? { words: text, rest: "", isDashed: false } : undefined);
}

const bracketIn = (words: string) => /\(([^()]+)\)$/.exec(words)?.[1] ?? "";

/** Whether a line's head ends in a mark of secrecy and no other, as "Lady Ash (hidden)" does. It may still be a holder. */
export function endsInSecrecy(line: Line): boolean {
  const { secret, ...others } = marksIn(bracketIn(headOf(line)?.words ?? "")) ?? {};
  return secret === true && !Object.keys(others).length && !leadingMarks(line.text);
}

export function labelOn(line: Line, labels: Labels): Means | undefined {
  const words = headOf(line)?.words;
  return words ? labels.get(labelKey(endsInSecrecy(line) ? secrecyIn(words).name : words)) : undefined;
}

const marksOfLabel = (words: string, labels: Labels): Marks | undefined =>
  Reflect.get(LIST_LABELS, labels.get(labelKey(words)) ?? "");

/** The marks that one part of a list starts with, written or from a label, and what follows them. */
export function marksAt(part: string, labels: Labels): { marks: Marks; rest: string } | undefined {
  const { text, restored } = withQuotesHeld(part);
  const head = headIn(text);
  const marks = head?.rest ? marksOfLabel(restored(head.words), labels) : undefined;
  return leadingMarks(part) ?? (head && marks && { marks, rest: restored(head.rest) });
}

/** Whether a label for secrets stands anywhere in a text, outside quotes. */
export const hasSecretLabel = (typed: string, labels: Labels) =>
  withQuotesHeld(typed)
    .text.split(/[:：]/)
    .slice(0, -1)
    .some((before) => marksOfLabel(before.split(/[,;.(]| [-–—] /).at(-1) ?? "", labels)?.secret);

const isAllBold = ({ text, bolds }: Line) => bolds[0] === text;

/** Whether a line introduces what follows it, as "Clues:" and "**Clues**" do. */
export const isIntroduction = (line: Line) =>
  endsInColon(line) || (line.kind === "line" && (isAllBold(line) || isMarkAbove(line)));

/** A line that is only a mark is for the list under it. "GM only" needs no list. */
function isMarkAbove({ text, children }: Line): boolean {
  const marks = marksIn(text);
  return marks !== undefined && (children.length > 0 || marks.secret === true);
}

/**
 * The marks of a line, whether they are written ("fact: Dark", "Aspects (fact): Dark") or come from a label, and what
 * follows them. If nothing does, they are for the list under the line.
 */
export function marksOn(line: Line, labels: Labels): { marks: Marks; rest: string } | undefined {
  const written = leadingMarks(line.text);
  if (written) return written;
  const head = headOf(line);
  if (!head) return undefined;
  const isAboveList = line.kind !== "bullet" || line.children.some(({ kind }) => kind === "bullet");
  const isWhole = head.words === line.text;
  const bracketed = head.isDashed || (isWhole && line.kind === "bullet") ? "" : bracketIn(head.words);
  const marks =
    marksIn(bracketed) ?? (isWhole ? marksIn(head.words) : undefined) ?? marksOfLabel(head.words, labels);
  if (!marks || (isWhole && !isAboveList)) return undefined;
  return { marks, rest: line.kind === "heading" && head.isDashed ? "" : head.rest };
}

/** Whether all that is under a line is secret. Of a line of prose, only a label at its start counts. */
export const hidesWhatIsUnder = (line: Line) =>
  looksSecret(line.kind === "line" && !isIntroduction(line) ? (headOf(line)?.words ?? "") : line.text);

/**
 * The lines that a secret introduction covers, beyond its own list: those up to the next marked list or holder. One
 * with no list of its own, as in "GM only:" above "Facts:", covers all the rest of its section. A secret summary covers
 * its `<details>`.
 */
export function coveredAmong(
  lines: readonly Line[],
  labels: Labels,
  isHolder: (line: Line) => boolean,
): Set<Line> {
  const covered = new Set<Line>();
  let reach: "nothing" | "toNextList" | "toHeading" = "nothing";
  for (const line of lines) {
    if (line.kind === "heading") reach = "nothing";
    if (reach === "toNextList" && (marksOn(line, labels)?.rest === "" || isHolder(line))) reach = "nothing";
    if (reach !== "nothing" || line.summaries?.some(looksSecret)) covered.add(line);
    const isSecret =
      line.kind === "line" && isIntroduction(line) && looksSecret(line.text) && !isHolder(line);
    if (isSecret && reach !== "toHeading") reach = line.children.length ? "toNextList" : "toHeading";
  }
  return covered;
}
