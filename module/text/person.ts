// Reads an npc's heading, or an npc in one line: "Marine x4, +0, out at 1" and "Footman +1: Drunk, Talkative".
import * as shape from "../rules/shape.ts";
import { ensureHarmLevel } from "../rules/effects/harm.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { listedIn, secrecyIn } from "./item-line.ts";
import { readBlock } from "./items.ts";
import { leadingMarks } from "./marks.ts";
import { straight } from "../rules/typography.ts";
import { spoken } from "./vocabulary.ts";

export interface NamedPerson {
  name: string;
  count?: number;
  modifier?: number;
  outAt?: number;
  hidden?: true;
  /** Words stood after the numbers, and were put back on the name. */
  isUnsure?: true;
}

const TRAITS: [() => RegExp, (figure: number) => Partial<NamedPerson>][] = [
  [() => spoken`(?:[,;]? \(?| ?\()${"outAt"} (\d+)\)?$`, (outAt) => ({ outAt })],
  [
    () => /(?:[,;]? \(?| ?\(|(?<=\p{L})(?=\+))(?:mod(?:ifier)?:? ?)?([+-]\d+)\)?$/iu,
    (modifier) => ({ modifier }),
  ],
  [() => /(?:[,;]? \(?| ?\(|(?=×))[x×] ?(\d+)\)?$/i, (count) => ({ count })],
  [() => spoken`(?:[,;] | ?[([])${"secret"}[)\]]?$`, () => ({ hidden: true })],
];

/** Takes the traits off the end of a name, in any order. A place has none but being hidden. */
export function readPerson(text: string, isNpc = true): NamedPerson {
  for (const [pattern, traitOf] of isNpc ? TRAITS : TRAITS.slice(-1)) {
    const found = pattern().exec(straight(text));
    if (found?.index)
      return { ...readPerson(text.slice(0, found.index), isNpc), ...traitOf(Number(found[1]) || 0) };
  }
  if (/^".+"$/.test(text)) return { name: text.slice(1, -1) };
  const [head] = (isNpc && spoken`^.+(?:${"outAt"} \d+| \(?[+-]\d+)\)?(?=[ ,;])`.exec(straight(text))) || [];
  const person = head && readPerson(text.slice(0, head.length));
  if (person && hasNumbers(person))
    return { ...person, name: person.name + text.slice(head.length), isUnsure: true };
  return { name: text.replace(/[:：]$/, "") };
}

export const hasNumbers = ({ modifier, outAt }: NamedPerson) => modifier !== undefined || outAt !== undefined;

/** Refuses numbers that an npc cannot have. */
export function ensurePerson({ name, count = 1, modifier = 0, outAt = 1 }: NamedPerson): void {
  ensure(shape.name(name, "name"), "needsName");
  shape.whole(1, LIMITS.consequences)(count, "count");
  shape.number(modifier, "modifier");
  ensureHarmLevel(outAt);
}

/** A person, and the text after their colon. */
export function personIn(line: string): { person: NamedPerson; rest: string } {
  const { name: text, secret } = secrecyIn(
    line.replace(/[:：] .*/, (rest) => (leadingMarks(line).marks.secret ? rest : "")),
  );
  const [head = "", ...others] = (leadingMarks(line).marks.secret ? text : line).split(/ ?[:：] /);
  return { person: { ...readPerson(head), ...(secret && { hidden: true }) }, rest: others.join(": ") };
}

/** The Facts of an npc in one line, which commas keep apart. */
export const factsIn = (rest: string) =>
  listedIn(rest).flatMap(
    (text) => readBlock("fact", { text, scope: {}, details: [], description: "" }).readings[0] ?? [],
  );
