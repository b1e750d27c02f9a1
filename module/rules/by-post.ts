// X12: an answer to a card, made with no GM there. It is the commands that its player would have sent one by one: those
// that prepare a roll, and then the Accept or the dice. They are decided together, so all of them land or none does.
import { ensure } from "./basics/refusal.ts";
import { decide } from "./decide.ts";
import type { Action, Command, Commands } from "./model/commands.ts";
import type { Snapshot } from "./model/snapshot.ts";
import { type CardEvent, gameAfter, type Step } from "./model/steps.ts";

/** Each of these changes nothing but its own card. */
const PREPARING = [
  "resist",
  "releaseResist",
  "invoke",
  "addBonus",
  "strike",
  "adjustSave",
] as const satisfies Action[];
const FINAL = ["accept", "sendDice"] as const satisfies Action[];

export type FinalCommand = Commands[(typeof FINAL)[number]];
export type AnswerCommand = Commands[(typeof PREPARING)[number]] | FinalCommand;

export const isFinal = (command: Command): command is FinalCommand =>
  FINAL.some((it) => it === command.action);

export const isPartOfAnswer = (command: Command): command is AnswerCommand =>
  isFinal(command) || PREPARING.some((it) => it === command.action);

export interface Part {
  commandId: string;
  command: Command;
}

/** The last command of a whole answer. Refuses any other list of commands, since it may come from a player's console. */
export function finalOf(parts: readonly Part[]): FinalCommand {
  const last = parts.at(-1)?.command;
  ensure(last && isFinal(last), "malformed", { field: "answer" });
  const prepares = ({ command }: Part) =>
    isPartOfAnswer(command) && !isFinal(command) && command.card === last.card;
  ensure(parts.slice(0, -1).every(prepares), "malformed", { field: "answer" });
  return last;
}

/** Decides each command on the card as the one before left it. The last one's steps write the card whole. */
export function decideInTurn(parts: readonly Part[], snapshot: Snapshot): Step[] {
  const earlier = new Map<string, CardEvent[]>();
  let steps: Step[] = [];
  for (const { commandId, command } of parts) {
    steps = decide(command, { ...gameAfter(snapshot, steps), commandId }).map((step) => {
      if (step.do !== "update") return step;
      const events = [...new Set([...(earlier.get(step.card.id) ?? []), ...step.events])];
      earlier.set(step.card.id, events);
      return { ...step, events };
    });
  }
  return steps;
}
