// Stores the whole world in the current format. Its documents were migrated as they were read, so they are written back
// as they are. The run is idempotent and raises the format last, so an interrupted run is simply repeated.
import { FORMAT, migrate, storedFormat } from "../data/format.ts";
import { MIGRATIONS } from "../data/migration-steps.ts";
import { confirmed } from "../foundry/connection.ts";
import { replacing, replacingOptions } from "../foundry/generation.ts";
import { logging, notify, withProgress } from "../foundry/notices.ts";
import { isSystemType, SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { FORMAT_3_STAGES } from "./migrate-to-3.ts";
import { FORMAT_4_STAGES } from "./migrate-to-4.ts";
import { remember } from "./remembering.ts";
import { postWelcome } from "./welcome.ts";

const BATCH_SIZE = 100;

/** Each field is replaced whole, to remove old keys. `migration` keeps the system's hooks silent. */
const writeOptions = () => ({ ...replacingOptions(), render: false, migration: true });

interface Stored {
  id: string | null;
  type: string;
  toObject(): { system: unknown };
}

/** One request's worth of documents. Their data is read when the request is made, so that it is current. */
interface Batch {
  updates(): object[];
  write(updates: never[], options: object): Promise<unknown[] | undefined>;
}

function batchesOf<D extends { id: string | null }>(
  collection: { has(id: string): boolean },
  documents: D[],
  dataOf: (document: D) => object,
  write: Batch["write"],
): Batch[] {
  return Array.from({ length: Math.ceil(documents.length / BATCH_SIZE) }, (_, index) => ({
    write,
    updates: () =>
      documents
        .slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE)
        .filter(({ id }) => collection.has(id ?? ""))
        .map((document) => ({ _id: document.id, ...replacing(dataOf(document)) })),
  }));
}

function systemBatches(
  collection: { contents: Stored[]; has(id: string): boolean },
  write: Batch["write"],
): Batch[] {
  const ours = collection.contents.filter(({ type }) => isSystemType(type));
  return batchesOf(collection, ours, (document) => ({ system: document.toObject().system }), write);
}

/** Migrates an unlinked token's delta, which holds only how its actor differs from the base actor. */
function deltaOf(token: TokenDocument.Implementation) {
  const delta = foundry.utils.deepClone(token._source.delta) as { system?: object; items?: object[] };
  migrate("Actor", { type: token.actor?.type, system: delta.system });
  for (const item of delta.items ?? []) migrate("Item", item);
  return { delta };
}

function worldBatches(): Batch[] {
  const due = MIGRATIONS.slice(storedFormat() - 1);
  const touches = (documentName: "Actor" | "Item" | "ChatMessage") => due.some((step) => step[documentName]);
  const batches: Batch[] = [];
  // Items are written before actors, because a migration may use an actor's fields to tell that its Items are old.
  if (touches("Item")) {
    batches.push(...systemBatches(game.items, (...args) => Item.implementation.updateDocuments(...args)));
    for (const actor of game.actors)
      batches.push(
        ...systemBatches(actor.items, (...args) => actor.updateEmbeddedDocuments("Item", ...args)),
      );
  }
  if (touches("Actor"))
    batches.push(...systemBatches(game.actors, (...args) => Actor.implementation.updateDocuments(...args)));
  for (const scene of touches("Actor") || touches("Item") ? game.scenes : []) {
    const unlinked = scene.tokens.filter(
      (token) => !token.actorLink && Boolean(token.actor && token._source.delta),
    );
    batches.push(
      ...batchesOf(scene.tokens, unlinked, deltaOf, (...args) =>
        scene.updateEmbeddedDocuments("Token", ...args),
      ),
    );
  }
  if (touches("ChatMessage"))
    batches.push(
      ...systemBatches(game.messages, (...args) => ChatMessage.implementation.updateDocuments(...args)),
    );
  return batches;
}

/** Resolves to false if another tab became the keeper before all the batches were written. */
async function writeAll(batches: readonly Batch[], mayWrite: () => boolean): Promise<boolean> {
  let isWhole = true;
  const writing = (batch: Batch) => async () => {
    isWhole &&= mayWrite();
    if (!isWhole) return;
    const updates = batch.updates();
    const written = await confirmed(batch.write(updates as never[], writeOptions()));
    if ((written?.length ?? 0) < updates.length) throw new Error(t("FG.Refusal.writeFailed"));
  };
  await withProgress(t("FG.Migration.Running"), batches.map(writing));
  return isWhole;
}

const stagesAfter = (format: number) => [
  ...(format < 3 ? FORMAT_3_STAGES : []),
  ...(format < 4 ? FORMAT_4_STAGES : []),
];

/** Migrates the world if its format is old. After a failure the world stays read-only, and the GM is told. */
export async function migrateWorld(mayWrite: () => boolean): Promise<void> {
  if (storedFormat() >= FORMAT || !mayWrite() || !game.user.can("SETTINGS_MODIFY")) return;
  const isNew = storedFormat() === 0;
  try {
    if (!isNew && !(await writeAll(worldBatches(), mayWrite))) return;
    for (const stage of isNew ? [] : stagesAfter(storedFormat()))
      for (const write of stage()) if (mayWrite()) await confirmed(write());
    if (mayWrite()) await confirmed(remember([...game.actors, ...game.scenes]));
    if (!mayWrite()) return;
    if (isNew) await confirmed(postWelcome());
    await confirmed(game.settings.set(SYSTEM, "format", FORMAT));
    if (!isNew) notify("info", t("FG.Migration.Done"));
  } catch (error) {
    logging("The world could not be migrated.")(error);
    notify(
      "error",
      t("FG.Migration.Failed", { message: error instanceof Error ? error.message : String(error) }),
      { permanent: true },
    );
  }
}
