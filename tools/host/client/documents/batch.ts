import { asList, type Data } from "../../common/objects.ts";
import type { Written } from "../../common/protocol.ts";
import { unknowns } from "../core/session.ts";
import { notImplemented } from "../core/strict.ts";
import { prepareCreate, prepareDelete, prepareUpdate, receive, submit } from "./backend.ts";
import type { Operation, Prepared } from "./backend.ts";
import type { Document } from "./document.ts";

function prepare({ action, documentName, data, updates, ids, ...options }: Operation): Promise<Prepared> {
  if (typeof documentName !== "string") throw new Error("Each operation of a batch needs a documentName.");
  if (options.dryRun || options.parentUuid) notImplemented("the operation keys dryRun and parentUuid");
  if (action === "create" && Array.isArray(data)) return prepareCreate(documentName, data, options);
  if (action === "update" && Array.isArray(updates))
    return prepareUpdate(documentName, asList<Data>(updates), options);
  if (action === "delete" && Array.isArray(ids)) return prepareDelete(documentName, ids, options);
  throw new Error(
    "An operation of a batch creates with `data`, updates with `updates` or deletes with `ids`.",
  );
}

/** Each operation is prepared from the world as it is before the batch, so none sees another's result. */
export async function modifyBatch(operations: Operation[]): Promise<Document[][]> {
  const prepared: Prepared[] = [];
  for (const operation of operations) {
    const next = await prepare(operation);
    if (next.stopped && unknowns.stoppedBatch === "all") return [];
    prepared.push(next);
  }
  const writes = prepared.map(({ write }) => write);
  const sent = writes.filter(({ data }) => data.length);
  const results = sent.length
    ? await submit("modifyBatch", sent, (written: Written[]) => written.map(receive))
    : [];
  return unknowns.stoppedBatch === "alone"
    ? results
    : writes.map((write) => results[sent.indexOf(write)] ?? []);
}
