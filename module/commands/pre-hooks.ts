// The hooks by which a module can add to a Save or stop a command before it is sent. docs/api.md lists them.
import { hooks } from "../foundry/hooks.ts";
import { actorAt } from "../foundry/system.ts";
import {
  type Action,
  type Bonus,
  cardsNamedBy,
  type Command,
  type SaveDraft,
} from "../rules/model/commands.ts";

/** A roll's hook is called before its dice are rolled, not when they are sent. The keeper sends itself the others. */
const UNHOOKED = [
  "sendDice",
  "payOwedGrit",
  "recount",
  "nameShown",
  "tellOfSettled",
] as const satisfies Action[];

/** The actions that have a `pre` hook. */
export type HookedAction = Exclude<Action, (typeof UNHOOKED)[number]> | "rollSave";

type Rolling = { action: "rollSave" } & ({ draft: SaveDraft } | { card: string; revision: number });

export function allowedByHooks(command: Command | Rolling): boolean {
  if (UNHOOKED.some((it) => it === command.action)) return true;
  const { action } = command;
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
