// The forms in which names are compared.
import { tidy, visible } from "./typography.ts";

/** S2: the form in which two names are compared. */
export function normalise(name: string): string {
  return tidy(name.normalize("NFKC")).toLowerCase();
}

/** Latin letters that Unicode does not split into a base and an accent, as people type them without their key. */
const SPELLED_OUT: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** Looser than `normalise`, for finding a name: quotes, dashes and accents do not matter. */
export function searchable(text: string): string {
  return normalise(visible(text))
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\P{ASCII}/gu, (letter) => SPELLED_OUT[letter] ?? letter)
    .replace(/[‘’‚ʼ`]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―−]/g, "-");
}
