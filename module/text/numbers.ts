import { ensure } from "../rules/basics/refusal.ts";
import { straight, unquoted, visible } from "../rules/basics/typography.ts";

/** A whole number as people type it: "2", "+2", "− 2". */
export function parseNumber(typed: string): number {
  const text = straight(visible(typed)).replace(/^([+-]) /, "$1");
  ensure(text, "needsNumber");
  ensure(/^[+-]?\d+$/.test(text), "notANumber", { text: visible(typed) });
  return Number(text) || 0;
}

/** Parses what is typed over a count, such as Grit: "4" sets the count, and "+1" or "-1" changes it. */
export function parseChange(typed: string): { by: number } | { to: number } {
  const value = parseNumber(typed);
  return /^[+-]/.test(straight(visible(typed))) ? { by: value } : { to: value };
}

/** A name with a signed number after it or before it: "Rope+1", "Sword (-1)", "+1 Rope". "Catch-22" has none. */
export function signedIn(text: string): { name: string; value: number } | undefined {
  const plain = straight(text.replace(/(?<=\p{L})−/u, " −"));
  const last = /(?:[:,=]? [([]?|[:,=([]|(?=\+))([+-]\d+)[)\]]?$/.exec(plain);
  if (last?.index) return { name: text.slice(0, last.index), value: Number(last[1]) || 0 };
  const first = /^\(?([+-]\d+)\)?:? (?=\D)/.exec(plain);
  return first ? { name: text.slice(first[0].length), value: Number(first[1]) || 0 } : undefined;
}

const isFigures = (text: string) => /^[\d\s.,+-]*$/.test(straight(visible(text)));

/** S2: parses a bonus from its label field and its number field. Either field may hold all of "-2 rain" or "-2". */
export function parseBonus(label: string, number: string): { label: string; value: number } {
  if (!visible(number) && isFigures(label)) return { label: "", value: parseNumber(label) };
  const whole = signedIn(visible(visible(label) ? label : number));
  // "1 +2" is a sum, not a label with its number.
  if (!whole || isFigures(whole.name)) return { label, value: parseNumber(number) };
  const agrees = !visible(label) || !visible(number) || parseNumber(number) === whole.value;
  ensure(agrees, "twoNumbers", { label: visible(label), number: visible(number) });
  return { label: unquoted(whole.name), value: whole.value };
}
