import type { SeenNow } from "../commands/shown.ts";
import { itemsOfType, type PlainActor } from "../rules/model/actors.ts";
import { isUnconfirmed } from "../rules/optimistic.ts";

/** X2: an actor's clocks, for the partial `fg-clock`. */
export function clocksOf(holder: PlainActor, seen: SeenNow, canTick = holder.owned) {
  return itemsOfType(holder, "clock").map((clock) => ({
    ...clock,
    canTick,
    at: `${holder.uuid} ${clock.id}`,
    pending: isUnconfirmed(holder.uuid, clock, seen),
  }));
}
