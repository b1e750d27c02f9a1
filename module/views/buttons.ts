import { objectionByPost } from "../commands/by-post.ts";
import { unlanded } from "../commands/this-tab.ts";
import { explain } from "../foundry/notices.ts";
import type { Reason } from "../rules/basics/refusal.ts";
import { objectionTo } from "../rules/decide.ts";
import { cardsNamedBy, type Command } from "../rules/model/commands.ts";
import { isOptimistic } from "../rules/optimistic.ts";
import type { Seen } from "../world/seen.ts";

/** A placeholder id for a card that does not exist yet, used when a command is only tried on the rules. */
export const SOME_CARD = "0000000000000000";

export interface Look {
  icon?: string;
  look?: "primary" | "quiet";
  /** The button's `data-action`, if it does more than send its command. */
  does?: string;
  /** The refusals for which the button is disabled and shows the reason. Any other refusal hides the button. */
  explained?: readonly Reason[];
}

export interface Button extends Look {
  label: string;
  command: string;
  why?: string;
  /** Whether the button's command is in flight. The button then looks pressed, even after another render. */
  pending: boolean;
}

/** A key that matches a sent command to its button. It leaves out the dice or text that a click adds. */
const essenceOf = (command: Command) =>
  JSON.stringify(
    [cardsNamedBy(command), command],
    ["action", "actor", "grit", "consents", "targets", "blows", "offer"],
  );

/** Whether the command is in flight. False for one that is applied optimistically, since its effect shows instead. */
export const isAwaitingKeeper = (command: Command) =>
  !isOptimistic(command) && unlanded().some((sent) => essenceOf(sent.command) === essenceOf(command));

/** A button is offered exactly when the rules would take its command. */
export function offer(seen: Seen, command: Command, label: string, look: Look = {}): Button[] {
  const objection = objectionTo(command, seen) ?? objectionByPost(command);
  if (objection && !look.explained?.includes(objection.reason)) return [];
  const why = objection ? explain(objection) : undefined;
  return [
    {
      does: "send",
      ...look,
      label,
      command: JSON.stringify(command),
      why,
      pending: isAwaitingKeeper(command),
    },
  ];
}

/** The command that declares a consequence "as narrated". Trying it also tells whether any can be declared. */
export function narratedCommand(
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
