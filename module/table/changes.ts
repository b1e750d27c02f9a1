import type { Card } from "../rules/world.ts";
import { indexCard, unindexCard } from "./card-index.ts";
import { writtenOn } from "./cards.ts";
import { tellCardEvents, tellGritChange } from "./events.ts";

/** Something that open windows and drawn cards may depend on. `all`: rights or the cast have changed. */
export type Change = { card: Card; deleted: boolean } | { actor: string } | { journal: true } | { all: true };

const listeners = new Set<(change: Change) => void>();

/** Returns a function that stops listening. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announce(change: Change): void {
  for (const listener of [...listeners]) listener(change);
}

function cardChanged(message: ChatMessage.Implementation, deleted = false): void {
  const card = writtenOn(message);
  if (!card) return;
  (deleted ? unindexCard : indexCard)(message);
  announce({ card, deleted });
}

export function watchDocuments(): void {
  const { hasProperty } = foundry.utils;
  Hooks.on("createChatMessage", (message) => {
    cardChanged(message);
    tellCardEvents(message);
  });
  Hooks.on("updateChatMessage", (message, changed) => {
    cardChanged(message);
    if (hasProperty(changed, "system.seen")) tellCardEvents(message);
  });
  Hooks.on("deleteChatMessage", (message) => cardChanged(message, true));
  Hooks.on("updateActor", (actor, changed) => {
    announce("ownership" in changed ? { all: true } : { actor: actor.uuid });
    if (hasProperty(changed, "system.history")) tellGritChange(actor);
  });
  Hooks.on("createActor", (actor) => announce({ actor: actor.uuid }));
  for (const hook of ["createItem", "updateItem", "deleteItem"] as const) {
    Hooks.on(hook, (item: Item.Implementation) => item.parent && announce({ actor: item.parent.uuid }));
  }
  for (const hook of ["deleteActor", "deleteToken", "deleteScene", "deleteUser"] as const) {
    Hooks.on(hook, () => announce({ all: true }));
  }
  for (const hook of ["createSetting", "updateSetting"] as const) {
    Hooks.on(
      hook,
      ({ key }: Setting.Implementation) => key === "facts-and-grit.journal" && announce({ journal: true }),
    );
  }
}
