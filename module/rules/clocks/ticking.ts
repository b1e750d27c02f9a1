import { named, ownActor } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { derivedId } from "../derived-id.ts";
import { ensure } from "../refusal.ts";
import { whole } from "../shape.ts";
import type { Snapshot } from "../snapshot.ts";
import { privateTo, type Step } from "../steps.ts";
import { clamped, clockAt, type FullClock, isClockOpen, ticking } from "./state.ts";

export function tick({ clock: at, by = 0, to }: Commands["tick"], snapshot: Snapshot): Step[] {
  const clock = clockAt(at, snapshot.actor);
  ownActor(at.actor, snapshot);
  ensure(clock, "clockGone");
  const value = to === undefined ? clamped(clock.value + by, clock.size) : whole(0, clock.size)(to, "to");
  return value === clock.value ? [] : [ticking(at.actor, clock, snapshot.commandId, value - clock.value)];
}

/** A card for each clock that these steps fill, seen by those who may see the clock. */
export function announcements(steps: readonly Step[], snapshot: Snapshot): Step[] {
  return steps.flatMap((step): Step[] => {
    if (step.do !== "setItem") return [];
    const [holder, clock] = [snapshot.actor(step.actor), clockAt(step, snapshot.actor)];
    if (!holder || !clock || clock.value === clock.size || step.fields.value !== clock.size) return [];
    const state: FullClock = {
      status: "full",
      holder: named(holder),
      item: clock.id,
      tick: step.fields.ticks?.at(-1)?.id ?? "",
      name: clock.name,
      size: clock.size,
    };
    const card = { id: derivedId(snapshot.commandId, step.actor, step.item), type: "clock", state } as const;
    const audience = !isClockOpen(holder, clock) && { audience: privateTo([holder], snapshot) };
    return [{ do: "post", card, events: ["clockFilled"], ...audience }];
  });
}
