import { itemsOfType, type PlainActor } from "../rules/actors.ts";
import { type Optimistic, isUnconfirmed } from "../rules/optimistic.ts";

/** X2: the clocks of an actor that this user may see, for the partial `fg-clock`. */
export function clocksOf(holder: PlainActor, snapshot: Optimistic, canTick = holder.owned) {
  return itemsOfType(holder, "clock")
    .map((clock) => ({
      ...clock,
      canTick,
      at: `${holder.uuid} ${clock.id}`,
      pending: isUnconfirmed(holder.uuid, clock, snapshot),
    }))
    .filter((clock) => holder.owned || !clock.secret);
}
