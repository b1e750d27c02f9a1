// The chronicle's journal and its pages. Any other page in that journal, such as one of release 0.2, is left as it is.
import { type Entries, entryOf } from "../chronicle/entries.ts";
import { type Entering, entriesOn, type Page, writesFor } from "../chronicle/pages.ts";
import { actorsNamedIn } from "../chronicle/reading.ts";
import { ChronicleData } from "../data/page/chronicle.ts";
import { CHRONICLE_ID, CHRONICLE_NAME } from "../documents/journal.ts";
import { confirmed } from "../foundry/connection.ts";
import { SYSTEM } from "../foundry/system.ts";
import { ensure } from "../rules/basics/refusal.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import { trustedCard } from "./cards.ts";
import { snapshotFor } from "./snapshot.ts";

export const chronicle = () => game.journal.get(CHRONICLE_ID) ?? null;

export const latestPage = () =>
  chronicle()
    ?.pages.contents.sort((a, b) => a.sort - b.sort)
    .at(-1);

export interface AddedLine {
  scene: string;
  time: number;
  text: string;
}

export interface StoredPage extends Page {
  document: JournalEntryPage.Implementation;
  reworded: Record<string, string | null | undefined>;
  added: Record<string, AddedLine | null>;
}

export function storedPage(document: JournalEntryPage.Implementation): StoredPage | undefined {
  if (!(document.system instanceof ChronicleData)) return undefined;
  const { after, entries, reworded, added } = document.system;
  return { document, id: document.id ?? "", after, entries, reworded, added } as StoredPage;
}

/** The pages of entries, oldest first. */
export const storedPages = () =>
  (chronicle()?.pages.contents ?? []).flatMap((it) => storedPage(it) ?? []).sort((a, b) => a.after - b.after);

export const mayRead = (document: {
  testUserPermission(user: User.Implementation, level: "OBSERVER"): boolean;
}) => document.testUserPermission(game.user, "OBSERVER");

export const readablePages = () => storedPages().filter(({ document }) => mayRead(document));

export const chronicled = () => game.settings.get(SYSTEM, "chronicled");

export const timeOf = (message: ChatMessage.Implementation | undefined) => message?._stats.createdTime ?? 0;

export function entryToWrite(message: ChatMessage.Implementation, snapshot: Snapshot): Entering | [] {
  const [card, time] = [trustedCard(message), timeOf(message)];
  return card
    ? {
        id: card.id,
        time,
        entry: entryOf(
          card,
          { time, order: message.timestamp ?? 0, isPublic: !message.whisper.length },
          snapshot,
        ),
      }
    : [];
}

export const isUnentered = (message: ChatMessage.Implementation, { since } = chronicled()) =>
  timeOf(message) > since;

/** The messages since the chronicle was last written. */
export function unentered(): ChatMessage.Implementation[] {
  const progress = chronicled();
  return game.settings.get(SYSTEM, "chronicle")
    ? game.messages.filter((it) => isUnentered(it, progress))
    : [];
}

/** The entries that those messages will have. */
export function entriesInLog(): Entries {
  const snapshot = snapshotFor();
  return new Map(
    unentered()
      .flatMap((it) => entryToWrite(it, snapshot))
      .map(({ id, entry }) => [id, entry]),
  );
}

/** Stores the entries. A journal or a page that is missing is made. */
export async function enter(all: readonly Entering[]): Promise<void> {
  for (const { id, after, entries } of writesFor(storedPages(), all)) {
    const page = chronicle()?.pages.get(id);
    if (page) {
      ensure(await confirmed(page.update({ system: { entries } }, { diff: false })), "writeFailed");
      continue;
    }
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    const journal =
      chronicle() ??
      (await confirmed(
        JournalEntry.implementation.create(
          { _id: CHRONICLE_ID, name: CHRONICLE_NAME, ownership },
          { keepId: true },
        ),
      ));
    ensure(journal, "writeFailed");
    // The name reads the same in every language.
    const name = `${journal.pages.size + 1} · ${new Date().toLocaleDateString("sv")}`;
    const data = {
      _id: id,
      type: "chronicle",
      name,
      sort: (latestPage()?.sort ?? 0) + CONST.SORT_INTEGER_DENSITY,
      system: { after, entries },
    } as const;
    ensure(
      (await confirmed(journal.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true })))
        ?.length,
      "writeFailed",
    );
  }
}

const parsed = new WeakMap<object, { entries: Entries; actors: Set<string> }>();

/** A page's entries, and the UUIDs that they name. Call `forgetPage` when it changes. */
export function contentOf({ document, entries: stored }: StoredPage) {
  const entries = parsed.get(document)?.entries ?? entriesOn({ entries: stored });
  const content = parsed.get(document) ?? {
    entries,
    actors: new Set([...entries.values()].flatMap((it) => (it ? actorsNamedIn(it) : []))),
  };
  parsed.set(document, content);
  return content;
}

export const forgetPage = (document: object) => void parsed.delete(document);

/** The pages that name this actor and that this user may read, latest first. Only as many are read as are asked for. */
export function* pagesNaming(actor: string): Generator<StoredPage> {
  for (const page of storedPages().reverse())
    if (mayRead(page.document) && contentOf(page).actors.has(actor)) yield page;
}
