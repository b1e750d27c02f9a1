// X9: template data for the partial `fg-prompts`.
import { kindOf } from "../data/kinds.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { blankDeclaration, edited } from "../rules/consequence/declaration.ts";
import { isUnanswered } from "../rules/consequence/following.ts";
import type { SaveCard } from "../rules/model/cards.ts";
import type { Commands } from "../rules/model/commands.ts";
import type { Stakes } from "../rules/model/threat.ts";
import { promptsAfter } from "../rules/prompts/dealing.ts";
import { dealFor } from "../world/prompts.ts";
import type { Seen } from "../world/seen.ts";
import { harmTitle, tickTitle } from "../world/titles.ts";
import { offer } from "./buttons.ts";
import { threatsAfterFailures } from "./threats.ts";

/** What a prompt does beyond its words, in short. */
function effectsOf({ blows: [blow], targets }: Commands["declare"], seen: Seen): string {
  const declared = edited(blankDeclaration("minor"), { targets, ...blow }, seen);
  const { harm, fact, tick, severity } = seen.withKnownNames(declared);
  const effects = [
    severity === "severe" && t("FG.Severity.severe"),
    harm && harmTitle(harm),
    tick && (!declared.text.includes(tick.name) ? tickTitle(tick) : t("FG.Prompts.Ticks", { by: tick.by })),
    fact && t("FG.Summary.Line", { who: t("TYPES.Item.fact"), what: fact.name }),
  ];
  return effects.filter(Boolean).join(" · ");
}

/** The prompts after these failures or this Seven, beside the threats that are `prepared` for them. */
export function promptsView(saves: readonly SaveCard[], prepared: readonly Stakes[], seen: Seen) {
  const isCharacter = ({ state }: SaveCard) => seen.actor(state.thrower.uuid)?.type === "character";
  if (!saves[0] || !game.settings.get(SYSTEM, "prompts") || !saves.every(isCharacter)) return undefined;
  const rows = promptsAfter(saves, dealFor(saves, prepared), seen).flatMap((command) => {
    const { kind = "", text, harm } = command.blows[0] ?? {};
    return offer(seen, command, text || (harm?.name ?? "")).map((button) => ({
      ...button,
      icon: kindOf(kind).icon,
      effects: effectsOf(command, seen),
    }));
  });
  return { save: saves[0].id, rows };
}

/** The prompts for the form, once the Saves that it follows from are all waiting. They are those of the Saves' card. */
export function promptsInForm(causes: readonly string[], seen: Seen) {
  const saves = causes.flatMap((id) => seen.card(id) ?? []).filter((card) => isUnanswered(card, seen));
  return (
    saves.length === causes.length && promptsView(saves, threatsAfterFailures(saves, seen).prepared, seen)
  );
}
