// Makes what notes describe. The GM's own tab writes it. Every id comes from the notes, so a run can be made again.
import { CHARACTER_TOKEN } from "../data/actor/models.ts";
import { ensureWritable } from "../data/format.ts";
import { isInSync } from "../foundry/connection.ts";
import { withProgress } from "../foundry/notices.ts";
import { STARTER_SKILLS } from "../foundry/settings.ts";
import { asStarter, starterSkills } from "../foundry/starter-skills.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { type Said, saidBy } from "../notes/merging.ts";
import type { Wanted } from "../notes/wanted.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { visible } from "../rules/basics/typography.ts";
import {
  type Decisions,
  folderIdOf,
  type NotesPlan,
  type Origin,
  originIn,
  type Planned,
  planOf,
} from "../world/notes/imports.ts";
import { ensureWritten } from "./item-edits.ts";

/** How many documents one request creates. */
const BATCH_SIZE = 50;

type Work = () => Promise<unknown>;
type Starters = Awaited<ReturnType<typeof starterSkills>>;
type DocumentName = "Actor" | "Item" | "JournalEntry";

const backendOf = (documentName: DocumentName) =>
  foundry.utils.getDocumentClass(documentName) as typeof Actor;

const originOf = (from: string, id: string, said: Said): Origin => ({ from, id, said: JSON.stringify(said) });

function dataOf({ id, type, fields }: Wanted, starters: Starters) {
  const data = foundry.utils.expandObject(fields) as { name: string; img?: string };
  return asStarter({ ...data, _id: id, ...(type && { type }) }, starters);
}

/** A token of a situation or a character is the actor itself, and one that is not in disguise has the actor's picture. */
function tokenOf({ type, fields }: Wanted): object {
  const name = fields["prototypeToken.name"];
  return {
    actorLink: type !== "npc",
    name: name ?? fields.name,
    ...(!name && fields.img ? { texture: { src: fields.img } } : {}),
    ...(type === "character" && CHARACTER_TOKEN),
  };
}

async function allWritten(count: number, write: Promise<unknown[] | undefined>): Promise<void> {
  ensure((await write)?.length === count, isInSync() ? "writeFailed" : "offline");
}

/** One request for these documents, or none if there are none. */
const request = <T>(some: readonly T[], send: (some: never[]) => Promise<unknown[] | undefined>): Work[] =>
  some.length ? [() => allWritten(some.length, send(some as never[]))] : [];

