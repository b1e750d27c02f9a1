// Undoes what keyboards, word processors and clipboards do to text.

/** Invisible marks, and control characters other than white space. */
const UNSEEN = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]|(?!\s)\p{Cc}/gu;

/** Text as it is stored: trimmed, with each run of white space made one space. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Removes the invisible characters that come with pasted text, and tidies the rest. */
export function visible(text: string): string {
  return tidy(text.replace(UNSEEN, ""));
}

/** Turns full-width characters, dashes and curly quotes into ASCII. Keeps the length, so indexes match the input. */
export function straight(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[‐-―−]/g, "-")
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’‚]/g, "'");
}

export function unquoted(text: string): string {
  return /^(["']).*\1$/.test(straight(text)) && text.length > 1 ? text.slice(1, -1).trim() : text;
}
