import { isHarmLevel } from "../rules/basics/limits.ts";
import { searchable } from "../rules/basics/names.ts";
import { straight, unquoted, visible } from "../rules/basics/typography.ts";
import { KINDS, SEVERITIES, type Severity } from "../rules/model/consequence.ts";
import { withQuotesHeld } from "./quotes.ts";
import { spoken } from "./vocabulary.ts";

export interface TypedConsequence {
  kind?: string;
  severity?: Severity;
  level?: number;
  text: string;
  /** The name of the clock that it ticks. */
  clock?: string;
  by?: number;
}

/** Matches a leading level and the punctuation before the name. "1,000" and "3:00" are not levels. */
const levelFirst = () =>
  spoken`^[([]?(?:${"harm"}:? ?(?:\p{L}{2} (?=${"level"}))?)?(?:${"level"} ?)?(\d+)(?![:,]\d)(?: ?${"harm"}(?!\p{L}))?[)\]]?(?: ?[:,] ?|(?: -|\.)?(?: |$))`;
const levelLast = () =>
  spoken`(?: ?[([]| ?[:,] ?| - )(?:${"harm"},? )?(?:${"level"}|${"harm"}) ?(\d+)(?: ${"harm"})?[)\]]?$`;

/** Indexed by level. A word such as "five" is read as 0, so that it is refused like any other invalid level. */
const SPELLED_LEVELS = ["noLevel", "one", "two", "three", "four"] as const;

/** One variant of the text for each word in `SPELLED_LEVELS`, with that word replaced by its digit. */
const inFigures = (text: string) =>
  SPELLED_LEVELS.map((word, index) =>
    text.replace(spoken`(?<=${"level"} )${word}(?![\p{L}-])`, String(index)),
  );

type Harm = { level: number; name: string } | null;

/** C3: "2 Broken Ribs", "Level two Harm: Broken Ribs" and "Broken Ribs (level 2)" all say the same. */
export function parseHarm(typed: string): Harm {
  const text = visible(typed);
  // "Level 2 of the tower" is a place.
  if (spoken`^${"level"} \S+(?<![:,]) ${"of"} (?!${"harm"})`.test(text)) return null;
  return [...new Set([text, ...inFigures(text)])].map(numberedHarm).find(Boolean) ?? null;
}

function numberedHarm(text: string): Harm {
  const plain = straight(text.replace(/[–—]/g, ":"));
  const first = levelFirst().exec(plain);
  if (first) return { level: Number(first[1]), name: unquoted(text.slice(first[0].length)) };
  const last = levelLast().exec(plain);
  return last && { level: Number(last[1]), name: unquoted(text.slice(0, last.index)) };
}

/** Like `parseHarm`, but text such as "5 guards arrive" (an invalid level, then lower case) is narration. */
export function harmIn(typed: string): Harm {
  const harm = parseHarm(typed);
  const isCount = /^\d+ \p{Ll}/u.test(visible(typed)) && !isHarmLevel(harm?.level);
  return isCount ? null : harm;
}

/** Parses an optional severity and kind, in either order, then Harm or free text. `kinds` maps ids to names. */
export function parseConsequence(
  typed: string,
  kinds: Record<string, readonly string[]> = {},
): TypedConsequence {
  let text = visible(typed);
  const take = (name: string) => {
    const words = text.split(" ");
    const length = name.split(" ").length;
    const found = searchable(words.slice(0, length).join(" ")).replace(/[:,]$/, "") === searchable(name);
    if (found) text = words.slice(length).join(" ");
    return found;
  };
  const takeKind = () => Object.keys(kinds).find((id) => [...(kinds[id] ?? []), id].some(take));
  const takeSeverity = () => {
    const [word = ""] = text.split(" ");
    return SEVERITIES.find(
      (it) => spoken`^${it}[:,]?$`.test(straight(word)) && take(word.replace(/[:,：，]$/, "")),
    );
  };
  const first = takeSeverity();
  const kind = harmIn(text) ? "harm" : takeKind();
  const severity = first ?? (kind ? takeSeverity() : undefined);
  const harm = kind === "harm" && harmIn(text);
  if (harm) return { kind, severity, level: harm.level, text: harm.name };
  return { kind, severity, text: unquoted(text) };
}

/** X3: the clock that a line names at its end: "-> Alarm", or ", tick Alarm by 2". */
export function tickIn(line: string): { rest: string; clock?: string; by?: number } {
  const arrow = spoken` ?(?:[-=–—]{1,3}>|[→⇒])(?: ?${"tick"}(?= ))? ?|(?:[,;:.]| [-–—]) ${"tick"} `.exec(
    line,
  );
  const after = arrow ? line.slice(arrow.index + arrow[0].length).replace(/\.$/, "") : "";
  if (!arrow?.index || !after) return { rest: line };
  const by = / (?:by |[+x×])(\d+)$/i.exec(after);
  const clock = unquoted(after.slice(0, by?.index));
  return { rest: line.slice(0, arrow.index), clock, ...(by && { by: Number(by[1]) }) };
}

const KINDS_BY_ID = Object.fromEntries(KINDS.map((id) => [id, []]));

/** One line of a consequence, on a card or as a threat: "severe exposure Seen -> Alarm". */
export function readConsequence(typed: string): TypedConsequence & { kind: string } {
  const { text: line, nameIn } = withQuotesHeld(visible(typed));
  const { rest, clock, by } = tickIn(line);
  const parsed = parseConsequence(rest, KINDS_BY_ID);
  // "Exposure" by itself is what happens, and not a kind with nothing after it.
  const isBare = !parsed.text && parsed.level === undefined;
  const {
    kind = "complication",
    severity,
    level,
    text,
  } = isBare ? ({ text: rest } as TypedConsequence) : parsed;
  return {
    kind,
    text: nameIn(text),
    ...(severity && { severity }),
    ...(level !== undefined && { level }),
    ...(clock && { clock: nameIn(clock) }),
    ...(by && { by }),
  };
}
