import { ensure } from "../refusal.ts";
import { straight, visible } from "./typography.ts";

/** A whole number as people type it: "2", "+2", "− 2". */
export function parseNumber(typed: string): number {
  const text = straight(visible(typed)).replace(/^([+-]) /, "$1");
  ensure(text, "needsNumber");
  ensure(/^[+-]?\d+$/.test(text), "notANumber", { text: visible(typed) });
  return Number(text) || 0;
}

/** What is typed over a count, such as Grit: "4" sets it, and "+1" or "-1" changes it. */
export function parseChange(typed: string): { by: number } | { to: number } {
  const value = parseNumber(typed);
  return /^[+-]/.test(straight(visible(typed))) ? { by: value } : { to: value };
}
