// A journal as Markdown, for Copy as text and Read as notes.
import { withoutSecretBlocks } from "../../foundry/dom.ts";
import { SOURCE } from "../../notes/journal.ts";
import { essenceOfHtml } from "../../notes/merging.ts";
import { paragraphs } from "../../notes/writing.ts";
import { asMarkdown } from "../../text/markdown.ts";
import { outline } from "../../text/outline.ts";
import { type Fields, valueAt } from "../../text/stored.ts";
import { pageAsMarkdown } from "../chronicle-text.ts";
import { storedPage } from "../chronicle.ts";
import { markdownOf, markdownUnder } from "./html.ts";
import { copiedOriginIn, saidIn } from "./imports.ts";
import { type Readership, THIS_USER } from "./readers.ts";

type Page = JournalEntryPage.Implementation;

/** A link that an import may have put beside a line. */
const LINK =
  / ?(?:@UUID\[(?:Actor|Item)\.[\w.]+\]|\[\[\/(?:bring|save) [^\]]*Actor\.[^\]]*\]\])(?:\{[^}]*\})?/g;

/** A page that notes made is given as it was written. If it has been edited since, it is read back from its HTML. */
function importedPage(page: Page, html: string, source: string, said: Fields | undefined): string {
  const made = String(said?.["text.content"]);
  if (essenceOfHtml(html) === essenceOfHtml(made) && page.name === said?.name) return source;
  const isOurs = (link: string) => made.includes(link.trim()) && !source.includes(link.trim());
  const body = markdownOf(html.replace(LINK, (link) => (isOurs(link) ? "" : link)));
  const level = outline(source)[0]?.level;
  const signs = level ? `${"#".repeat(level)} ` : "";
  // The page's name stands for its heading, unless the heading is on the page.
  const isNamed = signs && !body.startsWith(signs);
  return paragraphs(isNamed && signs + asMarkdown(page.name), body);
}

function pageAsText(page: Page, said: Fields | undefined, readers: Readership): string {
  const content = page.text.content ?? "";
  const html = readers.knowsSecrets(page) ? content : withoutSecretBlocks(content);
  const source = valueAt(page, SOURCE);
  // What was pasted has the secrets too.
  if (typeof source === "string" && said && readers.knowsSecrets(page))
    return importedPage(page, html, source, said);
  const stored = storedPage(page);
  const heading = page.name !== page.parent?.name && `## ${asMarkdown(page.name)}`;
  return paragraphs(
    heading,
    stored ? pageAsMarkdown(stored, readers.seen()).replace(/^#{1,2} /gm, "### ") : markdownUnder(2, html),
  );
}

/** The pages that this user may read, under the journal's name or another title. */
export function journalAsText(
  document: JournalEntry.Implementation | Page,
  title?: string,
  readers = THIS_USER,
) {
  const journal = document instanceof JournalEntry ? document : document.parent;
  const all = document instanceof JournalEntry ? document.pages.contents : [document];
  const pages = all.filter(readers.mayRead).sort((a, b) => a.sort - b.sort);
  const said = saidIn(copiedOriginIn(journal));
  const isImport = pages.some(
    (it) => readers.knowsSecrets(it) && said[it.id ?? ""] && valueAt(it, SOURCE) !== undefined,
  );
  const heading = !isImport && `# ${asMarkdown(title ?? (journal ?? document).name)}`;
  return {
    isImport,
    text: paragraphs(heading, ...pages.map((it) => pageAsText(it, said[it.id ?? ""], readers))),
  };
}

/** An import's notes as they were last pasted, with their marks. */
export const lastPasted = (id: string) =>
  paragraphs(
    ...(game.journal.get(id)?.pages.contents ?? [])
      .toSorted((a, b) => a.sort - b.sort)
      .map((it) => String(valueAt(it, SOURCE) ?? "")),
  );
