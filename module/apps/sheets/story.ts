// A character's story: the Facts that it has learned and retired, and the Harm that has healed. Its owner writes these
// by hand, and needs no GM.
import { FactData } from "../../data/item/models.ts";
import { isSecretFromUser } from "../../documents/item.ts";
import { snapshotFor } from "../../documents/snapshot.ts";
import { harmTitle } from "../../documents/titles.ts";
import { nextSort } from "../../foundry/system.ts";
import { dateOf, listed, t } from "../../foundry/words.ts";
import {
  actorOf,
  healedHarm,
  itemsOfType,
  namesake,
  type PlainActor,
  type PlainItem,
  storyOfHealing,
} from "../../rules/actors.ts";
import { ensure } from "../../rules/refusal.ts";
import { normalise } from "../../rules/text/names.ts";
import { healed, scarId } from "../../rules/upkeep.ts";
import { editItem, written } from "./item-edits.ts";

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

/** `items` are those that this user may see. False while there is nothing to tell. */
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

/** C3: heals one level, or all. Harm that is gone joins a character's story. */
export async function healHarm(
  item: Item.Implementation,
  harm: Extract<PlainItem, { type: "harm" }>,
  whole: boolean,
): Promise<unknown> {
  const left = !whole && healed(harm.level);
  const story =
    !left &&
    item.parent?.type === "character" &&
    item.parent.update({ system: { healed: storyOfHealing([harm], Date.now()) } });
  return Promise.all([story, editItem(item, left ? { level: left } : null)]);
}

export function leaveScar(actor: Actor.Implementation, id: string): Promise<void> {
  const plain = actorOf(actor.uuid, snapshotFor());
  const harm = healedHarm(plain).find((it) => it.id === id);
  ensure(harm && !actor.items.has(scarId(id)), "itemGone");
  const fact = {
    _id: scarId(id),
    type: "fact",
    name: t("FG.Story.ScarName", { name: harm.name }),
    sort: nextSort(actor),
    system: { secret: harm.secret },
  } as const;
  ensure(!namesake(plain.items, fact), "alreadyKnown", { name: actor.name, fact: fact.name });
  return written(Item.implementation.create(fact, { parent: actor, keepId: true }));
}

/** S6. A Fact cannot come back beside one of the same name. */
export function setRetired(item: Item.Implementation, retired: boolean): Promise<void> {
  const twin = !retired && namesake(item.parent?.items.contents ?? [], item);
  ensure(!twin || twin === item, "alreadyKnown", { name: item.parent?.name ?? "", fact: item.name });
  return editItem(item, { retired });
}

/** X5. */
export const setAway = (actor: Actor.Implementation | undefined, away: boolean) =>
  written(actor?.update({ system: { away } }, { diff: false }));
