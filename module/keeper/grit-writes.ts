import { gritAfter, type GritStep } from "../rules/actor-steps.ts";
import { type GritLine, type GritReason, RECENT_LINES, sinceLastRest } from "../rules/grit-history.ts";
import { LIMITS } from "../rules/limits.ts";
import type { Store, StoredActor } from "./ports.ts";

/** The fields of a character's `system` that a change of Grit writes. */
interface GritFields {
  grit: number;
  history: (GritLine & { id: string })[];
  /** By a Throw's card: whether its Grit has been paid. */
  receipts: Record<string, boolean>;
  rests: number;
}

/** Undoing reads the lines since the last Long Rest, and the sheet shows the latest. */
const linesToKeep = (history: readonly GritLine[]) =>
  Math.max(RECENT_LINES, Math.min(sinceLastRest(history).length + 1, LIMITS.gritChanges));

/** Whether an actor's Grit history has a line whose id starts like this. A line's id starts with its command's. */
export const isInHistory = ({ type, system }: StoredActor, start: string) =>
  type === "character" && (system as GritFields).history.some(({ id }) => id.startsWith(start));

/** The fields for all that a command does to one character's Grit, so that none is stored without its history. */
export function changingGrit(
  store: Store,
  character: StoredActor,
  changes: readonly { step: GritStep; lineId: string }[],
): object {
  const { grit: before, history: stored, receipts, rests } = character.system as GritFields;
  // Nothing can follow from a Throw, or be undone, once it and its consequences have all left the log.
  const canMatter = (save: string) => store.message(save) !== undefined || store.hasFollowers(save);
  const paid = new Set(Object.keys(receipts).filter((save) => receipts[save] && canMatter(save)));
  const history = [...stored];
  let grit = before;
  for (const { step, lineId } of changes) {
    const { change, why, what, save = "" } = step;
    const to = gritAfter(grit, change);
    history.push({ id: lineId, why, what, by: to - grit, to, save });
    grit = to;
    if (why === "gained" && save) paid.add(save);
    else paid.delete(save);
  }
  // An unfinished plan knows its writes by their lines, so those stay however often the owner changes Grit meanwhile.
  const { plan } = store.plans();
  const firstKept = history.length - linesToKeep(history);
  const count = (why: GritReason) => changes.filter(({ step }) => step.why === why).length;
  return {
    grit,
    rests: rests + count("rest") - count("restUndone"),
    history: history.filter(({ id }, index) => index >= firstKept || (plan && id.startsWith(plan.id))),
    receipts: {
      ...store.deleting(Object.keys(receipts).filter((save) => !paid.has(save))),
      ...Object.fromEntries([...paid].map((save) => [save, true])),
    },
  };
}
