// The effects that a consequence can have on a sheet. A card's state and the commands get a field for each one.
import { optional, type Shape } from "../../basics/shape.ts";
import type { Effect } from "./effect.ts";
import { fact } from "./fact.ts";
import { gear } from "./gear.ts";
import { harm } from "./harm.ts";
import { tick } from "./tick.ts";

/** Effects land in this order. A consequence with no Harm and no text is named after its last effect with a subject. */
const LISTED = { harm, gear, fact, tick };

export type EffectType = keyof typeof LISTED;
export type Effects = { [T in EffectType]: (typeof LISTED)[T]["none"] };
export type EffectInputs = { [T in EffectType]: ReturnType<(typeof LISTED)[T]["input"]> };

/** Typed so that `EFFECTS[type]` is known to take `effects[type]`, whichever type that is. */
export const EFFECTS: { [T in EffectType]: Effect<Effects[T], EffectInputs[T]> } = LISTED;

export const EFFECT_TYPES = Object.keys(LISTED) as EffectType[];

/** Builds an `Effects` object by calling `valueOf` for each type of effect. */
export const mapEffects = (valueOf: <T extends EffectType>(type: T) => Effects[T]) =>
  Object.fromEntries(EFFECT_TYPES.map((type) => [type, valueOf(type)])) as Effects;

/** The validators for a command's effect fields, all of them optional. */
export const effectFields = Object.fromEntries(
  EFFECT_TYPES.map((type) => [type, optional<unknown>(EFFECTS[type].input)]),
) as { [T in EffectType]: Shape<EffectInputs[T] | undefined> };
