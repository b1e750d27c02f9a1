// Copy as text of an import: its notes as they were written, with only the lines whose things have changed written anew.
import { HARM_LEVELS } from "../rules/basics/limits.ts";
import type { ItemSource } from "../rules/model/items.ts";
import { actorUuid } from "../rules/model/references.ts";
import type { TypedItem } from "../text/fields.ts";
import { htmlOf } from "../text/html.ts";
import { printItem } from "../text/items.ts";
import { asMarkdown } from "../text/markdown.ts";
import { roleIn } from "../text/marks.ts";
import { type Edit, edited, type Line, withAllUnder } from "../text/outline.ts";
import { printPerson, readPerson } from "../text/person.ts";
import { typedItemOf, type Writer } from "../text/stored.ts";
import type { Documents } from "./documents.ts";
import { actorTypeOf, type HeldItem, type Holder, isNpc, type Notes } from "./holders.ts";
import { printTrait, type Traits, traitsOfType } from "./traits.ts";
import {
  holderOf,
  paragraphs,
  printHolder,
  printItems,
  printRows,
  printSource,
  rowsOf,
  type Source,
  traitsOf,
} from "./writing.ts";

interface Refreshing {
  notes: Notes;
  documents: Documents;
  writer: Writer;
  edits: Edit[];
}

/** Takes whole lines out, with the line break before each. */
const removing = (lines: readonly Line[]): Edit[] =>
  lines.map(({ start, end }) => ({ from: Math.max(0, start - 1), to: end, text: "" }));

/** Puts lines straight under a holder's own. A row has no room for them, nor has a line in a quotation. */
function adding(lines: string, holder: Line, { text }: Notes): Edit | undefined {
  const { kind, start, from, end, indent, children } = holder;
  if (kind === "row" || text.slice(start, from).includes(">")) return undefined;
  if (kind !== "bullet" && holder.parent?.kind !== "bullet")
    return { from: end, to: end, text: `\n\n${lines}\n` };
  const inner = kind === "bullet" ? (children[0]?.indent ?? indent + 2) : indent;
  return { from: end, to: end, text: `\n${lines.replace(/^(?=.)/gm, " ".repeat(inner))}` };
}

/** Markdown in the form in which it comes back from a sheet. */
const viaSheet = (markdown: string | undefined, writer: Writer) =>
  markdown ? writer.markdownOf(htmlOf(markdown)) : "";

