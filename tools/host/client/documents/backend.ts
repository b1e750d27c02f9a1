/** The way of a write: pre hooks on the acting client, then the server, then the after hooks on each client. */
import {
  applyUpdate,
  asData,
  asList,
  deepClone,
  expandObject,
  isEmpty,
  type Data,
} from "../../common/objects.ts";
import { EMBEDDED, type Write, type Written } from "../../common/protocol.ts";
import { collections, game, getDocumentClass, ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { isV14, unknowns } from "../core/session.ts";
import { request } from "../core/socket.ts";
import { notImplemented } from "../core/strict.ts";
import { plain } from "../data/fields.ts";
import { DataModelValidationError, ForcedReplacement } from "../data/model.ts";
import { admit, type DocumentCollection } from "./collections.ts";
import type { Document } from "./document.ts";
import type { TokenDocument } from "./scene.ts";
import { fromWorldUuid } from "./uuid.ts";

export type Operation = Data & { parent?: Document | null; pack?: string | null };

/** The host's own interface listens here, so that it takes no place among the system's hooks. */
export const afterWrite = new Set<(written: Written, documents: Document[]) => void>();

function collectionFor(
  documentName: string,
  parent: Document | null | undefined,
): DocumentCollection<Document> | undefined {
  return parent
    ? parent.collections[EMBEDDED[parent.documentName]?.[documentName] ?? ""]
    : collections.get(documentName);
}

function find(documentName: string, parent: Document | null | undefined, id: unknown): Document | undefined {
  if (parent?.documentName === "Token") return (parent as TokenDocument).actor ?? undefined;
  return collectionFor(documentName, parent)?.get(id);
}

function existing(documentName: string, { parent, pack }: Operation, id: unknown): Document {
  refusePack(pack ?? parent?.pack);
  const document = find(documentName, parent, id);
  if (!document) throw new Error(`${documentName} id [${String(id)}] does not exist in its collection.`);
  return document;
}

function refusePack(pack: unknown) {
  if (pack) throw new Error(`You may not modify documents in the locked compendium "${String(pack)}".`);
}

/** Invalid data is reported and passed over. Any other error is the caller's. */
function reportInvalid(error: unknown) {
  if (!(error instanceof DataModelValidationError)) throw error;
  Hooks.onError("ClientDatabaseBackend", error, { log: "error", notify: "error" });
}

/** A write that has been through its pre hooks. */
export interface Prepared {
  write: Write;
  /** Whether a document of it was cancelled or invalid, and so left out. */
  stopped: boolean;
  /** The documents that an update would not change. */
  unchanged?: Document[];
}

function writeOf(action: Write["action"], documentName: string, data: Data[], operation: Operation): Write {
  const { parent, ...options } = operation;
  return { action, documentName, parentUuid: parent?.uuid ?? null, data, options };
}

/** The server's refusal is shown, and rejects. */
export async function submit<R>(
  event: string,
  payload: unknown,
  apply: (written: Written[]) => R,
): Promise<R> {
  try {
    return await request(event, payload, apply);
  } catch (error) {
    ui.notifications.error((error as Error).message, { console: false });
    throw error;
  }
}

export async function send({ write, unchanged = [] }: Prepared): Promise<Document[]> {
  const idle = unknowns.unchangedUpdate === "document" ? unchanged : [];
  if (!write.data.length) return idle;
  try {
    return [...(await submit("modifyDocument", write, (written) => written.flatMap(receive))), ...idle];
  } catch (error) {
    if (write.action === "update" && unknowns.refusedUpdate === "undefined") return idle;
    throw error;
  }
}

export async function prepareCreate(
  documentName: string,
  list: unknown[],
  given: Operation,
): Promise<Prepared> {
  const options: Operation = { render: true, renderSheet: false, ...given };
  refusePack(options.pack ?? options.parent?.pack);
  const sources: Data[] = [];
  for (const entry of list) {
    const data = expandObject(deepClone(asData(plain(entry))));
    if (!options.keepId) delete data._id;
    let document: Document;
    try {
      document = new (getDocumentClass(documentName))(data, { parent: options.parent });
    } catch (error) {
      reportInvalid(error);
      continue;
    }
    if ((await document._preCreate(data, options, game.user)) === false) continue;
    if (options.noHook || Hooks.call(`preCreate${documentName}`, document, data, options, game.userId))
      sources.push(document.toObject());
  }
  return { write: writeOf("create", documentName, sources, options), stopped: sources.length < list.length };
}

const isReplacing = (entry: Data) =>
  Object.entries(entry).every(([key, value]) => key === "_id" || value instanceof ForcedReplacement);

const unwrapped = (entry: Data): Data =>
  Object.fromEntries(
    Object.entries(entry).map(([key, it]) => [key, it instanceof ForcedReplacement ? it.value : it]),
  );

export async function prepareUpdate(documentName: string, list: Data[], given: Operation): Promise<Prepared> {
  const options: Operation = { diff: true, recursive: true, render: true, ...given };
  // 14 compares such an update with this client's copy, whatever `diff` says.
  if (isV14 && !options.recursive) options.diff = true;
  // The wire has one way to say that fields are replaced, which is 13's.
  const replaces = isV14 && list.every(isReplacing);
  const recursive = Boolean(options.recursive) && !replaces;
  const updates: Data[] = [];
  const idle: Document[] = [];
  for (const entry of list) {
    const document = existing(documentName, options, entry._id);
    const changes = document._migrateChanges(expandObject(deepClone(replaces ? unwrapped(entry) : entry)));
    if ((await document._preUpdate(changes, options, game.user)) === false) continue;
    if (!options.noHook && !Hooks.call(`preUpdate${documentName}`, document, changes, options, game.userId))
      continue;
    if (document.parent?.documentName === "Token" && "items" in changes)
      notImplemented("updating items through a token's actor");
    let diff: Data;
    try {
      diff = document.updateSource(changes, { dryRun: true, recursive });
    } catch (error) {
      if (unknowns.invalidUpdate === "rejects") throw error;
      reportInvalid(error);
      continue;
    }
    if (!options.diff) updates.push(overlay(unchanged(changes, document._source), diff));
    else if (!isEmpty(diff)) updates.push({ ...diff, _id: document.id });
    else idle.push(document);
  }
  return {
    write: writeOf("update", documentName, updates, { ...options, recursive }),
    stopped: updates.length + idle.length < list.length,
    unchanged: idle,
  };
}

/** The stored value of each key that an update names: with `diff: false` these are sent too. */
function unchanged(changes: Data, source: Data): Data {
  const named = Object.keys(changes).filter((key) => key in source);
  return Object.fromEntries(
    named.map((key) => [
      key,
      isEmpty(asData(changes[key])) ? source[key] : unchanged(asData(changes[key]), asData(source[key])),
    ]),
  );
}

function overlay(base: Data, diff: Data): Data {
  const entries = Object.entries(diff).map(([key, value]) => [
    key,
    isEmpty(asData(value)) ? value : overlay(asData(base[key]), asData(value)),
  ]);
  return { ...base, ...Object.fromEntries(entries) };
}

export async function prepareDelete(
  documentName: string,
  ids: string[],
  given: Operation,
): Promise<Prepared> {
  const options: Operation = { render: true, ...given };
  const collection = collectionFor(documentName, options.parent);
  const doomed: Data[] = [];
  const wanted = options.deleteAll ? [...(collection?.keys() ?? [])] : ids;
  for (const _id of wanted) {
    if (!collection?.invalidDocumentIds.has(_id)) {
      const document = existing(documentName, options, _id);
      if ((await document._preDelete(options, game.user)) === false) continue;
      if (!options.noHook && !Hooks.call(`preDelete${documentName}`, document, options, game.userId))
        continue;
    }
    doomed.push({ _id });
  }
  return { write: writeOf("delete", documentName, doomed, options), stopped: doomed.length < wanted.length };
}

/** Applies what the server stored. A document that this client does not have is passed over. */
export function receive(written: Written): Document[] {
  const { action, documentName, parentUuid, userId, delta } = written;
  const parent = parentUuid ? fromWorldUuid(parentUuid) : null;
  if (parentUuid && !parent) return [];
  const collection = collectionFor(documentName, parent);
  const siblings = asList(parent?._source[EMBEDDED[parent.documentName]?.[documentName] ?? ""]);
  const options = { ...written.options, parent };

  const changed = written.data.flatMap((data) => {
    let document = find(documentName, parent, data._id);
    if (action === "create" && collection) {
      document = admit(collection, data, parent);
      const taken = siblings.findIndex(({ _id }) => _id === data._id);
      siblings[taken < 0 ? siblings.length : taken] = document?._source ?? data;
    } else if (action === "delete") {
      collection?.delete(data._id);
      collection?.invalidDocumentIds.delete(data._id);
      const index = siblings.findIndex(({ _id }) => _id === data._id);
      if (index >= 0) siblings.splice(index, 1);
    } else if (document) {
      const type = getDocumentClass(documentName);
      Object.assign(
        document._source,
        type.cleanData(applyUpdate(document.toObject(), data, written.options)),
      );
      if (!parent || !collection) document.reset();
    }
    return document ? [{ document, data }] : [];
  });
  if (collection) parent?.reset();
  if (delta) {
    const token = parent?.documentName === "Token" ? parent : parent?.parent;
    if (token) token._source.delta = delta;
  }

  const documents = changed.map(({ document }) => document);
  for (const listener of afterWrite) listener(written, documents);
  for (const { document, data } of changed) {
    try {
      if (action === "create") document._onCreate(data, options, userId);
      else if (action === "update") document._onUpdate(data, options, userId);
      else document._onDelete(options, userId);
    } catch (error) {
      Hooks.onError("ClientDatabaseBackend", error, { log: "error" });
    }
    Hooks.callAll(action + documentName, document, ...(action === "update" ? [data] : []), options, userId);
  }
  if (collection && written.options.render !== false)
    parent?.render(false, { renderContext: action + documentName });
  return documents;
}
