// X3, X6: the threats that are at hand, and the clocks that they mean.
import { isSameName, withName } from "../basics/names.ts";
import { isOut, itemsOfType } from "../model/actors.ts";
import { itemInUuid, itemUuid } from "../model/references.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Stakes } from "../model/threat.ts";
import { isNear, isPlace, isWaitingBackstage, placesNear } from "./places.ts";

/** The threats of these opponents, and then those of the places where these throwers are (X6). */
export function threatsAtHand(opponents: readonly string[], throwers: readonly string[], snapshot: Snapshot) {
  const facing = opponents.flatMap((uuid) => snapshot.actor(uuid) ?? []).filter((it) => !isOut(it));
  return [...facing, ...placesNear(throwers, snapshot)].flatMap((holder) =>
    itemsOfType(holder, "threat").map((it) => ({ ...it, holder: holder.uuid, hidden: false })),
  );
}

/** X6: stakes that come from another place give way to the threat of that name in the thrower's own, if it has one. */
export function inPlaceOf(thrower: string, stakes: Stakes, snapshot: Snapshot): Stakes {
  const holder = snapshot.actor(stakes.holder);
  if (!holder || !isPlace(holder) || isNear(holder, [thrower], snapshot)) return stakes;
  const own = withName(stakes.name, threatsAtHand([], [thrower], snapshot));
  return own ? { ...own, hidden: stakes.hidden } : stakes;
}

/** Finds the clock that a threat ticks. The holder's clocks come first, so that each copy of an npc ticks its own. */
export function clockOfThreat({ tick, holder }: Stakes, targets: readonly string[], snapshot: Snapshot) {
  const { actor: owner, item: id } = itemInUuid(tick.clock) ?? { actor: "", item: tick.clock };
  const near = [holder, owner, ...targets].flatMap((uuid) => snapshot.actor(uuid) ?? []);
  const inPlay = snapshot.actorsInPlay().filter((it) => !isWaitingBackstage(it, snapshot));
  const clocks = [...near, ...placesNear(targets, snapshot), ...inPlay].flatMap((actor) =>
    itemsOfType(actor, "clock").map(({ id: item, name }) => ({ actor: actor.uuid, item, name })),
  );
  return clocks.find((it) => it.item === id || isSameName(it.name, tick.clock));
}

/** The stakes with their clock named by its UUID, so that renaming it before the roll changes nothing. */
export function withClockFound(stakes: Stakes, thrower: string, snapshot: Snapshot): Stakes {
  const clock = stakes.tick.clock && clockOfThreat(stakes, [thrower], snapshot);
  return clock ? { ...stakes, tick: { ...stakes.tick, clock: itemUuid(clock) } } : stakes;
}
