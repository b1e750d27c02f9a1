// The marks that are written before a colon to say what a line is: "secret danger:", "Threats:", "Scene:".
import { ensure } from "../rules/basics/refusal.ts";
import { tidy, unquoted, visible } from "../rules/basics/typography.ts";
import { ITEM_TYPES, type ItemType } from "./fields.ts";
import { withQuotesHeld } from "./quotes.ts";
import { type Meaning, spoken } from "./vocabulary.ts";

export interface Marks {
  type?: ItemType;
  secret?: true;
  lasting?: false;
  pressure?: boolean;
  isWant?: true;
}

const MARKS: [Meaning, Marks][] = [
  ["secret", { secret: true }],
  ["passing", { lasting: false }],
  ["progress", { type: "clock", pressure: false }],
  ["danger", { type: "clock", pressure: true }],
  ["wants", { type: "thread", isWant: true }],
  ...ITEM_TYPES.map((type): [Meaning, Marks] => [type, { type }]),
];

const LONGEST_MARKS = 60;

/** What these words mark, or undefined unless each of them is a mark. */
export function marksIn(words: string): Marks | undefined {
  if (words.length > LONGEST_MARKS) return undefined;
  const marks: Marks = /🔒|🤫/u.test(words) ? { secret: true } : {};
  let rest = words.replace(/^[^\p{L}\d"“]+|[^\p{L}\d"”]+$/gu, "");
  do {
    const found = MARKS.find(([meaning]) => spoken`^${meaning}(?:,? |$)`.test(rest));
    if (!found) return undefined;
    Object.assign(marks, found[1]);
    rest = rest.replace(spoken`^${found[0]}(?:,? |$)`, "");
  } while (rest);
  return marks;
}

/** Takes the marks off the start of a line. There may be several, each with its colon. */
export function leadingMarks(text: string): { marks: Marks; rest: string } | undefined {
  const [lead = "", words = ""] = /^([^:：]{1,60})[:：] ?/.exec(text) ?? [];
  const marks = marksIn(words);
  if (!marks) return undefined;
  const rest = text.slice(lead.length);
  const more = leadingMarks(rest);
  return { marks: { ...marks, ...more?.marks }, rest: more?.rest ?? rest };
}

/** Takes a mark that may stand anywhere off a text: "secret: Spy" (also after a number), "Spy (secret)", "Spy - secret". */
function without(mark: "secret" | "passing", text: string): string {
  const patterns = [
    spoken`(?<=^|^\d+[.)]? )${mark}(?: ${"fact"}| ${"harm"}| ${"clock"})?(?: ?[:：]| [-–—] )`,
    spoken`[([]${mark}[.!]{0,3}[)\]]`,
    spoken`(?: [-–—]|(?<=\d)) ${mark}$`,
    spoken`(?:^| )#${mark}(?= |$)`,
    ...(mark === "secret" ? [/🔒|🤫/gu] : []),
  ];
  return tidy(patterns.reduce((rest, pattern) => rest.replace(pattern, " "), text));
}

/** Takes the marks of secrecy and of a passing Fact off a text whose quotes are held. */
export function looseMarks(text: string): { marks: Marks; rest: string } {
  const open = without("secret", text);
  const rest = without("passing", open);
  const marks: Marks = {
    ...(open !== tidy(text) && { secret: true }),
    ...(rest !== open && { lasting: false }),
  };
  return { marks, rest };
}

/** A typed name without any mark of secrecy, and whether it had one. */
export function secrecyIn(text: string): { name: string; secret?: true } {
  const held = withQuotesHeld(text);
  const open = without("secret", held.text);
  return open === tidy(held.text) ? { name: text } : { name: unquoted(held.restored(open)), secret: true };
}

/** Refuses text marked as secret, for a field whose Items cannot be secret and would show that text to everyone. */
export const ensureNoSecret = (text: string) => ensure(!secrecyIn(visible(text)).secret, "cannotBeSecret");

/** The one guess that is made about a line's words. It only ever hides. */
export const looksSecret = (text: string) =>
  spoken`(?<!\p{L})${"secret"}(?!\p{L})|^\W{0,3}[gd]m\W{0,3}$|^[gd]m:|🔒|🤫`.test(text) ||
  /[([](?:do ?n.?t|do not|never) (?:show|tell|reveal)\b/i.test(text) ||
  /\b(?:secretly|unbeknown|unknown to|(?:players|pcs|party) (?:do(?:es)? ?n.t|(?:must|should) ?n.t) know)/i.test(
    text,
  );

/** Whether a quotation, given without its signs, starts as "[!secret]" does. */
export function isSecretCallout(quotation: string): boolean {
  const [, word = "", title = ""] = /^\[!([\w-]{1,30})\](.{0,200})/.exec(quotation) ?? [];
  return looksSecret(word) || looksSecret(title);
}

/** Whether a quotation is a secret callout, or starts with a label such as "GM only:". */
export const isSecretQuote = (quotation: string) =>
  isSecretCallout(quotation) ||
  looksSecret(/^(?:[^:\n]{1,40}:|\*\*[^*\n]{1,40}\*\*)/.exec(quotation)?.[0] ?? "");

/** What a heading or a line can be, other than Items. "text" says that it is only prose. */
export const ROLES = ["scene", "foe", "ally", "bystander", "standing", "character", "table", "text"] as const;

export type Role = (typeof ROLES)[number];

/** The role that is written before a line's colon, as in "Scene: The Docks", and the rest of the line. */
export function roleIn(text: string): { role: Role; rest: string; secret: boolean } | undefined {
  const [lead = "", words = ""] = /^([^:：]{1,40}?) ?[:：] ?(?=.)/.exec(text) ?? [];
  const word = words.replace(/^\P{L}+/u, "").replace(spoken`^${"secret"} `, "");
  const role = word && ROLES.find((it) => spoken`^${it}$`.test(word));
  return role ? { role, rest: text.slice(lead.length), secret: looksSecret(words) } : undefined;
}
