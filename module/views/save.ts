import { skillName } from "../foundry/starter-skills.ts";
import { listed, percent, signed, t } from "../foundry/words.ts";
import { odds } from "../rules/model/odds.ts";
import { type Result, RESULTS } from "../rules/model/result.ts";
import { agreedMod, counts, type Entry, ownBonusOf, type Save, sumOf } from "../rules/model/save.ts";
import { DIFFICULTY, isDifficulty } from "../rules/save/entries.ts";
import { harmLabel } from "../world/titles.ts";

export const RESULT_ICONS: Record<Result, string> = {
  crit: "star",
  pass: "check",
  seven: "scale-balanced",
  failure: "xmark",
  fumble: "skull",
};

const FACES = ["one", "two", "three", "four", "five", "six"];

export const diceView = (dice: readonly number[]) => dice.map((face) => ({ face, icon: FACES[face - 1] }));

function toneOf(value: number): string {
  if (value === 0) return "even";
  return value > 0 ? "help" : "hinder";
}

const part = (label: string, value: number, note = "") => ({
  label,
  note,
  value: signed(value),
  tone: toneOf(value),
});

/** S2: what has dropped out of an open Save. */
export function droppedFrom({ dropped }: Save): string | false {
  const names = new Set(dropped.map(({ name }) => name));
  return names.size > 0 && t("FG.Save.Dropped", { names: listed([...names]) });
}

function entryPart(entry: Entry, save: Save, withAuthor: boolean) {
  const { holder } = entry;

  const isSetByGM = isDifficulty(entry) || (entry.source === "number" && entry.name === DIFFICULTY);
  const name = isSetByGM
    ? t("FG.Difficulty.Label")
    : harmLabel(entry.name) || t(entry.value < 0 ? "FG.Save.Penalty" : "FG.Save.Bonus");
  const notes = [
    holder && holder.uuid !== save.thrower.uuid && holder.name,
    entry.secret && t("FG.Fact.Secret"),
    !counts(entry, save) && t("FG.Save.DoesNotCount"),
    withAuthor && entry.byName && t("FG.Save.AddedBy", { name: entry.byName }),
  ];
  const note = notes.filter(Boolean).join(" · ");
  return part(name, counts(entry, save) ? entry.value : 0, note);
}

/** S2: each part of the Mod. */
export function partsOf(
  save: Save,
  unconfirmed: ReadonlySet<string>,
  mayStrike: (key: string) => boolean = () => false,
) {
  const shared = save.edits.length > 0;
  const capped = agreedMod(save) - sumOf(save);
  return [
    save.skill && part(skillName(save.skill), save.skill.rating, t("TYPES.Item.skill")),
    ownBonusOf(save) !== 0 && part(t("FG.Sheet.Modifier"), ownBonusOf(save)),
    ...save.entries.map((entry) => ({
      ...entryPart(entry, save, shared),
      pending: unconfirmed.has(entry.key),
      strike: mayStrike(entry.key) && entry.key,
    })),
    capped !== 0 && part(t("FG.Save.Cap", { cap: save.cap ?? 0 }), capped),
    save.status === "rolled" && save.added !== 0 && part(t("FG.Save.Added"), save.added),
    save.status === "rolled" && save.correction !== 0 && part(t("FG.Save.Corrected"), save.correction),
  ].filter(Boolean);
}

/** `rivalMod` is the other side's Mod in a contest. */
export function oddsView(save: Save, rivalMod?: number) {
  const modifier = rivalMod ?? (save.opposed ? save.modifier : undefined);
  const chances = odds(agreedMod(save), modifier === undefined ? undefined : { modifier });
  return {
    mod: signed(agreedMod(save)),
    success: t(save.binary ? "FG.Save.ChanceBinary" : "FG.Save.Chance", {
      chance: percent(chances.crit + chances.pass + chances.seven),
    }),
    results: RESULTS.map((result) => ({
      result,
      label: t(`FG.Result.${result}`),
      chance: percent(chances[result]),
      share: chances[result].toFixed(4),
    })),
  };
}
