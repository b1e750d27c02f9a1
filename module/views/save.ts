import { skillName } from "../foundry/starter-skills.ts";
import { listed, percent, signed, t } from "../foundry/words.ts";
import { odds } from "../rules/odds.ts";
import { RESULTS, type Result } from "../rules/result.ts";
import { DIFFICULTY, isDifficulty } from "../rules/save/entries.ts";
import { agreedMod, counts, ownBonusOf, sumOf, type Entry, type Save } from "../rules/save/state.ts";
import type { Snapshot } from "../rules/snapshot.ts";

export const RESULT_ICONS: Record<Result, string> = {
  crit: "star",
  pass: "check",
  seven: "scale-balanced",
  failure: "xmark",
  fumble: "skull",
};

const toneOf = (value: number) => (value > 0 ? "help" : value < 0 ? "hinder" : "even");

const part = (label: string, value: number, note = "") => ({
  label,
  note,
  value: signed(value),
  tone: toneOf(value),
});

const isHidden = ({ secret, holder }: Entry, snapshot: Snapshot) =>
  secret && !snapshot.sender.isGM && !snapshot.actor(holder?.uuid ?? "")?.owned;

/** S2: what has dropped out of an open Save. */
export function droppedFrom({ dropped }: Save, snapshot: Snapshot): string | false {
  const names = dropped.map((entry) => (isHidden(entry, snapshot) ? t("FG.Save.HiddenFact") : entry.name));
  return names.length > 0 && t("FG.Save.Dropped", { names: listed([...new Set(names)]) });
}

function entryPart(entry: Entry, save: Save, snapshot: Snapshot, withAuthor: boolean) {
  const { holder } = entry;
  const hidden = isHidden(entry, snapshot);
  const isSetByGM = isDifficulty(entry) || (entry.source === "number" && entry.name === DIFFICULTY);
  const name = isSetByGM
    ? t("FG.Difficulty.Label")
    : entry.name || t(entry.value < 0 ? "FG.Save.Penalty" : "FG.Save.Bonus");
  const notes = [
    holder && holder.uuid !== save.thrower.uuid && !hidden && holder.name,
    entry.secret && !hidden && t("FG.Fact.Secret"),
    !counts(entry, save) && t("FG.Save.DoesNotCount"),
    withAuthor && entry.byName && t("FG.Save.AddedBy", { name: entry.byName }),
  ];
  const note = notes.filter(Boolean).join(" · ");
  return part(
    hidden && !isSetByGM ? t("FG.Save.HiddenFact") : name,
    counts(entry, save) ? entry.value : 0,
    note,
  );
}

/**
 * S2: each part of the Mod, as this user may see it. An entry's key would reveal a secret name, so the key is included
 * only if the user may see and strike the entry.
 */
export function partsOf(
  save: Save,
  snapshot: Snapshot,
  unconfirmed: ReadonlySet<string>,
  mayStrike: (key: string) => boolean = () => false,
) {
  const shared = save.edits.length > 0;
  const capped = agreedMod(save) - sumOf(save);
  return [
    save.skill && part(skillName(save.skill), save.skill.rating, t("TYPES.Item.skill")),
    ownBonusOf(save) !== 0 && part(t("FG.Sheet.Modifier"), ownBonusOf(save)),
    ...save.entries.map((entry) => ({
      ...entryPart(entry, save, snapshot, shared),
      pending: unconfirmed.has(entry.key),
      strike: !isHidden(entry, snapshot) && mayStrike(entry.key) && entry.key,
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
