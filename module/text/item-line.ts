// Parses one typed Item into its possible readings: "Steady Hands", "2 Broken Ribs", "Ride +1", "Torch x3".
import { parseHarm } from "./consequence.ts";
import type { ItemType } from "./marks.ts";
import { numberIn, type Joint } from "./numbers.ts";
import { straight, tidy, unquoted } from "../rules/typography.ts";
import { spoken } from "./vocabulary.ts";

export interface TypedItem {
  name: string;
  /** Set where the line, or a label above it, says that it is not of its field's usual type. */
  type?: ItemType;
  /** Markdown. */
  description?: string;
  /** The line is kept as it was typed, markup and all. */
  asTyped?: true;
  level?: number;
  rating?: number;
  bonus?: number;
  quantity?: number;
  secret?: boolean;
  /** Set for a passing Fact, which lasts only for this scene (X4). */
  lasting?: false;
  /** `size`, `value` and `pressure` are set for a clock. */
  size?: number;
  value?: number;
  pressure?: boolean;
  /** `kind` and `severity` are set for a threat. */
  kind?: string;
  severity?: string;
  /** The rest come from text/details.ts. Actors and clocks are given by name. */
  about?: string;
  weight?: number;
  retired?: boolean;
  broken?: boolean;
  cause?: string;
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

export interface Ways {
  /** The possible readings, likeliest first. */
  ways: TypedItem[];
  inDoubt: boolean;
}

const sure = (...ways: TypedItem[]): Ways => ({ ways, inDoubt: false });
const unsure = (...ways: TypedItem[]): Ways => ({ ways, inDoubt: true });

/** Patterns for the marks of secrecy: "secret: Spy" (also after a number), "Spy (secret)" and "Spy - secret". */
const secretMarks = () => [
  /🔒|🤫/gu,
  spoken`(?:^| )#${"secret"}(?= |$)`,
  spoken`(?<=^|^\d+[.)]? )${"secret"}(?: ${"fact"}| ${"harm"}| ${"clock"})?(?: ?[:：]| [-–—] )`,
  spoken`[([]${"secret"}[)\]]`,
  spoken`(?: [-–—]|(?<=\d)) ${"secret"}$`,
];

function readSecret(text: string): Ways {
  const name = secretMarks().reduce((rest, mark) => rest.replace(mark, " "), text);
  return name === text
    ? sure({ name }, { name, secret: true })
    : sure({ name: unquoted(tidy(name)), secret: true }, { name: text });
}

/** The text without any mark of secrecy, and whether it had one. */
export const secrecyIn = (text: string): TypedItem => readSecret(text).ways[0] ?? { name: text };

/** X4: a Fact is passing only if its writer marks it so, or picks that reading. */
export function readFact(text: string): Ways {
  const marks = spoken`(?<=^|[:：] ?)${"passing"}(?: ${"fact"}| ${"harm"}| ${"clock"})?(?: ?[:：]| [-–—] )|[([]${"passing"}[)\]]| [-–—] ${"passing"}$`;
  const unpassing = text.replace(marks, " ");
  const { ways } = readSecret(unpassing === text ? text : tidy(unpassing));
  const passing = ways
    .slice(0, 1)
    .map((it): TypedItem => ({ ...it, name: unquoted(it.name), lasting: false }));
  return unpassing === text
    ? sure(...ways, ...passing)
    : sure(...passing, ...readSecret(text).ways.slice(0, 1));
}

export function readSkill(text: string): Ways {
  const found = numberIn(text);
  if (!found) return sure({ name: text });
  const { name, value, joint } = found;
  const [plus, minus, whole] = [{ name, rating: value }, { name, rating: 0 - value }, { name: text }];
  if (joint === "dashed") return unsure(plus, minus);
  return joint === "hyphened" ? unsure(minus, plus, whole) : sure(plus, whole);
}

/** Splits "Exert +2 Sway +1" and "+2 Exert +1 Sway" at commas, and spreads the rating of "Good (+3): Sail, Ride". */
export function spreadSkills(text: string): string {
  const [, rating, names = ""] =
    /^[^:\d]*?\(?([+-]?\d+)\)?[^:\d]*: ?(\D*\p{L}\D*)$/u.exec(straight(text)) ?? [];
  if (rating)
    return listedIn(text.slice(-names.length))
      .map((name) => `${name}: ${rating}`)
      .join("; ");
  return /^[+−-]\d/.test(text)
    ? text.replace(/(?<=\p{L}) (?=[+−-]\d+ \p{L})/gu, "; ")
    : text.replace(/(?<=\p{L}:? ?\(?[+−-]?\d+\)?) (?=\p{L}.*\d)/gu, "; ");
}

/** Splits at commas and semicolons, except inside brackets, inside "1,000" or before a bare number ("Torch, 3"). */
export function listedIn(text: string): string[] {
  const parts = text.split(/[,;，；、](?![^(]*\))(?!\d{3}\b)(?! ?[-+−x×]? ?\d+ ?(?:[,;]|$))/);
  return parts.map((part) => unquoted(part.trim().replace(spoken`^${"and"} `, ""))).filter(Boolean);
}

export function readHarm(typed: string): Ways {
  const { name, secret } = secrecyIn(typed);
  const { ways, inDoubt } = readLevel(name);
  return { ways: secret ? ways.map((it) => ({ ...it, secret })) : ways, inDoubt };
}

function readLevel(text: string): Ways {
  const whole = { name: text, level: 1 };
  const harm = parseHarm(
    text.replace(/^[-*•](?=\d)/, "").replace(spoken`(?<=\p{L})(?= ${"level"} ?\d+$)`, ","),
  );
  if (harm) return sure(harm, whole);
  const found = numberIn(text.replace(/^\d(?=\p{Lu})/u, "$& "));
  if (!found) return spoken`^${"level"} `.test(text) ? unsure(whole) : sure(whole);
  const levelled = { name: found.name, level: Math.abs(found.value) };
  return found.joint === "hyphened" || found.joint === "signed"
    ? unsure(whole, levelled)
    : unsure(levelled, whole);
}

const COUNT = /(?:^|,? |(?=[×(]))\(?(?:[x×] ?(\d+)|(\d+) ?[x×])\)?(?=[ ,]|$)/i;
const MEASURE = /^(?:ft|feet|foot|m|met(?:er|re)s?|yards?|lbs?|kg|days?|hours?)\b/i;

export function readGear(text: string): Ways {
  const count = COUNT.exec(text);
  const rest = count && text.replace(COUNT, "").trim();
  if (count && rest) {
    const found = numberIn(rest);
    const item = found?.joint === "signed" ? { name: found.name, bonus: found.value } : { name: rest };
    return sure({ ...item, quantity: Number(count[1] ?? count[2]) }, { name: text });
  }
  const found = numberIn(text);
  const whole = { name: text };
  // A bonus may be in the middle of the name, as in "Sword +1 vs orcs".
  const inside = / ([+-]\d+) /.exec(straight(text))?.[1];
  if (!found) return inside ? unsure({ name: text, bonus: Number(inside) }, whole) : sure(whole);
  const { name, value, joint } = found;
  const [counted, bonus, penalty] = [
    { name, quantity: value },
    { name, bonus: value },
    { name, bonus: 0 - value },
  ];
  const ways: Record<Joint, Ways> = {
    signed: sure(bonus, whole),
    "set off": unsure(counted, bonus, whole),
    dashed: unsure(counted, penalty, whole),
    hyphened: unsure(whole, penalty),
    after: unsure(whole, counted, bonus),
    before: MEASURE.test(name) ? sure(whole, counted) : unsure(counted, whole),
  };
  return ways[joint];
}
