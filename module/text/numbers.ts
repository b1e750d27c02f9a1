import { ensure } from "../rules/refusal.ts";
import { straight, unquoted, visible } from "../rules/typography.ts";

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

/**
 * How a number is joined to a name. "signed": Rope+1, +1 Rope, Sword -1. "set off": Ride: 2, Arrows (20).
 * "dashed": Ride - 2. "hyphened": Catch-22. "after": Room 12. "before": 3 Torches.
 */
export type Joint = "signed" | "set off" | "dashed" | "hyphened" | "after" | "before";

export function numberIn(text: string): { name: string; value: number; joint: Joint } | null {
  const plain = straight(text);
  const first = /^\(?([+-]?)(\d+)\)?:? (?:- )?(?=\D)/.exec(plain);
  const last = /(?<=\S)( ?[:,=] ?| ?[([]| ?)([+-]?)( ?)(?<![\d.]|\d,)(\d+)[)\]]?\.?$/.exec(plain);
  const [, gap = "", sign = "", space = "", digits = ""] = last ?? [];
  if (last && (gap || sign) && !(first?.[1] && !sign)) {
    const isSigned = sign === "+" || text.includes("−", last.index) || (gap && !space);
    const joint = !sign
      ? gap === " "
        ? "after"
        : "set off"
      : isSigned
        ? "signed"
        : space
          ? "dashed"
          : "hyphened";
    return {
      name: unquoted(text.slice(0, last.index)),
      value: Number((isSigned ? sign : "") + digits) || 0,
      joint,
    };
  }
  if (!first) return null;
  const value = Number(`${first[1]}${first[2]}`) || 0;
  return { name: unquoted(text.slice(first[0].length)), value, joint: first[1] ? "signed" : "before" };
}

const isFigures = (text: string) => /^[\d\s.,+-]*$/.test(straight(visible(text)));

/** S2: parses a bonus from its label field and its number field. Either field may hold all of "-2 rain" or "-2". */
export function parseBonus(label: string, number: string): { label: string; value: number } {
  if (!visible(number) && isFigures(label)) return { label: "", value: parseNumber(label) };
  const whole = numberIn(visible(visible(label) ? label : number));
  // "1 +2" is a sum, not a label with its number.
  if (whole?.joint !== "signed" || isFigures(whole.name)) return { label, value: parseNumber(number) };
  const agrees = !visible(label) || !visible(number) || parseNumber(number) === whole.value;
  ensure(agrees, "twoNumbers", { label: visible(label), number: visible(number) });
  return { label: whole.name, value: whole.value };
}
