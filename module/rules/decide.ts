import type { Action, Command, Commands } from "./commands.ts";
import { accept, land } from "./consequence/answering.ts";
import { declare } from "./consequence/declaring.ts";
import { reckon } from "./consequence/grit.ts";
import { releaseResist, resist, soften } from "./consequence/resisting.ts";
import { undo, withdraw } from "./consequence/undoing.ts";
import { closeVote, propose, retract, vote } from "./learning.ts";
import { ensure, refusalOf, type Refusal } from "./refusal.ts";
import * as building from "./save/building.ts";
import * as rulings from "./save/rulings.ts";
import type { Step } from "./steps.ts";
import { changeGrit, endScene, longRest } from "./upkeep.ts";
import type { World } from "./world.ts";

const RULES: { [A in Action]: (command: Commands[A], world: World) => Step[] } = {
  ...building,
  ...rulings,
  ...{ declare, accept, resist, releaseResist, soften, land, withdraw, undo, reckon },
  ...{ propose, vote, closeVote, retract },
  ...{ changeGrit, longRest, endScene },
};

/** The writes that carry the command out, in order. Throws a Refusal when the rules do not allow it. */
export function decide<A extends Action>(command: Commands[A] & { action: A }, world: World): Step[] {
  const steps = RULES[command.action](command, world);
  const posted = steps.flatMap((step) => (step.do === "post" ? step.card.id : []));
  ensure(new Set(posted).size === posted.length, "malformed", { field: "card" });
  return steps;
}

/** Why the command would be refused now, or null. This is what decides which buttons a card shows. */
export function objectionTo(command: Command, world: World): Refusal | null {
  return refusalOf(() => decide(command, world));
}
