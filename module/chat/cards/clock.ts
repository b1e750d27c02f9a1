import type { Card } from "../../rules/cards.ts";
import { isStillFull } from "../../rules/clocks/announcing.ts";
import { clockAt } from "../../rules/clocks/state.ts";
import type { Snapshot } from "../../rules/snapshot.ts";

export function clockCard(card: Card & { type: "clock" }, snapshot: Snapshot) {
  const { holder, item } = card.state;
  const clock = clockAt({ actor: holder.uuid, item }, snapshot.actor);
  return { ...card.state, emptied: !isStillFull(card, snapshot), isProgress: clock?.pressure === false };
}
