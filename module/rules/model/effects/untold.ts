import { clamped } from "../../basics/limits.ts";
import type { PlainActor } from "../actors.ts";
import type { PlainItem } from "../items.ts";

/** The actor without the effects of the cards that pass `isUntold`, for a screen on which their 3D dice still roll. */
export function withoutEffectsOf(actor: PlainActor, isUntold: (card: string) => boolean): PlainActor {
  function before(item: PlainItem): PlainItem | [] {
    if (item.type === "clock") {
      const by = item.ticks.reduce((sum, tick) => sum + (isUntold(tick.id) ? tick.by : 0), 0);
      return by ? { ...item, value: clamped(item.value - by, item.size) } : item;
    }
    const claims = "claims" in item ? item.claims : [];
    const isTheirDoing = claims.length > 0 && claims.every(({ card }) => isUntold(card));
    if (!isTheirDoing) return item;
    return item.type === "gear" ? { ...item, broken: false } : [];
  }
  const items = actor.items.flatMap(before);
  return items.length === actor.items.length && items.every((it, index) => it === actor.items[index])
    ? actor
    : { ...actor, items };
}
