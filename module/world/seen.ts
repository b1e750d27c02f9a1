// The game as this user may know it. It is all that windows, cards, embeds, the chronicle and exports are given.
import type { Entries } from "../chronicle/entries.ts";
import { entriesSeenBy, type SeenEntries } from "../chronicle/seen.ts";
import { sightOf } from "../documents/message.ts";
import { withoutSecretBlocks } from "../foundry/dom.ts";
import { t } from "../foundry/words.ts";
import type { Card } from "../rules/model/cards.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import { seenBy, type SeenGame } from "../rules/seen/seen.ts";
import type { Viewer } from "../rules/seen/viewer.ts";
import { unverifiedCard } from "./cards.ts";
import { snapshotFor } from "./snapshot.ts";

export interface Seen extends SeenGame {
  /** Entries of the chronicle, as this reader may know them. */
  entries(stored: Entries): SeenEntries;
}

function seenIn(snapshot: Snapshot): Seen {
  const viewer: Viewer = {
    snapshot,
    standIns: {
      unseen: t("FG.Unseen"),
      someone: t("FG.Fact.Someone"),
      fact: t("FG.Save.HiddenFact"),
      other: t("FG.SomethingSecret"),
    },
    withoutSecretBlocks,
  };
  return { ...seenBy(viewer), entries: (stored) => entriesSeenBy(stored, viewer) };
}

/** The stored game, without this tab's unanswered changes. `guest` is an actor from a compendium to find as well. */
export const seenAsStored = (guest?: Actor.Implementation) => seenIn(snapshotFor(game.user, "", guest));

/** The stored game for a reader who owns nothing, which is what every player may know. */
export const seenByNobody = () => seenIn(snapshotFor(null));

/** The card on a message that the snapshot does not have, because it is not trusted or has been deleted. */
export function cardOnMessage(message: ChatMessage.Implementation, seen: Seen): Card | undefined {
  const card = sightOf(message, game.user) === "hidden" ? undefined : unverifiedCard(message);
  return card && seen.asSeen(card);
}
