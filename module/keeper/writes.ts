// Turns a command's steps into Foundry's operations. Foundry does not throw when a hook cancels a write or its data is
// invalid, and does throw when its document has just been deleted. So a write is judged only by reading it back.
import { isRecord } from "../rules/basics/shape.ts";
import type { ActorStep } from "../rules/model/actor-steps.ts";
import type { Plan, Step } from "../rules/model/steps.ts";
import { posting, revealing, updating } from "./card-writes.ts";
import { changingGrit, isInHistory } from "./grit-writes.ts";
import type { Operation, Store, StoredActor } from "./ports.ts";

/** A step of a command. `lineId` is the id of the line that it adds to a Grit history, if it adds one. */
export interface Write {
  step: Step;
  commandId: string;
  lineId: string;
}

/** The gap that Foundry leaves between the `sort` values of neighbours. */
const SORT_GAP = 100_000;

/** Whether `stored` contains `ensureWritten`. Objects may have extra keys, since updates merge. Arrays are replaced. */
function includes(stored: unknown, written: unknown): boolean {
  if (Array.isArray(written))
    return (
      Array.isArray(stored) &&
      stored.length === written.length &&
      written.every((it, index) => includes(stored[index], it))
    );
  if (!isRecord(written)) return stored === written;
  return isRecord(stored) && Object.entries(written).every(([key, value]) => includes(stored[key], value));
}

function isMadeOn(actor: StoredActor, step: ActorStep, lineId: string): boolean {
  const itemWith = (id: string) => actor.items.find(({ _id }) => _id === id);
  switch (step.do) {
    case "grit":
      return actor.type !== "character" || isInHistory(actor, lineId);
    case "addItem":
      return itemWith(step.item.id) !== undefined;
    case "removeItems":
      return !step.items.some(itemWith);
    case "setItem":
      return includes(itemWith(step.item)?.system ?? step.fields, step.fields);
    case "setActor":
      return includes(actor.system, step.fields);
    default:
      return step.do === "addActor";
  }
}

/** A step on a document that has been deleted counts as made. */
function isMade(store: Store, { step, commandId, lineId }: Write): boolean {
  if ("actor" in step) {
    const actor = store.actor(step.actor);
    return actor ? isMadeOn(actor, step, lineId) : step.do !== "addActor";
  }
  if (step.do === "setToken") return (store.token(step.token) ?? step).hidden === step.hidden;
  if (step.do === "reveal") return !store.message(step.card)?.whisper.length;
  const message = store.message(step.card.id);
  return step.do === "post" ? message !== undefined : !message || message.seen.includes(commandId);
}

export const stillToMake = (store: Store, writes: readonly Write[]) =>
  writes.filter((write) => !isMade(store, write));

export const writesOf = ({ id, steps }: Plan): Write[] =>
  steps.map((step, index) => ({ step, commandId: id, lineId: `${id}-${index}-` }));

/** Copied `_stats` would make a new document look like a Duplicate, whose play is reset: see data/duplicating.ts. */
const withoutStats = (source: object) =>
  Object.fromEntries(Object.entries(source).filter(([key]) => key !== "_stats"));

/** A document's own id, and the UUID of the document that it is embedded in. */
function placeOf(uuid: string): { _id: string; parent?: string } {
  const parts = uuid.split(".");
  return { _id: parts.at(-1) ?? "", parent: parts.slice(0, -2).join(".") || undefined };
}

/** Merges a command's changes to one actor into one update, since no write in a batch may build on another. */
function updatingActor(
  store: Store,
  actor: StoredActor,
  step: ActorStep,
  all: readonly Write[],
): Operation | [] {
  const own = all.flatMap(({ step: it, lineId }) =>
    (it.do === "grit" || it.do === "setActor") && it.actor === step.actor ? { step: it, lineId } : [],
  );
  // The first of those steps gives the update, and the others give nothing.
  if (own[0]?.step !== step) return [];
  const changes = own.flatMap(({ step: it, lineId }) => (it.do === "grit" ? { step: it, lineId } : []));
  const fields = own.flatMap(({ step: it }) => (it.do === "setActor" ? it.fields : []));
  const system: object = Object.assign(changes.length ? changingGrit(store, actor, changes) : {}, ...fields);
  const { _id, parent } = placeOf(step.actor);
  return { action: "update", documentName: "Actor", parent, updates: [{ _id, system }] };
}

function operationOn(store: Store, step: ActorStep, all: readonly Write[]): Operation | [] {
  const { _id, parent } = placeOf(step.actor);
  if (step.do === "addActor") {
    // All of a command's new actors are made by one operation, which the first of their steps gives.
    const added = all.flatMap(({ step: it }) => (it.do === "addActor" ? it : []));
    if (step !== added[0]) return [];
    const data = added.map(({ actor, source }) => ({ ...withoutStats(source), _id: placeOf(actor)._id }));
    return { action: "create", documentName: "Actor", data };
  }
  const actor = store.actor(step.actor);
  if (!actor) return [];
  const items = { documentName: "Item", parent: step.actor } as const;
  switch (step.do) {
    case "grit":
    case "setActor":
      return updatingActor(store, actor, step, all);
    case "addItem": {
      const { id, ...item } = step.item;
      // An Item that comes back has its old `sort`, and any other goes last.
      const last = Math.max(0, ...actor.items.map(({ sort }) => sort));
      const sort = last + (1 + all.findIndex((it) => it.step === step)) * SORT_GAP;
      return { ...items, action: "create", data: [{ sort, ...withoutStats(item), _id: id }] };
    }
    case "removeItems":
      return {
        ...items,
        action: "delete",
        ids: step.items.filter((id) => actor.items.some((it) => it._id === id)),
      };
    case "setItem":
      return { ...items, action: "update", updates: [{ _id: step.item, system: step.fields }] };
    case "removeActor":
      return { action: "delete", documentName: "Actor", parent, ids: [_id] };
  }
}

/** The operations for these writes. No operation depends on another's result, so they can be sent together. */
export function operationsFor(store: Store, writes: readonly Write[]): Operation[] {
  const posts = writes.flatMap(({ step }) => (step.do === "post" ? step : []));
  return writes.flatMap(({ step, commandId }): Operation | [] => {
    if ("actor" in step) return operationOn(store, step, writes);
    if (step.do === "setToken") {
      const { _id, parent } = placeOf(step.token);
      return { action: "update", documentName: "Token", parent, updates: [{ _id, hidden: step.hidden }] };
    }
    if (step.do === "reveal") return revealing(step.card);
    if (step.do === "update") return updating(store, step, commandId);
    return step === posts.at(-1) ? posting(store, posts, commandId) : [];
  });
}
