// X2: the cards that announce full clocks.
import { derivedId } from "../basics/derived-id.ts";
import { nameForCard } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import { clockAt, type FullClock, isClockPublic } from "../model/clock.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { privateTo, type Step, update } from "../model/steps.ts";

type Announcement = Card & { type: "clock" };

const announcementsOf = ({ actor, item }: { actor: string; item: string }, snapshot: Snapshot) =>
  snapshot
    .followers(item)
    .filter((card): card is Announcement => card.type === "clock" && card.state.holder.uuid === actor);

/** Whether the announcement still holds: its clock was deleted, or is full and has no newer announcement. */
export function isStillFull({ id, state }: Announcement, snapshot: Snapshot): boolean {
  if (state.closedAs) return state.closedAs === "full";
  const at = { actor: state.holder.uuid, item: state.item };
  const clock = clockAt(at, snapshot.actor);
  const latest = announcementsOf(at, snapshot).at(-1)?.id ?? id;
  return !clock || (clock.value === clock.size && latest === id);
}

/** X4: a reset restarts the clock, so its cards are frozen as they read at that moment. */
export const closingAnnouncements = (at: { actor: string; item: string }, snapshot: Snapshot): Step[] =>
  announcementsOf(at, snapshot)
    .filter(({ state }) => !state.closedAs)
    .map((card) =>
      update({
        ...card,
        state: { ...card.state, closedAs: isStillFull(card, snapshot) ? "full" : "emptied" },
      }),
    );

/** A card for each clock that these steps fill with a tick, seen by those who may see the clock. */
export function announcements(steps: readonly Step[], snapshot: Snapshot): Step[] {
  return steps.flatMap((step): Step[] => {
    if (step.do !== "setItem") return [];
    const [holder, clock] = [snapshot.actor(step.actor), clockAt(step, snapshot.actor)];
    const tick = step.fields.ticks?.at(-1);
    if (!holder || !clock || !tick || clock.value === clock.size || step.fields.value !== clock.size)
      return [];
    const state: FullClock = {
      status: "full",
      holder: nameForCard(holder),
      item: clock.id,
      tick: tick.id,
      name: clock.name,
      size: clock.size,
      closedAs: null,
    };
    const card = { id: derivedId(snapshot.commandId, step.actor, step.item), type: "clock", state } as const;
    const audience = !isClockPublic(holder, clock) && { audience: privateTo([holder], snapshot) };
    return [{ do: "post", card, events: ["clockFilled"], ...audience }];
  });
}
