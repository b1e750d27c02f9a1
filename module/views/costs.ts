// Describes a consequence's effects as one user may see them, for its card, for stakes and for the waiting list.
import { skillLabel } from "../foundry/starter-skills.ts";
import { t } from "../foundry/words.ts";
import { clockAt, isClockPublic } from "../rules/clocks/state.ts";
import type { Details } from "../rules/consequence/details.ts";
import type { Declaration } from "../rules/consequence/state.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { namesOf } from "../world/titles.ts";

/** X2: the consequence's tick, or null if its clock is still a secret from this user. */
export function knownTick({ tick }: Declaration, snapshot: Snapshot) {
  if (!tick?.secret || snapshot.sender.isGM) return tick;
  const [holder, clock] = [
    snapshot.actor(tick.holder.uuid),
    clockAt({ actor: tick.holder.uuid, item: tick.id }, snapshot.actor),
  ];
  return holder && clock && (holder.owned || isClockPublic(holder, clock)) ? tick : null;
}

/** A sentence for each piece of gear that breaks, the Fact that is left and the clock that is ticked. */
export function effectLines(declaration: Declaration, snapshot: Snapshot): string[] {
  const { gear, fact } = declaration;
  const tick = knownTick(declaration, snapshot);
  const leaves = fact?.lasting ? "FG.Consequence.Leaves" : "FG.Consequence.LeavesPassing";
  return [
    ...gear.map(({ holder, name }) => t("FG.Consequence.Breaks", { who: holder.name, name })),
    ...(fact ? [t(leaves, { name: fact.name, names: namesOf(fact.on) })] : []),
    ...(tick ? [t("FG.Consequence.Ticks", { name: tick.name, by: tick.by })] : []),
  ];
}

/** A sentence for each detail that a player needs before answering. */
export const detailLines = ({ resistWith }: Details) =>
  [resistWith && t("FG.Resist.With", { skill: skillLabel(resistWith) })].filter(Boolean);

/** The effects and the details, for a player who is choosing whether to Accept. */
export const costLines = (declaration: Declaration, snapshot: Snapshot) => [
  ...effectLines(declaration, snapshot),
  ...detailLines(declaration),
];
