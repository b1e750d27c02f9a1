// The hooks that macros and modules listen to. docs/api.md lists them.
import { CharacterData } from "../data/actor/models.ts";
import { isMigrationWrite } from "../data/format.ts";
import { CardData } from "../data/message/card.ts";
import { hooks } from "../foundry/hooks.ts";
import { CARD_EVENTS } from "../rules/model/steps.ts";
import { trustedCard } from "../world/cards.ts";

/** The events whose hooks have been called. A document can be written twice for one command, and each is called once. */
const told = new Set<string>();

function tell(occasion: string, event: string, ...args: unknown[]): void {
  const key = `${occasion}:${event}`;
  if (told.has(key)) return;
  told.add(key);
  hooks.callAll(`factsAndGrit.${event}`, ...args);
}

/** Called after each render of a card, with the element that is or will be on the page. */
export function callRenderCardHook(message: ChatMessage.Implementation, element: HTMLElement): void {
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

/** Calls `gritChanged` for each history line of the latest command. A line's id starts with its command's id. */
function tellGritChanges(actor: Actor.Implementation): void {
  const history = actor.system instanceof CharacterData ? actor.system.history : [];
  const commandOf = (line?: { id: string }) => line?.id.split("-")[0];
  const latest = history.filter((line) => commandOf(line) === commandOf(history.at(-1)));
  for (const { id, by, to, why, what } of latest)
    if (by) tell(id, "gritChanged", actor, { by, to, why, what });
}

/** Turns Foundry's hooks for documents into the system's own. */
export function watchForEvents(): void {
  const wrote = (path: string, changed: object, options: object) =>
    foundry.utils.hasProperty(changed, path) && !isMigrationWrite(options);
  Hooks.on("createChatMessage", tellCardEvents);
  Hooks.on("updateChatMessage", (message, changed, options) => {
    if (wrote("system.seen", changed, options)) tellCardEvents(message);
  });
  Hooks.on("updateActor", (actor, changed, options) => {
    if (wrote("system.history", changed, options)) tellGritChanges(actor);
  });
}
