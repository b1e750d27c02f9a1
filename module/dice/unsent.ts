// Dice that were rolled but are not on a card yet are kept in a client setting, which survives a reload, and are used
// for the next try. So neither a refusal nor a lost connection gives a free reroll.
import { SYSTEM } from "../foundry/system.ts";
import type { Mode } from "../rules/model/audience.ts";
import type { Cast, RolledSave } from "../rules/model/save.ts";

export interface Unsent extends Cast {
  /** An unshared Save that was on its way to the server. */
  posting?: { id: string; save: RolledSave; mode: Mode };
}

const all = () => game.settings.get(SYSTEM, "unsent");

/** One browser may be used for several worlds and users. */
const prefix = () => `${game.world.id}|${game.user.id}|`;

/** The key for one thrower's dice on a card. */
export const unsentKey = (card: string, thrower: string) => `${card}|${thrower.replaceAll(".", "|")}`;

export const unsent = (key: string): Unsent | undefined => all()[prefix() + key];

export function ownUnsent(): [key: string, cast: Unsent][] {
  const own = Object.entries(all()).filter(([key]) => key.startsWith(prefix()));
  return own.map(([key, cast]) => [key.slice(prefix().length), cast]);
}

export async function keepUnsent(key: string, cast: Unsent | null): Promise<void> {
  const others = Object.entries(all()).filter(([it]) => it !== prefix() + key);
  await game.settings.set(
    SYSTEM,
    "unsent",
    Object.fromEntries(cast ? [...others, [prefix() + key, cast]] : others),
  );
}
