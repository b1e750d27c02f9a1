import { ensure } from "../refusal.ts";
import { straight, visible } from "./typography.ts";

/** A whole number as people type it: "2", "+2", "− 2". */
export function parseNumber(typed: string): number {
  const text = straight(visible(typed)).replace(/^([+-]) /, "$1");
  ensure(/^[+-]?\d+$/.test(text), "notANumber", { text: visible(typed) });
  return Number(text) || 0;
}

/** A name with an optional signed number at its end: "Climbing Rope +1". */
export function parseRated(typed: string): { name: string; value: number } {
  const text = visible(typed);
  const match = /(?:[:,] ?| )\(?([+-] ?\d+)\)?$/.exec(straight(text));
  return match?.[1]
    ? { name: text.slice(0, match.index), value: parseNumber(match[1]) }
    : { name: text, value: 0 };
}
