import { CharacterData } from "../data/actor/models.ts";
import { GearData } from "../data/item/models.ts";
import { confirmed } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { actorAt, nextSort, SYSTEM } from "../foundry/system.ts";
import type { GritStep } from "../rules/actor-steps.ts";
import { ensure } from "../rules/refusal.ts";
import type { Step } from "../rules/steps.ts";
import { gritAfter } from "../rules/upkeep.ts";
import { postCard, revealCard, updateCard } from "./card-writes.ts";

const HISTORY_KEPT = 30;

export function hasReceipt(uuid: string, receipt: string): boolean {
  const system = actorAt(uuid)?.system;
  return system instanceof CharacterData && system.history.some((entry) => entry.id.startsWith(receipt));
}

/** The Grit, its line of history and its receipt go in one update, so none can be there without the others. */
async function writeGrit(
  { actor: uuid, change, why, what, save = "" }: GritStep,
  receipt: string,
  render: boolean,
) {
  const actor = actorAt(uuid);
  if (!(actor?.system instanceof CharacterData)) return;
  const { grit, history } = actor.system.toObject();
  const to = gritAfter(grit, change);
  const entry = { id: receipt, why, what, by: to - grit, to, save };
  const receipts = save ? { receipts: { [save]: why === "gained" } } : {};
  // An unfinished plan needs its receipts, however much its owner changes Grit while no GM is there.
  const { plan } = game.settings.get(SYSTEM, "journal");
  const kept = [...history, entry].filter(
    ({ id }, index) => index > history.length - HISTORY_KEPT || (plan && id.startsWith(plan.id)),
  );
  await actor.update({ system: { grit: to, history: kept, ...receipts } }, { render });
}

/** How to tell that a step on an actor is done, and how to do it. */
function onActor(
  step: Extract<Step, { actor: string }>,
  actor: Actor.Implementation,
  receipt: string,
  render: boolean,
) {
  const items = () => actorAt(step.actor)?.items;
  switch (step.do) {
    case "grit":
      return {
        done: () => hasReceipt(step.actor, receipt) || actor.type !== "character",
        write: () => writeGrit(step, receipt, render),
      };
    case "addItem": {
      const { id, ...item } = step.item;
      const data = { _id: id, ...item, sort: nextSort(actor) };
      return {
        done: () => items()?.has(id) === true,
        write: () => actor.createEmbeddedDocuments("Item", [data], { keepId: true, render }),
      };
    }
    case "removeItems": {
      const left = () => step.items.filter((id) => items()?.has(id));
      return {
        done: () => !left().length,
        write: () => actor.deleteEmbeddedDocuments("Item", left(), { render }),
      };
    }
    case "setBroken": {
      const gear = () => items()?.get(step.item);
      const done = () => {
        const system = gear()?.system;
        return !(system instanceof GearData) || system.broken === step.broken;
      };
      return { done, write: async () => gear()?.update({ system: { broken: step.broken } }) };
    }
  }
}

async function attempt(
  step: Step,
  commandId: string,
  index: number,
  later: readonly Step[],
): Promise<boolean> {
  if ("actor" in step) {
    const actor = actorAt(step.actor);
    if (!actor) return true;
    // A sheet is drawn once, by the last write to its actor, and so shows Harm and Grit together.
    const render = !later.some((it) => "actor" in it && it.actor === step.actor);
    const { done, write } = onActor(step, actor, `${commandId}-${index}-`, render);
    if (!done()) await write().catch(logging(`A write to ${actor.name} failed.`));
    return !actorAt(step.actor) || done();
  }
  if (step.do === "reveal") return revealCard(step.card);
  return step.do === "post" ? postCard(step, commandId) : updateCard(step, commandId);
}

/**
 * Makes one write, unless it has been made or its document is gone. Foundry does not throw when a hook
 * cancels a write or its data is invalid, and does throw when the document has just been deleted, so each
 * write is judged by reading it back.
 */
export async function perform(
  step: Step,
  commandId: string,
  index: number,
  later: readonly Step[] = [],
): Promise<void> {
  ensure(
    await confirmed(attempt(step, commandId, index, later)).catch(logging("A write failed.")),
    "writeFailed",
  );
}