function refreshHead(
  holder: Holder,
  source: Source,
  said: Record<string, unknown>,
  { edits }: Refreshing,
): void {
  const { line, person, unread } = holder;
  const now = holderOf(source);
  const was = { ...source, name: String(said.name), system: {} };
  const system = Object.entries(said).map(([path, it]) => [path.replace("system.", ""), it]);
  const before = holderOf({ ...was, system: Object.fromEntries(system) });
  const printed = ({ role, person: it }: typeof now) =>
    printHolder({ role, person: { outAt: HARM_LEVELS.length, ...it } });
  if (printed(before) === printed(now)) return;
  const reading = {
    isNpc: isNpc(holder.role),
    bolds: line.bolds,
    isWhole: line.kind === "heading" && holder.isWritten,
  };
  const { note } = readPerson(roleIn(line.text)?.rest ?? line.text, reading);
  const head = printHolder({
    role: now.role,
    person: { ...now.person, count: person.count, isAnother: person.isAnother },
  });
  const kept = note.replace(/^[\s,;:–—-]+/, "");
  const text = kept ? head.replace(/: ([^",]+?)(?=$|,| x\d)/, ': "$1"') + ` - ${asMarkdown(kept)}` : head;
  edits.push({ from: line.from, to: line.to, text });
  // Under a written mark, these would be Facts.
  edits.push(...unread.map(({ from }) => ({ from, to: from, text: "text: " })));
}

/** Takes out the lines of the traits that have changed, and gives their new lines. */
function refreshTraits(holders: readonly Holder[], source: Source, { edits, writer }: Refreshing): string[] {
  const now = traitsOf(source, writer);
  const said: Traits = Object.assign({}, ...holders.map(({ traits }) => traits).reverse());
  const before = { ...said, notes: viaSheet(said.notes, writer) };
  const keys = [...traitsOfType(source.type), "notes" as const].filter(
    (key) => printTrait(key, now) !== printTrait(key, before),
  );
  edits.push(
    ...removing(holders.flatMap(({ traitLines }) => keys.flatMap((key) => traitLines.get(key) ?? []))),
  );
  return keys.map((key) => printTrait(key, now));
}

/** Writes anew each line with an Item that has changed, and gives the Items that have no line yet. */
function refreshItems(
  held: readonly HeldItem[],
  items: readonly ItemSource[],
  refreshing: Refreshing,
): ItemSource[] {
  const { notes, documents, writer, edits } = refreshing;
  const byId = new Map(items.map((it) => [it._id, typedItemOf(it, writer)]));
  const nowOf = (item: TypedItem) => byId.get(documents.itemIds.get(item) ?? "");
  const isSame = ({ item }: HeldItem) => {
    const now = nowOf(item);
    return now && printItem(now) === printItem({ ...item, description: viaSheet(item.description, writer) });
  };
  const changed = new Set(
    held
      .filter((it) => !isSame(it) && !(nowOf(it.item) && notes.problems.has(it.line)))
      .map(({ line }) => line),
  );
  for (const line of changed) {
    const onLine = held.filter((it) => it.line === line);
    const lead = notes.text.slice(line.start, line.from);
    const indent = lead.replace(/[^\s>].*/, "");
    // A row stays as it is, and its Items are written again after it.
    if (line.kind === "row") continue;
    const lines = onLine
      .flatMap(({ item }) => nowOf(item) ?? [])
      .map((it) => printItem(it, true).replaceAll("\n", `\n${indent}`));
    const written = { from: line.start, to: line.end, text: lines.map((it) => lead + it).join("\n") };
    edits.push(...(lines.length ? [written] : removing([line])), ...removing(onLine[0]?.details ?? []));
  }
  const isWritten = ({ line }: HeldItem) => line.kind !== "row" || !changed.has(line);
  const written = new Set(held.filter(isWritten).map(({ item }) => documents.itemIds.get(item)));
  return items.filter(({ _id }) => !written.has(_id ?? ""));
}

function refreshRows(table: Holder, source: Source, { notes, edits }: Refreshing): string {
  if (printRows(table.rows) === printRows(rowsOf(source))) return "";
  const traitLines = new Set([...table.traitLines.values()].flat().flatMap((it) => withAllUnder([it])));
  const isRow = (it: Line) => notes.meanings.get(it)?.is === "field" && !traitLines.has(it);
  edits.push(...removing(withAllUnder(table.line.children).filter(isRow)));
  return printRows(rowsOf(source));
}

/** A "With:" line follows an npc that has been renamed. */
function refreshCasts({ documents, writer, edits }: Refreshing): void {
  for (const [{ companions }, cast] of documents.casts) {
    for (const { line } of companions) {
      const named = cast.filter((it) => it.line === line);
      const people = named.map(({ uuid, person }) => ({
        ...person,
        name: writer.nameOf(uuid) ?? person.name,
      }));
      if (people.every(({ name }, index) => name === named[index]?.person.name)) continue;
      edits.push({ from: line.from, to: line.to, text: `With: ${people.map(printPerson).join("; ")}` });
    }
  }
}

/** `take` gives a document by its UUID, as its reader may know it. The lines of one that it does not give stay as they are. */
export function refreshed(
  notes: Notes,
  documents: Documents,
  take: (uuid: string) => Source | undefined,
  writer: Writer,
): string {
  const refreshing: Refreshing = { notes, documents, writer, edits: [] };
  const holdersOf = new Map<string | undefined, Holder[]>();
  for (const [holder, { id }] of documents.identities)
    holdersOf.set(id, [...(holdersOf.get(id) ?? []), holder]);
  const atEnd: string[] = [];

  function refresh(id: string, source: Source | undefined, said: Record<string, unknown>): void {
    const holders = holdersOf.get(id) ?? [];
    const [first] = holders;
    if (!source || !first) return;
    for (const holder of holders) refreshHead(holder, source, said, refreshing);
    const items = "items" in source ? source.items : [];
    const tables = items.filter(({ type }) => type === "save");
    const wanted = documents.actors.find((it) => it.id === id)?.children ?? [];
    for (const table of tables)
      refresh(table._id ?? "", table, wanted.find((it) => it.id === table._id)?.fields ?? {});
    const unlisted = refreshItems(
      holders.flatMap((it) => it.items),
      items.filter((it) => !tables.includes(it)),
      refreshing,
    );
    // The notes' own list of Skills gives each character those at 0.
    const isListed = (it: ItemSource) =>
      wanted.some((each) => each.id === it._id) && Reflect.get(it.system, "rating") === 0;
    const more = paragraphs(
      ...refreshTraits(holders, source, refreshing),
      !actorTypeOf(first.role) && refreshRows(first, source, refreshing),
      printItems(
        unlisted.filter((it) => !isListed(it)),
        writer,
        true,
      ),
    );
    const newTables = tables
      .filter(({ _id }) => !holdersOf.has(_id ?? ""))
      .map((it) => printSource(it, 3, writer));
    const inPlace = more ? adding(more, first.line, notes) : undefined;
    if (inPlace) refreshing.edits.push(inPlace);
    const later = paragraphs(!inPlace && more, ...newTables);
    if (later) atEnd.push(paragraphs(`## ${printHolder(holderOf(source))}`, later));
  }

  for (const { id, fields, isFound } of documents.actors)
    if (!isFound) refresh(id, take(actorUuid(id)), fields);
  for (const { id, fields } of documents.tables) refresh(id, take(`Item.${id}`), fields);
  const skills = documents.skills.flatMap(({ id }) => (take(`Item.${id}`) as ItemSource | undefined) ?? []);
  const isTaken = ({ item }: HeldItem) => skills.some(({ _id }) => _id === documents.itemIds.get(item));
  refreshItems(
    notes.holders.flatMap(({ role, items }) => (role === "skills" ? items.filter(isTaken) : [])),
    skills,
    refreshing,
  );
  refreshCasts(refreshing);
  return paragraphs(edited(notes.text, refreshing.edits).trimEnd(), ...atEnd);
}
