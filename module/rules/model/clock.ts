// X2: a clock stores its changes, so that undo can replay them without the undone one. Simply subtracting the ticks
// would be wrong once the clock has overflowed, or has been emptied by hand.
import { clamped, CLOCK_SIZES, LIMITS } from "../basics/limits.ts";
import { ensure } from "../basics/refusal.ts";
import type { ActorStep } from "./actor-steps.ts";
import { type FindActor, itemsOfType, type Named, type PlainActor } from "./actors.ts";
import type { Clock, Tick } from "./items.ts";

/** The card that announces a full clock. */
export interface FullClock {
  status: "full";
  holder: Named;
  item: string;
  /** The id of the tick that filled the clock. */
  tick: string;
  name: string;
  size: number;
  /** X4: the clock's state when it was reset. While this is null, the card reads the live clock. */
  closedAs: "full" | "emptied" | null;
}

const totalOf = (ticks: readonly Tick[]) =>
  ticks.reduce((value, { by, size }) => clamped(value + by, size), 0);

/** The clock's ticks, plus one that accounts for any direct edit of its value. */
function ticksOf({ ticks, value, size }: Clock): Tick[] {
  const by = value - totalOf(ticks);
  return by ? [...ticks, { id: "", by, size }] : ticks;
}

function setting(actor: string, { id, size }: Clock, all: readonly Tick[]): ActorStep {
  const older = all.slice(0, -LIMITS.clockChanges);
  const start = older.length ? [{ id: "", by: totalOf(older), size: CLOCK_SIZES.max }] : [];
  const ticks = [...start, ...all.slice(older.length)];
  return { do: "setItem", actor, item: id, fields: { value: clamped(totalOf(ticks), size), ticks } };
}

export const ticking = (actor: string, clock: Clock, id: string, by: number) =>
  setting(actor, clock, [...ticksOf(clock), { id, by, size: clock.size }]);

/** The step that removes one change from the clock, or null if the clock no longer lists it, as after a reset. */
export function unticking(actor: string, clock: Clock, id: string): ActorStep | null {
  const ticks = ticksOf(clock);
  const left = ticks.filter((it) => it.id !== id);
  return left.length < ticks.length ? setting(actor, clock, left) : null;
}

export const clockAt = ({ actor, item }: { actor: string; item: string }, find: FindActor) =>
  itemsOfType(find(actor), "clock").find(({ id }) => id === item);

export function ensureClockSize(size: number): void {
  ensure(Number.isInteger(size) && size >= CLOCK_SIZES.min && size <= CLOCK_SIZES.max, "clockSize", {
    size,
    ...CLOCK_SIZES,
  });
}

/** Whether players may see the clock: it is not secret, and its holder is visible and played, in play or on the map. */
export function isClockPublic(holder: PlainActor, clock: Clock): boolean {
  return !clock.secret && !holder.hidden && (holder.isPlayed || holder.inPlay || holder.map === "active");
}

/** Whether a tick that filled the clock has been taken back. A clock that was then emptied whole is only being used again. */
export function wasUnfilled(id: string, clock: Clock): boolean {
  const ticks = ticksOf(clock);
  const index = ticks.findIndex((it) => it.id === id);
  if (index < 0) return false;
  const valueAfter = (at: number) => totalOf(ticks.slice(0, at + 1));
  const full = valueAfter(index);
  // Undoing an earlier tick can leave this one short of filling the clock.
  if (full < (ticks[index]?.size ?? 0)) return true;
  let hasDropped = false;
  for (let at = index + 1; at < ticks.length; at += 1) {
    const value = valueAfter(at);
    if (hasDropped && value >= full) break;
    if (value === 0) return false;
    if (value < valueAfter(at - 1)) hasDropped = true;
  }
  return hasDropped;
}
