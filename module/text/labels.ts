// A label is a GM's own word for a mark, such as "Aspects" for Facts. Labels are data: none is in the code.
import { searchable } from "../rules/basics/names.ts";
import { leadingMarks, looksSecret, type Marks, marksIn } from "./marks.ts";
import { endsInColon, type Line } from "./outline.ts";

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

/** The start of a line up to a colon or a spaced dash, and the rest. A heading, or a line above a list, needs neither. */
export function headOf(line: Line): { words: string; rest: string; isDashed: boolean } | undefined {
  const { text, kind, children } = line;
  const gap = / ?[:：] ?| [-–—] /.exec(text.slice(0, LONGEST_LABEL + 3));
  if (gap) {
    const rest = text.slice(gap.index + gap[0].length);
    return { words: text.slice(0, gap.index), rest, isDashed: !/[:：]/.test(gap[0]) };
  }
  const standsAbove = kind === "heading" || children.length > 0 || isAllBold(line);
  return standsAbove && text.length <= LONGEST_LABEL ? { words: text, rest: "", isDashed: false } : undefined;
}

export function labelOn(line: Line, labels: Labels): Means | undefined {
  const head = headOf(line);
  return head && labels.get(labelKey(head.words));
}

const isAllBold = ({ text, bolds }: Line) => bolds[0] === text;

/** Whether a line introduces what follows it, as "Clues:" and "**Clues**" do. */
export const isIntroduction = (line: Line) =>
  endsInColon(line) ||
  (line.kind === "line" && (isAllBold(line) || (line.children.length > 0 && !!marksIn(line.text))));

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
  const bracketed =
    head.isDashed || (isWhole && line.kind === "bullet") ? "" : /\(([^()]+)\)$/.exec(head.words)?.[1];
  const means = labels.get(labelKey(head.words)) ?? "";
  const marks: Marks | undefined =
    marksIn(bracketed ?? "") ??
    (isWhole ? marksIn(head.words) : undefined) ??
    Reflect.get(LIST_LABELS, means);
  if (!marks || (isWhole && !isAboveList)) return undefined;
  return { marks, rest: line.kind === "heading" && head.isDashed ? "" : head.rest };
}

/** Whether all that is under a line is secret. Of a line of prose, only a label at its start counts. */
export const hidesWhatIsUnder = (line: Line) =>
  looksSecret(line.kind === "line" && !isIntroduction(line) ? (headOf(line)?.words ?? "") : line.text);

/**
 * The lines that a secret introduction covers, beyond its own list: those up to the next mark, label or holder. One
 * with no list of its own, as in "GM only:" above "Facts:", covers all the rest of its section.
 */
export function coveredAmong(
  lines: readonly Line[],
  labels: Labels,
  isHolder: (line: Line) => boolean,
): Set<Line> {
  const covered = new Set<Line>();
  let reach: "nothing" | "toNextMark" | "toHeading" = "nothing";
  for (const line of lines) {
    if (line.kind === "heading") reach = "nothing";
    if (reach === "toNextMark" && (marksOn(line, labels) ?? isHolder(line))) reach = "nothing";
    if (reach !== "nothing") covered.add(line);
    const isSecret =
      line.kind === "line" && isIntroduction(line) && looksSecret(line.text) && !isHolder(line);
    if (isSecret && reach !== "toHeading") reach = line.children.length ? "toNextMark" : "toHeading";
  }
  return covered;
}
