// Undoes what keyboards, word processors and clipboards do to text.

/** Invisible marks, and control characters other than white space. */
const UNSEEN = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]|(?!\s)\p{Cc}/gu;

/** Text as it is stored: trimmed, with each run of white space made one space. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Drops what a paste brings along unseen. */
export function visible(text: string): string {
  return tidy(text.replace(UNSEEN, ""));
}

/** Straightens what keyboards and word processors do to signs and digits. The result is as long as the input. */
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
