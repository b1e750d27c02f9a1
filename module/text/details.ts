// The fields of an Item that its name and number do not give. Each is an indented line, or stands in brackets after it.
import { SEVERITIES } from "../rules/consequence/state.ts";
import type { TypedItem } from "./item-line.ts";
import type { ItemType } from "./marks.ts";
import { spoken } from "./vocabulary.ts";

const DETAILS: [string, (value: string) => Partial<TypedItem> | undefined][] = [
  ["weight", (value) => (/^\d{1,2}$/.test(value) ? { weight: Number(value) } : undefined)],
  ["retired", (value) => (value ? undefined : { retired: true })],
  ["broken", (value) => (value ? undefined : { broken: true })],
  ["cause", (cause) => ({ cause })],
  ["kind", (kind) => ({ kind })],
  ["severity", (severity) => (SEVERITIES.some((it) => it === severity) ? { severity } : undefined)],
  ["says", (text) => ({ text })],
  [
    "deals",
    (value) =>
      /^[1-4](?: |$)/.test(value) ? { level: Number(value[0]), harmName: value.slice(2) } : undefined,
  ],
  ["ticks by", (value) => (/^\d{1,2}$/.test(value) ? { by: Number(value) } : undefined)],
  ["ticks", (clock) => ({ clock })],
  ["resist with", (resistWith) => ({ resistWith })],
  ["breaks", (name) => ({ breaks: [name] })],
  ["leaves for good", (leaves) => ({ leaves, leavesForGood: true })],
  ["leaves it on", (name) => ({ on: [name] })],
  ["leaves", (leaves) => ({ leaves })],
];

/** The fields that one detail gives. Only a few read so much like a phrase that they need no colon. */
function detailIn(text: string): Partial<TypedItem> | undefined {
  const about = spoken`^${"about"}(?: ?: ?| )(.+)$`.exec(text)?.[1];
  if (about) return { about };
  const [, word = "", value = ""] =
    /^(weight|resist with) ([^:].*)$/i.exec(text) ?? /^([a-z ]+?)(?: ?: ?(.+))?$/i.exec(text) ?? [];
  const isFlag = /^(?:retired|broken)$/i.test(word);
  return value || isFlag ? DETAILS.find(([key]) => key === word.toLowerCase())?.[1](value) : undefined;
}

/** Whether an indented line is a detail of the line above. It takes a colon, unless it is one word in small letters. */
export const isDetail = (text: string) => /:|^[a-z]+$/.test(text) && detailIn(text) !== undefined;

const FOR_TYPE: Record<ItemType, (keyof TypedItem)[]> = {
  fact: ["about", "weight", "retired"],
  harm: ["cause"],
  gear: ["broken"],
  threat: ["kind", "severity", "text", "level", "by", "clock", "resistWith", "breaks", "leaves", "on"],
  skill: [],
  clock: [],
};

/** Takes the details that suit this type off a line. `unread` are the indented ones that do not suit it. */
export function takeDetails(type: ItemType, line: string, indented: readonly string[]) {
  let [text, fields] = [line, {} as Partial<TypedItem>];
  function take(detail: string): boolean {
    const found = detailIn(detail);
    if (!found || !FOR_TYPE[type].some((key) => key in found)) return false;
    const joined = (key: "breaks" | "on") => found[key] && { [key]: [...(fields[key] ?? []), ...found[key]] };
    fields = { ...fields, ...found, ...joined("breaks"), ...joined("on") };
    return true;
  }
  for (const [whole, detail = ""] of line.matchAll(/ \(([^()]+)\)/g))
    if (take(detail)) text = text.replace(whole, "");
  const unread = indented.filter((it) => !take(it));
  return { text, fields, unread };
}
