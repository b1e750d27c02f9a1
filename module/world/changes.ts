import { isMigrationWrite } from "../data/format.ts";
import type { Card } from "../rules/model/cards.ts";
import { actorsNamedBy, type Command } from "../rules/model/commands.ts";
import { baseOf } from "../rules/model/references.ts";
import { indexCard } from "./card-index.ts";
import { unverifiedCard } from "./cards.ts";
import { chronicle, forgetPage } from "./chronicle.ts";

/**
 * A change that open windows and rendered cards may depend on.
 * - `unveiled`: the card's 3D dice have stopped.
 * - `unstored`: only this tab's optimistic view of the actor has changed.
 * - `plan`: a command's plan was written, cleared or found to be stuck.
 * - `saveWindow`: a Save window was opened, changed or closed.
 * - `sidebar`: the chat has come into sight, or gone out of it.
 * - `journal`: a journal, or a page of the chronicle, has changed.
 * - `dealt`: the GM has asked for other prompts after the Save with this id.
 * - `worldItem`: an Item that no actor holds has changed.
 * - `outbox`: one of this tab's commands was sent, is overdue or is settled.
 * - `all`: anything may differ, as after a change of ownership or a deletion.
 */
export type Change =
  | { card: Card; deleted: boolean; unveiled?: true }
  | { actor: string; unstored?: true }
  | { plan: true }
  | { saveWindow: true }
  | { sidebar: true }
  | { journal: true }
  | { worldItem: true }
  | { dealt: string }
  | { outbox: Command }
  | { all: true };

function actorsChangedBy(change: Change): string[] {
  if ("actor" in change) return [change.actor];
  if ("outbox" in change) return actorsNamedBy(change.outbox);
  return [];
}

/** Whether the change can alter how this actor, or one of its tokens, is shown. */
export function concernsActor(change: Change, uuid: string): boolean {
  // When a card's dice stop, its effects are shown, and those can be on anyone.
  if ("all" in change || "unveiled" in change) return true;
  return actorsChangedBy(change).some((changed) => baseOf(changed) === baseOf(uuid));
}

const listeners = new Set<(change: Change) => void>();

/** Subscribes to changes. Returns a function that unsubscribes. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announce(change: Change): void {
  for (const listener of [...listeners]) listener(change);
}

function cardChanged(message: ChatMessage.Implementation, deleted = false): void {
  const card = unverifiedCard(message);
  indexCard(message.id ?? "", deleted ? undefined : card);
  if (card) announce({ card, deleted });
}

/** The fields of an actor that any card or window may depend on. */
const SEEN_EVERYWHERE = [
  "ownership",
  "system.away",
  "system.hidden",
  "system.face",
  "system.place",
  "system.standing",
];

/**
 * Wraps a listener to an update hook so that it ignores a migration. That stores every document as it was already read,
 * so nothing on screen changes until the format is raised, which announces `all`.
 */
const unlessMigrating =
  <D>(listener: (document: D, changed: object) => unknown) =>
  (document: D, changed: object, options: object) => {
    if (!isMigrationWrite(options)) listener(document, changed);
  };

export function watchDocuments(): void {
  Hooks.on("createChatMessage", (message) => cardChanged(message));
  Hooks.on(
    "updateChatMessage",
    unlessMigrating((message) => cardChanged(message)),
  );
  Hooks.on("deleteChatMessage", (message) => cardChanged(message, true));
  Hooks.on(
    "updateActor",
    unlessMigrating((actor: Actor.Implementation, changed) =>
      announce(
        SEEN_EVERYWHERE.some((key) => foundry.utils.hasProperty(changed, key))
          ? { all: true }
          : { actor: actor.uuid },
      ),
    ),
  );
  for (const hook of ["createJournalEntryPage", "updateJournalEntryPage", "deleteJournalEntryPage"] as const)
    Hooks.on(hook, (page: JournalEntryPage.Implementation) => {
      forgetPage(page);
      if (page.parent === chronicle()) announce({ journal: true });
    });
  for (const hook of ["createJournalEntry", "updateJournalEntry", "deleteJournalEntry"] as const)
    Hooks.on(hook, () => announce({ journal: true }));
  for (const hook of ["collapseSidebar", "changeSidebarTab"] as const)
    Hooks.on(hook, () => announce({ sidebar: true }));
  Hooks.on("createActor", (actor) => announce({ actor: actor.uuid }));
  const itemChanged = ({ parent }: Item.Implementation) =>
    announce(parent ? { actor: parent.uuid } : { worldItem: true });
  for (const hook of ["createItem", "deleteItem"] as const) Hooks.on(hook, itemChanged);
  Hooks.on("updateItem", unlessMigrating(itemChanged));
  // The fields passed to this decide what a user may see, so a change to one can alter any window or card.
  const announceIf = (...keys: string[]) =>
    unlessMigrating((_document: unknown, changed) => {
      if (keys.some((key) => foundry.utils.hasProperty(changed, key))) announce({ all: true });
    });
  Hooks.on("updateToken", announceIf("hidden", "name", "texture"));
  Hooks.on("updateItem", announceIf("ownership", "system.secret"));
  Hooks.on("updateUser", announceIf("role", "character", "flags.facts-and-grit.plays"));
  Hooks.on("updateScene", announceIf("active"));
  // Foundry does not render the Items directory again for a change to an Item's `system`.
  Hooks.on("updateItem", ({ parent }, changed) => {
    if (!parent && foundry.utils.hasProperty(changed, "system.secret")) void ui.items?.render();
  });
  Hooks.on("createToken", ({ actor }) => actor && announce({ actor: actor.uuid }));

  for (const hook of ["deleteActor", "deleteToken", "deleteScene", "deleteUser"] as const) {
    Hooks.on(hook, () => announce({ all: true }));
  }
  for (const hook of ["createSetting", "updateSetting"] as const) {
    Hooks.on(hook, ({ key }: Setting.Implementation) => {
      if (key === "facts-and-grit.journal") announce({ plan: true });
      if (key === "facts-and-grit.format") announce({ all: true });
    });
  }
}
