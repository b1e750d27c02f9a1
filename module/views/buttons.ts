import { unlanded } from "../commands/this-tab.ts";
import { explain } from "../foundry/notices.ts";
import { cardsNamedBy, type Command } from "../rules/commands.ts";
import { objectionTo } from "../rules/decide.ts";
import { isForeseen } from "../rules/foresight.ts";
import type { Reason } from "../rules/refusal.ts";
import type { Snapshot } from "../rules/snapshot.ts";

/** Stands for the id of a card that is not made yet, when a command is only tried. */
export const SOME_CARD = "0000000000000000";

export interface Look {
  icon?: string;
  look?: "primary" | "quiet";
  /** Its `data-action`, when the button does more than send its command. */
  does?: string;
  /** Refusals for which the button is shown disabled, with the reason, and not left out. */
  explained?: readonly Reason[];
}

export interface Button extends Look {
  label: string;
  command: string;
  why?: string;
  /** Its command is on its way, so it looks pressed however often it is drawn meanwhile. */
  pending: boolean;
}

/** What tells buttons apart, without the dice or the words that a click adds to the command. */
const essenceOf = (command: Command) =>
  JSON.stringify(
    [cardsNamedBy(command), command],
    ["action", "actor", "grit", "consents", "targets", "blows", "offer"],
  );

/** One that is foreseen shows its effect instead. */
export const isOnItsWay = (command: Command) =>
  !isForeseen(command) && unlanded().some((sent) => essenceOf(sent.command) === essenceOf(command));

/** A button is offered exactly when the rules would take its command. */
export function offer(snapshot: Snapshot, command: Command, label: string, look: Look = {}): Button[] {
  const objection = objectionTo(command, snapshot);
  if (objection && !look.explained?.includes(objection.reason)) return [];
  const why = objection ? explain(objection) : undefined;
  return [
    { does: "send", ...look, label, command: JSON.stringify(command), why, pending: isOnItsWay(command) },
  ];
}

/** The command that declares a consequence "as narrated", which also tells whether any can be declared. */
export function narrated(
  targets: string[],
  on: { causes?: string[]; escalates?: string },
  kind = "complication",
) {
  return {
    action: "declare",
    blows: [{ card: SOME_CARD, kind }],
    causes: [],
    ...on,
    targets,
  } satisfies Command;
}
