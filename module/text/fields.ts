// The table of Item types and their fields. Reading a line, writing one, and an Item's stored data all come from it.
import { CLOCK_SIZES } from "../rules/basics/limits.ts";
import { straight } from "../rules/basics/typography.ts";
import { SEVERITIES } from "../rules/model/consequence.ts";
import { parseHarm, readConsequence } from "./consequence.ts";
import { signedIn } from "./numbers.ts";
import { spoken } from "./vocabulary.ts";

/** The fields that a line can give. Actors and clocks are given by name, and `description` is Markdown. */
export interface ItemFields {
  description?: string;
  secret?: boolean;
  lasting?: boolean;
  about?: string;
  weight?: number;
  retired?: boolean;
  rating?: number;
  level?: number;
  cause?: string;
  bonus?: number;
  quantity?: number;
  broken?: boolean;
  settled?: boolean;
  size?: number;
  value?: number;
  pressure?: boolean;
  kind?: string;
  severity?: string;
  text?: string;
  harmName?: string;
  clock?: string;
  by?: number;
  resistWith?: string;
  breaks?: string[];
  leaves?: string;
  leavesForGood?: boolean;
  on?: string[];
}

/** Fields that stand on an Item's own line, beside its name. */
interface Figure {
  /** The fields that the text has, and the name that is left without them. */
  read(text: string): (ItemFields & { name: string }) | undefined;
  write(name: string, item: Required<ItemFields>): string;
}

/** A field that has an indented line of its own, such as "weight: 2". */
export interface Detail {
  word: string;
  read(value: string, soFar: ItemFields): ItemFields | undefined;
  /** The value of each line to write. `true` writes the word alone, and anything else that is falsy writes no line. */
  write(item: Required<ItemFields>): (string | boolean)[];
}

interface Row {
  /** Each stored field, with the value that it has if the line gives none. */
  usual: ItemFields;
  /** Where a field is in the Item's `system`, if not under its own name. */
  paths?: Partial<Record<keyof ItemFields, string>>;
  /** In the order in which they are written. */
  figures: Figure[];
  details: Detail[];
}

type KeyOf<T> = {
  [K in keyof ItemFields]-?: ItemFields[K] extends T | undefined ? K : never;
}[keyof ItemFields];

const words = (word: string, key: KeyOf<string>): Detail => ({
  word,
  read: (value) => (value ? { [key]: value } : undefined),
  write: (item) => [item[key]],
});

const count = (word: string, key: KeyOf<number>, usual: number): Detail => ({
  word,
  read: (value) => (/^\d{1,2}$/.test(value) ? { [key]: Number(value) } : undefined),
  write: (item) => [item[key] !== usual && String(item[key])],
});

const flag = (key: KeyOf<boolean>): Detail => ({
  word: key,
  read: (value) => (value ? undefined : { [key]: true }),
  write: (item) => [item[key]],
});

const several = (word: string, key: KeyOf<string[]>): Detail => ({
  word,
  read: (value, soFar) => (value ? { [key]: [...(soFar[key] ?? []), value] } : undefined),
  write: (item) => item[key],
});

const leaves = (word: string, leavesForGood: boolean): Detail => ({
  word,
  read: (value) => (value ? { leaves: value, leavesForGood } : undefined),
  write: (item) => [item.leavesForGood === leavesForGood && item.leaves],
});

export const withSign = (value: number) => (value < 0 ? String(value) : `+${value}`);

/** Takes the numbers that `pattern` finds off the text. */
function taking(text: string, pattern: RegExp): { name: string; numbers: number[] } | undefined {
  const found = pattern.exec(straight(text));
  if (!found) return undefined;
  const name = text.slice(0, found.index) + text.slice(found.index + found[0].length);
  return { name: name.trim(), numbers: found.slice(1).filter(Boolean).map(Number) };
}

/** A number with no sign after a name: "Ride 2", "Ride: 2", "Ride (2)". */
const BARE_NUMBER = /(?<=[^\s\d,.-])(?: ?[:,=] ?| ?[([]| )(\d+)[)\]]?$/;

const rating: Figure = {
  read(text) {
    const signed = signedIn(text);
    if (signed) return { name: signed.name, rating: signed.value };
    const bare = taking(text, BARE_NUMBER) ?? taking(text, /^(\d+) /);
    return bare && { name: bare.name, rating: bare.numbers[0] };
  },
  write: (name, item) => `${name} ${withSign(item.rating)}`,
};

const level: Figure = {
  read(text) {
    const harm = parseHarm(text.replace(spoken`(?<=\p{L})(?= ${"level"} ?\d+$)`, ","));
    if (harm) return harm;
    const bare = taking(text, / - (\d+)$/) ?? taking(text, BARE_NUMBER);
    return bare && { name: bare.name, level: bare.numbers[0] };
  },
  write: (name, item) => `${item.level} ${name}`,
};

