// Turns HTML into Markdown: a sheet's notes, a journal's pages, and what a word processor or a web page has copied.
import TurndownService from "turndown";
import { quotation } from "../../text/items.ts";
import { asMarkdown } from "../../text/markdown.ts";
import { looksSecret } from "../../text/marks.ts";

const rowOf = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;

const cellsOf = (row: Element) =>
  [...row.children].map((cell) =>
    turndown.turndown(cell.innerHTML).replaceAll("|", "\\|").replace(/\s+/g, " "),
  );

const styleOf = (node: Element) => node.getAttribute("style") ?? "";

const turndown: TurndownService = new TurndownService({
  headingStyle: "atx",
  codeBlockStyle: "fenced",
  emDelimiter: "*",
  hr: "---",
  br: "",
})
  .remove(["style", "script", "title"])
  .addRule("table", {
    filter: "table",
    replacement(_content, table) {
      const [head, ...rows] = [...table.querySelectorAll("tr")].map(cellsOf);
      return head ? `\n\n${[head, head.map(() => "---"), ...rows].map(rowOf).join("\n")}\n\n` : "";
    },
  })
  .addRule("bullet", {
    filter: "li",
    replacement(content, item) {
      const list = item.parentElement;
      const number = Number(list?.getAttribute("start") ?? 1) + [...(list?.children ?? [])].indexOf(item);
      const marker = list?.localName === "ol" ? `${number}. ` : "- ";
      const text = content
        .trim()
        .replace(/\n+(?=- |\d+\. )/g, "\n")
        .replace(/^☑ /, "[x] ")
        .replace(/^☐ /, "[ ] ");
      return `${marker}${text.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`)}\n`;
    },
  })
  // Google Docs puts an inner list beside its bullet, and not in it.
  .addRule("innerList", {
    filter: (node) => node.matches(":is(ul, ol) > :is(ul, ol)"),
    replacement: (content) => content.replace(/^(?=.)/gm, "    "),
  })
  // Word writes a bullet as a paragraph, with its level in its style and its sign in a span.
  .addRule("wordBullet", {
    filter: (node) => node.localName === "p" && /mso-list:\s*l\d/.test(styleOf(node)),
    replacement: (content, node) => {
      const level = Number(/level(\d+)/.exec(styleOf(node))?.[1] ?? 1);
      return `\n${"    ".repeat(level - 1)}- ${content.trim()}\n`;
    },
  })
  .addRule("boldByStyle", {
    filter: (node) => node.localName === "span" && /font-weight:\s*(?:bold|[6-9]00)/.test(styleOf(node)),
    replacement: (content, node) =>
      content.trim() && !node.closest("h1, h2, h3, h4, h5, h6") ? `**${content}**` : content,
  })
  .addRule("wordBulletSign", {
    filter: (node) => /mso-list:\s*ignore/i.test(styleOf(node)),
    replacement: () => "",
  })
  // Google Docs wraps all that it copies in a bold element that is not bold.
  .addRule("notBold", {
    filter: (node) => node.localName === "b" && /font-weight:\s*normal/.test(styleOf(node)),
    replacement: (content) => content,
  })
  .addRule("struck", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` })
  // See text/markdown.ts, which keeps a wiki link, a callout or a comment in a title.
  .addRule("asWritten", {
    filter: (node) =>
      node.localName === "span" && /^(?:!?\[|<!--|%%|==)/.test(node.getAttribute("title") ?? ""),
    replacement: (_content, node) => node.getAttribute("title") ?? "",
  })
  // See text/html.ts, which keeps code with its fences, and front matter with its rules.
  .addRule("asWrittenBlock", {
    filter: (node) =>
      node.localName === "pre" && /^\s*(?:---|```|~~~)|(?:-->|%%)\s*$/.test(node.textContent ?? ""),
    replacement: (_content, node) => `\n\n${node.textContent}\n\n`,
  })
  .addRule("secret", {
    filter: (node) =>
      node.matches("section.secret") ||
      (node.localName === "details" && looksSecret(node.querySelector("summary")?.textContent ?? "")),
    replacement(content) {
      const text = content.trim();
      return `\n\n${quotation(text.startsWith("[!") ? text : `[!secret]\n${text}`).replace(/^>\n/, "")}\n\n`;
    },
  });

// Turndown's own escaping would break links such as [[/save]] and @UUID[…], and leaves "<" as it is.
turndown.escape = (text) =>
  asMarkdown(text)
    .replace(/(@\w+)\\\[(.+?)\\\]/g, "$1[$2]")
    .replace(/^(#+ |[-+>] )/, "\\$1");

export const markdownOf = (html: string | HTMLElement) => turndown.turndown(html).replaceAll("\u2060", "");

const parsed = (html: string) => new DOMParser().parseFromString(html, "text/html").body;

/** A page as Markdown, with its headings moved down to stand under one of this level. */
export function markdownUnder(level: number, html: string): string {
  const body = parsed(html);
  const headings = [...body.querySelectorAll("h1, h2, h3, h4, h5, h6")];
  const levelOf = ({ localName }: Element) => Number(localName[1]);
  const shift = Math.max(0, level + 1 - Math.min(...new Set(headings.map(levelOf))));
  for (const heading of headings) {
    const moved = body.ownerDocument.createElement(`h${Math.min(6, levelOf(heading) + shift)}`);
    moved.append(...heading.childNodes);
    heading.replaceWith(moved);
  }
  return markdownOf(body);
}

/** The clipboard's HTML as Markdown, if it has headings, lists or tables. An editor of Markdown copies HTML with none. */
export function pastedAsMarkdown(html: string): string | undefined {
  const body = parsed(html);
  return body.querySelector("h1, h2, h3, h4, h5, h6, li, table, details, [style*='mso-list']")
    ? markdownOf(body)
    : undefined;
}
