// The labels that this world knows: English's, those of the user's language, and the ones that a GM has taught it.
import { FGLabels as english } from "../../../lang/en.json";
import { SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { isRecord } from "../../rules/basics/shape.ts";
import {
  ALL_MEANS,
  type Label,
  labelKey,
  type Labels,
  labelsFrom,
  shippedLabels,
} from "../../text/labels.ts";

const isLabel = (it: unknown): it is Label =>
  isRecord(it) && typeof it.label === "string" && ALL_MEANS.some((means) => means === it.means);

/** A macro can put anything in the setting, so only what is a label counts. */
export const taughtLabels = (): Label[] => game.settings.get(SYSTEM, "labels").filter(isLabel);

export const labelsOfLanguage = () =>
  shippedLabels(Object.fromEntries(Object.keys(english).map((means) => [means, t(`FGLabels.${means}`)])));

export const worldLabels = (): Labels =>
  labelsFrom([...shippedLabels(english), ...labelsOfLanguage(), ...taughtLabels()]);

/** Teaches the world a label. With no meaning, it forgets the label. */
export function teachLabel(label: string, means?: Label["means"]): Promise<unknown> {
  const others = taughtLabels().filter((it) => labelKey(it.label) !== labelKey(label));
  return game.settings.set(SYSTEM, "labels", means ? [...others, { label, means }] : others);
}
