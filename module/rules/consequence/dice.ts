// Dice that arrive for a shared Save, or for the Resist inside a consequence.
import { ensure } from "../basics/refusal.ts";
import { itemsOfType } from "../model/actors.ts";
import { rollModeOf } from "../model/audience.ts";
import type { Commands } from "../model/commands.ts";
import { agreedMod, rolled } from "../model/save.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { privateTo, type Step, update } from "../model/steps.ts";
import { unrolled } from "../save/building.ts";
import { castInContest } from "../save/contests.ts";
import { isThrower } from "../save/terms.ts";
import { afterResistRoll } from "./resisting.ts";

/** Records the dice, unless the Save has changed since the roller saw it. Refused dice are kept for the next try. */
export function sendDice(
  { card: id, revision, mod, mode, ...sent }: Commands["sendDice"],
  snapshot: Snapshot,
): Step[] {
  const { card, save } = unrolled(id, snapshot);
  const roller = snapshot.sender.id;
  // X11: real dice are entered in their sender's own name.
  const cast = { ...sent, enteredBy: sent.enteredBy && snapshot.sender.name };
  ensure(isThrower(save, snapshot), "notOwner", { name: save.thrower.name });
  const changedByOthers = save.edits.some((edit) => edit.user !== roller && edit.revision > revision);
  ensure(!changedByOthers && mod === agreedMod(save) && (!save.opposed || cast.against), "saveChanged");
  // C6: a Resist is a Throw, which takes a Skill.
  const hasSkills = itemsOfType(snapshot.actor(save.thrower.uuid), "skill").length > 0;
  ensure(card.type !== "consequence" || save.skill || !hasSkills, "needsSkill");
  if (save.rival) return castInContest({ id, type: "save", state: save }, cast, snapshot);
  const state = rolled(save, cast);
  const audience = { ...privateTo([save.thrower], snapshot), roller, mode: rollModeOf(save, mode) };
  const steps: Step[] =
    card.type === "consequence"
      ? afterResistRoll(id, card.state, state, snapshot)
      : [{ ...update({ id, type: "save", state }, "saveRolled"), audience }];
  return steps.map((step) => (step.do === "update" ? { ...step, rolls: cast.rolls } : step));
}
