// Parses what a GM types for a scene into readings: "Alarm 0/4", "secret: Hidden Door", "severe exposure Seen".
import { KINDS } from "../consequence/state.ts";
import { CLOCK_SIZES } from "../limits.ts";
import { harmIn, parseConsequence } from "./consequence.ts";
import { readFact, readHarm, secrecyIn, type TypedItem, type Ways } from "./item-line.ts";
import { unmarked } from "./lists.ts";
import { numberIn } from "./numbers.ts";
import { straight } from "./typography.ts";
import { spoken } from "./vocabulary.ts";

/** A trailing number above this is part of the name, as in "Room 101", and not a clock's size. */
const LARGEST_LIKELY_SIZE = 20;

const clockWord = () => spoken`^${"clock"} ?[:：] ?| ?[([]${"clock"}[)\]]$`;
const secretClock = () => spoken`^(${"secret"}) ${"clock"}`;
const fractionPattern = () =>
  spoken`^[([]?(\d+) ?(?:/|${"of"}) ?(\d+)[)\]]?:? | ?[:,-]? ?[([]?(?<!\d)(\d+) ?(?:/|${"of"}) ?(\d+)[)\]]?$`;

/** Reads the text as a clock. `isPlain` means that it clearly is one: it has a fraction or the word "clock". */
function clockIn(typed: string): { clock: TypedItem; isPlain: boolean; isNumbered: boolean } {
  const { name: text, ...secrecy } = secrecyIn(typed.replace(clockWord(), "").replace(secretClock(), "$1"));
  const bare = text.replace(clockWord(), "").replace(/(?<=\d)[ -]segments?(?=[)\]]?$)/i, "");
  const isCalled = bare !== text || clockWord().test(typed) || secretClock().test(typed);
  const fraction = fractionPattern().exec(straight(bare));
  if (fraction) {
    const name = unmarked(
      (bare.slice(0, fraction.index) + bare.slice(fraction.index + fraction[0].length)).trim(),
    );
    const [value, size] = [fraction[1] ?? fraction[3], fraction[2] ?? fraction[4]].map(Number);
    return { clock: { ...secrecy, name, value, size }, isPlain: true, isNumbered: true };
  }
  const found = numberIn(bare);
  const isNumbered =
    found !== null &&
    ["after", "set off", "dashed"].includes(found.joint) &&
    (isCalled || found.value <= LARGEST_LIKELY_SIZE);
  const sized = isNumbered
    ? { name: found.name, size: found.value }
    : { name: bare, size: CLOCK_SIZES.usual };
  return { clock: { ...secrecy, ...sized }, isPlain: isCalled, isNumbered };
}

/** The clock read as progress and as danger. Danger comes first if the name has a word such as "alarm". */
function waysOf(clock: TypedItem): TypedItem[] {
  const ways = [clock, { ...clock, pressure: true }];
  const isDanger = spoken`(?<!\p{L})${"danger"}(?!\p{L})`.test(clock.name);
  return isDanger ? ways.reverse() : ways;
}

export const readClock = (text: string): Ways => ({ ways: waysOf(clockIn(text).clock), inDoubt: false });

export function readFactOrClock(text: string): Ways {
  const { clock, isPlain, isNumbered } = clockIn(text);
  const [clocks, facts] = [waysOf(clock), readFact(text).ways];
  if (!isPlain && !isNumbered) return { ways: [...facts, ...clocks.slice(0, 1)], inDoubt: false };
  return { ways: [...clocks, ...facts.slice(0, 1)], inDoubt: !isPlain };
}

export function readThreat(text: string): Ways {
  const {
    text: name,
    kind = "complication",
    severity,
    level,
  } = parseConsequence(text, Object.fromEntries(KINDS.map((id) => [id, []])));
  const whole = { name: text, kind: "complication" };
  return {
    ways:
      name && name !== text
        ? [{ name, kind, severity, level }, whole]
        : [whole, { name: text, kind: "harm", level: 1 }],
    inDoubt: false,
  };
}

/** Text typed on the row of a foe or a character can be Harm, as well as a Fact or a clock. */
export function readHarmOrMore(text: string): Ways {
  const [others, [harm]] = [readFactOrClock(text), readHarm(text).ways];
  const isHarm = harm && harmIn(secrecyIn(text).name) && others.ways[0]?.value === undefined;
  return { ...others, ways: isHarm ? [harm, ...others.ways] : [...others.ways, ...(harm ? [harm] : [])] };
}
