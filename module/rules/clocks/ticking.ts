import { ownActor } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { clamped } from "../limits.ts";
import { ensure } from "../refusal.ts";
import { whole } from "../shape.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { clockAt, ticking } from "./state.ts";

export function tick({ clock: at, by = 0, to }: Commands["tick"], snapshot: Snapshot): Step[] {
  const clock = clockAt(at, snapshot.actor);
  ownActor(at.actor, snapshot);
  ensure(clock, "clockGone");
  const value = to === undefined ? clamped(clock.value + by, clock.size) : whole(0, clock.size)(to, "to");
  return value === clock.value ? [] : [ticking(at.actor, clock, snapshot.commandId, value - clock.value)];
}