function creating(documentName: DocumentName, data: readonly object[]): Work[] {
  const batches = Array.from({ length: Math.ceil(data.length / BATCH_SIZE) }, (_, index) =>
    data.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
  return batches.flatMap((batch) =>
    request(batch, (some) => backendOf(documentName).createDocuments(some, { keepId: true })),
  );
}

/** The writes to an existing actor's Items, or to a journal's pages. */
function changingChildren({ document, merge }: Planned, starters: Starters): Work[] {
  if (!document || !merge) return [];
  const parent = document as Actor.Implementation;
  const child = (document instanceof Actor ? "Item" : "JournalEntryPage") as "Item";
  // A passing Fact from the notes is prepared, even if its actor is in play.
  const asPrepared = (it: Wanted) =>
    it.type === "fact" ? { ...it, fields: { ...it.fields, "system.improvised": false } } : it;
  const added = merge.added.map((it) => dataOf(asPrepared(it), starters));
  const changed = merge.changed.map(({ id, changes }) => ({ _id: id, ...changes }));
  return [
    ...request(added, (some) => parent.createEmbeddedDocuments(child, some, { keepId: true })),
    ...request(changed, (some) => parent.updateEmbeddedDocuments(child, some, { diff: false })),
    ...request(merge.removed, (some) => parent.deleteEmbeddedDocuments(child, some)),
  ];
}

/** One request for the existing documents' own fields, with the record of what the notes said of them. */
function updating(
  documentName: DocumentName,
  all: readonly Planned[],
  from: string,
  more?: Partial<Origin>,
): Work[] {
  const updates = all.flatMap(({ wanted, document, merge }) => {
    if (!merge) return [];
    const origin = { ...originOf(from, wanted.id, merge.said), ...more };
    const stored = originIn(document);
    const isRecorded = wanted.isFound || (stored?.said === origin.said && stored.joined === origin.joined);
    if (isRecorded && !Object.keys(merge.changes).length) return [];
    return { _id: wanted.id, ...merge.changes, ...(!isRecorded && { [`flags.${SYSTEM}.notes`]: origin }) };
  });
  return request(updates, (some) => backendOf(documentName).updateDocuments(some, { diff: false }));
}

export async function ensureFolder(_id: string, type: "Actor" | "Item", name: string): Promise<void> {
  if (!game.folders.has(_id))
    await ensureWritten(Folder.implementation.create({ _id, type, name, sorting: "m" }, { keepId: true }));
}

/**
 * The writes, in rounds whose requests go side by side. The records of what the notes said are in the last round, so
 * that a run that is cut off finds the rest still to do.
 */
function roundsFor(plan: NotesPlan, starters: Starters): Work[][] {
  const { id, actors, tables, skills } = plan;
  const journal = plan.journal();
  const title = String(journal.wanted.fields.name);
  const childrenOf = ({ children }: Wanted) => children.map((it) => dataOf(it, starters));
  const sourceOf = (wanted: Wanted, more?: Partial<Origin>) => ({
    ...dataOf(wanted, starters),
    flags: { [SYSTEM]: { notes: { ...originOf(id, wanted.id, saidBy(wanted)), ...more } } },
  });
  const fresh = (holds: "actors" | "tables" | "skills") =>
    plan[holds].flatMap(({ wanted, merge }) => {
      const own = holds === "actors" && { items: childrenOf(wanted), prototypeToken: tokenOf(wanted) };
      return merge ? [] : { ...sourceOf(wanted), folder: folderIdOf(id, holds), ...own };
    });
  const made = { actors: fresh("actors"), tables: fresh("tables"), skills: fresh("skills") };
  const folder = (holds: keyof typeof made, type: "Actor" | "Item", name: string): Work[] =>
    made[holds].length ? [() => ensureFolder(folderIdOf(id, holds), type, name)] : [];
  const deleting = (documentName: DocumentName) => {
    const ticked = plan.gone.filter(
      ({ document, isTicked }) => isTicked && document.documentName === documentName,
    );
    const ids = ticked.map(({ document }) => document.id);
    return request(ids, (some) => backendOf(documentName).deleteDocuments(some));
  };
  const found = actors.flatMap(({ wanted, merge }) => (wanted.isFound ? [[wanted.id, merge?.said]] : []));
  const joined = { joined: JSON.stringify({ ...plan.joined, ...Object.fromEntries(found) }) };
  const newJournal = journal.merge
    ? []
    : [{ ...sourceOf(journal.wanted, joined), pages: childrenOf(journal.wanted) }];
  return [
    [
      ...folder("actors", "Actor", title),
      ...folder("tables", "Item", title),
      ...folder("skills", "Item", t("FG.Notes.SkillsOf", { title })),
    ],
    [
      ...creating("Actor", made.actors),
      ...creating("Item", [...made.tables, ...made.skills]),
      ...[...actors, journal].flatMap((it) => changingChildren(it, starters)),
      ...deleting("Actor"),
      ...deleting("Item"),
    ],
    [
      ...updating("Actor", actors, id),
      ...updating("Item", [...tables, ...skills], id),
      ...updating("JournalEntry", [journal], id, joined),
      ...creating("JournalEntry", newJournal),
    ],
  ];
}

/** Waits for all of a round even if one request fails, so that a second run starts from what was written. */
async function sideBySide(round: readonly Work[]): Promise<void> {
  const results = await Promise.allSettled(round.map((work) => work()));
  const failure = results.find((it) => it.status === "rejected");
  if (failure) throw failure.reason;
}

/** Whether the notes' Skills become the world's, which they do unless the GM has chosen a list already. */
export const setsSkills = ({ skills }: NotesPlan) =>
  skills.length > 0 && game.settings.get(SYSTEM, "startingSkills") === STARTER_SKILLS;

const turns = new foundry.utils.Semaphore(1);

export const importNotes = (text: string, decisions?: Decisions) =>
  turns.add(async () => {
    ensure(game.user.isGM, "gmOnly");
    ensureWritable();
    ensure(isInSync(), "offline");
    ensure(visible(text), "noNotes");
    const starters = await starterSkills();
    const plan = planOf(text, decisions);
    const rounds = roundsFor(plan, starters).map((round) => () => sideBySide(round));
    await withProgress(t("FG.Notes.Making"), rounds);
    if (setsSkills(plan) && game.user.can("SETTINGS_MODIFY"))
      await game.settings.set(SYSTEM, "startingSkills", folderIdOf(plan.id, "skills"));
    return {
      actors: plan.actors.flatMap(({ wanted }) => game.actors.get(wanted.id) ?? []),
      items: [...plan.tables, ...plan.skills].flatMap(({ wanted }) => game.items.get(wanted.id) ?? []),
      journal: game.journal.get(plan.id, { strict: true }),
    };
  });
