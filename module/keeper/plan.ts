// A command that takes several writes is first written down whole, in a world setting, so that any keeper can
// finish it. The card would not do for that: it can be deleted, and the log cleared, between two writes.
import { migrate } from "../data/format.ts";
import { MIGRATIONS } from "../data/migration-steps.ts";
import { commandsSeenBy, upgradedCard } from "../documents/cards.ts";
import { confirmed } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import type { Command } from "../rules/commands.ts";
import { ensure, Refusal } from "../rules/refusal.ts";
import type { Step } from "../rules/steps.ts";
import { hasReceipt, perform } from "./writes.ts";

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
  return foundry.utils.deepClone(plan.steps).map((step) => {
    for (const migration of MIGRATIONS) migration.step?.(step as object as Record<string, unknown>);
    if (step.do === "addItem") migrate("Item", step.item);
    return step.do === "post" || step.do === "update" ? { ...step, card: upgradedCard(step.card) } : step;
  });
}

async function record(next: Plans): Promise<void> {
  await confirmed(game.settings.set(SYSTEM, "journal", next)).catch(logging("A plan could not be stored."));
  ensure(unfinishedPlan()?.id === next.plan?.id, "writeFailed");
}

/** Whether any keeper has carried this command out. */
export function wasDone(id: string, command: Command): boolean {
  const parts: object[] = [command];
  if (command.action === "openSave") parts.push(...command.saves);
  if (command.action === "declare") parts.push(...command.blows);
  const cards = parts.flatMap((part) => ("card" in part ? String(part.card) : []));
  const actors =
    command.action === "longRest" ? command.actors : command.action === "changeGrit" ? [command.actor] : [];
  return (
    plans().done.includes(id) ||
    cards.some((card) => commandsSeenBy(game.messages.get(card)).includes(id)) ||
    actors.some((actor) => hasReceipt(actor, id))
  );
}

/** Makes the writes that the unfinished plan still lacks. With `skipping`, one that fails is left out. */
export async function finishPlan(mayWrite: () => boolean, skipping = false): Promise<void> {
  const plan = unfinishedPlan();
  if (!plan) return;
  const steps = stepsOf(plan);
  for (const [index, step] of steps.entries()) {
    if (!mayWrite()) throw new Interrupted();
    await perform(step, plan.id, index, skipping ? [] : steps.slice(index + 1)).catch((error: unknown) => {
      if (!skipping || !(error instanceof Refusal)) throw error;
    });
  }
  if (!mayWrite()) throw new Interrupted();
  await record({ plan: null, done: [...plans().done, plan.id].slice(-PLANS_REMEMBERED) });
}

/** A single write is whole by itself and needs no plan. */
export async function carryOut(id: string, steps: Step[], mayWrite: () => boolean): Promise<void> {
  if (!mayWrite()) throw new Interrupted();
  if (steps.length < 2) return steps[0] && perform(steps[0], id, 0);
  ensure(game.user.can("SETTINGS_MODIFY"), "cannotKeep", { name: game.user.name });
  await record({ plan: { id, steps }, done: plans().done });
  await finishPlan(mayWrite);
}
