// A character's story: the Facts that they have learned and retired, and the Harm that has healed.
import { FactData } from "../data/item/models.ts";
import { isSecretFromUser } from "../documents/item.ts";
import { dateOf, listed, t } from "../foundry/words.ts";
import { healedHarm, itemsOfType, type PlainActor, type PlainItem } from "../rules/actors.ts";
import { normalise } from "../rules/names.ts";
import { scarId } from "../rules/upkeep.ts";
import { harmTitle } from "../world/titles.ts";

/** What a learned Fact came from, in a sentence or two. */
export function originOf({
  system,
  parent,
}: {
  system: unknown;
  parent?: Actor.Implementation | null;
}): string[] {
  const learned = system instanceof FactData && system.learned;
  if (!learned) return [];
  const { from: subject, when } = learned;
  const secrets = parent?.items.filter(isSecretFromUser).map(({ name }) => normalise(name)) ?? [];
  const hindered = learned.hindered.filter((name: string) => !secrets.includes(normalise(name)));
  return [
    t(subject ? "FG.Item.LearnedFrom" : "FG.Item.Learned", { subject }),
    hindered.length > 0 && t("FG.Story.GrewFrom", { names: listed(hindered) }),
    when > 0 && dateOf(when),
  ].filter((it) => it !== false);
}

/** The story section of a sheet, or false if it is empty. `items` are the Items that this user may see. */
export function storyOf(actor: Actor.Implementation, plain: PlainActor, items: readonly PlainItem[]) {
  const facts = itemsOfType({ items }, "fact").filter(
    ({ learnedFrom, retired }) => learnedFrom !== null || retired,
  );
  const harm = healedHarm(plain)
    .filter(({ secret }) => plain.owned || !secret)
    .sort((a, b) => b.when - a.when);
  return (
    facts.length + harm.length > 0 && {
      facts: facts
        .toReversed()
        .map((fact) => ({ ...fact, notes: originOf(actor.items.get(fact.id) ?? { system: {} }) })),
      healed: harm.map((it) => ({
        id: it.id,
        title: harmTitle(it),
        notes: [it.cause, dateOf(it.when)].filter(Boolean),
        hasScar: actor.items.has(scarId(it.id)),
      })),
    }
  );
}
