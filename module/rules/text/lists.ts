import { normalise } from "./names.ts";
import { visible } from "./typography.ts";

/** U+F0A7 and U+F0B7 are the bullets that Word puts on the clipboard. */
const BULLET = /^(?:[•◦▪‣·●○■☐☑☒✓\uf0a7\uf0b7] ?|[-*–—](?!\d) ?|\+ |\(?\d+[.)] )?(?:\[[ x]?\] ?)?/i;

/** Drops Markdown's bold or italics around a whole name. */
const unmarked = (text: string) => text.replace(/^(\*{1,3})([^ *][^*]*)\1$/, "$2");

/** The distinct names in a pasted list: one a line, with or without bullets, numbers or tick boxes. */
export function namesInList(text: string): string[] {
  const names = new Map<string, string>();
  for (const line of text.split(/[\r\n\v\f\u0085\u2028\u2029]+/)) {
    const name = unmarked(unmarked(visible(line)).replace(BULLET, ""));
    if (!/^[-–—*_=]*$/.test(name) && !names.has(normalise(name))) names.set(normalise(name), name);
  }
  return [...names.values()];
}
