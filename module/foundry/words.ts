import type { Details } from "../rules/basics/refusal.ts";

/** Translates a key. The result is plain text that may contain users' input, so escape it before using it as HTML. */
export function t(key: string, details?: Details): string {
  if (!details) return game.i18n.localize(key);
  return game.i18n.format(
    key,
    Object.fromEntries(Object.entries(details).map(([name, it]) => [name, String(it)])),
  );
}

/** Picks `key.one`, `key.other` and so on, by the plural rules of the user's language. */
export function plural(key: string, count: number, details: Details = {}): string {
  const form = `${key}.${new Intl.PluralRules(game.i18n.lang).select(count)}`;
  return t(game.i18n.has(form) ? form : `${key}.other`, { count, ...details });
}

export const listed = (names: readonly string[]) => game.i18n.getListFormatter().format([...names]);

export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

/** A whole percentage, except that a slim chance never reads as none, nor a near certainty as sure. */
export function percent(chance: number): string {
  const maximumFractionDigits = chance < 0.01 || chance > 0.99 ? 1 : 0;
  return chance.toLocaleString(game.i18n.lang, { style: "percent", maximumFractionDigits });
}

/** Escapes text so that Foundry's enrichers leave it alone: a word joiner breaks up `[[`, `@` and `://`. */
export const inertHTML = (text: string) =>
  foundry.utils.escapeHTML(text).replace(/\[(?=\[)|@|:(?=\/\/)/g, "$&\u2060");

export const dateOf = (time: number) =>
  new Date(time).toLocaleDateString(game.i18n.lang, { dateStyle: "medium" });
