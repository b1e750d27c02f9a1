// Works out which cards are waiting for someone to act, and for whom.
import { actorsAwaited, type Card, votersAwaited, waits } from "./cards.ts";
import { failuresToList } from "./consequence/following.ts";
import { GM_SEAT } from "./learning/state.ts";
import type { Snapshot } from "./snapshot.ts";

/** Whom a card waits for: actors by their UUIDs, voters by their users' ids, and the GM as `GM_SEAT`. */
export function awaitedBy(card: Card): string[] {
  const keys = [
    ...actorsAwaited(card).map(({ uuid }) => uuid),
    ...votersAwaited(card).map(({ seat }) => seat),
  ];
  return keys.length || !waits(card) ? keys : [GM_SEAT];
}

/** The actor who has claimed this card's Resist and not yet rolled it. */
export const claimantOf = ({ type, state }: Card) =>
  type === "consequence" && state.status === "resisting" ? state.resist.thrower.uuid : undefined;

/** The cards that the sender must act on. A GM answers for their own character, and for actors that nobody plays. */
export function awaitingSender(snapshot: Snapshot): Card[] {
  const { id, isGM } = snapshot.sender;
  const answersFor = (uuid: string) => {
    const actor = snapshot.actor(uuid);
    return isGM ? actor && (!actor.isPlayed || actor.owners.includes(id)) : actor?.owned;
  };
  const isTheirs = (key: string) => key === (isGM ? GM_SEAT : id) || answersFor(key);
  const cards = snapshot
    .waiting()
    .filter((card) => snapshot.sight(card.id) !== "hidden" && awaitedBy(card).some(isTheirs));
  return isGM ? [...cards, ...failuresToList(snapshot)] : cards;
}
