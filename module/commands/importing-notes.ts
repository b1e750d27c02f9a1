// Makes what notes describe. The GM's own tab writes it. Every id comes from the notes, so a run can be made again.
import { CHARACTER_TOKEN } from "../data/actor/models.ts";
import { ensureWritable } from "../data/format.ts";
import { isInSync } from "../foundry/connection.ts";
import { withProgress } from "../foundry/notices.ts";
import { STARTER_SKILLS } from "../foundry/settings.ts";
import { asStarter, starterSkills } from "../foundry/starter-skills.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { changesAnything, saidBy, type Merge, type Said } from "../notes/merging.ts";
import type { Wanted } from "../notes/wanted.ts";
import { ensure } from "../rules/refusal.ts";
import { visible } from "../rules/typography.ts";
import {
  folderIdOf,
  isUntouched,
  madeBy,
  originIn,
  planOf,
  sealOf,
  type Decisions,
  type Made,
  type NotesPlan,
  type Origin,
} from "../world/notes/imports.ts";
import { written } from "./item-edits.ts";

/** How many documents one request creates. */
const BATCH_SIZE = 50;

type Work = () => Promise<unknown>;
type Starters = Awaited<ReturnType<typeof starterSkills>>;

const flagsFor = (from: string, id: string, said: Said) => ({
  [SYSTEM]: { notes: { from, id, said: JSON.stringify(said) } satisfies Origin },
});

function dataOf({ id, type, fields }: Wanted, starters: Starters) {
  return asStarter(
    {
      ...(foundry.utils.expandObject(fields) as { name: string; img?: string }),
      _id: id,
      ...(type && { type }),
    },
    starters,
  );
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

function creating(documentName: "Actor" | "Item" | "JournalEntry", data: readonly object[]): Work[] {
  const backend = foundry.utils.getDocumentClass(documentName) as typeof Actor;
  return Array.from({ length: Math.ceil(data.length / BATCH_SIZE) }, (_, index) => {
    const batch = data.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE);
    return () => allWritten(batch.length, backend.createDocuments(batch as never[], { keepId: true }));
  });
}

/** The record of what the notes said is written last, so that a run that is cut off finds the rest still to do. */
function updating(document: Made | undefined, from: string, merge: Merge, starters: Starters): Work | [] {
  const { changes, added, changed, said } = merge;
  if (!document || (!changesAnything(merge) && originIn(document)?.said === JSON.stringify(said))) return [];
  const [parent, child] = [
    document as Actor.Implementation,
    (document instanceof Actor ? "Item" : "JournalEntryPage") as "Item",
  ];
  return async () => {
    if (added.length)
      await allWritten(
        added.length,
        parent.createEmbeddedDocuments(child, added.map((it) => dataOf(it, starters)) as never[], {
          keepId: true,
        }),
      );
    if (changed.length)
      await parent.updateEmbeddedDocuments(
        child,
        changed.map((it) => ({ _id: it.id, ...it.changes })),
      );
    await written(
      parent.update({ ...changes, flags: flagsFor(from, document.id ?? "", said) }, { diff: false }),
    );
  };
}

export async function ensureFolder(_id: string, type: "Actor" | "Item", name: string): Promise<void> {
  if (!game.folders.has(_id))
    await written(Folder.implementation.create({ _id, type, name, sorting: "m" }, { keepId: true }));
}

function workFor(plan: NotesPlan, starters: Starters): Work[] {
  const { id, journal } = plan;
  const title = String(journal.wanted.fields.name);
  const sourceOf = (wanted: Wanted) => ({
    ...dataOf(wanted, starters),
    flags: flagsFor(id, wanted.id, saidBy(wanted)),
  });
  const childrenOf = ({ children }: Wanted) => children.map((it) => dataOf(it, starters));
  function inFolder(holds: "actors" | "tables" | "skills", name: string): Work[] {
    const [documentName, collection] =
      holds === "actors" ? (["Actor", game.actors] as const) : (["Item", game.items] as const);
    const folder = folderIdOf(id, holds);
    const fresh = plan[holds].flatMap(({ wanted, merge }) =>
      merge
        ? []
        : {
            ...sourceOf(wanted),
            folder,
            ...(holds === "actors" && { items: childrenOf(wanted), prototypeToken: tokenOf(wanted) }),
          },
    );
    return [
      ...(fresh.length ? [() => ensureFolder(folder, documentName, name)] : []),
      ...creating(documentName, fresh),
      ...plan[holds].flatMap(({ wanted, merge }) =>
        merge ? updating(collection.get(wanted.id), id, merge, starters) : [],
      ),
    ];
  }
  return [
    ...(journal.merge
      ? [updating(game.journal.get(id), id, journal.merge, starters)].flat()
      : creating("JournalEntry", [{ ...sourceOf(journal.wanted), pages: childrenOf(journal.wanted) }])),
    async () => game.journal.get(id)?.setFlag(SYSTEM, "choices", JSON.stringify(plan.choices)),
    ...inFolder("actors", title),
    ...inFolder("tables", title),
    ...inFolder("skills", t("FG.Notes.SkillsOf", { title })),
  ];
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
    const { id } = plan;
    const wasUntouched = isUntouched(id);
    await withProgress(t("FG.Notes.Making"), workFor(plan, starters));
    if (setsSkills(plan) && game.user.can("SETTINGS_MODIFY"))
      await game.settings.set(SYSTEM, "startingSkills", folderIdOf(id, "skills"));
    await game.journal.get(id)?.setFlag(SYSTEM, "seal", wasUntouched ? sealOf(id) : "used");
    const items = [...plan.tables, ...plan.skills].flatMap(({ wanted }) => game.items.get(wanted.id) ?? []);
    return {
      actors: plan.actors.flatMap(({ wanted }) => game.actors.get(wanted.id) ?? []),
      items,
      journal: game.journal.get(id, { strict: true }),
    };
  });

/** Deletes all that an import made. Its folders stay if something else has been put in them. */
export const takeBackNotes = (id: string) =>
  turns.add(async () => {
    ensure(isUntouched(id), "notesUsed");
    const { actors, items, journal } = madeBy(id);
    await allWritten(actors.length, Actor.implementation.deleteDocuments(actors.map((it) => it.id ?? "")));
    await allWritten(items.length, Item.implementation.deleteDocuments(items.map((it) => it.id ?? "")));
    for (const holds of ["actors", "tables", "skills"] as const) {
      const folder = game.folders.get(folderIdOf(id, holds));
      if (!folder || folder.contents.length || folder.getSubfolders().length) continue;
      if (game.settings.get(SYSTEM, "startingSkills") === folder.id)
        await game.settings.set(SYSTEM, "startingSkills", STARTER_SKILLS);
      await folder.delete();
    }
    await journal?.delete();
  });
