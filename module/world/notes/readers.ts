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

/** The document, or the one that holds it, is open to all, and no player has been shut out of it. */
function isForEveryone(document: Readable): boolean {
  const { ownership } = (document.parent ?? document) as Readable;
  const isShutOut = (user: User.Implementation) =>
    user.hasRole("PLAYER") && !document.testUserPermission(user, "OBSERVER");
  return (ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER && !game.users.some(isShutOut);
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
