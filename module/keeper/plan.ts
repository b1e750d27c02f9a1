// Makes a command's writes land whole. On 14 they are one batch. On 13 they are first stored as a plan, in a world
// setting, so that any keeper can finish them; the card would not do for that, since it can be deleted at any time.
import { migrate } from "../data/format.ts";
import { ClockData } from "../data/item/models.ts";
import { MIGRATIONS } from "../data/migration-steps.ts";
import type { Data } from "../data/migrations/migration.ts";
import { commandsSeenBy, upgradedCard } from "../documents/cards.ts";
import { confirmed } from "../foundry/connection.ts";
import { hasBatches } from "../foundry/generation.ts";
import { logging } from "../foundry/notices.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import { actorsNamedBy, type Command } from "../rules/commands.ts";
import { withSkipped } from "../rules/consequence/landing.ts";
import { ensure } from "../rules/refusal.ts";
import type { Step } from "../rules/steps.ts";
import { isInHistory } from "./grit-writes.ts";
import { operationsFor, sendAtOnce, stillToMake, type Write, writesOf } from "./writes.ts";

export interface Plan {
  id: string;
  steps: Step[];
}

/** The world setting `journal`. */
export type Plans = {
  plan: Plan | null;
  /** The latest commands whose plans were finished. */
  done: string[];
};

/** Thrown when this tab is no longer the keeper. The command is then neither done nor refused. */
export class Interrupted extends Error {}

const PLANS_REMEMBERED = 100;

const plans = () => game.settings.get(SYSTEM, "journal");

export const unfinishedPlan = () => plans().plan;

/** A plan's steps in today's format. It may have been left by an earlier release. */
export function stepsOf(plan: Plan): Step[] {
  const steps = foundry.utils.deepClone(plan.steps);
  return steps.map((step) => {
    for (const migration of MIGRATIONS) migration.step?.(step as object as Data, steps as object[] as Data[]);
    if (step.do === "addItem") migrate("Item", step.item);
    if (step.do === "addActor") migrate("Actor", step.source);
    return step.do === "post" || step.do === "update" ? { ...step, card: upgradedCard(step.card) } : step;
  });
}

async function record(next: Plans): Promise<void> {
  await confirmed(game.settings.set(SYSTEM, "journal", next)).catch(logging("A plan could not be stored."));
  ensure(unfinishedPlan()?.id === next.plan?.id, "writeFailed");
}

/** Whether a card, a history or a new document shows this command. Its plan may still be unfinished. */
export function hasLanded(id: string, command: Command): boolean {
  const parts: object[] = [command];
  if (command.action === "openSave") parts.push(...command.saves);
  if (command.action === "declare") parts.push(...command.blows);
  const bearsId = ({ id: own, system }: Item.Implementation) =>
    own === id || (system instanceof ClockData && system.ticks.some((tick) => tick.id === id));
  const cards = parts.flatMap((part) => ("card" in part ? String(part.card) : []));
  return (
    plans().done.includes(id) ||
    cards.some((card) => commandsSeenBy(game.messages.get(card)).includes(id)) ||
    game.actors.has(id) ||
    game.messages.has(id) ||
    actorsNamedBy(command).some((actor) => isInHistory(actor, id) || actorAt(actor)?.items.some(bearsId))
  );
}

/** A card must not tell of effects that were skipped. */
function owningUpTo(skipped: readonly Write[], step: Step): Step {
  if ((step.do !== "post" && step.do !== "update") || step.card.type !== "consequence") return step;
  const effects = skipped.flatMap((write) => ("actor" in write.step ? write.step : []));
  return { ...step, card: { ...step.card, state: withSkipped(step.card.state, effects) } };
}

/** Makes the writes that the unfinished plan still lacks: all its effects at once, then its cards. */
export async function finishPlan(mayWrite: () => boolean, skipping = false): Promise<void> {
  const plan = unfinishedPlan();
  if (!plan) return;
  const writes = writesOf(stepsOf(plan), plan.id);
  const cards = writes.filter(({ step }) => step.do === "post" || step.do === "update");
  async function make(stage: Write[]): Promise<Write[]> {
    if (!mayWrite()) throw new Interrupted();
    await sendAtOnce(operationsFor(stillToMake(stage)), { alone: true });
    const left = stillToMake(stage);
    ensure(skipping || !left.length, "writeFailed");
    return left;
  }
  const skipped = await make(writes.filter((write) => !cards.includes(write)));
  await make(cards.map((write) => ({ ...write, step: owningUpTo(skipped, write.step) })));
  if (!mayWrite()) throw new Interrupted();
  await record({ plan: null, done: [...plans().done, plan.id].slice(-PLANS_REMEMBERED) });
}

/** Throws a Refusal if nothing was written. Once a plan is stored it will be finished, whatever this throws. */
export async function carryOut(id: string, steps: Step[], mayWrite: () => boolean): Promise<void> {
  const writes = stillToMake(writesOf(steps, id));
  const operations = operationsFor(writes);
  if (hasBatches() || operations.length < 2) {
    await sendAtOnce(operations);
    const left = stillToMake(writes).length;
    if (!left) return;
    // Some count as made if a document was deleted meanwhile, or a build of Foundry kept a part of the batch.
    ensure(left < writes.length, "writeFailed");
  }
  if (!mayWrite()) throw new Interrupted();
  ensure(game.user.can("SETTINGS_MODIFY"), "cannotKeep", { name: game.user.name });
  await record({ plan: { id, steps }, done: plans().done });
  await finishPlan(mayWrite);
}
