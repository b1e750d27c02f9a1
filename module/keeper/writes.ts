// Turns a command's steps into Foundry's writes. Foundry does not throw when a hook cancels a write or its data is
// invalid, and does throw when its document has just been deleted. So a write is judged only by reading it back.
import { commandsSeenBy } from "../documents/cards.ts";
import { confirmed } from "../foundry/connection.ts";
import { hasBatches, type Operation, writeBatch, writeOne } from "../foundry/generation.ts";
import { logging } from "../foundry/notices.ts";
import { actorAt, nextSort, tokenAt } from "../foundry/system.ts";
import type { ActorStep } from "../rules/actor-steps.ts";
import { isRecord } from "../rules/shape.ts";
import type { Step } from "../rules/steps.ts";
import { posting, revealing, updating } from "./card-writes.ts";
import { changingGrit, isInHistory } from "./grit-writes.ts";

/** A step that is still to be made. `lineId` is what its line in a history of Grit will be known by. */
export interface Write {
  step: Step;
  commandId: string;
  lineId: string;
}

/** An update merges objects and replaces arrays, and Foundry fills in the fields that an object leaves out. */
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

function holds(document: { toObject(): { system: object } } | undefined, fields: object): boolean {
  const system = document?.toObject().system;
  return !system || includes(system, fields);
}

function isMadeOn(actor: Actor.Implementation, step: ActorStep, lineId: string): boolean {
  switch (step.do) {
    case "grit":
      return actor.type !== "character" || isInHistory(step.actor, lineId);
    case "addItem":
      return actor.items.has(step.item.id);
    case "removeItems":
      return !step.items.some((id) => actor.items.has(id));
    case "setItem":
      return holds(actor.items.get(step.item), step.fields);
    case "setActor":
      return holds(actor, step.fields);
    default:
      return step.do === "addActor";
  }
}

/** A step on a document that has been deleted counts as made. */
function isMade({ step, commandId, lineId }: Write): boolean {
  if ("actor" in step) {
    const actor = actorAt(step.actor);
    return actor ? isMadeOn(actor, step, lineId) : step.do !== "addActor";
  }
  if (step.do === "setToken") return (tokenAt(step.token)?.hidden ?? step.hidden) === step.hidden;
  if (step.do === "reveal") return !game.messages.get(step.card)?.whisper.length;
  const message = game.messages.get(step.card.id);
  return step.do === "post" ? message !== undefined : !message || commandsSeenBy(message).includes(commandId);
}

export const stillToMake = (writes: readonly Write[]) => writes.filter((write) => !isMade(write));

export const writesOf = (steps: readonly Step[], commandId: string): Write[] =>
  steps.map((step, index) => ({ step, commandId, lineId: `${commandId}-${index}-` }));

/** With another document's `_stats`, it would be taken for a Duplicate and lose its play: see documents/duplicating.ts. */
const asWritten = (source: object) =>
  Object.fromEntries(Object.entries(source).filter(([key]) => key !== "_stats"));

function operationOn(
  parent: Actor.Implementation,
  write: Write & { step: ActorStep },
  all: readonly Write[],
): Operation | [] {
  const { step } = write;
  const items = { documentName: "Item", parent } as const;
  const itself = { documentName: "Actor", parent: parent.parent } as const;
  switch (step.do) {
    case "grit":
    case "setActor": {
      // All that a command sets on one actor is one update, since no write of a batch may build on another.
      const own = all.flatMap(({ step: it, lineId }) =>
        (it.do === "grit" || it.do === "setActor") && it.actor === step.actor ? { step: it, lineId } : [],
      );
      if (own[0]?.step !== step) return [];
      const changes = own.flatMap(({ step: it, lineId }) => (it.do === "grit" ? { step: it, lineId } : []));
      const fields = own.flatMap(({ step: it }) => (it.do === "setActor" ? it.fields : []));
      const system: object = Object.assign(changes.length ? changingGrit(parent, changes) : {}, ...fields);
      return { ...itself, action: "update", updates: [{ _id: parent.id, system }] };
    }
    case "addItem": {
      const { id, ...item } = step.item;
      const sort = nextSort(parent) + all.indexOf(write) * CONST.SORT_INTEGER_DENSITY;
      return { ...items, action: "create", data: [{ ...asWritten(item), _id: id, sort }], keepId: true };
    }
    case "removeItems":
      return { ...items, action: "delete", ids: step.items.filter((id) => parent.items.has(id)) };
    case "setItem":
      return { ...items, action: "update", updates: [{ _id: step.item, system: step.fields }] };
    default:
      return { ...itself, action: "delete", ids: [parent.id ?? ""] };
  }
}

/** None of these depends on the result of another, so they can be sent together. */
export function operationsFor(writes: readonly Write[]): Operation[] {
  const posts = writes.flatMap(({ step }) => (step.do === "post" ? step : []));
  return writes.flatMap((write) => {
    const { step, commandId } = write;
    if (step.do === "addActor") {
      const data = [{ ...asWritten(step.source), _id: step.actor.split(".")[1] }];
      return { action: "create", documentName: "Actor", data, keepId: true } as const;
    }
    if ("actor" in step) {
      const actor = actorAt(step.actor);
      return actor ? operationOn(actor, write as Write & { step: ActorStep }, writes) : [];
    }
    if (step.do === "setToken") {
      const { id, parent } = tokenAt(step.token) ?? {};
      return {
        action: "update",
        documentName: "Token",
        parent,
        updates: [{ _id: id, hidden: step.hidden }],
      } as const;
    }
    if (step.do === "reveal") return revealing(step.card);
    if (step.do === "update") return updating(step, commandId);
    return step === posts.at(-1) ? posting(posts, commandId) : [];
  });
}

/** Sends the operations in one round trip: as one batch on 14, unless each is to stand or fail `alone`. */
export async function sendAtOnce(operations: Operation[], { alone = false } = {}): Promise<void> {
  const requests =
    hasBatches() && !alone && operations.length > 1 ? [writeBatch(operations)] : operations.map(writeOne);
  await confirmed(Promise.all(requests.map((request) => request.catch(logging("A write failed.")))));
}
