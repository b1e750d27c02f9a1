// The journal that notes make: every line as it was written, with a link beside what became a thing.
import { derivedId } from "../rules/basics/derived-id.ts";
import { LIMITS } from "../rules/basics/limits.ts";
import { normalise } from "../rules/basics/names.ts";
import { actorUuid, itemUuid } from "../rules/model/references.ts";
import { htmlOfFlow, inFlow } from "../text/html.ts";
import { escaped } from "../text/markdown.ts";
import type { Line } from "../text/outline.ts";
import type { Member } from "./casts.ts";
import type { Documents } from "./documents.ts";
import { actorTypeOf, type Holder, type Notes } from "./holders.ts";
import { headingText } from "./title.ts";
import { inOrder, type Wanted, type World } from "./wanted.ts";

export interface JournalWords {
  untitled: string;
  setScene: string;
  bringIn: string;
  /** The label of the link to a sheet. */
  open: string;
}

/** Where a page keeps its Markdown, from which Copy as text gives the notes back as they were written. */
export const SOURCE = "flags.facts-and-grit.source";

/** A chat line has room for this many UUIDs with their counts. */
const MOST_IN_LINK = 25;

function bringingLinks(members: readonly Member[], label: string, foundIds: ReadonlySet<string>): string[] {
  const names = members.map(({ uuid, person: { count = 1, hidden } }) => {
    // An actor that the notes make is prepared as hidden. One that the world has is hidden only as it comes in.
    const mark = hidden && foundIds.has(uuid) ? "hidden: " : "";
    return mark + (count > 1 ? `${uuid} x${count}` : uuid);
  });
  const [first, ...others] = names;
  return Array.from({ length: Math.max(1, Math.ceil(others.length / MOST_IN_LINK)) }, (_, index) => {
    const some = others.slice(index * MOST_IN_LINK, (index + 1) * MOST_IN_LINK);
    return `[[/bring ${[first, ...some].join(", ")}]]{${label}}`;
  });
}

/** The links that go beside each line. They name documents by UUID, so they outlast a renaming. */
function linksOf({ holders }: Notes, documents: Documents, words: JournalWords): Map<Line, string[]> {
  const links = new Map<Line, string[]>();
  const add = (line: Line, ...more: string[]) => links.set(line, [...(links.get(line) ?? []), ...more]);
  const found = new Set(documents.actors.filter(({ isFound }) => isFound).map(({ id }) => actorUuid(id)));
  const idOf = (holder: Holder) => documents.identities.get(holder)?.id ?? "";
  const uuidOfItem = (item: string, holder?: Holder) =>
    holder ? itemUuid({ actor: actorUuid(idOf(holder)), item }) : `Item.${item}`;
  for (const holder of holders) {
    const { line, role, person, owner, items } = holder;
    const type = actorTypeOf(role);
    const uuid = type ? actorUuid(idOf(holder)) : uuidOfItem(idOf(holder), owner);
    const members = [{ uuid, person }, ...(documents.casts.get(holder) ?? [])];
    if (type && type !== "character")
      add(line, ...bringingLinks(members, role === "scene" ? words.setScene : words.bringIn, found));
    if (role !== "skills") add(line, `@UUID[${uuid}]{${words.open}}`);
    const sharing = new Map<Line, number>();
    for (const held of items) sharing.set(held.line, (sharing.get(held.line) ?? 0) + 1);
    for (const { item, line: itemLine } of items) {
      const target = uuidOfItem(documents.itemIds.get(item) ?? "", type && holder);
      // A link with no label shows the Item's name, which only a line with several needs.
      const label = sharing.get(itemLine) === 1 && itemLine !== line ? `{${words.open}}` : "";
      const facing = type === "npc" ? `@${uuid} ` : "";
      add(
        itemLine,
        item.type === "threat" ? `[[/save ${facing}stakes: ${target}]]` : `@UUID[${target}]${label}`,
      );
    }
  }
  return links;
}

/** The lines of each page. A page starts at each of the highest headings, apart from a title that stands above them all. */
function pagesOf({ lines }: Notes): { heading?: Line; lines: Line[] }[] {
  const flow = inFlow(lines);
  const [first, ...later] = flow.filter(({ kind }) => kind === "heading");
  const title = first?.level === 1 && later.every(({ level }) => level > 1) ? first : undefined;
  const highest = Math.min(
    ...new Set([...(title || !first ? [] : [first]), ...later].map(({ level }) => level)),
  );
  const pages: ReturnType<typeof pagesOf> = [{ lines: [] }];
  for (const line of flow) {
    if (line.kind === "heading" && line !== title && line.level === highest)
      pages.push({ heading: line, lines: [] });
    pages.at(-1)?.lines.push(line);
  }
  return pages.filter((it) => it.lines.length);
}

export function journalOf(notes: Notes, documents: Documents, world: World, words: JournalWords): Wanted {
  const { id } = documents;
  const title = notes.title || words.untitled;
  const links = linksOf(notes, documents, words);
  const beside = (line: Line) => links.get(line)?.join(" ") ?? "";
  const counts = new Map<string, number>();
  function idFor(key: string): string {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return derivedId(id, "page", key, String(counts.get(key)));
  }
  const pages = pagesOf(notes).map(({ heading, lines }, index, all): Wanted => {
    const meaning = heading && notes.meanings.get(heading);
    const holder = meaning?.is === "holder" ? documents.identities.get(meaning.holder) : undefined;
    // A page is the same page whether or not its heading is marked, or has had its figures changed.
    const keys = heading ? [holder?.id, `# ${normalise(headingText(heading))}`] : [""];
    const ids = keys.flatMap((key) => (key === undefined ? [] : idFor(key)));
    const written = heading ? `${heading.lead} ${heading.text}`.trim() : title;
    const name = written.slice(0, LIMITS.name) || title;
    // The page's name stands for its heading, unless that has more in it, such as a link.
    const [top, ...rest] = lines;
    const isNamed = top?.kind === "heading" && `${top.lead} ${top.raw}`.trim() === name;
    const opening = isNamed && beside(top) ? `<p>${escaped(beside(top))}</p>` : "";
    const content = opening + htmlOfFlow(isNamed ? rest : lines, beside);
    const source = notes.text.slice(index ? top?.start : 0, all[index + 1]?.heading?.start).trimEnd();
    const fields = { name, "text.content": content, [SOURCE]: source };
    return { id: ids.find((it) => world.pages.has(it)) ?? ids[0] ?? "", type: "text", fields, children: [] };
  });
  return { id, type: "", fields: { name: title }, children: inOrder(pages) };
}
