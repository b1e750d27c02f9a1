// What a tab hands on to itself across a reload. Session storage belongs to one tab, and goes when that is closed.
import { SYSTEM } from "./system.ts";

/** Stores what `capture` gives when the page goes, and returns what the page before this one stored. */
export function carryAcrossReloads<T>(name: string, capture: () => T): T | undefined {
  const key = [SYSTEM, game.world.id, game.user.id, game.system.version, name].join(".");
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(capture())));
  const stored = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  return stored ? (JSON.parse(stored) as T) : undefined;
}
