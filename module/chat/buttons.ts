import { explain } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import type { Command } from "../rules/commands.ts";
import { objectionTo } from "../rules/decide.ts";
import type { Reason } from "../rules/refusal.ts";
import type { Snapshot } from "../rules/snapshot.ts";

/** Stands for the id of a card that is not made yet, when a command is only tried. */
const SOME_CARD = "0000000000000000";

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
}

/** A button is offered exactly when the rules would take its command. */
export function offer(snapshot: Snapshot, command: Command, label: string, look: Look = {}): Button[] {
  const objection = objectionTo(command, snapshot);
  if (objection && !look.explained?.includes(objection.reason)) return [];
  const why = objection ? explain(objection) : undefined;
  return [{ does: "send", ...look, label: t(label), command: JSON.stringify(command), why }];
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
    targets,
    causes: [],
    ...on,
  } satisfies Command;
}
