// Parses what a GM types for a scene into readings: "Alarm 0/4", "secret: Hidden Door", "severe exposure Seen".
import { KINDS } from "../rules/consequence/state.ts";
import { CLOCK_SIZES } from "../rules/limits.ts";
import { harmIn, parseConsequence } from "./consequence.ts";
import { readFact, readHarm, secrecyIn, type TypedItem, type Ways } from "./item-line.ts";
import { numberIn } from "./numbers.ts";
import { straight, tidy, unquoted } from "../rules/typography.ts";
import { spoken } from "./vocabulary.ts";

/** A trailing number above this is part of the name, as in "Room 101", and not a clock's size. */
const LARGEST_LIKELY_SIZE = 20;

const clockWord = () =>
  spoken`^${"clock"}(?= [([]?\d)| ?[([]${"clock"}[)\]]$|(?<=\d|segments?)[ -]${"clock"}(?=[)\]]?$)`;
const fraction = () => spoken` ?[:,-]? ?[([]?(?<![\d/])(\d+) ?(?:/|${"of"}) ?(\d+)(?![\d/])[)\]]?:?`;
const SEGMENTS = /(?<=\d)[ -](?:segments?|ticks?|steps?)(?![\p{L}])/iu;
const DRAWN = / ?[:-]? ?\[?([█■●◉▰⬛☒☑]*)([░□○◯▱⬜☐]*)\]?(?<=[█■●◉▰⬛☒☑░□○◯▱⬜☐]{2}\]?)/u;

/** Reads the text as a clock. `isPlain` means that it clearly is one: it ends in a fraction, or has the word "clock". */
function clockIn(typed: string): { clock: TypedItem; isPlain: boolean; isNumbered: boolean } {
  const { name: text, ...secrecy } = secrecyIn(typed);
  const called = text.replace(clockWord(), "").replace(SEGMENTS, "");
  const [, filled = "", empty = ""] = DRAWN.exec(called) ?? [];
  const bare = called.replace(DRAWN, "").trim();
  const found = fraction().exec(straight(bare));
  if (found) {
    const [before, after] = [bare.slice(0, found.index), bare.slice(found.index + found[0].length)];
    const clock = {
      ...secrecy,
      name: unquoted(tidy(`${before} ${after}`).replace(/^[-–—] /, "")),
      value: Number(found[1]),
      size: Number(found[2]),
    };
    return { clock, isPlain: called !== text || !before || !/^ ?\p{L}/u.test(after), isNumbered: true };
  }
  if (filled + empty)
    return {
      clock: { ...secrecy, name: bare, value: filled.length, size: (filled + empty).length },
      isPlain: true,
      isNumbered: true,
    };
  const number = numberIn(bare);
  const joints = called === text ? ["after", "set off", "dashed"] : ["after", "set off", "dashed", "before"];
  const isNumbered =
    number !== null &&
    joints.includes(number.joint) &&
    (called !== text || number.value <= LARGEST_LIKELY_SIZE);
  const sized = isNumbered
    ? { name: number.name, size: number.value }
    : { name: bare, size: CLOCK_SIZES.usual };
  return { clock: { ...secrecy, ...sized }, isPlain: called !== text, isNumbered };
}

/** X2: a clock's kind is never read from its name. Danger comes first, since no success is then offered to tick it. */
const waysOf = (clock: TypedItem): TypedItem[] => [
  { ...clock, pressure: true },
  { ...clock, pressure: false },
];

export const readClock = (text: string): Ways => ({ ways: waysOf(clockIn(text).clock), inDoubt: false });

export function readFactOrClock(text: string): Ways {
  const { clock, isPlain, isNumbered } = clockIn(text);
  const [clocks, facts] = [waysOf(clock), readFact(text).ways];
  if (!isPlain && !isNumbered) return { ways: [...facts, ...clocks.slice(0, 1)], inDoubt: false };
  return { ways: [...clocks, ...facts.slice(0, 1)], inDoubt: !isPlain };
}

/** X3: the clock that a threat's line names at its end: "-> Alarm", or ", tick Alarm by 2". */
function tickIn(line: string): { rest: string; clock?: string; by?: number } {
  const found =
    spoken` ?(?:[-=–—]+>|[→⇒](?: ${"tick"})?|(?:[,;:.]| [-–—]) ${"tick"}(?= )) ?(?:${"tick"} )?(.+?)(?: (?:by |[+x×])(\d+))?\.?$`.exec(
      line,
    );
  if (!found?.index) return { rest: line };
  return {
    rest: line.slice(0, found.index),
    clock: unquoted(found[1] ?? ""),
    ...(found[2] && { by: Number(found[2]) }),
  };
}

export function readThreat(line: string): Ways {
  const { rest: text, ...tick } = tickIn(line);
  const {
    text: name,
    kind = "complication",
    severity,
    level,
  } = parseConsequence(text, Object.fromEntries(KINDS.map((id) => [id, []])));
  const whole = { name: text, kind: "complication" };
  const ways =
    name && name !== text
      ? [{ name, kind, severity, level }, whole]
      : [whole, { name: text, kind: "harm", level: 1 }];
  // "3 guards arrive" is as likely to be a count as a level.
  return {
    ways: ways.map((it) => ({ ...it, ...tick })),
    inDoubt: level !== undefined && /^\d+ \p{Ll}/u.test(text),
  };
}

/** Text typed on the row of a foe or a character can be Harm, as well as a Fact or a clock. */
export function readHarmOrMore(text: string): Ways {
  const [others, [harm]] = [readFactOrClock(text), readHarm(text).ways];
  const isHarm = harm && harmIn(secrecyIn(text).name) && others.ways[0]?.value === undefined;
  return { ...others, ways: isHarm ? [harm, ...others.ways] : [...others.ways, ...(harm ? [harm] : [])] };
}
