// The hooks by which a module can add to a Save or stop a command before it is sent. docs/api.md lists them.
import { hooks } from "../foundry/hooks.ts";
import { actorAt } from "../foundry/system.ts";
import { type Action, type Bonus, cardsNamedBy, type Command, type SaveDraft } from "../rules/commands.ts";

/** The actions that have a `pre` hook. A roll's hook is called before the dice are rolled, not when they are sent. */
export type HookedAction = Exclude<Action, "sendDice" | "payOwedGrit" | "recount"> | "rollSave";

type Rolling = { action: "rollSave" } & ({ draft: SaveDraft } | { card: string; revision: number });

export function allowedByHooks(command: Command | Rolling): boolean {
  if (command.action === "sendDice" || command.action === "payOwedGrit" || command.action === "recount")
    return true;
  const action: HookedAction = command.action;
  const name = action.charAt(0).toUpperCase() + action.slice(1);
  // A command on several cards calls the hook once for each, so that a veto of any one card holds.
  const each = "also" in command ? cardsNamedBy(command).map((card) => ({ ...command, card })) : [command];
  return each.every((it) => hooks.call(`factsAndGrit.pre${name}`, structuredClone(it)) !== false);
}

/** The draft with the bonuses that modules add to it. */
export function withModuleBonuses(draft: SaveDraft, isResist = false): SaveDraft {
  const actor = actorAt(draft.actor);
  const bonuses: Bonus[] = [];
  const skill = actor?.items.get(draft.skill ?? "") ?? null;
  if (actor) hooks.callAll("factsAndGrit.prepareSave", { actor, skill, isResist, bonuses });
  return { ...draft, bonuses: [...(draft.bonuses ?? []), ...bonuses] };
}
