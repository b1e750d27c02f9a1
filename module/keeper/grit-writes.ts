import { LIMITS } from "../rules/basics/limits.ts";
import { gritAfter, type GritStep } from "../rules/model/actor-steps.ts";
import { type GritLine, type GritReason, RECENT_LINES, sinceLastRest } from "../rules/model/grit-history.ts";
import type { Store, StoredActor } from "./ports.ts";

/** The fields of a character's `system` that a change of Grit writes. */
interface GritFields {
  grit: number;
  history: (GritLine & { id: string })[];
  /** Whether each Throw's Grit has been paid, by the id of the Throw's card. */
  receipts: Record<string, boolean>;
  rests: number;
}

/** Undoing reads the lines since the last Long Rest, and the sheet shows the latest. */
const linesToKeep = (history: readonly GritLine[]) =>
  Math.max(RECENT_LINES, Math.min(sinceLastRest(history).length + 1, LIMITS.gritChanges));

/** Whether an actor's Grit history has a line whose id begins with `start`. Line ids begin with the command's id. */
export const isInHistory = ({ type, system }: StoredActor, start: string) =>
  type === "character" && (system as GritFields).history.some(({ id }) => id.startsWith(start));

/** Builds one update for a command's changes to a character's Grit, so that Grit and history are stored together. */
export function changingGrit(
  store: Store,
  character: StoredActor,
  changes: readonly { step: GritStep; lineId: string }[],
): object {
  const { grit: before, history: stored, receipts, rests } = character.system as GritFields;
  // A receipt is dropped once its Throw and all that followed have left the log, since nothing can be paid or undone.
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
  // An unfinished plan recognises its writes by their history lines, so those lines are never trimmed.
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
