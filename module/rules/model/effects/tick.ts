import { CLOCK_SIZES } from "../../basics/limits.ts";
import { ensure } from "../../basics/refusal.ts";
import { itemOnActor, optional, record, whole } from "../../basics/shape.ts";
import { actorOf, type Named, nameForCard } from "../actors.ts";
import { clockAt, isClockPublic, ticking, unticking } from "../clock.ts";
import type { Effect } from "./effect.ts";

/** `secret` records whether players could see the clock at declaration, for use if the clock is later deleted. */
type Ticks = { holder: Named; id: string; name: string; secret: boolean; by: number } | null;

const input = record({ clock: optional(itemOnActor), by: optional(whole(0, CLOCK_SIZES.max)) });

/** X2: ticks one clock. An input with `by` at 0 removes the effect. */
export const tick: Effect<Ticks, ReturnType<typeof input>> = {
  input,
  none: null,
  edit(value, given, consequence) {
    if (!given) return value;
    const { clock: at, by = value?.by ?? (consequence.severity === "severe" ? 2 : 1) } = given;
    if (!by) return null;
    if (!at) {
      ensure(value, "clockGone");
      return { ...value, by };
    }
    const [holder, clock] = [actorOf(at.actor, consequence), clockAt(at, consequence.actor)];
    ensure(clock, "clockGone");
    return {
      holder: nameForCard(holder),
      id: clock.id,
      name: clock.name,
      secret: !isClockPublic(holder, clock),
      by,
    };
  },
  // Everyone can read a consequence's subject, so it must not name a clock, which may be secret.
  subject: () => "",
  degrees: {
    count: (value) => value?.by ?? 0,
    lessen: (value, by) => (value && value.by > by ? { ...value, by: value.by - by } : null),
  },
  land(value, { card, actor }) {
    if (!value) return [];
    const { holder, id, name, by } = value;
    const clock = clockAt({ actor: holder.uuid, item: id }, actor);
    return [{ step: clock && ticking(holder.uuid, clock, card, by), mark: { holder, id, name, level: by } }];
  },
  undo({ holder }, item, { card }) {
    const step = item.type === "clock" && unticking(holder.uuid, item, card);
    return step ? { step, undoing: "undone" } : null;
  },
};
