// A GM who pastes their own file again has none of the marks that their clicks wrote. One click writes them again.
import { normalise } from "../rules/basics/names.ts";
import type { Labels } from "../text/labels.ts";
import { roleIn } from "../text/marks.ts";
import { type Edit, edited, type Line, withAllUnder } from "../text/outline.ts";
import { readPerson } from "../text/person.ts";
import type { Holder, Notes } from "./holders.ts";
import { HOLDER_MARKS, hushing, isMarkable, unmarked, withMark } from "./marking.ts";
import { readNotes } from "./reading.ts";

const linesOf = ({ lines }: Notes) => withAllUnder(lines).filter(isMarkable);

/** A line without anything that a click writes. */
const keyOf = ({ kind, raw }: Line) =>
  `${kind === "heading" ? "line" : kind} ${unmarked(raw, true).replace(/"|, (?:hidden|another)\b| 0\/\d+/g, "")}`;

/** How a line is written. One that was made a heading has its signs. */
const writtenAs = (earlier: Line, line: Line) =>
  `${line.kind === "line" ? "#".repeat(earlier.level) : ""} ${earlier.raw}`.trim();

/** The edits that write each unmarked line as it was written before, if all earlier lines with its words agree. */
function sameLines(notes: Notes, earlier: Notes): Edit[] {
  const byKey = new Map<string, Line | undefined>();
  for (const line of linesOf(earlier)) {
    const key = keyOf(line);
    byKey.set(key, byKey.has(key) && byKey.get(key)?.raw !== line.raw ? undefined : line);
  }
  return linesOf(notes).flatMap((line) => {
    const before = unmarked(line.raw, true) === line.raw ? byKey.get(keyOf(line)) : undefined;
    const text = before ? writtenAs(before, line) : "";
    // A click only adds to a line, so what the GM has added since is never taken away.
    const keepsHidden = !line.raw.includes(", hidden") || text.includes(", hidden");
    return text.length > line.raw.length && keepsHidden ? { from: line.from, to: line.to, text } : [];
  });
}

/** The lines of prose that start with the name of a holder who was marked before, and whom the notes no longer have. */
function rewordedHolders(notes: Notes, earlier: Notes): { line: Line; holder: Holder }[] {
  const missing = new Map(
    earlier.holders.filter(({ line }) => roleIn(line.text)).map((it) => [normalise(it.person.name), it]),
  );
  for (const { person } of notes.holders) missing.delete(normalise(person.name));
  if (!missing.size) return [];
  return linesOf(notes).flatMap((line) => {
    if (notes.meanings.has(line)) return [];
    const name = normalise(readPerson(line.text, { isNpc: true, bolds: line.bolds }).person.name);
    const holder = missing.get(name);
    if (holder?.line.kind !== line.kind) return [];
    missing.delete(name);
    return { line, holder };
  });
}

export const lacksMarks = (notes: Notes, earlier: Notes) =>
  sameLines(notes, earlier).length > 0 || rewordedHolders(notes, earlier).length > 0;

/** The notes with the marks that they had before. A new bullet under a holder is marked as secret, as after a click. */
export function withEarlierMarks(notes: Notes, earlier: Notes, labels: Labels): string {
  const marked = readNotes(edited(notes.text, sameLines(notes, earlier)), labels);
  const written = new Set(linesOf(earlier).map(({ raw }) => raw));
  const known = new Set(linesOf(marked).flatMap(({ raw, from }) => (written.has(raw) ? from : [])));
  const hushed = hushing(notes, marked, labels).filter(({ from }) => !known.has(from));
  let now = readNotes(edited(marked.text, hushed), labels);
  const reworded = rewordedHolders(now, earlier);
  const holders = new Map(reworded.map(({ line, holder }) => [line.at, holder]));
  for (const mark of HOLDER_MARKS) {
    const lines = linesOf(now).filter(({ at }) => holders.get(at)?.role === mark);
    if (lines.length) now = readNotes(withMark(now, lines, mark, labels), labels);
  }
  const unhidden = now.holders.filter(
    ({ line, person }) => holders.get(line.at)?.person.hidden && !person.hidden,
  );
  return withMark(
    now,
    unhidden.map(({ line }) => line),
    "hidden",
    labels,
  );
}
