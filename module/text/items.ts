// Parses what is typed or pasted into a field for adding Items, on a sheet or in the Table window.
import * as shape from "../rules/shape.ts";
import { namesake, type PlainItem } from "../rules/actors.ts";
import { ensureClockSize } from "../rules/clocks/state.ts";
import { ensureHarmLevel } from "../rules/effects/harm.ts";
import { CLOCK_SIZES, HARM_LEVELS, LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { parseHarm } from "./consequence.ts";
import { takeDetails } from "./details.ts";
import {
  listedIn,
  readFact,
  readGear,
  readHarm,
  readSkill,
  secrecyIn,
  spreadSkills,
  type TypedItem,
  type Ways,
} from "./item-line.ts";
import { leadingMarks, marksIn, speaksOfSecret, type ItemType, type Marks } from "./marks.ts";
import { normalise } from "../rules/names.ts";
import { outline, type Block } from "./outline.ts";
import { distinct, type Line } from "./readings.ts";
import { readClock, readFactOrClock, readHarmOrMore, readThreat } from "./scene-line.ts";
import { unquoted, visible } from "../rules/typography.ts";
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
export const isOnTable = (type: TypedType): type is "scene" | "member" =>
  type === "scene" || type === "member";

/** The type of the Item that a reading makes. */
export function typeMade(field: TypedType, { type, size, level }: TypedItem): ItemType {
  if (!isOnTable(field)) return type ?? field;
  return type ?? (size !== undefined ? "clock" : level === undefined ? "fact" : "harm");
}

/** Refuses text marked as secret, for a field whose Items cannot be secret and would show that text to everyone. */
export const ensureNoSecret = (text: string) => ensure(!secrecyIn(visible(text)).secret, "cannotBeSecret");

/** Stands in for a name in quotes while the rest of its line is read, so that nothing in the name is taken for a mark. */
const QUOTED = "\ue000";

/** The readings of one Item. What is in quotes at the start is its name, whatever it has in it. */
function readOne(type: TypedType, text: string, details: readonly string[], isMarked: boolean): Ways {
  const [quoted, name = ""] = (isMarked ? /^"(.+)"/ : /^"([^"]+)"/).exec(text) ?? [];
  const line = quoted ? QUOTED + text.slice(quoted.length) : text;
  const taken = takeDetails(isOnTable(type) ? "fact" : type, line, details);
  const { ways, inDoubt } = READERS[type](
    quoted && type === "harm" ? taken.text.replace(/^(.) (\d)$/, "$2 $1") : taken.text,
  );
  const restored = (it: string) => (it === QUOTED ? name : unquoted(it).replace(QUOTED, () => quoted ?? ""));
  const [first] = ways;
  return {
    ways: ways.map((it) => ({
      ...it,
      ...taken.fields,
      ...(taken.fields.level && { kind: taken.fields.kind ?? "harm" }),
      name: restored(it.name),
    })),
    // A number that is left in a name may have been meant as something else, and so may a word for secrecy.
    inDoubt:
      inDoubt ||
      taken.unread.length > 0 ||
      /\d/.test(first?.name ?? "") ||
      (type !== "threat" && !first?.secret && speaksOfSecret(first?.name ?? "")),
  };
}

/** Reads a line both as one Item and as a list: "Strong, Stubborn" is likely two, "Tall, dark and handsome" one. */
function readLine(
  type: TypedType,
  typed: string,
  details: readonly string[],
  isMarked: boolean,
): Omit<Line<TypedItem>, "text"> {
  const isQuoted = isMarked && typed.startsWith('"') && !/", "/.test(typed);
  const text = type === "skill" && !isQuoted ? spreadSkills(typed) : typed;
  const { ways, inDoubt } = readOne(type, text, details, isMarked);
  const whole = ways.map((item) => [item]);
  const parts =
    type === "threat" || isQuoted || /^"[^"]*"[^,;]*$/.test(text)
      ? []
      : listedIn(text).map((part) => readOne(type, part, [], false));
  const several = parts.flatMap((part) => part.ways.slice(0, 1));
  if (parts.length < 2 || details.length || !several.every(({ name }) => /\p{L}/u.test(name)))
    return { readings: whole, inDoubt };
  // Each part of "Ride +1, Sail +2" has its own number, so it cannot be one name.
  if (parts.every((it) => !it.inDoubt) && several.every((it) => (it.rating ?? it.size) !== undefined))
    return { readings: [several], inDoubt: false };
  const [first, ...later] = several.map(({ name }) => /^\p{Ll}/u.test(name));
  const isSentence = !first && later.includes(true) && !/[;；]/.test(text);
  const split =
    ways[0]?.secret && spoken`^\W*${"secret"}`.test(text)
      ? several.map((it) => ({ ...it, secret: true }))
      : several;
  return { readings: isSentence ? [...whole, split] : [split, ...whole], inDoubt: true };
}

/** The marks that hold for a line: its own, or else those of the label above it. */
export function marksOf(
  field: TypedType,
  { text, scope }: Pick<Block, "text" | "scope">,
): { marks: Marks; rest: string } {
  const { marks, rest } = leadingMarks(text.replace(/^[,; ]+| ?[,;，；]$/g, ""));
  // Harm and equipment are also kinds of consequence.
  if ((scope.type ?? field) === "threat" && (marks.type === "harm" || marks.type === "gear"))
    return { marks: { type: "threat" }, rest: text };
  const { type, secret, lasting, pressure } = scope;
  return {
    marks: { secret, lasting, ...(!marks.type || marks.type === type ? { type, pressure } : {}), ...marks },
    rest,
  };
}

