// The part of the migration to format 4 that needs the whole world. It is idempotent, and is run once, by the keeper.
import { type Chronicled, entriesOn } from "../chronicle/pages.ts";
import { stageOf } from "../data/actor/models.ts";
import { isUntouchedCopyOf3, withUnseenNamed } from "../data/migrations/format-4.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import { isUnseen, type PlainActor } from "../rules/model/actors.ts";
import { resultOf, type Save } from "../rules/model/save.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import { fingerprintOf } from "../rules/scene/copies.ts";
import { cardsOfThisScene } from "../rules/stage/presence.ts";
import { trustedCard } from "../world/cards.ts";
import { chronicled, enter, entryToWrite, type StoredPage, storedPages } from "../world/chronicle.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { migrating, type MigrationWrite, type Stages } from "./migration-writes.ts";

/** The new value, or undefined if it is the same as the old. */
const differing = <T>(before: T, after: T) =>
  JSON.stringify(before) === JSON.stringify(after) ? undefined : after;

/** Format 3 let no Seven wait for the GM, so none starts to now. A call's impossible row did wait, at the call's foot. */
function withFieldsOfSave(save: Save, isInThisScene: boolean): Save {
  if (save.status === "open") return { ...save, opposedByHand: save.opposed && !save.foes.length };
  if (save.status === "settled") return { ...save, waitsForGM: isInThisScene && save.group !== "" };
  return save.status === "rolled" && resultOf(save) === "seven" ? { ...save, waitsForGM: false } : save;
}

/** A scene's cast stays as it is: it is never read to the players, and gives a hidden place its heading for the GM. */
function writesForCard(
  message: ChatMessage.Implementation,
  thisScene: ReadonlySet<string>,
  snapshot: Snapshot,
): MigrationWrite[] {
  const card = trustedCard(message);
  if (!card || card.type === "scene") return [];
  const current = card.type === "save" ? withFieldsOfSave(card.state, thisScene.has(card.id)) : card.state;
  const state = differing(card.state, withUnseenNamed(current, snapshot.actor));
  return state ? migrating(message, { system: state }) : [];
}

function writesForPage(page: StoredPage, snapshot: Snapshot): MigrationWrite[] {
  const changed = [...entriesOn(page)].flatMap(([id, entry]) => {
    const tells = entry && differing(entry.tells, withUnseenNamed(entry.tells, snapshot.actor));
    return tells ? [[id, JSON.stringify({ ...entry, tells })] as const] : [];
  });
  return changed.length ? migrating(page.document, { system: { entries: Object.fromEntries(changed) } }) : [];
}

function writesForCopy(copy: PlainActor): MigrationWrite[] {
  if (!isUntouchedCopyOf3(copy)) return [];
  return migrating(actorAt(copy.uuid), { system: { fingerprint: fingerprintOf(copy.source(), copy.name) } });
}

/** Format 3 did not store when an actor was last seen. The chronicle has that for each scene that ended. */
function writesForThoseSeen(): MigrationWrite[] {
  const entries = storedPages().flatMap((page) => [...entriesOn(page).values()].flatMap((it) => it ?? []));
  const sightings = entries
    .sort((a, b) => a.time - b.time)
    .flatMap(({ time, ends }) =>
      (ends?.cast ?? []).filter((it) => !isUnseen(it)).map(({ uuid }) => [uuid, time] as const),
    );
  return [...new Map(sightings)].flatMap(([uuid, lastSeen]) => {
    const actor = actorAt(uuid);
    return actor && stageOf(actor)?.lastSeen === 0 ? migrating(actor, { system: { lastSeen } }) : [];
  });
}

/** Release 0.2 left the cards that still waited out of the chronicle, and listed them as `open`. They are entered now. */
async function enterOpenCards(): Promise<void> {
  const { open, ...progress } = chronicled() as Chronicled & { open?: string[] };
  if (!open) return;
  const snapshot = snapshotFor();
  await enter(
    game.messages.filter(({ id }) => open.includes(id)).flatMap((it) => entryToWrite(it, snapshot)),
  );
  await game.settings.set(SYSTEM, "chronicled", progress);
}

export const FORMAT_4_STAGES: Stages = [
  () => [enterOpenCards],
  () => {
    const snapshot = snapshotFor();
    const thisScene = new Set(cardsOfThisScene(snapshot).map(({ id }) => id));
    return [
      ...game.messages.contents.flatMap((it) => writesForCard(it, thisScene, snapshot)),
      ...storedPages().flatMap((it) => writesForPage(it, snapshot)),
      ...snapshot.allActors().flatMap(writesForCopy),
    ];
  },
  writesForThoseSeen,
];
