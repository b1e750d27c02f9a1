// Whom a copy as text is for: this user, or every player.
import { mayRead } from "../chronicle.ts";
import { type Seen, seenAsStored, seenByNobody } from "../seen.ts";

type Readable =
  Actor.Implementation | Item.Implementation | JournalEntry.Implementation | JournalEntryPage.Implementation;

export interface Readership {
  seen(guest?: Actor.Implementation): Seen;
  mayRead(document: Readable): boolean;
  /** Whether the copy has the document's secret blocks and Items. */
  knowsSecrets(document: Readable): boolean;
}

export const THIS_USER: Readership = { seen: seenAsStored, mayRead, knowsSecrets: ({ isOwner }) => isOwner };

const { OBSERVER, INHERIT } = CONST.DOCUMENT_OWNERSHIP_LEVELS;

/** A page may take its permission from its journal, and an actor's Item always takes the actor's. */
function isForEveryone(document: Readable): boolean {
  const level = document instanceof Item && document.parent ? INHERIT : document.ownership.default;
  return level === INHERIT && document.parent
    ? isForEveryone(document.parent as Readable)
    : (level ?? 0) >= OBSERVER;
}

export const EVERY_PLAYER: Readership = {
  seen: seenByNobody,
  mayRead(document) {
    if (!mayRead(document)) return false;
    return document instanceof Actor
      ? seenByNobody().actor(document.uuid) !== undefined
      : isForEveryone(document);
  },
  knowsSecrets: () => false,
};
