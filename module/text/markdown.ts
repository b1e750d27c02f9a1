// The markup within one line of Markdown, with the wiki links and comments of note-taking programs. HTML is only text.
import { Marked, type Token, type TokenizerAndRendererExtension } from "marked";
import { visible } from "../rules/basics/typography.ts";

/** Marked's time grows faster than a line's length, so the markup of a longer line than this is left as text. */
const LONGEST_MARKED_UP = 5000;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);

/** Shows `label`, and keeps the Markdown in the title, from where Copy as text writes it out again. */
const asWritten = (raw: string, label: string) => `<span title="${escaped(raw)}">${label}</span>`;

interface Syntax {
  /** What the syntax starts with, if that is a character at which marked would not otherwise stop. */
  opening?: string;
  pattern: RegExp;
  /** What it adds to a name. */
  text(match: RegExpExecArray): string;
  html(raw: string, text: string): string;
}

const wikiLabel = (target: string) =>
  target.includes("|") ? target.replace(/^.*\|/, "") : target.replace(/^.*\/|(?<=.)#.*/g, "");

const asItIs = (raw: string) => asWritten(raw, escaped(raw));

const SYNTAXES: Record<string, Syntax> = {
  highlight: {
    opening: "==",
    pattern: /^==(?=\S)([^=]{1,300})==/,
    text: ([, text = ""]) => text,
    html: (raw, text) => asWritten(raw, escaped(text)),
  },
  comment: {
    opening: "%%",
    pattern: /^(?:<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$))/,
    text: () => " ",
    html: asItIs,
  },
  callout: { pattern: /^\[![\w-]{1,30}\]/, text: ([raw]) => raw, html: asItIs },
  command: {
    pattern: /^\[\[\/[^\]]{1,1000}\]\]/,
    text: ([raw]) => raw.replace(/\\(?=[!-/:-@[-`{-~])/g, ""),
    html: (_raw, text) => escaped(text),
  },
  foundryLink: {
    opening: "@",
    pattern: /^@\w{1,30}\[[^\]]{1,300}\](?:\{([^}]{1,300})\})?/,
    text: ([raw, label]) => label ?? raw,
    html: escaped,
  },
  wiki: {
    pattern: /^!?\[\[([^\][/][^\][]{0,300})\]\]/,
    text: ([, target = ""]) => wikiLabel(target),
    // "[[1d6]]" is one of Foundry's rolls. Any other title has a word joiner, so that Foundry does not take it for one.
    html: (raw, text) =>
      /^\d*d\d/.test(text) ? escaped(raw) : asWritten(raw.replace("[[", "[\u2060["), escaped(text)),
  },
};

const extensions = Object.entries(SYNTAXES).map(
  ([name, { opening, pattern, text, html }]): TokenizerAndRendererExtension => ({
    name,
    level: "inline",
    start: opening ? (source) => source.indexOf(opening) : undefined,
    tokenizer(source) {
      const match = pattern.exec(source);
      return match ? { type: name, raw: match[0], text: text(match) } : undefined;
    },
    renderer: (token) => html(token.raw, String(token.text)),
  }),
);

const markdown = new Marked({
  extensions,
  tokenizer: { tag: () => undefined },
  renderer: {
    link({ raw, href, title, tokens }) {
      const label = this.parser.parseInline(tokens);
      if (!/^https?:/i.test(href)) return asWritten(raw, label);
      return `<a href="${escaped(href)}"${title ? ` title="${escaped(title)}"` : ""}>${label}</a>`;
    },
    image: ({ raw, href, text }) => asWritten(raw, escaped(`${text} (${href})`)),
  },
});

const hasMarkup = (line: string) => line.length <= LONGEST_MARKED_UP && /[\\*_`[<~@]|==|%%|:\/\//.test(line);

export const inlineHtmlOf = (line: string): string =>
  hasMarkup(line) ? markdown.parseInline(line, { async: false }) : escaped(line);

function textOf(token: Token): string {
  if (token.type === "del" || token.type === "image") return " ";
  if ("tokens" in token && token.tokens) return token.tokens.map(textOf).join("");
  return "text" in token ? String(token.text) : " ";
}

/** One line without its markup, its comments or what is struck out, and the parts of it that were bold. */
export function plainOf(line: string): { text: string; bolds: string[] } {
  if (!hasMarkup(line)) return { text: visible(line), bolds: [] };
  const tokens = markdown.Lexer.lexInline(line, markdown.defaults);
  return {
    text: visible(tokens.map(textOf).join("")),
    bolds: tokens.flatMap((it) => (it.type === "strong" && visible(textOf(it))) || []),
  };
}

export const withoutComments = (text: string) =>
  text.replace(/(?<!\\)(?:<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$))/g, "");

/** Text as Markdown that reads as the same text again. The system's own links are left as they are. */
export const asMarkdown = (text: string) =>
  text.replace(/\[\[\/[^\]\\]+\]\]|[\\*_`[\]<~]|(?<=[<%])[!%]|(?<==)=|#$/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
