// Turns the HTML of notes, descriptions and journal pages back into Markdown.
import TurndownService from "turndown";
import { asMarkdown } from "../../text/markdown.ts";

const cellsOf = (row: Element) =>
  `| ${[...row.children].map((cell) => turndown.turndown(cell.innerHTML).replaceAll("|", "\\|").replace(/\s+/g, " ")).join(" | ")} |`;

const turndown: TurndownService = new TurndownService({
  headingStyle: "atx",
  bulletListMarker: "-",
  codeBlockStyle: "fenced",
  emDelimiter: "*",
  hr: "---",
  br: "",
})
  .addRule("table", {
    filter: "table",
    replacement(_content, table) {
      const [head, ...rows] = [...table.querySelectorAll("tr")];
      return head
        ? `\n\n${[cellsOf(head), `${"| --- ".repeat(head.children.length)}|`, ...rows.map(cellsOf)].join("\n")}\n\n`
        : "";
    },
  })
  .addRule("struck", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` });

// Turndown's own escaping would break links such as [[/save]] and @UUID[…], and leaves "<" as it is.
turndown.escape = (text) =>
  asMarkdown(text)
    .replace(/(@\w+)\\\[(.+?)\\\]/g, "$1[$2]")
    .replace(/^(#+ |[-+>] |\d+(?=\. ))/, (start) => (/\d/.test(start) ? `${start}\\` : `\\${start}`));

export const markdownOf = (html: string) => turndown.turndown(html).replace(/^( *)- {3}/gm, "$1- ");

/** The HTML without Foundry's secret blocks, apart from those that have been revealed. */
export function withoutSecretBlocks(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const secret of body.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  return body.innerHTML;
}
