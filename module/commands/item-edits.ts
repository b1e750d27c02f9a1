// The edits that an actor's owner writes by hand, with no keeper.
import { isInSync } from "../foundry/connection.ts";
import { itemsInOrder, newId, nextSort } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { operationsFor, stillToMake, writesOf } from "../keeper/writes.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { healing, scarId } from "../rules/character/healing.ts";
import type { ActorStep } from "../rules/model/actor-steps.ts";
import { actorOf, healedHarm } from "../rules/model/actors.ts";
import { type Harm, type ItemSystem, namesake } from "../rules/model/items.ts";
import { plainActorOf, snapshotFor } from "../world/snapshot.ts";
import { PORTS } from "./foundry-ports.ts";
import { showingAtOnce } from "./shown.ts";

/** Awaits a document write, and throws a Refusal if Foundry wrote nothing. */
export async function ensureWritten(write: Promise<unknown> | undefined): Promise<void> {
  ensure(await write, isInSync() ? "writeFailed" : "offline");
}

/** Moves an Item one place among those of its type. */
export async function moveItem(
  actor: Actor.Implementation,
  item: Item.Implementation,
  up: boolean,
): Promise<void> {
  const list = itemsInOrder(actor).filter((it) => it.type === item.type);
  const target = list[list.indexOf(item) + (up ? -1 : 1)];
  if (!target) return;
  const siblings = list.filter((it) => it !== item);
  const moves = foundry.utils.performIntegerSort(item, { target, siblings, sortBefore: up });
  await actor.updateEmbeddedDocuments(
    "Item",
    moves.map((move) => ({ _id: move.target.id, ...move.update })),
  );
}

/** Writes a rule's steps from this tab, for an edit that needs no keeper. */
export async function writeSteps(steps: readonly ActorStep[]): Promise<void> {
  const writes = writesOf({ id: newId(), steps: [...steps] });
  await PORTS.store.write(operationsFor(PORTS.store, writes), "batch");
  ensure(!stillToMake(PORTS.store, writes).length, isInSync() ? "writeFailed" : "offline");
}

/** C3: heals Harm by one level, or entirely. `harm` is the Item as it is shown, since a heal may be on its way. */
export async function healHarm(item: Item.Implementation, harm: Harm, whole: boolean): Promise<unknown> {
  const holder = item.parent && plainActorOf(item.parent);
  ensure(holder, "actorGone");
  const writes = healing(holder, harm, whole, Date.now()).map((step) => {
    if (step.do === "setActor") return ensureWritten(item.parent?.update({ system: step.fields as object }));
    return editItem(item, step.do === "setItem" ? step.fields : null);
  });
  return Promise.all(writes);
}

export function leaveScar(actor: Actor.Implementation, id: string): Promise<void> {
  const plain = actorOf(actor.uuid, snapshotFor());
  const harm = healedHarm(plain).find((it) => it.id === id);
  ensure(harm && !actor.items.has(scarId(id)), "itemGone");
  const fact = {
    _id: scarId(id),
    type: "fact",
    name: t("FG.Story.ScarName", { name: harm.name }),
    sort: nextSort(actor),
    system: { secret: harm.secret },
  } as const;
  ensure(!namesake(plain.items, fact), "alreadyKnown", { name: actor.name, fact: fact.name });
  return ensureWritten(Item.implementation.create(fact, { parent: actor, keepId: true }));
}

/** S6: retires a Fact or brings it back. It cannot come back while the actor has another of the same name. */
export function setRetired(item: Item.Implementation, retired: boolean): Promise<void> {
  const twin = !retired && namesake(item.parent?.items.contents ?? [], item);
  ensure(!twin || twin === item, "alreadyKnown", { name: item.parent?.name ?? "", fact: item.name });
  return editItem(item, { retired });
}

/** X5: marks a character as away, or as back. */
export const setAway = (actor: Actor.Implementation | undefined, away: boolean) =>
  ensureWritten(actor?.update({ system: { away } }, { diff: false }));

/** Updates an actor's Item, or deletes it if `fields` is null. The change is shown optimistically. */
export function editItem(item: Item.Implementation, fields: ItemSystem | null): Promise<void> {
  const [actor, id] = [item.parent?.uuid ?? "", item.id ?? ""];
  if (!fields) return showingAtOnce({ do: "removeItems", actor, items: [id] }, ensureWritten(item.delete()));
  // Without `diff: false`, Foundry would drop an edit that reverts one still in flight.
  const write = item.update({ system: fields }, { diff: false });
  return showingAtOnce({ do: "setItem", actor, item: id, fields }, ensureWritten(write));
}
