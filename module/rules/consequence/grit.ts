import type { GritStep } from "../actor-steps.ts";
import type { Commands } from "../commands.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import { update, type Step } from "../steps.ts";
import { subjectOfDeclaration } from "./declaration.ts";
import { isPending, stands, type Cause, type Consequence, type GritNote } from "./state.ts";

/** The consequences of one Throw that still stand, by card. */
export function consequencesOf(save: string, snapshot: Snapshot): Map<string, Consequence> {
  return new Map(
    snapshot
      .followers(save)
      .flatMap((it) => (it.type === "consequence" && stands(it.state) ? [[it.id, it.state]] : [])),
  );
}

/** C4: nothing done to this consequence so far costs the thrower their Grit. */
function keepsGrit(consequence: Consequence, { thrower }: Cause): boolean {
  const { resist, softened, parties } = consequence;
  const resisted = resist?.status === "rolled" && resist.thrower.uuid === thrower.uuid;
  const declined = parties.some((it) => it.uuid === thrower.uuid && it.answer === "declined");
  return !resisted && !declined && !softened;
}

const earned = (consequence: Consequence, cause: Cause) =>
  consequence.status === "landed" && keepsGrit(consequence, cause);

/** Whether accepting could still bring this character Grit. */
export function gritOnOffer(consequence: Consequence, actor: string, snapshot: Snapshot): boolean {
  return consequence.causes.some(
    (cause) =>
      cause.earns &&
      cause.thrower.uuid === actor &&
      snapshot.actor(actor)?.paidFor(cause.save) === false &&
      [...consequencesOf(cause.save, snapshot).values()].every((it) => keepsGrit(it, cause)),
  );
}

/** C4: pays or takes back the Grit of each Throw that caused the card `id`, now that it has become `next`. */
export function withGritSettled(id: string, next: Consequence, snapshot: Snapshot, causes = next.causes) {
  const steps: GritStep[] = [];
  const notes: GritNote[] = [];
  for (const cause of causes) {
    const thrower = snapshot.actor(cause.thrower.uuid);
    if (!cause.earns || !thrower) continue;
    const standing = [...consequencesOf(cause.save, snapshot).set(id, next).values()].filter(stands);
    const what =
      subjectOfDeclaration((standing.includes(next) ? next : (standing[0] ?? next)).declared) ||
      cause.subject;
    const move = (by: number, why: "gained" | "takenBack") => {
      steps.push({ do: "grit", actor: thrower.uuid, change: { by }, why, what, save: cause.save });
      notes.push({ holder: cause.thrower, note: why });
    };
    if (!thrower.paidFor(cause.save)) {
      if (standing.length && standing.every((it) => earned(it, cause))) move(1, "gained");
    } else if (next.status === "undone" && keepsGrit(next, cause)) {
      if (standing.some((it) => earned(it, cause))) continue;
      const moved = steps.filter((it) => it.actor === thrower.uuid);
      const left = moved.reduce((sum, it) => sum + (it.why === "gained" ? 1 : -1), thrower.grit);
      // Grit that is already spent cannot be taken back, and the Throw still counts as paid, or it could pay twice.
      if (left > 0) move(-1, "takenBack");
      else notes.push({ holder: cause.thrower, note: "alreadySpent" });
    }
  }
  return { steps, state: { ...next, grit: [...next.grit, ...notes] } };
}

/** The Throws whose Grit is not paid until this consequence lands. One that has forfeited it is not among them. */
export function throwsDelayedBy(consequence: Consequence): string[] {
  return consequence.causes
    .filter((cause) => isPending(consequence) && keepsGrit(consequence, cause))
    .map((cause) => cause.save);
}

/** C4: a deleted consequence no longer delays its Throws' Grit, which is paid if all their others have landed. */
export function payOwedGrit({ saves }: Commands["payOwedGrit"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const steps: Step[] = [];
  const changed = new Map<string, Consequence>();
  for (const save of new Set(saves)) {
    const last = [...consequencesOf(save, snapshot)].at(-1);
    if (!last) continue;
    const [id, stored] = last;
    const causes = stored.causes.filter((cause) => cause.save === save);
    const due = withGritSettled(id, changed.get(id) ?? stored, snapshot, causes);
    if (due.steps.length) changed.set(id, due.state);
    steps.push(...due.steps);
  }
  return [...steps, ...[...changed].map(([id, state]) => update({ id, type: "consequence", state }))];
}
