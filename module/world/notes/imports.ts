// What earlier notes have made in this world, and what these notes would change in it.
import { SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import type { ActorSource, ItemSource } from "../../rules/actors.ts";
import { derivedId } from "../../rules/derived-id.ts";
import { documentsOf } from "../../notes/documents.ts";
import { merged, type Held, type Merge, type Said } from "../../notes/merging.ts";
import { readNotes, titleOf, type Notes } from "../../notes/reading.ts";
import { actorTypeOf, type Choices } from "../../notes/sections.ts";
import { idOfPart, importIdOf, type Wanted } from "../../notes/wanted.ts";
import { asNewActor } from "../../rules/prepared.ts";
import { aboutCandidates } from "../../rules/save/likely.ts";
import type { UuidOf } from "../../text/making.ts";
import { normalise } from "../../rules/names.ts";
import { idsAbout } from "../card-index.ts";
import { stageOf } from "../faces.ts";
import { snapshotFor } from "../snapshot.ts";
import { tokensOf } from "../tokens.ts";

/** The flag on a document that notes made. `id` tells that document from a Duplicate, and `said` is `Said` as JSON. */
export interface Origin {
  from: string;
  id: string;
  said: string;
}

export type Made = Actor.Implementation | Item.Implementation | JournalEntry.Implementation;

export function originIn(document: Made): Origin | undefined {
  const origin = foundry.utils.getProperty(document, `flags.${SYSTEM}.notes`) as Origin | undefined;
  return origin?.id === document.id ? origin : undefined;
}

/** An import is known by its journal, whose id it shares. */
export const importedJournals = () => game.journal.filter((it) => originIn(it) !== undefined);

export function madeBy(id: string) {
  const isIts = (document: Made) => originIn(document)?.from === id;
  return {
    actors: game.actors.filter(isIts),
    items: game.items.filter(isIts),
    journal: game.journal.get(id),
  };
}

export const folderIdOf = (id: string, holds: "actors" | "tables" | "skills") =>
  derivedId(id, "folder", holds);

const childrenOf = (document: Made) =>
  document instanceof Actor
    ? document.items.contents
    : document instanceof JournalEntry
      ? document.pages.contents
      : [];

/** A hash of when each of an import's documents was last written. */
export function sealOf(id: string): string {
  const { actors, items, journal } = madeBy(id);
  const all = [
    ...actors,
    ...items,
    ...[...actors, ...(journal ? [journal] : [])].flatMap(
      (it): { uuid: string; _stats: { modifiedTime: unknown } }[] => childrenOf(it),
    ),
  ];
  return derivedId(
    journal?.name ?? "",
    ...all.map(({ uuid, _stats }) => `${uuid} ${_stats.modifiedTime}`).sort(),
  );
}

/** Whether nothing of an import has been edited, put on a map, copied or rolled for. */
export function isUntouched(id: string): boolean {
  const { actors, items, journal } = madeBy(id);
  const seal = journal?.getFlag(SYSTEM, "seal");
  const copied = new Set(game.actors.map((it) => stageOf(it)?.copyOf));
  if (actors.some((it) => tokensOf(it).length || idsAbout(it.uuid).length || copied.has(it.id ?? "")))
    return false;
  // An import that was cut off has no seal yet.
  const isNew = ({ _stats }: { _stats: { modifiedTime: unknown; createdTime: unknown } }) =>
    _stats.modifiedTime === _stats.createdTime;
  return seal
    ? seal === sealOf(id)
    : [...actors, ...items].every((it) => isNew(it) && childrenOf(it).every(isNew));
}

/** A document as it is prepared now, so that play does not count as a change by hand. */
function heldIn(document: Made): Held {
  const source = document.toObject();
  const data = document instanceof Actor ? asNewActor(source as object as ActorSource, []) : source;
  const children = "items" in data ? data.items : "pages" in data ? data.pages : [];
  return {
    data,
    children: children as ItemSource[],
    said: JSON.parse(originIn(document)?.said ?? "{}") as Said,
  };
}

/** A document that the notes want. It has a `merge` if it exists already. */
export interface Planned {
  wanted: Wanted;
  merge?: Merge;
}

const journalWords = () => ({
  untitled: t("FG.Notes.Untitled"),
  setScene: t("FG.Notes.SetScene"),
  bringIn: t("FG.Command.bringIn"),
});

/** Finds an actor that this user may name by its whole name. */
export function actorFinder(): UuidOf {
  let uuids: Map<string, string> | undefined;
  const known = () =>
    aboutCandidates(snapshotFor()).map(({ ownName, uuid }) => [normalise(ownName), uuid] as const);
  return (name) => (uuids ??= new Map(known().reverse())).get(normalise(name));
}

/** An actor that was renamed on its sheet answers to its new name too, unless the notes still have the old one. */
function followRenames({ title, parts }: Notes): void {
  const id = importIdOf(title);
  const named = new Set(parts.map((part) => idOfPart(id, part)));
  const renamed = new Map(
    madeBy(id)
      .actors.filter((it) => !named.has(it.id ?? ""))
      .map((it) => [`${it.type} ${normalise(it.name)}`, it.id ?? ""]),
  );
  for (const part of parts)
    if (!game.actors.has(idOfPart(id, part)))
      part.renamed = renamed.get(`${actorTypeOf(part.role)} ${normalise(part.person.name)}`);
}

/** What the GM has decided in the preview. */
export interface Decisions {
  /** These go on top of the choices from the last time that the notes were pasted. */
  choices?: Choices;
  /** The keys of the conflicts in which the notes are to win. */
  taken?: readonly string[];
  title?: string;
}

/** Reads the notes, and works out what they would change. */
export function planOf(text: string, { choices: changed = {}, taken = [], title: given }: Decisions = {}) {
  const title = given || titleOf(text);
  const journal = game.journal.get(importIdOf(title));
  const choices: Choices = JSON.parse(journal?.getFlag(SYSTEM, "choices") ?? "{}");
  for (const [key, choice] of Object.entries(changed)) choices[key] = { ...choices[key], ...choice };
  const notes = readNotes(text, choices, title);
  followRenames(notes);
  const documents = documentsOf(notes, actorFinder(), journalWords());
  const planned =
    (collection: { get(id: string): Made | undefined }) =>
    (wanted: Wanted): Planned => {
      const document = collection.get(wanted.id);
      return { wanted, merge: document && merged(wanted, heldIn(document), new Set(taken)) };
    };
  return {
    id: documents.id,
    notes,
    choices,
    actors: documents.actors.map(planned(game.actors)),
    tables: documents.tables.map(planned(game.items)),
    skills: documents.skills.map(planned(game.items)),
    journal: planned(game.journal)(documents.journal),
  };
}

export type NotesPlan = ReturnType<typeof planOf>;
