// Markdown, with the wiki links and comments of note-taking programs. HTML in it is only ever text.
import { Marked, type Token, type TokenizerAndRendererExtension } from "marked";
import { visible } from "../rules/typography.ts";

export const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (sign) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[sign] ?? "quot"};`);

/** An inline token that matches `pattern`, and stands for the text that `read` gives. */
function inline(
  name: string,
  pattern: RegExp,
  read: (match: RegExpExecArray) => string,
): TokenizerAndRendererExtension {
  return {
    name,
    level: "inline",
    tokenizer(source) {
      const match = pattern.exec(source);
      return match ? { type: name, raw: match[0], text: read(match) } : undefined;
    },
    renderer: ({ text }) => escaped(String(text)),
  };
}

const highlight = {
  ...inline("highlight", /^==(?=\S)([^=\n]{1,300})==/, ([, text = ""]) => text),
  start: (source: string) => source.indexOf("=="),
};

const markdown = new Marked({
  breaks: true,
  extensions: [
    highlight,
    inline("comment", /^<!--[^]*?(?:-->|$)/, ([raw]) => raw),
    inline("command", /^\[\[\/[^\]]{1,1000}\]\]/, ([raw]) => raw.replace(/\\(?=[!-/:-@[-`{-~])/g, "")),
    inline("wiki", /^!?\[\[([^\][/][^\][]{0,300})\]\]/, ([, target = ""]) =>
      target.includes("|") ? target.replace(/^.*\|/, "") : target.replace(/^.*\/|(?<=.)#.*/g, ""),
    ),
  ],
  // People indent what they paste, and start lines with "<". Neither makes a block of its own.
  tokenizer: { code: () => undefined, html: () => undefined, def: () => undefined, tag: () => undefined },
  renderer: {
    link({ href, tokens }) {
      const label = this.parser.parseInline(tokens);
      return /^https?:/i.test(href) ? `<a href="${escaped(href)}">${label}</a>` : label;
    },
    image: ({ href, text }) => escaped(`${text} (${href})`),
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
  },
});

/** The blocks of a text. What is within each line is read later, and only where it is needed. */
export const blocksOf = (text: string): Token[] =>
  new markdown.Lexer(markdown.defaults).blockTokens(text, []);

export const htmlOf = (text: string): string => markdown.parse(text, { async: false }).trim();

function textOf(token: Token, comments: string[]): string {
  if (token.type === "comment") return comments.push(token.raw) ? " " : "";
  if ("tokens" in token && token.tokens) return token.tokens.map((it) => textOf(it, comments)).join("");
  return "text" in token ? String(token.text) : " ";
}

/** One line without its markup. `lead` is the bold text that it starts with, if any. */
export function plainOf(line: string): { text: string; lead: string; comments: string[] } {
  const [tokens, comments] = [markdown.Lexer.lexInline(line, markdown.defaults), [] as string[]];
  const parts = tokens.map((it) => textOf(it, comments));
  return {
    text: visible(parts.join("")),
    lead: tokens[0]?.type === "strong" ? visible(parts[0] ?? "") : "",
    comments,
  };
}

/** Text as Markdown that reads as the same text again. The system's own links are left as they are. */
export const asMarkdown = (text: string) =>
  text.replace(/\[\[\/[^\]\\]+\]\]|[\\*_`[\]<~]|(?<=[<%])[!%]|(?<==)=|[#:]$/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
