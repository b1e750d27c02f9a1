// Which cards wait, and for whom.
import type { Named } from "./actors.ts";
import type { Card } from "./cards.ts";
import { unansweredFailures } from "./consequence/following.ts";
import { isPending } from "./consequence/state.ts";
import { GM_SEAT, type Voter } from "./learning/state.ts";
import type { Snapshot } from "./snapshot.ts";

export function waits(card: Card): boolean {
  if (card.type === "consequence") return isPending(card.state);
  return card.state.status === "open" || card.state.status === "locked";
}

/** The actors whose move it is. A waiting card with no such actor, and no voter, waits for the GM. */
export function actorsAwaited(card: Card): Named[] {
  if (!waits(card) || (card.type !== "save" && card.type !== "consequence")) return [];
  if (card.type === "save") return [card.state.thrower];
  if (card.state.status === "resisting") return [card.state.resist.thrower];
  return card.state.status === "open" ? card.state.parties.filter((party) => party.answer === "waiting") : [];
}

export function votersAwaited(card: Card): Voter[] {
  return card.type === "proposal" && waits(card)
    ? card.state.voters.filter((it) => it.vote === "waiting")
    : [];
}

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
  return isGM ? [...cards, ...unansweredFailures(snapshot)] : cards;
}
