// Copy as text: actors, Items, folders and journals as notes, with only what this user may read.
import { isSecretFromUser } from "../../documents/item.ts";
import { withoutSecretBlocks } from "../../foundry/dom.ts";
import { starterSkills } from "../../foundry/starter-skills.ts";
import { isSystemType } from "../../foundry/system.ts";
import { documentsOf } from "../../notes/documents.ts";
import { readNotes } from "../../notes/reading.ts";
import { refreshed } from "../../notes/refreshing.ts";
import { paragraphs, printSources } from "../../notes/writing.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { actorOf, type ActorSource } from "../../rules/model/actors.ts";
import type { ItemSource } from "../../rules/model/items.ts";
import { asNewActor, asNewItem } from "../../rules/model/prepared.ts";
import type { Threat } from "../../rules/model/threat.ts";
import { isDisposable } from "../../rules/scene/copies.ts";
import { asMarkdown } from "../../text/markdown.ts";
import type { Writer } from "../../text/stored.ts";
import { type Seen, seenAsStored } from "../seen.ts";
import { markdownOf } from "./html.ts";
import { copiedOriginIn, folderIdOf, importedJournals, type Made, madeBy, worldFor } from "./imports.ts";
import { journalAsText } from "./journals.ts";
import { worldLabels } from "./labels.ts";
import { type Readership, THIS_USER } from "./readers.ts";

export type Exportable = Made | Folder.Implementation | JournalEntryPage.Implementation;

/** The name of an actor, or of a clock, which a threat may give by its UUID or its id. */
function nameOf(reference: string, holder: unknown, seen: Seen): string | undefined {
  const [uuid = "", id] = reference.split(".Item.");
  const actor = seen.actor(uuid);
  if (id) return actor?.owned ? actor.items.find((it) => it.id === id)?.name : undefined;
  if (actor) return seen.recognised(uuid)?.ownName;
  return holder instanceof Actor ? holder.items.get(reference)?.name : undefined;
}

/** An actor as it was prepared, or an Item, with what its reader may not know left out. */
function sourceOf(
  document: Actor.Implementation | Item.Implementation,
  readers: Readership,
): ActorSource | ItemSource {
  const isOwner = readers.knowsSecrets(document);
  const withoutSecrets = (source: ItemSource): ItemSource => {
    const kept = (key: string) =>
      key in source.system
        ? {
            [key]: isOwner
              ? Reflect.get(source.system, key)
              : withoutSecretBlocks(String(Reflect.get(source.system, key))),
          }
        : {};
    return { ...source, system: { ...source.system, ...kept("notes"), ...kept("description") } };
  };
  if (document instanceof Item) return withoutSecrets(asNewItem(document.toObject() as object as ItemSource));
  const source = asNewActor(actorOf(document.uuid, readers.seen(document)).source(), [document.uuid]);
  const items = source.items
    .sort((a, b) => Reflect.get(a, "sort") - Reflect.get(b, "sort"))
    .map((item) => {
      const { tick } = item.system as Partial<Threat>;
      const clock =
        tick &&
        (nameOf(tick.clock, document, readers.seen()) ?? (tick.clock.includes(".Item.") ? "" : tick.clock));
      return tick ? { ...item, system: { ...item.system, tick: { ...tick, clock } } } : item;
    });
  return { ...source, items };
}

/** The documents in a folder and its subfolders, less the copies that end with the scene. The folder of an import stands for its journal too. */
function contentsOf(given: Exportable): Exclude<Exportable, Folder.Implementation>[] {
  if (given instanceof JournalEntry) {
    const { actors, items } = madeBy(copiedOriginIn(given)?.id ?? given.id ?? "");
    return [given, ...actors, ...items];
  }
  if (!(given instanceof Folder)) return [given];
  const journal = importedJournals().find(({ id }) => folderIdOf(id ?? "", "actors") === given.id);
  const held: unknown[] = [given, ...given.getSubfolders(true)].flatMap(
    ({ contents }): unknown[] => contents,
  );
  const isCopy = (it: unknown) => {
    const actor = it instanceof Actor && seenAsStored().actor(it.uuid);
    return actor && isDisposable(actor);
  };
  const own = held
    .filter((it) => it instanceof Actor || it instanceof Item || it instanceof JournalEntry)
    .filter((it) => !isCopy(it));
  return [...(journal ? contentsOf(journal) : []), ...own.sort((a, b) => a.sort - b.sort)];
}

export async function notesFor(given: readonly Exportable[], readers = THIS_USER): Promise<string> {
  const isOurs = (it: object) =>
    !("type" in it) || it instanceof JournalEntryPage || isSystemType(String(it.type));
  const readable = [...new Set(given.flatMap(contentsOf))].filter(
    (it) =>
      readers.mayRead(it) &&
      isOurs(it) &&
      !(it instanceof Item && isSecretFromUser({ system: it.system, isOwner: readers.knowsSecrets(it) })),
  );
  ensure(readable.length, "nothingToCopy");
  const usual = new Set((await starterSkills()).map((it) => it.system.description));
  const writer: Writer = {
    markdownOf,
    nameOf: (uuid) => nameOf(uuid, null, readers.seen()),
    isUsual: (text) => usual.has(text) || /\/assets\/icons\/|^icons\/svg\/mystery-man/.test(text),
  };
  const left = new Map(
    readable.filter((it) => it instanceof Actor || it instanceof Item).map((it) => [it.uuid as string, it]),
  );
  const take = (uuid: string) => {
    const document = left.get(uuid);
    left.delete(uuid);
    return document && sourceOf(document, readers);
  };
  function journalText(journal: JournalEntry.Implementation | JournalEntryPage.Implementation): string {
    const { text, isImport } = journalAsText(journal, undefined, readers);
    if (!isImport) return text;
    // The notes' things are known by the import's id, whatever its title has become.
    const id = copiedOriginIn(journal instanceof JournalEntry ? journal : journal.parent)?.id ?? "";
    const notes = readNotes(text, worldLabels());
    return refreshed(notes, documentsOf(notes, worldFor(id, false), id), take, writer);
  }
  const journals = readable
    .filter((it) => it instanceof JournalEntry || it instanceof JournalEntryPage)
    .map(journalText);
  const [first] = given;
  const title = !journals.length && first instanceof Folder && `# ${asMarkdown(first.name)}`;
  const loose = [...left.keys()].flatMap((uuid) => take(uuid) ?? []);
  return `${paragraphs(title, ...journals, printSources(loose, writer))}\n`;
}
