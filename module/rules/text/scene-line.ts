// The ways to take what a GM types for a scene: "Alarm 0/4", "secret: Hidden Door", "severe exposure Seen".
import { KINDS } from "../consequence/state.ts";
import { CLOCK_SIZES } from "../limits.ts";
import { parseConsequence } from "./consequence.ts";
import { numberIn, readFact, type TypedItem, type Ways } from "./item-line.ts";
import { unmarked } from "./lists.ts";
import { straight } from "./typography.ts";

/** A larger number after a name is taken for a part of it, as in "Room 101". */
const LIKE_A_SIZE = 20;

const CLOCK_WORD = /^clock ?[:：] ?| ?[([]clock[)\]]$/i;
/** A clock with such a word in its name is likelier to stand for danger than for progress. */
const DANGER = /\b(alarm|alert|danger|doom|suspicio|reinforce|collaps|flood|pursu|caught|heat\b)/i;
const FRACTION =
  /^[([]?(\d+) ?(?:\/|of) ?(\d+)[)\]]?:? | ?[:,-]? ?[([]?(?<!\d)(\d+) ?(?:\/|of) ?(\d+)[)\]]?$/i;

/** `isPlain`: it can hardly be anything but a clock. */
function clockIn(typed: string): { clock: TypedItem; isPlain: boolean; isNumbered: boolean } {
  const [{ name: text, ...secrecy } = { name: typed }] = readFact(
    typed.replace(CLOCK_WORD, "").replace(/^secret clock/i, "secret"),
  ).ways;
  const bare = text.replace(CLOCK_WORD, "").replace(/(?<=\d)[ -]segments?(?=[)\]]?$)/i, "");
  const isCalled = bare !== text || CLOCK_WORD.test(typed) || /^secret clock/i.test(typed);
  const fraction = FRACTION.exec(straight(bare));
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
    (isCalled || found.value <= LIKE_A_SIZE);
  const sized = isNumbered
    ? { name: found.name, size: found.value }
    : { name: bare, size: CLOCK_SIZES.usual };
  return { clock: { ...secrecy, ...sized }, isPlain: isCalled, isNumbered };
}

export function readClock(text: string): Ways {
  const { clock } = clockIn(text);
  const ways = [clock, { ...clock, pressure: true }];
  return { ways: DANGER.test(clock.name) ? ways.reverse() : ways, inDoubt: false };
}

export function readFactOrClock(text: string): Ways {
  const { isPlain, isNumbered } = clockIn(text);
  const [clocks, facts] = [readClock(text).ways, readFact(text).ways];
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