const quantity: Figure = {
  read(text) {
    const found = taking(text, /(?:^|,? |(?=[×(]))\(?(?:[x×] ?(\d+)|(\d+) ?[x×])\)?(?=[ ,]|$)/i);
    return found?.name ? { name: found.name, quantity: found.numbers[0] } : undefined;
  },
  write: (name, item) => (item.quantity === 1 ? name : `${name} x${item.quantity}`),
};

const bonus: Figure = {
  read(text) {
    const signed = signedIn(text);
    return signed && { name: signed.name, bonus: signed.value };
  },
  write: (name, item) => (item.bonus ? `${name} ${withSign(item.bonus)}` : name),
};

/** A clock that is drawn, as in "[x][ ][ ][ ]". */
const BOXES = /(?:(?: ?\[[ x]?\]){2,24}|(?: ?[☐☑☒□■○●]){2,24})$/i;

/** Whether a text ends as a clock does. That makes a clock of a line that has no mark. */
export const endsAsClock = (text: string) =>
  BOXES.test(text) || /(?:^|[ (:[])\d+ ?\/ ?\d+[)\]]?$/.test(straight(text));

const segments: Figure = {
  read(text) {
    const drawn = BOXES.exec(text);
    if (drawn) {
      const counted = (boxes: RegExp) => drawn[0].match(boxes)?.length ?? 0;
      const name = text.slice(0, drawn.index).replace(/ ?[:,-]$/, "");
      return { name, value: counted(/[x☑☒■●]/gi), size: counted(/[^ x\]]/gi) };
    }
    const filled = taking(text, spoken`(?: ?[:,-])? ?[([]?(?<![\d/])(\d+) ?(?:/|${"of"}) ?(\d+)[)\]]?$`);
    if (filled) return { name: filled.name, value: filled.numbers[0], size: filled.numbers[1] };
    const empty = taking(text, / ?[([](\d+)(?:[ -]\p{L}+)?[)\]]$/u);
    return empty && { name: empty.name, size: empty.numbers[0] };
  },
  write: (name, item) => `${name} ${item.value}/${item.size}`,
};

/** Whether a name is only words, so that it needs no quotes unless one of them is the grammar's. */
export const isOnlyWords = (name: string) =>
  /^\p{L}[\p{L}\p{M}]*(?:(?:['’]s? |[ '’-])\p{L}[\p{L}\p{M}]*)*$/u.test(name);

const dealsOwnHarm = ({ kind, harmName }: ItemFields) => kind === "harm" && !harmName;

const consequence: Figure = {
  read(line) {
    const { text: name, ...fields } = readConsequence(line);
    return name === line ? undefined : { name, ...fields };
  },
  write(name, item) {
    const harm = dealsOwnHarm(item) ? `${item.level} ${name}` : name;
    return isOnlyWords(item.clock) && !spoken`^${"tick"} `.test(item.clock)
      ? `${harm} -> ${item.clock}`
      : harm;
  },
};

const THREAT_DETAILS: Detail[] = [
  {
    word: "deals",
    read: (value) =>
      /^[1-4](?: |$)/.test(value)
        ? { kind: "harm", level: Number(value[0]), harmName: value.slice(2) }
        : undefined,
    write: (item) => [item.kind === "harm" && !dealsOwnHarm(item) && `${item.level} ${item.harmName}`],
  },
  { ...words("kind", "kind"), write: ({ kind }) => [kind !== "harm" && kind !== "complication" && kind] },
  {
    ...words("severity", "severity"),
    read: (severity) => (SEVERITIES.some((it) => it === severity) ? { severity } : undefined),
  },
  words("says", "text"),
  {
    ...words("ticks", "clock"),
    write: (item) => [!consequence.write("", item).includes("->") && item.clock],
  },
  count("ticks by", "by", 0),
  words("resist with", "resistWith"),
  several("breaks", "breaks"),
  leaves("leaves", false),
  leaves("leaves for good", true),
  several("leaves it on", "on"),
];

/** A type's name is also its mark, so each has its words in vocabulary.ts. */
const TABLE = {
  fact: {
    usual: { secret: false, weight: 1, retired: false, lasting: true, about: "" },
    figures: [],
    details: [words("about", "about"), count("weight", "weight", 1), flag("retired")],
  },
  skill: { usual: { rating: 0 }, figures: [rating], details: [] },
  harm: {
    usual: { secret: false, level: 1, cause: "" },
    figures: [level],
    details: [words("cause", "cause")],
  },
  gear: {
    usual: { bonus: 0, quantity: 1, broken: false },
    figures: [quantity, bonus],
    details: [flag("broken")],
  },
  clock: {
    usual: { secret: false, size: CLOCK_SIZES.usual, value: 0, pressure: true },
    paths: { value: "start" },
    figures: [segments],
    details: [],
  },
  thread: { usual: { secret: false, settled: false }, figures: [], details: [flag("settled")] },
  threat: {
    usual: {
      kind: "complication",
      severity: "",
      text: "",
      resistWith: "",
      level: 1,
      harmName: "",
      breaks: [],
      leaves: "",
      leavesForGood: false,
      on: [],
      clock: "",
      by: 0,
    },
    paths: {
      level: "harm.level",
      harmName: "harm.name",
      breaks: "gear",
      leaves: "fact.name",
      leavesForGood: "fact.lasting",
      on: "fact.on",
      clock: "tick.clock",
      by: "tick.by",
    },
    figures: [consequence],
    details: THREAT_DETAILS,
  },
} satisfies Record<string, Row>;

export type ItemType = keyof typeof TABLE;

export const ITEM_TYPES = Object.keys(TABLE) as ItemType[];

export const rowOf = (type: ItemType): Row => TABLE[type];

export const canBeSecret = (type: ItemType) => "secret" in rowOf(type).usual;

/** An Item as a line gives it. A field that is left out has its usual value. */
export interface TypedItem extends ItemFields {
  type: ItemType;
  name: string;
  /** It is a thread that was marked as what someone wants. */
  isWant?: true;
}

/** The Item with each of its type's fields. The cast is safe for those fields, which are all that its row reads. */
export const filled = (item: TypedItem) => ({ ...rowOf(item.type).usual, ...item }) as Required<TypedItem>;

/** X10: the Item as an actor of this type gets it. An npc's thread starts secret, and so does any want but a character's. */
export function asHeldBy(holderType: string | undefined, item: TypedItem): TypedItem {
  const startsSecret = holderType === "npc" || (item.isWant && holderType !== "character");
  return item.type === "thread" && startsSecret ? { ...item, secret: true } : item;
}
