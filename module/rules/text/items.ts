// Parses what is typed or pasted into a field for adding Items, on a sheet or in the Table window.
import { namesake, type PlainItem } from "../actors.ts";
import { ensureClockSize } from "../clocks/state.ts";
import { ensureHarmLevel } from "../effects/harm.ts";
import { HARM_LEVELS } from "../limits.ts";
import { ensure } from "../refusal.ts";
import * as shape from "../shape.ts";
import { parseHarm } from "./consequence.ts";
import { readFact, readGear, readHarm, readSkill, secrecyIn, type TypedItem } from "./item-line.ts";
import { linesOf, type ListLine, partsOf } from "./lists.ts";
import { normalise } from "./names.ts";
import { distinct, type Line } from "./readings.ts";
import { readClock, readFactOrClock, readHarmOrMore, readThreat } from "./scene-line.ts";
import { visible } from "./typography.ts";
import { spoken } from "./vocabulary.ts";

const READERS = {
  skill: readSkill,
  fact: readFact,
  harm: readHarm,
  gear: readGear,
  clock: readClock,
  threat: readThreat,
  scene: readFactOrClock,
  member: readHarmOrMore,
};

export type TypedType = keyof typeof READERS;

/** Whether the field is in the Table window: "scene" is a situation's field, and "member" a foe's or a character's. */
export const isOnTable = (type: TypedType) => type === "scene" || type === "member";

/** The type of the Item that a reading makes. */
export const typeMade = (type: TypedType, { size, level }: TypedItem) =>
  !isOnTable(type) ? type : size !== undefined ? "clock" : level === undefined ? "fact" : "harm";

/** Refuses text marked as secret, for a field whose Items cannot be secret and would show that text to everyone. */
export const ensureNoSecret = (text: string) => ensure(!secrecyIn(visible(text)).secret, "cannotBeSecret");

const label = () => spoken`^\**${"heading"}\**(?: ?[:：]\** ?|$)`;

/** Reads a line both as one Item and as a list: "Strong, Stubborn" is likely two, "Tall, dark and handsome" one. */
function readLine(type: TypedType, text: string): Omit<Line<TypedItem>, "text"> {
  const { ways, inDoubt } = READERS[type](text);
  const whole = ways.map((item) => [item]);
  const parts = partsOf(text);
  const several = parts.flatMap((part) => READERS[type](part).ways.slice(0, 1));
  if (parts.length < 2 || !several.every(({ name }) => /\p{L}/u.test(name)))
    return { readings: whole, inDoubt };
  const [first, ...later] = several.map(({ name }) => /^\p{Ll}/u.test(name));
  const isSentence = !first && later.includes(true) && !/[;；]/.test(text);
  const split =
    ways[0]?.secret && spoken`^\W*${"secret"}`.test(text)
      ? several.map((it) => ({ ...it, secret: true }))
      : several;
  return { readings: isSentence ? [...whole, split] : [split, ...whole], inDoubt: true };
}

/** Reads the numbers of a list of Harm as levels. That is in doubt for "1.", "2.", "3.", which may only count lines. */
function withNumberAsLevel({ bare, number }: ListLine, lines: readonly ListLine[]) {
  if (number === undefined || parseHarm(bare)) return undefined;
  const numbers = lines.flatMap((line) => line.number ?? []);
  const counts = numbers.length > 1 && numbers.every((it, index) => it === index + 1);
  const readings = [number, 1].map((level) => [{ name: bare, level }]);
  return {
    readings: counts && numbers.length > HARM_LEVELS.length ? readings.reverse() : readings,
    inDoubt: counts,
  };
}

/** Reads each line of the text. A heading adds no Item, but the Items under a heading such as "Secret:" are secret. */
export function readItems(type: TypedType, typed: string): Line<TypedItem>[] {
  const lines = linesOf(typed);
  let underSecret = false;
  return lines.map((line) => {
    const { text, bare, isHeading } = line;
    const rest = bare.replace(label(), "");
    const speaksOfSecret =
      !["skill", "gear", "threat"].includes(type) && spoken`(?<!\p{L})${"secret"}(?!\p{L})`.test(bare);
    if (isHeading || (!rest && lines.length > 1)) {
      underSecret = speaksOfSecret;
      return {
        text,
        readings: [[], READERS[type](bare.replace(/^#+ |[:：]$/g, "")).ways.slice(0, 1)],
        inDoubt: Boolean(rest),
      };
    }
    const { readings, inDoubt } =
      (type === "harm" && withNumberAsLevel(line, lines)) || readLine(type, rest || bare);
    const secret = underSecret ? [(readings[0] ?? []).map((it) => ({ ...it, secret: true }))] : [];
    const all = distinct<TypedItem[]>([...secret, ...readings]);
    // A line that mentions secrecy but reads as public is in doubt, so its writer confirms it before others see it.
    return { text, readings: all, inDoubt: inDoubt || (speaksOfSecret && !all[0]?.every((it) => it.secret)) };
  });
}

/** Refuses an Item that cannot be stored. */
export function ensureSound({
  name,
  level,
  rating = 0,
  bonus = 0,
  quantity = 1,
  size,
  value = 0,
}: TypedItem): void {
  if (size !== undefined) ensureClockSize(size);
  shape.whole(0, size ?? 0)(value, "value");
  if (level !== undefined) ensureHarmLevel(level);
  ensure(shape.name(name, "name"), level === undefined ? "needsName" : "harmName");
  for (const it of [rating, bonus]) shape.number(it, "number");
  shape.whole(0, Number.MAX_SAFE_INTEGER)(quantity, "quantity");
}

/** Merges duplicates, except Harm. Gear adds up its quantities; other Items keep the first spelling and last values. */
export function withoutRepeats(type: TypedType, items: readonly TypedItem[]): TypedItem[] {
  const kept = new Map<unknown, TypedItem>();
  for (const item of items) {
    const key =
      typeMade(type, item) === "harm"
        ? kept.size
        : `${normalise(item.name)} ${item.bonus ?? item.size ?? item.level ?? 0}`;
    const earlier = kept.get(key);
    const count = earlier && type === "gear" && { quantity: (earlier.quantity ?? 1) + (item.quantity ?? 1) };
    kept.set(key, { ...earlier, ...item, ...count, name: (earlier ?? item).name });
  }
  return [...kept.values()];
}

/** The actor's existing Fact, Skill or clock of this name, and the change that typing it again would make. */
export function alreadyHeld(type: TypedType, typed: TypedItem, items: readonly PlainItem[]) {
  const { name, rating, secret } = typed;
  const held = namesake(items, { type: typeMade(type, typed), name });
  if (held?.type === "skill")
    return { held, change: rating !== undefined && rating !== held.rating && { rating } };
  return held && "secret" in held
    ? { held, change: secret === true && !held.secret && { secret } }
    : undefined;
}
