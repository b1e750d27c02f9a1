// Imports from the system's compendia. Documents keep their ids, so importing twice makes no copy.
import { inOwnLanguage } from "../foundry/starter-skills.ts";
import { SYSTEM } from "../foundry/system.ts";
import { ensure } from "../rules/basics/refusal.ts";

/** All the actors in one of the system's compendia. */
export async function actorsIn(pack: "actors" | "cast"): Promise<Actor.Implementation[]> {
  const documents: unknown[] = (await game.packs.get(`${SYSTEM}.${pack}`)?.getDocuments()) ?? [];
  return documents.filter((it) => it instanceof Actor).sort((a, b) => a.name.localeCompare(b.name));
}

const ADVENTURE = { journal: "fgAdventureBell0", folder: "fgAdventureCast0" };

const turns = new foundry.utils.Semaphore(1);

async function importActors(given: readonly Actor.Implementation[]): Promise<void> {
  const data = given
    .filter(({ id }) => !game.actors.has(id ?? ""))
    .map((actor) => ({
      ...game.actors.fromCompendium(actor, { keepId: true }),
      items: actor.toObject().items.map(inOwnLanguage),
      folder: actor.pack === `${SYSTEM}.cast` && game.folders.has(ADVENTURE.folder) ? ADVENTURE.folder : null,
    }));
  if (data.length) await Actor.implementation.createDocuments(data, { keepId: true });
  ensure(
    given.every(({ id }) => game.actors.has(id ?? "")),
    "writeFailed",
  );
}

export async function importIfMissing(given: Actor.Implementation): Promise<Actor.Implementation> {
  await turns.add(importActors, [given]);
  return game.actors.get(given.id ?? "") ?? given;
}

export async function importedFrom(uuid: string): Promise<Actor.Implementation> {
  const given = await foundry.utils.fromUuid(uuid);
  ensure(given instanceof Actor, "actorGone");
  return importIfMissing(given);
}

/** Imports any missing actors that the starter scene's links name, and resolves to the scene's journal. */
export async function importStarterScene() {
  const cast = (await actorsIn("actors")).filter(({ type }) => type !== "character");
  await turns.add(importActors, cast);
  return game.packs.get(`${SYSTEM}.journals`)?.getDocument("fgStarterScene00");
}

export const hasAdventure = () => game.journal.has(ADVENTURE.journal);

/** Imports whatever the world lacks of the adventure, and resolves to its journal. */
export const importAdventure = () =>
  turns.add(async () => {
    const [journal, cast] = await Promise.all([
      game.packs.get(`${SYSTEM}.adventure`)?.getDocument(ADVENTURE.journal),
      actorsIn("cast"),
    ]);
    ensure(journal instanceof JournalEntry, "itemGone");
    if (!game.folders.has(ADVENTURE.folder))
      await Folder.implementation.create(
        { _id: ADVENTURE.folder, name: journal.name, type: "Actor" },
        { keepId: true },
      );
    await importActors(cast);
    return (
      game.journal.get(ADVENTURE.journal) ??
      JournalEntry.implementation.create(game.journal.fromCompendium(journal, { keepId: true }), {
        keepId: true,
      })
    );
  });
