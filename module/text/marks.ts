// The words that say what a line is, before its colon or above its list: "secret danger:", "Threats", "## NPCs".
import { spoken, type Meaning } from "./vocabulary.ts";

const ITEM_TYPES = ["fact", "skill", "harm", "gear", "clock", "threat"] as const;

export type ItemType = (typeof ITEM_TYPES)[number];

export interface Marks {
  type?: ItemType;
  secret?: true;
  lasting?: false;
  pressure?: boolean;
}

const MARKS: [Meaning, Marks][] = [
  ["secret", { secret: true }],
  ["passing", { lasting: false }],
  ["progress", { type: "clock", pressure: false }],
  ["danger", { type: "clock", pressure: true }],
  ...ITEM_TYPES.map((type): [Meaning, Marks] => [type, { type }]),
];

/** What these words mark, or undefined unless each of them is a mark. */
export function marksIn(words: string): Marks | undefined {
  const marks: Marks = {};
  let rest = words.replace(/^[^\p{L}\d"]+|[^\p{L}\d"]+$/gu, "");
  do {
    const found = MARKS.find(([meaning]) => spoken`^${meaning}(?:,? |$)`.test(rest));
    if (!found) return undefined;
    Object.assign(marks, found[1]);
    rest = rest.replace(spoken`^${found[0]}(?:,? |$)`, "");
  } while (rest);
  return marks;
}

/** Takes the marks off the start of a line. There may be several, each with its colon. */
export function leadingMarks(text: string): { marks: Marks; rest: string } {
  const [lead = "", words = ""] = /^([^:：]{1,60})[:：] ?/.exec(text) ?? [];
  const marks = marksIn(words);
  if (!marks) return { marks: {}, rest: text };
  const more = leadingMarks(text.slice(lead.length));
  return { marks: { ...marks, ...more.marks }, rest: more.rest };
}

export const speaksOfSecret = (text: string) =>
  spoken`(?<!\p{L})${"secret"}(?!\p{L})|^\W*[gd]m\W*$|^[gd]m:`.test(text);

/** Whether a line's own words suggest that the players are not to know it. */
export const hintsAtSecret = (text: string) =>
  /\b(?:secretly|in secret|unbeknown|unknown to|(?:players|pcs|party) (?:do(?:es)? ?n.t|(?:must|should) ?n.t) know)/i.test(
    text,
  );

/** What a heading of the notes can be. */
export const ROLES = [
  "scene",
  "foe",
  "ally",
  "bystander",
  "standing",
  "character",
  "table",
  "skills",
  "text",
] as const;

export type Role = (typeof ROLES)[number];

/** The role that a heading gives itself, as in "Scene 2: The Docks", and the rest of it. */
export function roleIn(heading: string): { role: Role; rest: string; secret: boolean } | undefined {
  const [, words = "", rest = ""] =
    /^(?:\d+[.)] )?([^:：]{1,40}?)(?: \d+(?:\.| [-–—]) |(?: \d+)? ?[:：] ?)(.+)$/.exec(heading) ?? [];
  const word = words.replace(spoken`^${"secret"} `, "");
  const role = ROLES.find((it) =>
    it === "text" ? /^text$/i.test(word) : it !== "skills" && spoken`^${it}$`.test(word),
  );
  return role && { role, rest, secret: word !== words };
}

const GROUPS: [Meaning, Role][] = [
  ["scenes", "scene"],
  ["foes", "foe"],
  ["allies", "ally"],
  ["factions", "standing"],
  ["characters", "character"],
];

/** The role that a heading or a label such as "Important NPCs" gives to what is under it. */
export const groupIn = (text: string) =>
  GROUPS.find(([meaning]) => spoken`^(?:[\p{L}-]+ ){0,2}${meaning}\P{L}*$`.test(text))?.[1];
