import { CharacterData } from "../data/actor/models.ts";
import { linkedTo } from "../documents/card-index.ts";
import { deleting } from "../foundry/generation.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import { gritAfter, type GritStep } from "../rules/actor-steps.ts";
import { type GritReason, RECENT_LINES, sinceLastRest } from "../rules/grit-history.ts";
import { LIMITS } from "../rules/limits.ts";

/** Undoing reads the lines since the last Long Rest, and the sheet shows the latest. */
const linesToKeep = (history: readonly { why: string }[]) =>
  Math.max(RECENT_LINES, Math.min(sinceLastRest(history).length + 1, LIMITS.gritChanges));

/** Whether an actor's history has a line whose id starts like this, such as one of a certain command. */
export function isInHistory(uuid: string, start: string): boolean {
  const system = actorAt(uuid)?.system;
  return system instanceof CharacterData && system.history.some((entry) => entry.id.startsWith(start));
}

/** Nothing can follow from a Throw, or be undone, once it and its consequences have all left the log. */
const canMatter = (save: string) => game.messages.has(save) || linkedTo(save).length > 0;

/** The fields for all that a command does to one character's Grit, so that none is stored without its history. */
export function changingGrit(
  actor: Actor.Implementation,
  changes: readonly { step: GritStep; lineId: string }[],
): object {
  const { grit: before, history, receipts, rests } = (actor.system as CharacterData).toObject();
  const paid = new Set(Object.keys(receipts).filter((save) => receipts[save] && canMatter(save)));
  let grit = before;
  for (const { step, lineId } of changes) {
    const { change, why, what, save = "" } = step;
    const to = gritAfter(grit, change);
    history.push({ id: lineId, why, what, by: to - grit, to, save });
    grit = to;
    if (why === "gained" && save) paid.add(save);
    else paid.delete(save);
  }
  // An unfinished plan knows its writes by their lines, however much the owner changes Grit while no GM is there.
  const { plan } = game.settings.get(SYSTEM, "journal");
  const firstKept = history.length - linesToKeep(history);
  const count = (why: GritReason) => changes.filter(({ step }) => step.why === why).length;
  return {
    grit,
    rests: rests + count("rest") - count("restUndone"),
    history: history.filter(({ id }, index) => index >= firstKept || (plan && id.startsWith(plan.id))),
    receipts: {
      ...deleting(Object.keys(receipts).filter((save) => !paid.has(save))),
      ...Object.fromEntries([...paid].map((save) => [save, true])),
    },
  };
}
