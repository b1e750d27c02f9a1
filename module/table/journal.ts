// A command that takes several writes is first written down whole, in a world setting, so that any keeper can
// finish it. The card would not do for that: it can be deleted, and the log cleared, between two writes.
import { confirmed } from "../foundry/connection.ts";
import { SYSTEM } from "../foundry/system.ts";
import type { Command } from "../rules/commands.ts";
import { ensure, Refusal } from "../rules/refusal.ts";
import type { Step } from "../rules/steps.ts";
import { commandsSeenBy } from "./cards.ts";
import { hasReceipt, perform } from "./effects.ts";

export interface Plan {
  id: string;
  steps: Step[];
}

export type Journal = {
  plan: Plan | null;
  /** The latest commands whose plans were finished. */
  done: string[];
};

/** Thrown when this tab is no longer the keeper. The command is then neither done nor refused. */
export class Interrupted extends Error {}

const PLANS_REMEMBERED = 100;

const journal = () => game.settings.get(SYSTEM, "journal");

export const unfinishedPlan = () => journal().plan;

async function record(next: Journal): Promise<void> {
  await confirmed(game.settings.set(SYSTEM, "journal", next)).catch(() => undefined);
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
    journal().done.includes(id) ||
    cards.some((card) => commandsSeenBy(game.messages.get(card)).includes(id)) ||
    actors.some((actor) => hasReceipt(actor, id))
  );
}

/** Makes the writes that the journal's plan still lacks. With `skipping`, one that fails is left out. */
export async function finishPlan(mayWrite: () => boolean, skipping = false): Promise<void> {
  const plan = unfinishedPlan();
  if (!plan) return;
  for (const [index, step] of plan.steps.entries()) {
    if (!mayWrite()) throw new Interrupted();
    await perform(step, plan.id, index, skipping ? [] : plan.steps.slice(index + 1)).catch(
      (error: unknown) => {
        if (!skipping || !(error instanceof Refusal)) throw error;
      },
    );
  }
  if (!mayWrite()) throw new Interrupted();
  await record({ plan: null, done: [...journal().done, plan.id].slice(-PLANS_REMEMBERED) });
}

/** A single write is whole by itself and needs no plan. */
export async function carryOut(id: string, steps: Step[], mayWrite: () => boolean): Promise<void> {
  if (!mayWrite()) throw new Interrupted();
  if (steps.length < 2) return steps[0] && perform(steps[0], id, 0);
  ensure(game.user.can("SETTINGS_MODIFY"), "cannotKeep", { name: game.user.name });
  await record({ plan: { id, steps }, done: journal().done });
  await finishPlan(mayWrite);
}
