// The hooks that macros and modules listen to. docs/api.md lists them.
import { CharacterData } from "../data/actor/models.ts";
import { CardData } from "../data/message/card.ts";
import { actorAt } from "../foundry/system.ts";
import type { Bonus, Command, Draft } from "../rules/commands.ts";
import { CARD_EVENTS } from "../rules/steps.ts";
import { trustedCard } from "./cards.ts";

/** The hooks' names are put together at run time, which Foundry's types do not allow for. */
const hooks = Hooks as unknown as Record<"call" | "callAll", (name: string, ...args: unknown[]) => boolean>;

const told = new Set<string>();

function tell(occasion: string, event: string, ...args: unknown[]): void {
  const key = `${occasion}:${event}`;
  if (told.has(key)) return;
  told.add(key);
  hooks.callAll(`factsAndGrit.${event}`, ...args);
}

export function allowedByHooks(command: Command | { action: "rollSave"; draft: Draft }): boolean {
  if (command.action === "sendDice" || command.action === "reckon") return true;
  const action = command.action === "lockSave" ? "rollSave" : command.action;
  const name = action.charAt(0).toUpperCase() + action.slice(1);
  return hooks.call(`factsAndGrit.pre${name}`, { ...structuredClone(command), action }) !== false;
}

/** The draft with the bonuses that modules add to it. */
export function withModuleBonuses(draft: Draft, isResist = false): Draft {
  const actor = actorAt(draft.actor);
  const bonuses: Bonus[] = [];
  const skill = actor?.items.get(draft.skill ?? "") ?? null;
  if (actor) hooks.callAll("factsAndGrit.prepareSave", { actor, skill, isResist, bonuses });
  return { ...draft, bonuses: [...(draft.bonuses ?? []), ...bonuses] };
}

export function tellCardEvents(message: ChatMessage.Implementation): void {
  const { system } = message;
  if (!(system instanceof CardData) || !message.isContentVisible || !trustedCard(message)) return;
  for (const event of system.events) {
    // A player can edit their own Save, so a Save tells of nothing but itself.
    if (message.type === "save" && !event.startsWith("save")) continue;
    if (CARD_EVENTS.some((it) => it === event)) tell(`${message.id}:${system.seen.at(-1)}`, event, message);
  }
}

export function tellGritChange(actor: Actor.Implementation): void {
  const entry = actor.system instanceof CharacterData && actor.system.history.at(-1);
  if (entry)
    tell(entry.id, "gritChanged", actor, { by: entry.by, to: entry.to, why: entry.why, what: entry.what });
}
