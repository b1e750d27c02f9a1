// The Table opens by itself for a player once, at their first scene. After that it is theirs to open and close.
import { TableWindow } from "../apps/table/window.ts";
import { isHandheld } from "../foundry/dom.ts";
import { reporting } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { isPlace } from "../rules/stage/places.ts";
import { seenAsStored } from "../world/seen.ts";

function showIfFirst(): void {
  if (game.user.isGM || isHandheld() || game.user.getFlag(SYSTEM, "hasSeenTable")) return;
  if (!seenAsStored().actorsInPlay().some(isPlace)) return;
  void reporting(() => Promise.all([TableWindow.show(), game.user.setFlag(SYSTEM, "hasSeenTable", true)]));
}

/** Call this in the `ready` hook. */
export function showTableAtFirstScene(): void {
  showIfFirst();
  Hooks.on("createChatMessage", ({ type }) => void (type === "news" && showIfFirst()));
}
