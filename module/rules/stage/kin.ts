// X1: the copies and tokens of one npc, which the Table shows in one row.
import type { PlainActor } from "../model/actors.ts";

/** Groups the npcs that look alike. One in disguise is left by itself, since its row would say what it really is. */
export function kinAmong(actors: readonly PlainActor[]): [PlainActor, ...PlainActor[]][] {
  const groups = new Map<string, [PlainActor, ...PlainActor[]]>();
  for (const actor of actors) {
    const key = JSON.stringify([actor.original, actor.face.name, actor.hidden, actor.side, actor.modifier]);
    groups.set(key, [...(groups.get(key) ?? []), actor]);
  }
  return [...groups.values()];
}
