// A character's story: the Facts that they have learned and retired, and the Harm that has healed.
import type { SeenNow } from "../commands/shown.ts";
import { skillLabel } from "../foundry/starter-skills.ts";
import { dateOf, listed, t } from "../foundry/words.ts";
import { scarId } from "../rules/character/healing.ts";
import { healedHarm, itemsOfType, type PlainActor } from "../rules/model/actors.ts";
import type { Fact } from "../rules/model/items.ts";
import { isUnconfirmed } from "../rules/optimistic.ts";
import { harmTitle } from "../world/titles.ts";

/** What a learned Fact came from, in a sentence or two. */
export function originOf({ learned }: Fact): string[] {
  if (!learned) return [];
  const { from: subject, when, hindered } = learned;
  return [
    t(subject ? "FG.Item.LearnedFrom" : "FG.Item.Learned", { subject: skillLabel(subject) }),
    hindered.length > 0 && t("FG.Story.GrewFrom", { names: listed(hindered) }),
    when > 0 && dateOf(when),
  ].filter((it) => it !== false);
}

/** The story section of a sheet, or false if it is empty. */
export function storyOf(actor: PlainActor, seen: SeenNow) {
  const facts = itemsOfType(actor, "fact").filter(({ learned, retired }) => learned !== null || retired);
  const harm = healedHarm(actor).sort((a, b) => b.when - a.when);
  if (!facts.length && !harm.length) return false;
  return {
    facts: facts
      .toReversed()
      .map((fact) => ({ ...fact, notes: originOf(fact), pending: isUnconfirmed(actor.uuid, fact, seen) })),
    healed: harm.map((it) => ({
      id: it.id,
      title: harmTitle(it),
      notes: [skillLabel(it.cause), dateOf(it.when)].filter(Boolean),
      hasScar: actor.items.some(({ id }) => id === scarId(it.id)),
    })),
  };
}
