// Which cards wait, and for whom.
import type { Named } from "./actors.ts";
import type { Card } from "./cards.ts";
import { isPending } from "./consequence/state.ts";
import type { Voter } from "./learning/state.ts";
import type { Person } from "./snapshot.ts";

export function waits(card: Card): boolean {
  if (card.type === "consequence") return isPending(card.state);
  return card.state.status === "open" || card.state.status === "locked";
}

/** The actors whose move it is. A waiting card with no such actor, and no voter, waits for the GM. */
export function actorsAwaited(card: Card): Named[] {
  if (!waits(card) || card.type === "proposal") return [];
  if (card.type === "save") return [card.state.thrower];
  if (card.state.status === "resisting") return [card.state.resist.thrower];
  return card.state.status === "open" ? card.state.parties.filter((party) => party.answer === "waiting") : [];
}

export function votersAwaited(card: Card): Voter[] {
  return card.type === "proposal" && waits(card)
    ? card.state.voters.filter((it) => it.vote === "waiting")
    : [];
}

/** Whether the card waits for this character, or for the vote of the player who is looking at its sheet. */
export function awaitsCharacter(card: Card, actor: string, viewer: Person): boolean {
  const votes = !viewer.isGM && votersAwaited(card).some(({ seat }) => seat === viewer.id);
  return votes || actorsAwaited(card).some(({ uuid }) => uuid === actor);
}
