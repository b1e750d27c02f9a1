// X4: Reset undoes what play did to the Items of a situation or an npc. Reset does not change whether the actor is in
// play, and never reveals anything hidden.
import type { ItemFields } from "../actor-steps.ts";
import { actorOf, type PlainActor, type PlainItem } from "../actors.ts";
import type { Card } from "../cards.ts";
import { closingAnnouncements } from "../clocks/announcing.ts";
import type { Commands } from "../commands.ts";
import { asPrepared, overwritten, wasLeftByCard } from "../prepared.ts";
import { ensure } from "../refusal.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";

/** An Item that play changed, with its prepared values in `restored`, or that play added (`restored` is null). */
export interface Played {
  holder: PlainActor;
  item: PlainItem;
  restored: ItemFields | null;
}

const fieldsOf = (item: PlainItem) => item as ItemFields;

function playedOn(holder: PlainActor): Played[] {
  return holder.items.flatMap((item): Played | [] => {
    if (wasLeftByCard(item.type, fieldsOf(item))) return { holder, item, restored: null };
    const restored = overwritten(item.type, fieldsOf(item));
    return Object.keys(restored).length ? { holder, item, restored } : [];
  });
}

/** All that a reset would take back, on the actor and on each of its unlinked tokens. */
export function playedItems(actor: PlainActor, snapshot: Snapshot): Played[] {
  const tokens = actor.tokenActors.flatMap((uuid) => snapshot.actor(uuid) ?? []);
  return [
    ...playedOn(actor),
    ...tokens.flatMap(playedOn).filter(({ holder, item }) => !holder.inherits(item.id)),
  ];
}

/** The consequences that still wait, and will change this actor or one of its tokens when they land. */
export function stillToLandOn({ uuid, tokenActors }: PlainActor, snapshot: Snapshot): Card[] {
  return snapshot.waiting().filter(({ type, state }) => {
    if (type !== "consequence") return false;
    const { targets, gear, fact, tick } = state.declared;
    const holders = [...targets, ...gear.map(({ holder }) => holder), ...(fact?.on ?? []), tick?.holder];
    return holders.some((it) => it && [uuid, ...tokenActors].includes(it.uuid));
  });
}

/** Resets the actor's Items. If the command has `only`, resets just the Items listed there. */
export function reset({ actor: uuid, only }: Commands["reset"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const actor = actorOf(uuid, snapshot);
  ensure(actor.type !== "character", "notForCharacters", { name: actor.name });
  const chosen = playedItems(actor, snapshot).filter(
    ({ holder, item }) => only?.some((it) => it.actor === holder.uuid && it.item === item.id) ?? true,
  );
  const changes = chosen.flatMap(({ holder, item, restored }): Step[] => {
    if (!restored) return [];
    const fields = asPrepared(item.type, fieldsOf(item));
    const at = { actor: holder.uuid, item: item.id };
    return [{ do: "setItem", ...at, fields }, ...closingAnnouncements(at, snapshot)];
  });
  const removed = chosen.filter(({ restored }) => !restored);
  const removals = [...new Set(removed.map(({ holder }) => holder.uuid))].map((holder): Step => ({
    do: "removeItems",
    actor: holder,
    items: removed.filter((it) => it.holder.uuid === holder).map(({ item }) => item.id),
  }));
  return [...changes, ...removals];
}
