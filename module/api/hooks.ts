// The hooks that macros and modules listen to. docs/api.md lists them.
import { CharacterData } from "../data/actor/models.ts";
import { CardData } from "../data/message/card.ts";
import { trustedCard } from "../documents/cards.ts";
import { actorAt } from "../foundry/system.ts";
import { type Action, type Bonus, cardsNamedBy, type Command, type Draft } from "../rules/commands.ts";
import { CARD_EVENTS } from "../rules/steps.ts";

/** The hooks' names are put together at run time, which Foundry's types do not allow for. */
const hooks = Hooks as unknown as Record<"call" | "callAll", (name: string, ...args: unknown[]) => boolean>;

const told = new Set<string>();

function tell(occasion: string, event: string, ...args: unknown[]): void {
  const key = `${occasion}:${event}`;
  if (told.has(key)) return;
  told.add(key);
  hooks.callAll(`factsAndGrit.${event}`, ...args);
}

/** The actions that have a `pre` hook. That of a roll is called before its dice are cast, not when they are sent. */
export type HookedAction = Exclude<Action, "sendDice" | "payOwedGrit" | "recount"> | "rollSave";

type Rolling = { action: "rollSave" } & ({ draft: Draft } | { card: string; revision: number });

export function allowedByHooks(command: Command | Rolling): boolean {
  if (command.action === "sendDice" || command.action === "payOwedGrit" || command.action === "recount")
    return true;
  const action: HookedAction = command.action;
  const name = action.charAt(0).toUpperCase() + action.slice(1);
  // A module that vetoes a command on one card is asked about each of several.
  const each = "also" in command ? cardsNamedBy(command).map((card) => ({ ...command, card })) : [command];
  return each.every((it) => hooks.call(`factsAndGrit.pre${name}`, structuredClone(it)) !== false);
}

/** The draft with the bonuses that modules add to it. */
export function withModuleBonuses(draft: Draft, isResist = false): Draft {
  const actor = actorAt(draft.actor);
  const bonuses: Bonus[] = [];
  const skill = actor?.items.get(draft.skill ?? "") ?? null;
  if (actor) hooks.callAll("factsAndGrit.prepareSave", { actor, skill, isResist, bonuses });
  return { ...draft, bonuses: [...(draft.bonuses ?? []), ...bonuses] };
}

/** Called each time that a card has been drawn, with the element that is or will be on the page. */
export function tellCardDrawn(message: ChatMessage.Implementation, element: HTMLElement): void {
  hooks.callAll("factsAndGrit.renderCard", message, element);
}

function tellCardEvents(message: ChatMessage.Implementation): void {
  const { system } = message;
  if (!(system instanceof CardData) || !message.isContentVisible || !trustedCard(message)) return;
  for (const event of system.events) {
    // A player can edit their own Save, so it must not be able to announce, say, that a consequence has landed.
    if (message.type === "save" && !event.startsWith("save")) continue;
    if (CARD_EVENTS.some((it) => it === event)) tell(`${message.id}:${system.seen.at(-1)}`, event, message);
  }
}

/** One update has all the lines of history that one command made. Their ids start with the command's. */
function tellGritChanges(actor: Actor.Implementation): void {
  const history = actor.system instanceof CharacterData ? actor.system.history : [];
  const commandOf = (line?: { id: string }) => line?.id.split("-")[0];
  for (const { id, by, to, why, what } of history.filter(
    (line) => commandOf(line) === commandOf(history.at(-1)),
  )) {
    if (by) tell(id, "gritChanged", actor, { by, to, why, what });
  }
}

/** Turns Foundry's hooks for documents into the system's own. */
export function watchForEvents(): void {
  const wrote = (path: string, changed: object, options: object) =>
    foundry.utils.hasProperty(changed, path) && !("migration" in options);
  Hooks.on("createChatMessage", tellCardEvents);
  Hooks.on("updateChatMessage", (message, changed, options) => {
    if (wrote("system.seen", changed, options)) tellCardEvents(message);
  });
  Hooks.on("updateActor", (actor, changed, options) => {
    if (wrote("system.history", changed, options)) tellGritChanges(actor);
  });
}
