import { afterSteps, type GritStep } from "../model/actor-steps.ts";
import { type Named, nameForCard, type PlainActor } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import { type Cause, type Consequence, type GritNote, isInForce, isPending } from "../model/consequence.ts";
import { type GritMove, worthOf } from "../model/grit-history.ts";
import { consequencesOf, ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";
import { subjectOfDeclaration } from "./declaration.ts";

/** C4: whether the thrower can still earn Grit here: they have not Resisted or declined, and nothing was softened. */
function keepsGrit(consequence: Consequence, { thrower }: Cause): boolean {
  const { resist, softened, parties } = consequence;
  const resisted = resist?.status === "rolled" && resist.thrower.uuid === thrower.uuid;
  const declined = parties.some((it) => it.uuid === thrower.uuid && it.answer === "declined");
  return !resisted && !declined && !softened;
}

const hasEarned = (consequence: Consequence, cause: Cause) =>
  consequence.status === "landed" && keepsGrit(consequence, cause);

const isUnpaid = ({ save }: Cause, thrower: PlainActor | undefined) =>
  thrower?.paidFor(save) === false && worthOf({ why: "gained", what: "", save }, thrower) === 1;

/** What the card says when a move of Grit turns out to be worth 0. */
const IN_VAIN = { gained: "alreadySpent", takenBack: "alreadySpent", returned: "neverHad" } as const;

/** Gives, takes back or refunds 1 Grit, as far as the character's history allows. `note` reports that on the card. */
export function moveGrit(
  holder: Named,
  move: GritMove & { why: keyof typeof IN_VAIN },
  actor: PlainActor,
): { steps: GritStep[]; note: GritNote } {
  const by = worthOf(move, actor);
  if (by === null) return { steps: [], note: { holder, note: "rested" } };
  return {
    steps: [{ do: "grit", actor: actor.uuid, change: { by }, ...move }],
    note: { holder, note: by ? move.why : IN_VAIN[move.why] },
  };
}

/** Whether accepting could still bring this character Grit. */
export function gritOnOffer(consequence: Consequence, actor: string, snapshot: Snapshot): boolean {
  return consequence.causes.some(
    (cause) =>
      cause.earns &&
      cause.thrower.uuid === actor &&
      isUnpaid(cause, snapshot.actor(actor)) &&
      [...consequencesOf(cause.save, snapshot).values()].every((it) => keepsGrit(it, cause)),
  );
}

/** C4: a Throw's Grit is due once each of its consequences has landed and earned it. */
function isGritDue(cause: Cause, consequences: readonly Consequence[], thrower: PlainActor): boolean {
  // C5: if they all landed before the last Long Rest, that rest would have taken the Grit, so it is not paid now.
  const isSinceRest = ({ save, rests }: Cause) => save === cause.save && rests === thrower.rests;
  return (
    consequences.some(({ causes }) => causes.some(isSinceRest)) &&
    consequences.every((it) => hasEarned(it, cause))
  );
}

/** C1: Grit that was paid is taken back when the last consequence that earned it is undone. */
const isGritLost = (cause: Cause, consequences: readonly Consequence[], changed: Consequence) =>
  changed.status === "undone" &&
  keepsGrit(changed, cause) &&
  !consequences.some((it) => hasEarned(it, cause));

/** The move of one Throw's Grit that is called for, if any, now that its consequence `id` has become `next`. */
function gritMoveFor(cause: Cause, thrower: PlainActor, id: string, next: Consequence, snapshot: Snapshot) {
  const { save } = cause;
  const consequences = [...consequencesOf(save, snapshot).set(id, next).values()].filter(isInForce);
  const namesIt = isInForce(next) ? next : (consequences[0] ?? next);
  const what = subjectOfDeclaration(namesIt.declared) || cause.subject;
  if (thrower.paidFor(save))
    return isGritLost(cause, consequences, next) ? ({ why: "takenBack", what, save } as const) : undefined;
  return isGritDue(cause, consequences, thrower) ? ({ why: "gained", what, save } as const) : undefined;
}

/** C4: pays or takes back the Grit of each Throw that caused the card `id`, now that it has become `next`. */
export function withGritSettled(id: string, next: Consequence, snapshot: Snapshot, causes = next.causes) {
  const steps: GritStep[] = [];
  const notes: GritNote[] = [];
  for (const cause of causes) {
    const thrower = afterSteps(snapshot.actor, steps)(cause.thrower.uuid);
    if (!cause.earns || !thrower) continue;
    const move = gritMoveFor(cause, thrower, id, next, snapshot);
    if (!move) continue;
    const moved = moveGrit(cause.thrower, move, thrower);
    steps.push(...moved.steps);
    notes.push(moved.note);
  }
  return { steps, state: { ...next, grit: [...next.grit, ...notes] } };
}

/** What an accepting character's Grit still waits for: others who are to answer, and other consequences of the Throw. */
export function whatDelaysGrit(card: string, consequence: Consequence, actor: string, snapshot: Snapshot) {
  const siblings = consequence.causes
    .filter((cause) => cause.earns && cause.thrower.uuid === actor)
    .map(
      (cause) =>
        [...consequencesOf(cause.save, snapshot)].filter(([id, it]) => id !== card && isPending(it)).length,
    );
  return {
    parties: consequence.parties.filter((it) => it.uuid !== actor && it.answer === "waiting"),
    consequences: Math.min(...siblings),
  };
}

/** The Throws whose Grit is not paid until this consequence lands, leaving out any whose Grit it has forfeited. */
export function throwsDelayedBy(consequence: Consequence): string[] {
  return consequence.causes
    .filter((cause) => isPending(consequence) && keepsGrit(consequence, cause))
    .map((cause) => cause.save);
}

/** C6: gives back the Grit for a Resist whose consequence was deleted before it could land, as Withdraw would. */
function refundOfResist({ card, actor }: { card: string; actor: string }, snapshot: Snapshot): Step[] {
  const payer = snapshot.actor(actor);
  const spent = payer?.history.findLast(({ why, save }) => why === "spent" && save === card);
  if (!payer || !spent || snapshot.card(card)) return [];
  return moveGrit(nameForCard(payer), { why: "returned", what: spent.what, save: card }, payer).steps;
}

/** C4: a deleted consequence no longer delays its Throws' Grit, which is paid if all their others have landed. */
export function payOwedGrit({ saves, resist }: Commands["payOwedGrit"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const steps: Step[] = resist ? refundOfResist(resist, snapshot) : [];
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
