import type { Card } from "../../rules/model/cards.ts";
import { clockAt } from "../../rules/model/clock.ts";
import { isStillFull } from "../../rules/scene/full-clocks.ts";
import type { Seen } from "../../world/seen.ts";

export function clockCard(card: Card & { type: "clock" }, seen: Seen) {
  const { holder, item } = card.state;
  const clock = clockAt({ actor: holder.uuid, item }, seen.actor);
  return { ...card.state, emptied: !isStillFull(card, seen), isProgress: clock?.pressure === false };
}

/** Whether this is the card of a clock that a consequence filled, and the consequence's own card says so. */
export function isToldByConsequence(id: string, seen: Seen): boolean {
  const card = seen.card(id);
  const cause = card?.type === "clock" ? seen.card(card.state.tick) : undefined;
  return cause?.type === "consequence" && seen.sight(cause.id) === seen.sight(id);
}
