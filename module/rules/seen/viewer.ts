// What one reader may know of a name or an Item. The rest of rules/seen/ is built on these few questions.
import { isUnseen, type Named } from "../model/actors.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { withEachUnseen } from "../model/unseen.ts";

/** The game as it is for one user, and what is needed to take out of it all that they may not know. */
export interface Viewer {
  snapshot: Snapshot;
  /** What is read in place of a name, in the reader's language. */
  standIns: Record<"unseen" | "someone" | "fact" | "other", string>;
  /** Takes Foundry's secret blocks out of rich text. */
  withoutSecretBlocks(html: string): string;
}

/** An Item that a card or the chronicle names. `wasSecret` says that it was a secret when that was written. */
export interface Mention {
  holder: string;
  id: string;
  wasSecret?: boolean;
}

/** S2: whether the Item has been made a secret, or was one when it was deleted. What a reset hid again stays told. */
export function isKeptSecret({ holder, id }: Mention, snapshot: Snapshot): boolean {
  const actor = snapshot.actor(holder);
  const item = actor?.items.find((it) => it.id === id);
  if (item) return "secret" in item && item.secret && !item.hiddenAgain;
  return actor?.healed[id]?.secret === true || snapshot.wasSecret(holder, id);
}

/** The GMs know all of an actor's secrets, and so do its owners. */
export const knowsSecretsOf = (holder: string, snapshot: Snapshot) =>
  snapshot.sender.isGM || snapshot.actor(holder)?.owned === true;

export const isWithheld = (mention: Mention, { snapshot }: Viewer) =>
  !knowsSecretsOf(mention.holder, snapshot) &&
  (mention.wasSecret === true || isKeptSecret(mention, snapshot));

/** Whether a card names this actor as unseen, and the reader does not know who it is. */
export const isUnknown = (who: Named, { snapshot }: Viewer) =>
  isUnseen(who) && !knowsSecretsOf(who.uuid, snapshot);

/** A card, or a part of one, with each unseen actor named as this reader may know it. */
export function withKnownNames<T extends object>(data: T, viewer: Viewer): T {
  return withEachUnseen(data, (unseen) => {
    const known = isUnknown(unseen, viewer)
      ? undefined
      : (unseen.hiddenName ?? viewer.snapshot.actor(unseen.uuid)?.name);
    return { uuid: unseen.uuid, name: known ?? viewer.standIns.unseen };
  });
}
