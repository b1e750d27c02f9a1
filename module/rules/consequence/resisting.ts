import type { Commands } from "../commands.ts";
import { ensure } from "../refusal.ts";
import { fails } from "../result.ts";
import { readingOf, type RolledSave, type Save } from "../save/state.ts";
import { isThrower, opened } from "../save/terms.ts";
import type { Step } from "../steps.ts";
import { ensureGM, holderOf, ownHolder, type Holder, type World } from "../world.ts";
import { edited, suggestedSoftening } from "./blow.ts";
import { consequenceOf, landing, write } from "./landing.ts";
import { subjectOfBlow, type Consequence } from "./state.ts";

/** The character's Resists on other cards that are not rolled yet. Each has 1 Grit promised to it. */
function otherResists(card: string, actor: string, world: World): Save[] {
  return world
    .waiting()
    .flatMap((it) =>
      it.type === "consequence" && it.id !== card && it.state.status === "resisting" ? [it.state.resist] : [],
    )
    .filter((resist) => resist.thrower.uuid === actor);
}

function ensureGrit({ grit, name }: Holder, promised: number): void {
  ensure(grit > 0, "noGrit", { name });
  ensure(grit > promised, "gritPromised", { name });
}

export function ensureGritToRoll(card: string, { thrower, status }: Save, world: World): void {
  const locked = otherResists(card, thrower.uuid, world).filter((it) => it.status === "locked");
  ensureGrit(holderOf(thrower.uuid, world), status === "locked" ? 0 : locked.length);
}

export function bestSkill(holder: Holder): string {
  const skills = holder.items.filter((it) => it.type === "skill");
  return skills.toSorted((a, b) => b.rating - a.rating)[0]?.id ?? "";
}

/** C6, C9: the first target to claim it throws for all. */
export function resist({ card, draft }: Commands["resist"], world: World): Step[] {
  const consequence = consequenceOf(card, world);
  const holder = ownHolder(draft.actor, world);
  const { name, uuid } = holder;
  ensure(consequence.status !== "resisting", "beingResisted", {
    name: consequence.resist?.thrower.name ?? "",
  });
  ensure(!consequence.resist, "alreadyResisted");
  ensure(consequence.status === "open", "consequenceClosed");
  const party = consequence.parties.find((it) => it.uuid === uuid);
  ensure(party && consequence.declared.targets.some((it) => it.uuid === uuid), "onlyTargetsResist", { name });
  ensure(party.answer === "waiting", "alreadyAccepted", { name });
  const promised = otherResists(card, uuid, world).length;
  ensureGrit(holder, promised);
  // C4: a Throw's Grit cannot pay for Resisting the same Throw.
  const fromThisThrow = consequence.causes.some((cause) => cause.save === holder.justGainedFor);
  ensure(!fromThisThrow || holder.grit > promised + 1, "gritFromSameThrow", { name });

  const save = opened({ ...draft, skill: draft.skill ?? bestSkill(holder), binary: true }, world);
  return [
    write(
      card,
      { ...consequence, status: "resisting", resist: { ...save, fixed: ["binary"] } },
      "resistClaimed",
    ),
  ];
}

/** C6: backing out before the roll costs nothing. Once the dice may have been seen, only the GM can release it. */
export function releaseResist({ card }: Commands["releaseResist"], world: World): Step[] {
  const consequence = consequenceOf(card, world);
  ensure(consequence.status === "resisting", "notBeingResisted");
  ensure(isThrower(consequence.resist, world), "notOwner", { name: consequence.resist.thrower.name });
  ensure(world.sender.isGM || consequence.resist.status === "open", "saveLocked");
  return [write(card, { ...consequence, status: "open", resist: null }, "resistReleased")];
}

/** C6, C8: the Grit is spent with the dice, and after a failure the original lands. */
export function afterResistRoll(
  card: string,
  consequence: Consequence,
  save: RolledSave,
  world: World,
): Step[] {
  const { thrower } = save;
  ensureGrit(holderOf(thrower.uuid, world), 0);
  const failed = fails(readingOf(save).result);
  const pays = !failed || !world.house.payOnSuccess;
  const what = subjectOfBlow(consequence.declared);
  const payment: Step[] = pays
    ? [{ do: "grit", actor: thrower.uuid, change: { by: -1 }, why: "spent", what }]
    : [];
  const next: Consequence = {
    ...consequence,
    status: "resisted",
    resist: save,
    grit: pays ? [{ holder: thrower, note: "spent" }] : [],
  };
  return [
    ...payment,
    ...(failed ? landing(card, next, world, "resistRolled") : [write(card, next, "resistRolled")]),
  ];
}

/** C7: the suggestion, as the GM confirms or edits it. */
export function soften({ card, edits }: Commands["soften"], world: World): Step[] {
  ensureGM(world);
  const consequence = consequenceOf(card, world);
  const { declared, resist: save } = consequence;
  ensure(consequence.status === "resisted" && save?.status === "rolled", "notResisted");
  const suggestion = suggestedSoftening(declared, readingOf(save).result);
  const saysWhatLands = Boolean(edits.harm ?? edits.severity ?? edits.kind ?? edits.fact?.name);
  if (edits.avoid ?? (!suggestion && !saysWhatLands)) {
    const softened = { ...declared, text: edits.text ?? "" };
    return [write(card, { ...consequence, status: "avoided", softened }, "consequenceSoftened")];
  }
  const mildest = {
    ...declared,
    severity: "minor",
    harm: declared.harm && { ...declared.harm, level: 1 },
  } as const;
  const softened = edited(suggestion ?? mildest, edits, world);
  const stranger = softened.targets.find((it) => !declared.targets.some(({ uuid }) => uuid === it.uuid));
  ensure(!stranger, "notATarget", { name: stranger?.name ?? "" });
  return landing(card, { ...consequence, softened }, world, "consequenceSoftened");
}
