import type { Commands } from "../commands.ts";
import { update, type GritStep, type Step } from "../steps.ts";
import { ensureGM, type World } from "../world.ts";
import { isPending, stands, subjectOfBlow, type Cause, type Consequence, type GritNote } from "./state.ts";

/** The consequences of one Throw that still stand, by card. */
export function consequencesOf(save: string, world: World): Map<string, Consequence> {
  return new Map(
    world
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
export function gritOnOffer(consequence: Consequence, actor: string, world: World): boolean {
  return consequence.causes.some(
    (cause) =>
      cause.earns &&
      cause.thrower.uuid === actor &&
      world.holder(actor)?.paidFor(cause.save) === false &&
      [...consequencesOf(cause.save, world).values()].every((it) => keepsGrit(it, cause)),
  );
}

/** C4: squares each Throw's Grit with its consequences, now that the card `id` has become `next`. */
export function reckoned(id: string, next: Consequence, world: World, causes = next.causes) {
  const steps: GritStep[] = [];
  const notes: GritNote[] = [];
  for (const cause of causes) {
    const thrower = world.holder(cause.thrower.uuid);
    if (!cause.earns || !thrower) continue;
    const standing = [...consequencesOf(cause.save, world).set(id, next).values()].filter(stands);
    const what =
      subjectOfBlow((standing.includes(next) ? next : (standing[0] ?? next)).declared) || cause.subject;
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
      // Grit that is already gone stays on the Throw's account, or the Throw could pay twice.
      if (left > 0) move(-1, "takenBack");
      else notes.push({ holder: cause.thrower, note: "alreadySpent" });
    }
  }
  return { steps, state: { ...next, grit: [...next.grit, ...notes] } };
}

/** The Throws whose Grit only waits for this consequence. Deleting a card that cost the Grit does not restore it. */
export function heldUpBy(consequence: Consequence): string[] {
  return consequence.causes
    .filter((cause) => isPending(consequence) && keepsGrit(consequence, cause))
    .map((cause) => cause.save);
}

/** After a card is deleted, the consequences that are left of its Throw may all have landed. */
export function reckon({ saves }: Commands["reckon"], world: World): Step[] {
  ensureGM(world);
  const steps: Step[] = [];
  const changed = new Map<string, Consequence>();
  for (const save of new Set(saves)) {
    const last = [...consequencesOf(save, world)].at(-1);
    if (!last) continue;
    const [id, stored] = last;
    const causes = stored.causes.filter((cause) => cause.save === save);
    const due = reckoned(id, changed.get(id) ?? stored, world, causes);
    if (due.steps.length) changed.set(id, due.state);
    steps.push(...due.steps);
  }
  return [...steps, ...[...changed].map(([id, state]) => update({ id, type: "consequence", state }))];
}
