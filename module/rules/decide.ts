import { keepThread, settleThread, tellOfSettled } from "./scene/threads.ts";
import { ensure, type Refusal, refusalOf } from "./basics/refusal.ts";
import { closeVote, propose, recount, retract, vote } from "./character/learning.ts";
import { longRest, undoRest } from "./character/resting.ts";
import { changeGrit, handOver, makeCharacter } from "./character/upkeep.ts";
import { accept, land } from "./consequence/answering.ts";
import { declare } from "./consequence/declaring.ts";
import { sendDice } from "./consequence/dice.ts";
import { letGo } from "./consequence/following.ts";
import { payOwedGrit } from "./consequence/grit.ts";
import { releaseResist, resist, soften } from "./consequence/resisting.ts";
import { undo, withdraw } from "./consequence/undoing.ts";
import type { Action, Command, Commands } from "./model/commands.ts";
import type { Snapshot } from "./model/snapshot.ts";
import type { Step } from "./model/steps.ts";
import * as building from "./save/building.ts";
import { endContest } from "./save/contests.ts";
import * as rulings from "./save/rulings.ts";
import { arrange } from "./scene/arranging.ts";
import { bringCopy, keepCopy } from "./scene/copies.ts";
import { endScene } from "./scene/ending.ts";
import { announcements } from "./scene/full-clocks.ts";
import { reset } from "./scene/resetting.ts";
import { nameShown } from "./scene/showing.ts";
import { markTurn } from "./scene/spotlight.ts";
import * as staging from "./scene/staging.ts";
import { tick } from "./scene/ticking.ts";

const RULES: { [A in Action]: (command: Commands[A], snapshot: Snapshot) => Step[] } = {
  ...building,
  ...rulings,
  sendDice,
  endContest,
  arrange,
  markTurn,
  letGo,
  declare,
  accept,
  resist,
  releaseResist,
  soften,
  land,
  withdraw,
  undo,
  payOwedGrit,
  propose,
  vote,
  closeVote,
  recount,
  retract,
  changeGrit,
  handOver,
  makeCharacter,
  longRest,
  undoRest,
  tick,
  endScene,
  reset,
  bringCopy,
  keepCopy,
  nameShown,
  settleThread,
  tellOfSettled,
  keepThread,
  ...staging,
};

/** The writes that carry the command out, in order. Throws a Refusal when the rules do not allow it. */
export function decide<A extends Action>(command: Commands[A] & { action: A }, snapshot: Snapshot): Step[] {
  const ruled = RULES[command.action](command, snapshot);
  const steps = [...ruled, ...announcements(ruled, snapshot)];
  const posted = steps.flatMap((step) => (step.do === "post" ? step.card.id : []));
  ensure(new Set(posted).size === posted.length, "malformed", { field: "card" });
  return steps;
}

/** Why the command would be refused now, or null. This is what decides which buttons a card shows. */
export function objectionTo(command: Command, snapshot: Snapshot): Refusal | null {
  return refusalOf(() => decide(command, snapshot));
}
