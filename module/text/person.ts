// Reads and writes the name of an npc or a situation with its figures: "Marine x4, +0, out at 1, hidden".
import { HARM_LEVELS, LIMITS } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import * as shape from "../rules/basics/shape.ts";
import { straight } from "../rules/basics/typography.ts";
import { ensureHarmLevel } from "../rules/model/effects/harm.ts";
import { isOnlyWords, withSign } from "./fields.ts";
import { asMarkdown } from "./markdown.ts";
import { looksSecret, secrecyIn } from "./marks.ts";
import { quoted, withQuotesHeld } from "./quotes.ts";
import { spoken } from "./vocabulary.ts";

export interface Person {
  name: string;
  count?: number;
  modifier?: number;
  outAt?: number;
  hidden?: boolean;
  /** It is not the actor of this name that the world has already. */
  isAnother?: boolean;
}

interface Figure {
  /** A place has no numbers, so that "Level -1" is a name. */
  isNumber: boolean;
  /** Matches at the start of a text. */
  pattern(): RegExp;
  read(number: number): Partial<Person>;
  write(person: Person): string | false | undefined;
}

const FIGURES: Figure[] = [
  {
    isNumber: true,
    pattern: () => /^(?:[,;]? \(?|\(|(?=×))[x×] ?(\d+)\)?/i,
    read: (count) => ({ count }),
    write: ({ count = 1 }) => count > 1 && ` x${count}`,
  },
  {
    isNumber: true,
    pattern: () => /^(?:[,;]? \(?|\(|(?=\+))(?:mod(?:ifier)?:? ?)?([+-]\d+)\)?/i,
    read: (modifier) => ({ modifier }),
    write: ({ modifier }) => modifier !== undefined && `, ${withSign(modifier)}`,
  },
  {
    isNumber: true,
    pattern: () => spoken`^(?:[,;]? \(?|\()${"outAt"} (\d+)\)?`,
    read: (outAt) => ({ outAt }),
    write: ({ outAt = HARM_LEVELS.length }) => outAt < HARM_LEVELS.length && `, out at ${outAt}`,
  },
  {
    isNumber: false,
    pattern: () => spoken`^[,;] ${"secret"}\)?`,
    read: () => ({ hidden: true }),
    write: ({ hidden }) => hidden && ", hidden",
  },
  {
    isNumber: false,
    pattern: () => spoken`^[,;] ${"another"}`,
    read: () => ({ isAnother: true }),
    write: ({ isAnother }) => isAnother && ", another",
  },
];

/** Where a name ends and the GM's note begins. */
const NOTE = /[,;，] |[:：]| ?[([（]| [-–—] |—/;

/** The figures that a text starts with, and what follows them. In "Level -1 Crypt" or "The Long, Hidden Road" there is none. */
function figuresAt(text: string, isNpc: boolean): { figures: Partial<Person>; rest: string } {
  for (const { isNumber, pattern, read } of FIGURES) {
    const found = (isNpc || !isNumber) && pattern().exec(straight(text));
    if (!found) continue;
    const { figures, rest } = figuresAt(text.slice(found[0].length), isNpc);
    const isFollowed = Object.keys(figures).length > 0;
    const isClear = isFollowed || (isNumber && rest.startsWith(" ") && !found[0].startsWith(" -"));
    if (isClear || /^\.?$|^\. /.test(rest) || rest.search(NOTE) === 0)
      return { figures: { ...read(Number(found[1]) || 0), ...figures }, rest };
  }
  return { figures: {}, rest: text };
}

/** The first run of figures in a text that `isWanted`, and where it starts. */
function findFigures(text: string, isNpc: boolean, isWanted: (rest: string) => boolean) {
  for (const { index } of text.matchAll(/(?<=.)[,; (+×]/g)) {
    const { figures, rest } = figuresAt(text.slice(index), isNpc);
    if (Object.keys(figures).length && isWanted(rest)) return { figures, rest, index };
  }
  return undefined;
}

interface Reading {
  isNpc: boolean;
  /** The parts of the line that are bold. */
  bolds?: readonly string[];
  /** After a written mark in a heading, a name can have commas and brackets in it. */
  isWhole?: boolean;
}

/** How long the name at the start of a text is. */
function nameLength(text: string, { bolds = [], isWhole }: Reading, lead = ""): number {
  const isSetOff = (name: string) =>
    /^$|^ [x×+-]/.test(text.slice(name.length)) || text.slice(name.length).search(NOTE) === 0;
  if (lead && isSetOff(lead)) return lead.length;
  const bold = bolds.find((it) => text.startsWith(it) && (!isWhole || isSetOff(it)));
  const end = bold ? `${bold}:`.search(/[:：]| ?[([]| [-–—] /) : text.search(NOTE);
  const keepsNote = isWhole && !bold && !looksSecret(text.slice(end));
  return end > 0 && !keepsNote ? end : text.length;
}

/** A name, its figures, and the GM's note after it. `isSecret` says that the line has a mark such as "(secret)". */
export function readPerson(
  typed: string,
  reading: Reading,
): { person: Person; note: string; isSecret: boolean } {
  const { isNpc } = reading;
  const { name: open, secret = false } = secrecyIn(typed.slice(0, LIMITS.text));
  const { text, restored, nameIn, leadOf } = withQuotesHeld(open);
  const last = findFigures(text, isNpc, (rest) => !rest);
  const line = text.slice(0, last?.index);
  const length = nameLength(line, reading, leadOf(line));
  const found = findFigures(line, isNpc, () => true);
  const next = found && found.index <= length ? found : undefined;
  const name = nameIn(line.slice(0, next?.index ?? length).replace(/[:：]$/, ""));
  const person = { name, ...next?.figures, ...last?.figures, ...(secret && { hidden: true }) };
  return { person, note: restored(next?.rest ?? line.slice(length)), isSecret: secret };
}

/** A name as Markdown, in quotes unless it is only words. */
export const printName = (name: string) =>
  isOnlyWords(name) && !looksSecret(name) ? name : asMarkdown(quoted(name));

export const printPerson = (person: Person) =>
  printName(person.name) + FIGURES.map(({ write }) => write(person) || "").join("");

/** Refuses numbers that an npc cannot have. */
export function ensurePerson({ name, count = 1, modifier = 0, outAt = 1 }: Person): void {
  ensure(shape.name(name, "name"), "needsName");
  shape.whole(1, LIMITS.consequences)(count, "count");
  shape.number(modifier, "modifier");
  ensureHarmLevel(outAt);
}
