// Carries a tab's state across a reload, in session storage, which belongs to one tab and is cleared when it closes.
import { SYSTEM } from "./system.ts";

/** Stores the result of `capture` when the page unloads, and returns what the previous page load stored. */
export function carryAcrossReloads<T>(name: string, capture: () => T): T | undefined {
  const key = [SYSTEM, game.world.id, game.user.id, game.system.version, name].join(".");
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(capture())));
  const stored = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  return stored ? (JSON.parse(stored) as T) : undefined;
}
