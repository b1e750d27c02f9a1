import type { Commands } from "../commands.ts";
import { ensure } from "../refusal.ts";
import type { Step } from "../steps.ts";
import { ensureGM, ownHolder, type World } from "../world.ts";
import { allAnswered, consequenceOf, landing, write } from "./landing.ts";
import { isPending, type Party } from "./state.ts";

/** C4, C9: accepting means "I will not Resist". The last to accept lands it. */
export function accept({ card, actor, grit }: Commands["accept"], world: World): Step[] {
  const consequence = consequenceOf(card, world);
  const { name } = ownHolder(actor, world);
  ensure(consequence.status === "open" || consequence.status === "resisting", "consequenceClosed");
  const party = consequence.parties.find((it) => it.uuid === actor);
  ensure(party, "notATarget", { name });
  ensure(party.answer === "waiting", "alreadyAccepted", { name });
  ensure(consequence.resist?.thrower.uuid !== actor, "beingResisted", { name });

  const answered: Party = { ...party, answer: grit ? "accepted" : "declined" };
  const next = { ...consequence, parties: consequence.parties.map((it) => (it === party ? answered : it)) };
  if (next.status === "open" && allAnswered(next, world))
    return landing(card, next, world, "consequenceAccepted");
  return [write(card, next, "consequenceAccepted")];
}

/** C9: the GM lands it as declared, over whoever has not answered. */
export function land({ card }: Commands["land"], world: World): Step[] {
  ensureGM(world);
  const consequence = consequenceOf(card, world);
  ensure(isPending(consequence), "consequenceClosed");
  ensure(consequence.resist?.status !== "locked", "saveLocked");
  return landing(card, consequence, world);
}
