// X2. A clock keeps a list of its changes, so that undoing one can play the others again without it. Taking the
// ticks off again would be wrong once the clock has run over, or has been emptied by hand.
import type { ActorStep } from "../actor-steps.ts";
import {
  type Clock,
  type FindActor,
  itemsOfType,
  type Named,
  type PlainActor,
  type Tick,
} from "../actors.ts";
import { CLOCK_SIZES, LIMITS } from "../limits.ts";
import { ensure } from "../refusal.ts";

/** The card that announces a full clock. */
export interface FullClock {
  status: "full";
  holder: Named;
  item: string;
  /** The id of the tick that filled it. */
  tick: string;
  name: string;
  size: number;
  /** X4: how it stood when its clock was reset. Until then it follows the clock. */
  closedAs: "full" | "emptied" | null;
}

export const clamped = (value: number, size: number) => Math.max(0, Math.min(size, value));
const totalOf = (ticks: readonly Tick[]) =>
  ticks.reduce((value, { by, size }) => clamped(value + by, size), 0);

/** A value that was set directly left no line, and gets one now. */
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

/** Null if that change is no longer among the clock's, as after a reset. */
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

/** Whether the players may know of it: it is no secret, and its holder is a player's, in play or a token in sight. */
export function isClockOpen(holder: PlainActor, clock: Clock): boolean {
  const isOnShow = holder.isPlayed || holder.inPlay || holder.uuid.startsWith("Scene.");
  return isOnShow && !holder.hidden && !clock.secret;
}

/** Whether a tick is among a clock's, and was not a slip that the next change took off again. */
export function isMeant(id: string, { ticks }: Clock): boolean {
  const index = ticks.findIndex((it) => it.id === id);
  const [tick, next, after] = ticks.slice(index);
  const isSlip = next?.by === -(tick?.by ?? 0) && (after?.by ?? 0) >= 0;
  return index >= 0 && !isSlip;
}
