import { ownActor } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { ensure } from "../refusal.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { consequenceOf, landing, write } from "./landing.ts";
import { isPending, type Party } from "./state.ts";

/** C4, C9: accepting means "I will not Resist". The last to accept lands it. */
export function accept({ card, actor, grit }: Commands["accept"], snapshot: Snapshot): Step[] {
  const consequence = consequenceOf(card, snapshot);
  const { name } = ownActor(actor, snapshot);
  ensure(consequence.status === "open" || consequence.status === "resisting", "consequenceClosed");
  const party = consequence.parties.find((it) => it.uuid === actor);
  ensure(party, "notATarget", { name });
  ensure(party.answer === "waiting", "alreadyAccepted", { name });
  ensure(consequence.resist?.thrower.uuid !== actor, "beingResisted", { name });

  const answered: Party = { ...party, answer: grit ? "accepted" : "declined" };
  const next = { ...consequence, parties: consequence.parties.map((it) => (it === party ? answered : it)) };
  if (next.status === "open" && next.parties.every((it) => it.answer !== "waiting"))
    return landing(card, next, snapshot, "consequenceAccepted");
  return [write(card, next, "consequenceAccepted")];
}

/** C9: the GM lands it as declared, over whoever has not answered. */
export function land({ card }: Commands["land"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  ensure(isPending(consequence), "consequenceClosed");
  ensure(consequence.resist?.status !== "locked", "saveLocked");
  return landing(card, consequence, snapshot);
}
