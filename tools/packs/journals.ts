import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { ROOT } from "../project.ts";
import { embeddedId, inOrder, readEntries, type Source } from "./source.ts";

/** A journal in packs/journals/: one page of `markdown`, or a Markdown `file` with a page for each `##`. */
type JournalEntry = Source & ({ markdown: string; file?: never } | { file: string; markdown?: never });

interface Chapter {
  name: string;
  markdown: string;
}

const HTML_FORMAT = 1;

function chaptersOf(file: string): Chapter[] {
  const sections = readFileSync(join(ROOT, file), "utf8").split(/^##? /m).slice(1);
  return sections.map((section) => {
    const [name = "", ...lines] = section.split(/\r?\n/);
    // A page's own title is its first-level heading, so the headings below it move up by one.
    return { name, markdown: lines.join("\n").replace(/^#(?=##+ )/gm, "") };
  });
}

function expand({ markdown, file, ...journal }: JournalEntry): Source {
  const chapters = file === undefined ? [{ name: journal.name, markdown }] : chaptersOf(file);
  const pages = chapters.map((chapter) => ({
    _id: embeddedId(journal._id, chapter.name),
    name: chapter.name,
    type: "text",
    title: { show: true, level: 1 },
    text: { format: HTML_FORMAT, content: marked.parse(chapter.markdown, { async: false }) },
  }));
  return { ...journal, pages: inOrder(pages) };
}

export function readJournals(pack: "journals" | "adventure" = "journals"): Source[] {
  return readEntries<JournalEntry>(pack).map(expand);
}
