import { clamped } from "../basics/limits.ts";
import { ensure } from "../basics/refusal.ts";
import { whole } from "../basics/shape.ts";
import { ownActor } from "../model/actors.ts";
import { clockAt, ticking } from "../model/clock.ts";
import type { Commands } from "../model/commands.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";

export function tick({ clock: at, by = 0, to }: Commands["tick"], snapshot: Snapshot): Step[] {
  const clock = clockAt(at, snapshot.actor);
  ownActor(at.actor, snapshot);
  ensure(clock, "clockGone");
  const value = to === undefined ? clamped(clock.value + by, clock.size) : whole(0, clock.size)(to, "to");
  return value === clock.value ? [] : [ticking(at.actor, clock, snapshot.commandId, value - clock.value)];
}
