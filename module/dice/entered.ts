// X11: dice that were rolled on a real table, and typed or clicked in.
import { ensure } from "../rules/basics/refusal.ts";
import type { Mode } from "../rules/model/audience.ts";
import type { Dice } from "../rules/model/result.ts";
import { agreedMod, type Cast, type Terms } from "../rules/model/save.ts";
import { SaveRoll } from "./save-roll.ts";
import { rollShowing } from "./stored-rolls.ts";

export interface Entered {
  dice: Dice;
  /** T2: the GM's own dice. If they are needed and not given, Foundry rolls them. */
  against?: Dice;
}

/** A player must not know the dice of a blind roll, so cannot enter them. */
export const mayEnterDice = (mode: Mode) =>
  game.user.isGM || (game.user.can("MANUAL_ROLLS") && mode !== "blind");

/** The method "manual" is what Foundry itself stores for such dice, and Dice So Nice does not throw those again. */
const manualRoll = (faces: Dice, mod: number, Class: typeof Roll) =>
  JSON.stringify(rollShowing(faces, mod, Class, "manual"));

export function enteredCast({ dice, against }: Entered, terms: Terms, mode: Mode): Cast {
  ensure(mayEnterDice(mode), "noManualDice");
  ensure(!against || game.user.isGM, "gmOnly");
  const own = manualRoll(dice, agreedMod(terms), SaveRoll as typeof Roll);
  const cast = { dice, enteredBy: game.user.name, rolls: [own] };
  if (!against || !terms.opposed) return cast;
  return { ...cast, against, rolls: [own, manualRoll(against, terms.modifier, Roll)] };
}
