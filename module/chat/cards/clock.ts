import type { Card } from "../../rules/cards.ts";
import { isStillFull } from "../../rules/clocks/announcing.ts";
import { clockAt } from "../../rules/clocks/state.ts";
import type { Seen } from "../../world/seen.ts";

export function clockCard(card: Card & { type: "clock" }, seen: Seen) {
  const { holder, item } = card.state;
  const clock = clockAt({ actor: holder.uuid, item }, seen.actor);
  return { ...card.state, emptied: !isStillFull(card, seen), isProgress: clock?.pressure === false };
}
