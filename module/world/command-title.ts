import { actorAt } from "../foundry/system.ts";
import { signed, t } from "../foundry/words.ts";
import type { Command } from "../rules/model/commands.ts";
import { seenAsStored } from "./seen.ts";
import { cardTitle } from "./titles.ts";

/** A short title for a pending command, such as "Accept (Elsie: Level 2 Harm: Broken Ribs)". */
export function commandTitle(command: Command): string {
  const action = t(`FG.Command.${command.action}`);
  const card = "card" in command && seenAsStored().card(command.card);
  if (card) return t("FG.Summary.Card", { title: action, status: cardTitle(card) });
  if (command.action !== "changeGrit") return action;
  const what = command.to === undefined ? `${action} ${signed(command.by ?? 0)}` : `${action} ${command.to}`;
  return t("FG.Summary.Line", { who: actorAt(command.actor)?.name ?? "", what });
}
