// C3: Harm heals by a level, or entirely.
import { derivedId } from "../basics/derived-id.ts";
import { type ActorStep, removingInPlay } from "../model/actor-steps.ts";
import { type PlainActor, storyOfHealing } from "../model/actors.ts";
import type { Harm } from "../model/items.ts";

/** C3: a Harm's level after it heals by one level, or null if that heals it entirely. */
export function levelAfterEasing(level: number): number | null {
  return level > 1 ? level - 1 : null;
}

/** C3: heals Harm by a level, or entirely. Harm that is gone joins a character's story, or is kept for a reset (X4). */
export function healing(holder: PlainActor, harm: Harm, whole: boolean, when: number): ActorStep[] {
  const actor = holder.uuid;
  const left = whole ? null : levelAfterEasing(harm.level);
  if (left) {
    const easedFrom = holder.type === "character" ? 0 : harm.easedFrom || harm.level;
    return [{ do: "setItem", actor, item: harm.id, fields: { level: left, easedTo: left, easedFrom } }];
  }
  if (holder.type !== "character") return removingInPlay(holder, [harm.id]);
  return [
    { do: "setActor", actor, fields: { healed: storyOfHealing([harm], when) } },
    { do: "removeItems", actor, items: [harm.id] },
  ];
}

/** C3: the id of the Fact that a healed Harm is kept as. */
export const scarId = (harm: string) => derivedId(harm, "scar");
