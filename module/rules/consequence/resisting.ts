import { isSameName } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import { actorOf, isAmong, itemsOfType, ownActor, type PlainActor, skillNamed } from "../model/actors.ts";
import { saveOn } from "../model/cards.ts";
import type { Commands, SaveDraft } from "../model/commands.ts";
import type { Cause, Consequence, Declaration } from "../model/consequence.ts";
import { fails } from "../model/result.ts";
import { readingOf, type RolledSave, type Terms } from "../model/save.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { isThrower, newOpenSave, skillCalled } from "../save/terms.ts";
import { crewOf } from "../stage/places.ts";
import {
  edited,
  isWorse,
  mildest,
  saysWhatLands,
  subjectOfDeclaration,
  suggestedSoftening,
} from "./declaration.ts";
import { consequenceOf, stepsToLand, updateConsequence } from "./landing.ts";

/** Whether a character has Grit to Resist with. Each Resist that is claimed but not rolled reserves 1 ("promised"). */
export function gritToResist(uuid: string, snapshot: Snapshot): "none" | "promised" | "free" {
  const grit = snapshot.actor(uuid)?.grit ?? 0;
  if (grit === 0) return "none";
  return grit > snapshot.resistsClaimedBy(uuid) ? "free" : "promised";
}

/** C6: the Skill that a Resist starts with: the one that the GM named, or else that of the failed Throw, or none. */
export function skillToResist({ declared, causes }: Consequence, uuid: string, snapshot: Snapshot) {
  const isOwn = ({ thrower }: Cause) => Number(thrower.uuid === uuid);
  const thrown = causes
    .toSorted((a, b) => isOwn(b) - isOwn(a))
    .flatMap(({ save }) => (snapshot.sight(save) !== "hidden" && snapshot.card(save)) || [])
    .flatMap((card) => saveOn(card)?.skill?.name ?? []);
  const actor = actorOf(uuid, snapshot);
  return declared.resistWith
    ? skillCalled(declared.resistWith, actor)
    : { skill: skillCalled(thrown[0] ?? "", actor).skill ?? "" };
}

/** Fills in the Skill when a macro's Resist names none: the Skill that the GM named, or else the character's best. */
export function withSomeSkill(draft: SaveDraft, { declared }: Consequence, snapshot: Snapshot): SaveDraft {
  if (draft.skill !== undefined || draft.untrained) return draft;
  const actor = actorOf(draft.actor, snapshot);
  const [best] = itemsOfType(actor, "skill").toSorted((a, b) => b.rating - a.rating);
  return {
    ...draft,
    ...(declared.resistWith ? skillCalled(declared.resistWith, actor) : { skill: best?.id }),
  };
}

/** C6, X7: only a target can Resist, or one of the crew of a standing thing that is a target. */
function isAtRisk(actor: PlainActor, { targets }: Declaration, snapshot: Snapshot): boolean {
  const uuids = targets.map(({ uuid }) => uuid);
  return isAmong(targets, actor) || isAmong(crewOf(uuids, snapshot), actor);
}

function ensureCanPay(actor: PlainActor, { causes }: Consequence, snapshot: Snapshot): void {
  const { name, uuid } = actor;
  const available = gritToResist(uuid, snapshot);
  ensure(available !== "none", "noGrit", { name });
  ensure(available !== "promised", "gritPromised", { name });
  // C4: a Throw's Grit cannot pay for Resisting the same Throw.
  const hasGritFromIt = causes.some((cause) => cause.save === actor.justGainedFor);
  ensure(!hasGritFromIt || actor.grit > snapshot.resistsClaimedBy(uuid) + 1, "gritFromSameThrow", { name });
}

/** C6: if the GM has named a Skill, the Resist must use it. */
function ensureSkillNamed(save: Terms, actor: PlainActor, { resistWith }: Declaration): void {
  if (!resistWith) return;
  const wanted = skillNamed(actor, resistWith)?.name ?? resistWith;
  ensure(isSameName(save.skill?.name ?? "", wanted), "resistWith", { skill: resistWith });
}

