import { send } from "../api/actions.ts";
import { itemsOfType, type PlainActor } from "../rules/actors.ts";
import { clockAt } from "../rules/clocks/state.ts";
import type { Foreseen } from "../rules/foresight.ts";
import { repeatable } from "./controls.ts";
import { heldAt } from "./forms.ts";

/** X2: the clocks of an actor that this user may see, for the partial `fg-clock`. */
export function clocksOf(holder: PlainActor, snapshot: Foreseen, canTick = holder.owned) {
  return itemsOfType(holder, "clock")
    .map((clock) => ({
      ...clock,
      canTick,
      at: `${holder.uuid} ${clock.id}`,
      pending:
        clock.value !==
        (clockAt({ actor: holder.uuid, item: clock.id }, snapshot.stored.actor) ?? clock).value,
    }))
    .filter((clock) => holder.owned || !clock.secret);
}

export const tickClock = repeatable((_event, { dataset }) =>
  send({ action: "tick", clock: heldAt(dataset.at), by: Number(dataset.by) }),
);
