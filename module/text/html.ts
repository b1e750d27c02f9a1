// Turns an outline into HTML, line for line, so that a journal reads as the preview did.
import { derivedId } from "../rules/basics/derived-id.ts";
import { escaped, inlineHtmlOf } from "./markdown.ts";
import { isSecretCallout } from "./marks.ts";
import { cleaned, type Line, outline } from "./outline.ts";

/** Gives the text, such as a link, that goes beside a line. */
export type Beside = (line: Line) => string;

/** These lines and those under them, but for what is inside a bullet or a quotation. */
export const inFlow = (lines: readonly Line[]): Line[] =>
  lines.flatMap((line) =>
    line.kind === "bullet" || line.kind === "quote" ? [line] : [line, ...inFlow(line.children)],
  );

const isNumbered = ({ lead }: Line) => /^\d/.test(lead);

/** Whether a line is in the same paragraph, list or table as the one before it. */
function goesWith(line: Line, before: Line): boolean {
  if (line.kind === "row") return true;
  if (line.kind !== before.kind) return false;
  if (line.kind === "bullet") return isNumbered(line) === isNumbered(before);
  return line.kind === "line" && line.at === before.last + 1;
}

export function boxOf({ lead }: Line): string {
  if (!lead.includes("[")) return "";
  return /x/i.test(lead) ? "☑ " : "☐ ";
}

/** Foundry's own secret block, which only an owner reads. Its id lets Foundry's Reveal button find it. */
function secretBlock({ raw, at, children }: Line, beside: Beside): string {
  const lines = inFlow(children).filter((it, index) => index > 0 || it.raw !== "[!secret]");
  const id = derivedId(raw.slice(0, 100), String(at));
  return `<section class="secret" id="secret-${id}">${htmlOfFlow(lines, beside)}</section>`;
}

function blockOf(lines: readonly [Line, ...Line[]], beside: Beside): string {
  const [first] = lines;
  const after = (line: Line) => (beside(line) ? ` ${escaped(beside(line))}` : "");
  const words = (line: Line) => inlineHtmlOf(line.raw) + after(line);
  const inside = (line: Line) => htmlOfFlow(inFlow(line.children), beside);
  switch (first.kind) {
    case "heading": {
      const heading = `<h${first.level}>${inlineHtmlOf(`${first.lead} ${first.raw}`.trim())}</h${first.level}>`;
      return beside(first) ? `${heading}<p>${escaped(beside(first))}</p>` : heading;
    }
    case "bullet": {
      const items = lines.map((line) => `<li>${boxOf(line)}${words(line)}${inside(line)}</li>`).join("");
      if (!isNumbered(first)) return `<ul>${items}</ul>`;
      const start = Number.parseInt(first.lead);
      return start === 1 ? `<ol>${items}</ol>` : `<ol start="${start}">${items}</ol>`;
    }
    case "columns":
    case "row": {
      const rows = lines.map((line) => {
        const tag = line.kind === "row" ? "td" : "th";
        const named = line.cells.find(({ raw }) => raw === line.raw);
        const cells = line.cells.map((it) => (it === named ? words(line) : inlineHtmlOf(it.raw)));
        return `<tr>${cells.map((it) => `<${tag}>${it}</${tag}>`).join("")}</tr>`;
      });
      return `<table><tbody>${rows.join("")}</tbody></table>`;
    }
    case "quote":
      return isSecretCallout(first.raw)
        ? secretBlock(first, beside)
        : `<blockquote>${inside(first)}</blockquote>`;
    case "line":
      return `<p>${lines.map(words).join("<br>")}</p>`;
    case "code":
      return `<pre><code>${escaped(first.raw)}</code></pre>`;
    case "rule":
      return "<hr>";
  }
}

export function htmlOfFlow(lines: readonly Line[], beside: Beside = () => ""): string {
  const blocks: [Line, ...Line[]][] = [];
  for (const line of lines) {
    const block = blocks.at(-1);
    if (block && goesWith(line, block.at(-1) ?? line)) block.push(line);
    else blocks.push([line]);
  }
  return blocks.map((block) => blockOf(block, beside)).join("");
}

export const htmlOf = (markdown: string) => htmlOfFlow(inFlow(outline(cleaned(markdown))));
