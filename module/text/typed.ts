// Reads a field for adding Items. A switch beside a line writes its choice into the line, so the text is the only state.
import { LIMITS } from "../rules/basics/limits.ts";
import { normalise } from "../rules/basics/names.ts";
import * as shape from "../rules/basics/shape.ts";
import { visible } from "../rules/basics/typography.ts";
import { namesake, type PlainItem } from "../rules/model/items.ts";
import { readConsequence, type TypedConsequence } from "./consequence.ts";
import { canBeSecret, type TypedItem } from "./fields.ts";
import { itemsOn, listedIn, printItem, withSize, type Usual } from "./items.ts";
import { coveredAmong, hidesWhatIsUnder, isIntroduction, type Labels, marksOn } from "./labels.ts";
import { asMarkdown } from "./markdown.ts";
import { isSecretQuote, type Marks, roleIn } from "./marks.ts";
import { cleaned, type Edit, endsInColon, type Line, outline } from "./outline.ts";
import { quoted } from "./quotes.ts";

export const SWITCHES = [
  "harm",
  "complication",
  "danger",
  "progress",
  "person",
  "place",
  "one",
  "several",
  "asTyped",
] as const;

export interface Switch extends Edit {
  name: (typeof SWITCHES)[number];
}

/** One line of a field: what it makes, and the switches beside it. Their offsets are those of the cleaned text. */
export interface Typed<T> {
  text: string;
  makes: T[];
  switches: Switch[];
}

const firstLineOf = (item: TypedItem) => printItem(item, true).split("\n")[0] ?? "";

/** The line that gives the other of Harm and a complication. */
function otherKind(
  typed: string,
  { kind, text, clock, by }: TypedConsequence,
): Pick<Switch, "name" | "text"> {
  const tick = clock ? ` -> ${clock}${by ? ` by ${by}` : ""}` : "";
  if (kind === "complication") {
    const [, name = text, level = 1] = /^(.+?)(?: \(|[:,] )([1-4])\)?$/.exec(text) ?? [];
    return { name: "harm", text: `${level} ${name}${tick}` };
  }
  const words = clock ? typed.slice(0, typed.lastIndexOf(text) + text.length) : typed;
  return { name: "complication", text: quoted(words) + tick };
}

function switchesFor(line: Line, items: readonly TypedItem[], usual: Usual, labels: Labels): Switch[] {
  const { from, to, raw } = line;
  const [item, other] = items;
  const marked = marksOn(line, labels);
  const words = marked?.rest ?? line.text;
  const lead = (it: TypedItem) => firstLineOf({ ...it, name: "x" }).replace(/:.*/, ": ");
  const found: Pick<Switch, "name" | "text">[] = [];
  if (item && other) found.push({ name: "one", text: lead(item) + asMarkdown(quoted(words)) });
  if (item && !other) {
    const parts = item.description || item.type === "threat" ? [] : listedIn(words);
    if (parts.length > 1)
      found.push({ name: "several", text: lead(item) + parts.map(asMarkdown).join("; ") });
    if (item.type === "clock")
      found.push({
        name: item.pressure ? "progress" : "danger",
        text: lead({ ...item, pressure: !item.pressure }) + withSize(asMarkdown(words)),
      });
    if (item.type === "threat") {
      const { name, text } = otherKind(words, readConsequence(words));
      found.push({ name, text: (marked ? "threat: " : "") + asMarkdown(text) });
    }
  }
  const type = usual === "scene" || usual === "member" ? "fact" : usual;
  const typed = visible(`${"#".repeat(line.level)} ${raw}`);
  const isAsTyped =
    raw.includes('"') || (!other && item?.name === typed && item.type === type && !item.secret);
  if (!isAsTyped && !other) found.push({ name: "asTyped", text: `${type}: ${asMarkdown(quoted(typed))}` });
  return found.map((it) => ({ ...it, from: it.name === "asTyped" && line.level ? line.start : from, to }));
}

/**
 * Each line of a field is an Item, but for a heading or a label, which says what is under it.
 * In a field that `asksForSeveral`, a line that is no bullet is a list.
 */
export function readField(
  typed: string,
  usual: Usual,
  labels: Labels,
  asksForSeveral = false,
): Typed<TypedItem>[] {
  const text = cleaned(typed);
  const filledLines = text.split("\n").filter((line) => line.trim());
  shape.list(shape.line, LIMITS.listed)(filledLines, "list");
  function read(lines: readonly Line[], outer: Marks): Typed<TypedItem>[] {
    const covered = coveredAmong(lines, labels, () => false);
    return lines.flatMap((line) => {
      const list: Marks = covered.has(line) ? { ...outer, secret: true } : outer;
      if (line.kind === "quote")
        return read(line.children, isSecretQuote(line.raw) ? { ...list, secret: true } : list);
      if (!/[^\s,;:|-]/.test(line.text) || line.kind === "columns") return read(line.children, list);
      const own = marksOn(line, labels);
      const isAboveList = line.children.length > 0 && isIntroduction(line);
      const isLabel = own ? !own.rest : line.kind === "heading" || endsInColon(line) || isAboveList;
      const isProse = isLabel || line.text.startsWith("[!") || roleIn(line.text)?.role === "text";
      const { items, details } = isProse
        ? { items: [], details: [] }
        : itemsOn(line, list, usual, labels, asksForSeveral);
      const isSecret = hidesWhatIsUnder(line) || items.some((it) => it.secret);
      const inner: Marks = { ...list, ...(isLabel && own?.marks), ...(isSecret && { secret: true }) };
      const rest = line.children.filter((it) => !details.includes(it));
      return [
        { text: line.raw, makes: items, switches: switchesFor(line, items, usual, labels) },
        ...read(rest, inner),
      ];
    });
  }
  return read(outline(text), {});
}

/** What a GM types on a failed Throw's card. It is read as a threat's line is. */
export function readConsequenceField(typed: string): Typed<TypedConsequence>[] {
  const text = visible(typed);
  if (!text) return [];
  const consequence = readConsequence(text);
  const found = [otherKind(text, consequence)];
  if (consequence.clock ?? consequence.severity) found.push({ name: "asTyped", text: quoted(text) });
  const switches = found.map((it) => ({ ...it, from: 0, to: typed.length }));
  return [{ text, makes: [consequence], switches }];
}

/** Merges duplicates, except Harm. Gear adds up its quantities. Others keep the first spelling, and the last values. */
export function withoutRepeats(items: readonly TypedItem[]): TypedItem[] {
  const kept = new Map<unknown, TypedItem>();
  for (const item of items) {
    const figure = item.bonus ?? item.size ?? item.level ?? 0;
    const key = item.type === "harm" ? item : `${item.type} ${normalise(item.name)} ${figure}`;
    const earlier = kept.get(key);
    const merged = { ...earlier, ...item, name: (earlier ?? item).name };
    if (earlier && item.type === "gear") merged.quantity = (earlier.quantity ?? 1) + (item.quantity ?? 1);
    kept.set(key, merged);
  }
  return [...kept.values()];
}

/** The actor's existing Fact, Skill or clock of this name, and the change that typing it again would make. */
export function alreadyHeld(typed: TypedItem, items: readonly PlainItem[]) {
  const { rating, secret } = typed;
  const held = namesake(items, typed);
  if (held?.type === "skill")
    return { held, change: rating !== undefined && rating !== held.rating && { rating } };
  if (!held || !canBeSecret(typed.type)) return undefined;
  return { held, change: secret === true && "secret" in held && !held.secret && { secret } };
}
