// Reads the stored plan: the steps of a command that is half written. keeper/plan.ts writes and finishes plans.
import { migrate } from "../data/format.ts";
import { MIGRATIONS } from "../data/migration-steps.ts";
import type { Data } from "../data/migrations/migration.ts";
import { SYSTEM } from "../foundry/system.ts";
import type { Plan, Step } from "../rules/model/steps.ts";
import { upgradedCard } from "./cards.ts";

export const storedPlans = () => game.settings.get(SYSTEM, "journal");

export const unfinishedPlan = () => storedPlans().plan;

/** A plan's steps, migrated to the current format, since an earlier release may have stored the plan. */
export function stepsOf(plan: Plan): Step[] {
  const steps = foundry.utils.deepClone(plan.steps);
  return steps.map((step) => {
    for (const migration of MIGRATIONS) migration.step?.(step as object as Data, steps as object[] as Data[]);
    if (step.do === "addItem") migrate("Item", step.item);
    if (step.do === "addActor") migrate("Actor", step.source);
    return step.do === "post" || step.do === "update" ? { ...step, card: upgradedCard(step.card) } : step;
  });
}

export const cardsWrittenBy = (plan: Plan) =>
  stepsOf(plan).flatMap((step) => (step.do === "post" || step.do === "update" ? step.card : []));
