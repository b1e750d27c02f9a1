// What earlier notes have made in this world, and what these notes would change in it.
import { stageOf } from "../../data/actor/models.ts";
import { SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { documentsOf } from "../../notes/documents.ts";
import { journalOf } from "../../notes/journal.ts";
import { type Merge, merged, placedAmong, type Said } from "../../notes/merging.ts";
import { readNotes } from "../../notes/reading.ts";
import { importIdOf, type Wanted, type World } from "../../notes/wanted.ts";
import { derivedId } from "../../rules/basics/derived-id.ts";
import { normalise } from "../../rules/basics/names.ts";
import type { ActorSource } from "../../rules/model/actors.ts";
import type { ItemSource } from "../../rules/model/items.ts";
import { asNewActor } from "../../rules/model/prepared.ts";
import type { UuidOf } from "../../text/stored.ts";
import { acquaintancesOf } from "../acquaintances.ts";
import { seenAsStored } from "../seen.ts";
import { tokensOf } from "../tokens.ts";
import { worldLabels } from "./labels.ts";

/** The flag on a document that notes made. `id` tells that document from a Duplicate, and `said` is `Said` as JSON. */
export interface Origin {
  from: string;
  id: string;
  said: string;
  /** On the journal: what the notes said of each actor that they added to and did not make, as JSON. */
  joined?: string;
}

export type Made = Actor.Implementation | Item.Implementation | JournalEntry.Implementation;

/** The flag of a document that notes made, or of a Duplicate of one. */
export const copiedOriginIn = (document: Made | null | undefined) =>
  document ? (foundry.utils.getProperty(document, `flags.${SYSTEM}.notes`) as Origin | undefined) : undefined;

export function originIn(document: Made | undefined): Origin | undefined {
  const origin = copiedOriginIn(document);
  return origin?.id === document?.id ? origin : undefined;
}

export const saidIn = (origin: Origin | undefined) => JSON.parse(origin?.said ?? "{}") as Said;

/** An import is known by its journal, whose id it shares. */
export const importedJournals = () => game.journal.filter((it) => originIn(it) !== undefined);

export function madeBy(id: string) {
  const isIts = (document: Made) => originIn(document)?.from === id;
  return { actors: game.actors.filter(isIts), items: game.items.filter(isIts) };
}

export const folderIdOf = (id: string, holds: "actors" | "tables" | "skills") =>
  derivedId(id, "folder", holds);

/** The first of "Title (2)", "Title (3)" and so on that no notes have yet. */
export function freeTitle(title: string): string {
  let number = 2;
  while (game.journal.has(importIdOf(`${title} (${number})`))) number += 1;
  return `${title} (${number})`;
}

/** Finds an actor that this user may name by its whole name. */
export function actorFinder(): UuidOf {
  let uuids: Map<string, string> | undefined;
  const known = () =>
    acquaintancesOf(seenAsStored()).map(({ name, uuid }) => [normalise(name), uuid] as const);
  return (name) => (uuids ??= new Map(known().reverse())).get(normalise(name));
}

/** The world as the notes with this id meet it. */
export function worldFor(id: string, joins: boolean): World {
  const actors = game.actors
    .filter((it) => !stageOf(it)?.copyOf)
    .map((it) => ({
      id: it.id ?? "",
      type: it.type,
      name: it.name,
      from: originIn(it)?.from,
      items: () => it.items.map(({ _source }) => _source as object as ItemSource),
    }));
  return { actors, joins, pages: new Set(game.journal.get(id)?.pages.map((it) => it.id ?? "")) };
}

/** A document that the notes want. It has a `merge` if it exists already. */
export interface Planned {
  wanted: Wanted;
  document?: Made;
  merge?: Merge;
}

/** An actor is compared as it is prepared, so that play does not count as a change by hand. */
function mergeWith(document: Made, wanted: Wanted, said: Said, ticked: ReadonlySet<string>): Merge {
  const source = document.toObject();
  const isActor = document instanceof Actor;
  const data = isActor ? asNewActor(source as object as ActorSource, []) : source;
  const children = (Reflect.get(data, "items") ?? Reflect.get(data, "pages") ?? []) as ItemSource[];
  const isInPlay = isActor && (stageOf(document)?.inPlay === true || tokensOf(document).length > 0);
  return merged(wanted, { data, children, said, isInPlay }, ticked);
}

/** What the GM has decided in the window. A macro decides nothing. */
export interface Decisions {
  /** The keys of the changes that the GM has agreed to: see notes/merging.ts. */
  ticked: readonly string[];
}

/** Reads the notes, and works out what they would change. Only with `decisions` do they join the world's own actors. */
export function planOf(text: string, decisions?: Decisions) {
  const notes = readNotes(text, worldLabels());
  const id = importIdOf(notes.title);
  const world = worldFor(id, decisions !== undefined);
  const documents = documentsOf(notes, world);
  const ticked = new Set(decisions?.ticked);
  const journal = game.journal.get(id);
  const joined = JSON.parse(originIn(journal)?.joined ?? "{}") as Record<string, Said>;
  function planned(wanted: Wanted, document: Made | undefined): Planned {
    const said = wanted.isFound ? (joined[wanted.id] ?? {}) : saidIn(originIn(document));
    return { wanted, document, merge: document && mergeWith(document, wanted, said, ticked) };
  }
  function plannedIn(all: readonly Wanted[], collection: { get(id: string): Made | undefined }): Planned[] {
    const own = new Map(
      all.filter(({ isFound }) => !isFound).map((it) => [it.id, collection.get(it.id)?.sort]),
    );
    const placed = placedAmong(all, (it) => own.get(it));
    return placed.map((it) => planned(it, collection.get(it.id)));
  }
  const wantedIds = new Set(
    [...documents.actors, ...documents.tables, ...documents.skills].map((it) => it.id),
  );
  const { actors, items } = madeBy(id);
  const words = {
    untitled: t("FG.Notes.Untitled"),
    setScene: t("FG.Notes.SetScene"),
    bringIn: t("FG.Command.bringIn"),
    open: t("FG.Notes.Open"),
  };
  return {
    id,
    notes,
    documents,
    joined,
    actors: plannedIn(documents.actors, game.actors),
    tables: plannedIn(documents.tables, game.items),
    skills: plannedIn(documents.skills, game.items),
    /** Rendering the pages is most of the work, and the preview of new notes does without it. */
    journal: () => planned(journalOf(notes, documents, world, words), journal),
    isKnown: journal !== undefined,
    /** What these notes made before, and no longer have. */
    gone: [...actors, ...items]
      .filter((it) => !wantedIds.has(it.id ?? ""))
      .map((document) => ({ document, isTicked: ticked.has(document.id ?? "") })),
  };
}

export type NotesPlan = ReturnType<typeof planOf>;
