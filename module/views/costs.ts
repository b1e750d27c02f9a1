// Describes a consequence's effects, for its card, for stakes and for the waiting list.
import { skillLabel } from "../foundry/starter-skills.ts";
import { t } from "../foundry/words.ts";
import type { Declaration } from "../rules/model/consequence.ts";
import type { ConsequenceDetails } from "../rules/model/details.ts";
import { namesOf } from "../world/titles.ts";

/** A sentence for each piece of gear that breaks, the Fact that is left and the clock that is ticked. */
export function effectLines({ gear, fact, tick }: Declaration): string[] {
  const leaves = fact?.lasting ? "FG.Consequence.Leaves" : "FG.Consequence.LeavesPassing";
  return [
    ...gear.map(({ holder, name }) => t("FG.Consequence.Breaks", { who: holder.name, name })),
    ...(fact ? [t(leaves, { name: fact.name, names: namesOf(fact.on) })] : []),
    ...(tick ? [t("FG.Consequence.Ticks", { name: tick.name, by: tick.by })] : []),
  ];
}

/** A sentence for each detail that a player needs before answering. */
export const detailLines = ({ resistWith }: ConsequenceDetails) =>
  [resistWith && t("FG.Resist.With", { skill: skillLabel(resistWith) })].filter(Boolean);

/** The effects and the details, for a player who is choosing whether to Accept. */
export const costLines = (declaration: Declaration) => [
  ...effectLines(declaration),
  ...detailLines(declaration),
];
