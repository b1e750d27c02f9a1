// Whether a GM wrote a message. Foundry says only whether its author is a GM now.
import { SYSTEM } from "../foundry/system.ts";

/** When this tab saw each user stop being a GM, on the server's clock. */
const demotions = new Map<string | null, number>();

/** Handles the `updateUser` hook, to record when a GM is made a player. */
export function noteDemotion(user: User.Implementation, changed: object): void {
  if (!("role" in changed)) return;
  if (user.isGM) demotions.delete(user.id);
  else if (!demotions.has(user.id)) demotions.set(user.id, user._stats.modifiedTime ?? 0);
}

/** The ids of the users who are GMs, or were and may still be the authors of cards. */
export const knownGMs = () => game.settings.get(SYSTEM, "keepers");

/**
 * A GM's card stays trusted after they are deleted or made a player, but what they write as a player is not. The
 * server's time stamps tell the two apart until the keeper has taken their cards over: see lifecycle/former-gms.ts.
 */
export function isByGM({ author, _source, _stats }: ChatMessage.Implementation): boolean {
  if (author?.isGM) return true;
  if (!knownGMs()[_source.author ?? ""]) return false;
  if (!author) return true;
  const written = _stats.lastModifiedBy === author.id ? _stats.modifiedTime : _stats.createdTime;
  return (written ?? 0) <= (demotions.get(author.id) ?? author._stats.modifiedTime ?? Infinity);
}
