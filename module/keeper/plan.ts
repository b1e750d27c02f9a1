// Makes a command's writes atomic. On Foundry 14 they are one batch. On 13 they are first stored as a plan in a world
// setting, so that any keeper can finish them. A card cannot hold the plan, since it may be deleted at any time.
import { ensure } from "../rules/basics/refusal.ts";
import { withSkipped } from "../rules/consequence/landing.ts";
import type { Turn } from "../rules/model/actors.ts";
import { actorsNamedBy, type Command } from "../rules/model/commands.ts";
import type { Tick } from "../rules/model/items.ts";
import { actorUuid } from "../rules/model/references.ts";
import type { Plan, Plans, Step } from "../rules/model/steps.ts";
import { isInHistory } from "./grit-writes.ts";
import type { Store, StoredActor } from "./ports.ts";
import { operationsFor, stillToMake, type Write, writesOf } from "./writes.ts";

/** Thrown when this tab is no longer the keeper. The command is then neither done nor refused. */
export class Interrupted extends Error {}

const PLANS_REMEMBERED = 100;

async function record(store: Store, next: Plans): Promise<void> {
  await store.writePlans(next);
  ensure(store.plans().plan?.id === next.plan?.id, "writeFailed");
}

/** The ids of the cards that a command posts or changes. */
function cardsWrittenBy(command: Command): string[] {
  if (command.action === "openSave") return command.saves.map(({ card }) => card);
  if (command.action === "declare") return command.blows.map(({ card }) => card);
  return "card" in command ? [command.card] : [];
}

/** Whether the actor has a line of Grit history, a turn, an Item or a clock's tick with this command's id. */
function bearsMarkOf(id: string, actor: StoredActor): boolean {
  const { turns = [] } = actor.system as { turns?: Turn[] };
  const ticks = actor.items.flatMap(({ system }) => (system as { ticks?: Tick[] }).ticks ?? []);
  return (
    isInHistory(actor, id) ||
    actor.items.some(({ _id }) => _id === id) ||
    [...turns, ...ticks].some((it) => it.id === id)
  );
}

/** Whether the stored documents show that this command was carried out. Its plan may still be unfinished. */
export function hasLanded(store: Store, id: string, command: Command): boolean {
  const actors = actorsNamedBy(command).flatMap((uuid) => store.actor(uuid) ?? []);
  return (
    store.plans().done.includes(id) ||
    cardsWrittenBy(command).some((card) => store.message(card)?.seen.includes(id)) ||
    // An actor or a card that a command makes may have the command's id as its own.
    Boolean(store.actor(actorUuid(id)) ?? store.message(id)) ||
    actors.some((actor) => bearsMarkOf(id, actor))
  );
}

/** Marks the skipped effects on a consequence's card, so that the card does not claim that they happened. */
function notingSkipped(skipped: readonly Write[], step: Step): Step {
  if ((step.do !== "post" && step.do !== "update") || step.card.type !== "consequence") return step;
  const effects = skipped.flatMap((write) => ("actor" in write.step ? write.step : []));
  return { ...step, card: { ...step.card, state: withSkipped(step.card.state, effects) } };
}

/** Makes the writes that the unfinished plan still lacks: all its effects at once, and then its cards. */
export async function finishPlan(store: Store, mayWrite: () => boolean, skipping = false): Promise<void> {
  const { plan } = store.plans();
  if (!plan) return;
  const writes = writesOf({ id: plan.id, steps: store.stepsOf(plan) });
  const cards = writes.filter(({ step }) => step.do === "post" || step.do === "update");
  async function make(stage: Write[]): Promise<Write[]> {
    if (!mayWrite()) throw new Interrupted();
    await store.write(operationsFor(store, stillToMake(store, stage)), "separately");
    const left = stillToMake(store, stage);
    ensure(skipping || !left.length, "writeFailed");
    return left;
  }
  const skipped = await make(writes.filter((write) => !cards.includes(write)));
  await make(cards.map((write) => ({ ...write, step: notingSkipped(skipped, write.step) })));
  if (!mayWrite()) throw new Interrupted();
  await record(store, { plan: null, done: [...store.plans().done, plan.id].slice(-PLANS_REMEMBERED) });
}

/** Throws a Refusal if nothing was written. A plan that has been stored will be finished even if this throws. */
export async function carryOut(store: Store, plan: Plan, mayWrite: () => boolean): Promise<void> {
  const writes = stillToMake(store, writesOf(plan));
  const operations = operationsFor(store, writes);
  if (store.hasBatches() || operations.length < 2) {
    await store.write(operations, "batch");
    const left = stillToMake(store, writes).length;
    if (!left) return;
    // If none was made, the command is refused. If only some were, as when Foundry keeps a part of a batch, the rest
    // is finished as a plan.
    ensure(left < writes.length, "writeFailed");
  }
  if (!mayWrite()) throw new Interrupted();
  store.ensureMayStorePlans();
  await record(store, { plan, done: store.plans().done });
  await finishPlan(store, mayWrite);
}
