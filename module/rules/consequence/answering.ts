import { ensure, refusalOf } from "../basics/refusal.ts";
import { onePerItem } from "../model/actor-steps.ts";
import { ownActor } from "../model/actors.ts";
import { cardsNamedBy, type Commands } from "../model/commands.ts";
import { type Consequence, isPending, type Answerer } from "../model/consequence.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import { gameAfter, type Step } from "../model/steps.ts";
import { consequenceOf, stepsToLand, updateConsequence } from "./landing.ts";

/** C4, C9: accepting gives up the chance to Resist. The consequence lands when its last party accepts. */
function acceptOne(card: string, { actor, grit }: Commands["accept"], snapshot: Snapshot): Step[] {
  const consequence = consequenceOf(card, snapshot);
  const { name } = ownActor(actor, snapshot);
  ensure(consequence.status === "open" || consequence.status === "resisting", "consequenceClosed");
  const party = consequence.parties.find((it) => it.uuid === actor);
  ensure(party, "notATarget", { name });
  ensure(party.answer === "waiting", "alreadyAccepted", { name });
  ensure(consequence.resist?.thrower.uuid !== actor, "beingResisted", { name });

  const answered: Answerer = { ...party, answer: grit ? "accepted" : "declined" };
  const next = { ...consequence, parties: consequence.parties.map((it) => (it === party ? answered : it)) };
  if (next.status === "open" && next.parties.every((it) => it.answer !== "waiting"))
    return stepsToLand(card, next, snapshot, "consequenceAccepted");
  return [updateConsequence(card, next, "consequenceAccepted")];
}

export function accept(command: Commands["accept"], snapshot: Snapshot): Step[] {
  const steps: Step[] = [];
  const order = snapshot.followers(consequenceOf(command.card, snapshot).group).map(({ id }) => id);
  for (const card of cardsNamedBy(command).sort((a, b) => order.indexOf(a) - order.indexOf(b)))
    steps.push(...acceptOne(card, command, gameAfter(snapshot, steps)));
  return [
    ...onePerItem(steps.filter((step) => "actor" in step)),
    ...steps.filter((step) => !("actor" in step)),
  ];
}

/** The ids of the other consequences declared together with this one, which this character could accept with it. */
export const acceptableAlongWith = (
  card: string,
  { group }: Consequence,
  actor: string,
  snapshot: Snapshot,
) =>
  snapshot
    .followers(group)
    .map(({ id }) => id)
    .filter(
      (id) =>
        id !== card &&
        !refusalOf(() => acceptOne(id, { action: "accept", card: id, actor, grit: true }, snapshot)),
    );

/** C9: the GM lands the consequence as declared, without waiting for those who have not answered. */
export function land({ card }: Commands["land"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  ensure(isPending(consequence), "consequenceClosed");
  return stepsToLand(card, consequence, snapshot);
}