/** C6, C9: claims the Resist. The first target to claim it throws for all the targets. */
export function resist({ card, draft }: Commands["resist"], snapshot: Snapshot): Step[] {
  const consequence = consequenceOf(card, snapshot);
  const { declared } = consequence;
  const actor = ownActor(draft.actor, snapshot);
  const { name, uuid } = actor;
  ensure(consequence.status !== "resisting", "beingResisted", {
    name: consequence.resist?.thrower.name ?? "",
  });
  ensure(!consequence.resist, "alreadyResisted");
  ensure(consequence.status === "open", "consequenceClosed");
  const party = consequence.parties.find((it) => it.uuid === uuid);
  ensure(party && isAtRisk(actor, declared, snapshot), "onlyTargetsResist", { name });
  ensure(party.answer === "waiting", "alreadyAccepted", { name });
  ensureCanPay(actor, consequence, snapshot);

  const skilled = withSomeSkill(draft, consequence, snapshot);
  const save = newOpenSave({ ...skilled, binary: true, rival: undefined }, snapshot);
  ensureSkillNamed(save, actor, declared);
  const fixed: Terms["fixed"] = declared.resistWith ? ["binary", "skill"] : ["binary"];
  return [
    updateConsequence(
      card,
      { ...consequence, status: "resisting", resist: { ...save, fixed } },
      "resistClaimed",
    ),
  ];
}

/** C6: backing out before the roll costs nothing. */
export function releaseResist({ card }: Commands["releaseResist"], snapshot: Snapshot): Step[] {
  const consequence = consequenceOf(card, snapshot);
  ensure(consequence.status === "resisting", "notBeingResisted");
  ensure(isThrower(consequence.resist, snapshot), "notOwner", { name: consequence.resist.thrower.name });
  return [updateConsequence(card, { ...consequence, status: "open", resist: null }, "resistReleased")];
}

/** C6, C8: spends the Grit as the Resist is rolled. If the Resist fails, the consequence lands as declared. */
export function afterResistRoll(
  card: string,
  consequence: Consequence,
  save: RolledSave,
  snapshot: Snapshot,
): Step[] {
  const { thrower } = save;
  ensure(actorOf(thrower.uuid, snapshot).grit > 0, "noGrit", { name: thrower.name });
  const failed = fails(readingOf(save).result);
  const pays = !failed || !snapshot.house.payOnSuccess;
  const what = subjectOfDeclaration(consequence.declared);
  const payment: Step[] = pays
    ? [{ do: "grit", actor: thrower.uuid, change: { by: -1 }, why: "spent", what, save: card }]
    : [];
  const next: Consequence = {
    ...consequence,
    status: "resisted",
    resist: save,
    grit: pays ? [{ holder: thrower, note: "spent" }] : [],
  };
  return [
    ...payment,
    ...(failed
      ? stepsToLand(card, next, snapshot, "resistRolled")
      : [updateConsequence(card, next, "resistRolled")]),
  ];
}

/** C7: after a successful Resist, lands or avoids the consequence, using the suggested softening and the GM's edits. */
export function soften({ card, edits }: Commands["soften"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  const { declared, resist: save } = consequence;
  ensure(consequence.status === "resisted" && save?.status === "rolled", "notResisted");
  const suggestion = suggestedSoftening(declared, readingOf(save).result);
  if (edits.avoid ?? (!suggestion && !saysWhatLands(declared, edits, snapshot))) {
    const softened = { ...declared, text: edits.text ?? "" };
    return [updateConsequence(card, { ...consequence, status: "avoided", softened }, "consequenceSoftened")];
  }
  const softened = edited(suggestion ?? mildest(declared), edits, snapshot);
  const stranger = softened.targets.find((it) => !isAmong(declared.targets, it));
  ensure(!stranger, "notATarget", { name: stranger?.name ?? "" });
  ensure(!isWorse(softened, declared), "softenedWorse");
  return stepsToLand(card, { ...consequence, softened }, snapshot, "consequenceSoftened");
}
