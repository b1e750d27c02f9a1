// X1: the copies and tokens of one npc, which the Table shows in one row.
import { baseOf, type PlainActor } from "../actors.ts";

const NUMBER = / \(?(\d+)\)?$/;

/** The UUID of the npc that this one is a copy or a token of, or else its own. */
export const originalOf = ({ uuid, copyOf }: PlainActor) => (copyOf ? `Actor.${copyOf}` : baseOf(uuid));

export const unnumbered = ({ name }: PlainActor) => name.replace(NUMBER, "");

export const numberShown = ({ name }: PlainActor) => Number(NUMBER.exec(name)?.[1] ?? 1);

/** Groups the npcs that look alike. One in disguise is left by itself, since its row would say what it really is. */
export function kinAmong(actors: readonly PlainActor[]): [PlainActor, ...PlainActor[]][] {
  const groups = new Map<string, [PlainActor, ...PlainActor[]]>();
  for (const actor of actors) {
    const key = JSON.stringify([
      originalOf(actor),
      unnumbered(actor),
      actor.hidden,
      actor.side,
      actor.modifier,
    ]);
    groups.set(key, [...(groups.get(key) ?? []), actor]);
  }
  return [...groups.values()];
}