/** The readings of one line, in a field or in notes. `usual` is what a line is if no mark says otherwise. */
export function readBlock(
  usual: TypedType,
  block: Pick<Block, "text" | "scope" | "details" | "description">,
): Omit<Line<TypedItem>, "text"> {
  const { marks, rest } = marksOf(usual, block);
  const { type = usual, secret, lasting, pressure } = marks;
  const { readings, inDoubt } = readLine(
    type,
    rest,
    block.details,
    leadingMarks(block.text).marks.type !== undefined,
  );
  const marked = (item: TypedItem): TypedItem => ({
    ...item,
    ...(marks.type && marks.type !== typeMade(usual, item) && { type: marks.type }),
    ...(secret && type !== "threat" && { secret }),
    ...(lasting === false && typeMade(type, item) === "fact" && { lasting }),
    ...(pressure !== undefined && { pressure }),
    ...(block.description && { description: block.description }),
  });
  const isSecret = secret === true && !/\d/.test(rest) && readings[0]?.length === 1;
  return {
    readings: distinct(readings.map((reading) => reading.map(marked))),
    inDoubt: inDoubt && !isSecret,
  };
}

/** Reads the numbers of a list of Harm as levels. That is in doubt for "1.", "2.", "3.", which may only count lines. */
function withNumberAsLevel(block: Block, numbers: readonly number[]) {
  if (block.number === undefined || parseHarm(leadingMarks(block.text).rest)) return undefined;
  const counts = numbers.length > 1 && numbers.every((it, index) => it === index + 1);
  const [item = { name: "" }] = readBlock("harm", block).readings[0] ?? [];
  const readings = [block.number, 1].map((level) => [{ ...item, level }]);
  return {
    readings: counts && numbers.length > HARM_LEVELS.length ? readings.reverse() : readings,
    inDoubt: counts,
  };
}

/** Reads each line of a field. A heading or a label adds no Item. The last reading of a line keeps it as it was typed. */
export function readItems(type: TypedType, typed: string): Line<TypedItem>[] {
  const lines = typed.split(/[\r\n]+/).filter((line) => line.trim());
  shape.list(shape.line, LIMITS.listed)(lines, "list");
  const blocks = outline(typed).filter(({ kind }) => kind !== "other");
  const numbers = blocks.flatMap(({ kind, number }) => (kind === "item" && number) || []);
  return blocks.map((block) => {
    const { kind, raw: text, scope } = block;
    const isHeading = kind === "heading" || kind === "label";
    const named = { ...block, text: block.text.replace(/[:：]$/, ""), scope: { secret: scope.secret } };
    const { readings, inDoubt } = isHeading
      ? {
          readings: [[], readBlock(type, named).readings[0] ?? []],
          inDoubt: !marksIn(block.text) && !text.startsWith("**"),
        }
      : (type === "harm" && withNumberAsLevel(block, numbers)) || readBlock(type, block);
    const [plain] = READERS[isOnTable(type) ? "fact" : type]("x").ways;
    const asTyped = {
      ...plain,
      name: text,
      asTyped: true as const,
      ...(scope.secret && !isHeading && { secret: true }),
    };
    const isOffered = readings.some(([item, other]) => item?.name === text && !other);
    return { text, inDoubt, readings: isOffered ? readings : [...readings, [asTyped]] };
  });
}

/** Refuses an Item that cannot be stored. */
export function ensureSound(item: TypedItem, type?: ItemType): void {
  const { name, level, rating = 0, bonus = 0, quantity = 1, size, value = 0, by = 0 } = item;
  if (size !== undefined) ensureClockSize(size);
  shape.whole(0, size ?? 0)(value, "value");
  shape.whole(0, CLOCK_SIZES.max)(by, "by");
  if (level !== undefined) ensureHarmLevel(level);
  ensure(shape.name(name, "name"), level === undefined ? "needsName" : "harmName");
  for (const it of [item.harmName, item.clock, item.resistWith, item.leaves, ...(item.breaks ?? [])])
    shape.name(it ?? "", "name");
  for (const it of [rating, bonus]) shape.number(it, "number");
  shape.whole(0, Number.MAX_SAFE_INTEGER)(quantity, "quantity");
  if (type === "skill" || type === "gear") ensure(!item.secret && !secrecyIn(name).secret, "cannotBeSecret");
}

/** Merges duplicates, except Harm. Gear adds up its quantities; other Items keep the first spelling and last values. */
export function withoutRepeats(type: TypedType, items: readonly TypedItem[]): TypedItem[] {
  const kept = new Map<unknown, TypedItem>();
  for (const item of items) {
    const key =
      typeMade(type, item) === "harm"
        ? kept.size
        : `${typeMade(type, item)} ${normalise(item.name)} ${item.bonus ?? item.size ?? item.level ?? 0}`;
    const earlier = kept.get(key);
    const count = earlier &&
      typeMade(type, item) === "gear" && { quantity: (earlier.quantity ?? 1) + (item.quantity ?? 1) };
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
