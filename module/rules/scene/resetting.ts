// X4: Reset gives back what was prepared of a situation or an npc. It does not change whether the actor is in play, and
// shows the players nothing that is hidden.
import { ensure } from "../basics/refusal.ts";
import { itemToAdd } from "../model/actor-steps.ts";
import { actorOf, type PlainActor } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import type { ItemSource, ItemSystem, PlainItem } from "../model/items.ts";
import {
  asReset,
  hiddenAsPrepared,
  isPreparedHidden,
  overwritten,
  removedItems,
  wasLeftByCard,
} from "../model/prepared.ts";
import { baseOf, idIn, isTokenActor } from "../model/references.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { closingAnnouncements } from "./full-clocks.ts";
import { hiding } from "./showing.ts";

/** One thing that play did. `id` is its Item's, or the actor's own if play has hidden or shown the actor. */
export type Played = { holder: PlainActor; id: string } & (
  | { was: "added"; item: PlainItem }
  | { was: "changed"; item: PlainItem; prepared: ItemSystem }
  | { was: "removed"; item: ItemSource }
  | { was: "shown" }
  | { was: "hidden" }
);

const fieldsOf = (item: PlainItem) => item as ItemSystem;

function playedOnItems(holder: PlainActor): Played[] {
  const own = holder.items.filter(({ id }) => !holder.inherits(id));
  return own.flatMap((item): Played | [] => {
    const { id, type } = item;
    if (wasLeftByCard(type, fieldsOf(item))) return { holder, id, was: "added", item };
    const prepared = overwritten(type, fieldsOf(item));
    return Object.keys(prepared).length ? { holder, id, was: "changed", item, prepared } : [];
  });
}

/** A token's actor also inherits its npc's record of what was removed, which comes back through that npc. */
function removedFrom(holder: PlainActor, base?: PlainActor): Played[] {
  const isAccountedFor = (id: string) =>
    holder.items.some((it) => it.id === id) || Boolean(base?.stage.removed[id]);
  return removedItems(holder.stage, isAccountedFor).map((item) => ({
    holder,
    id: item._id ?? "",
    was: "removed",
    item,
  }));
}

function playedOnActor(holder: PlainActor): Played[] {
  const { stage, uuid, inPlay, map } = holder;
  const id = idIn(uuid);
  if (isTokenActor(holder) || stage.hidden === isPreparedHidden(stage)) return [];
  if (!stage.hidden) return [{ holder, id, was: "shown" }];
  return inPlay || map === "active" ? [] : [{ holder, id, was: "hidden" }];
}

/** All that a reset would take back, on the actor and on each of its unlinked tokens. */
export function playedOn(actor: PlainActor, snapshot: Snapshot): Played[] {
  const tokens = actor.tokenActors.flatMap((uuid) => snapshot.actor(uuid) ?? []);
  const base = isTokenActor(actor) ? snapshot.actor(baseOf(actor.uuid)) : undefined;
  return [
    ...playedOnActor(actor),
    ...playedOnItems(actor),
    ...removedFrom(actor, base),
    ...tokens.flatMap((token) => [...playedOnItems(token), ...removedFrom(token, actor)]),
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

function restoring(played: Played, snapshot: Snapshot): Step[] {
  const { holder, id } = played;
  const at = { actor: holder.uuid, item: id };
  switch (played.was) {
    case "shown":
    case "hidden":
      return hiding(holder, hiddenAsPrepared(played.was === "shown"));
    case "added":
      return [{ do: "removeItems", actor: holder.uuid, items: [id] }];
    case "changed": {
      const fields = asReset(played.item.type, fieldsOf(played.item));
      return [{ do: "setItem", ...at, fields }, ...closingAnnouncements(at, snapshot)];
    }
    case "removed":
      return [{ do: "addItem", actor: holder.uuid, item: itemToAdd(played.item) }];
  }
}

/** One step for each holder, since an update merges the keys of `removed` but a command's own steps do not. */
function forgettingRemoved(chosen: readonly Played[]): Step[] {
  const back = chosen.filter(({ was }) => was === "removed");
  return [...new Set(back.map(({ holder }) => holder.uuid))].map((actor) => {
    const ids = back.filter(({ holder }) => holder.uuid === actor).map(({ id }) => [id, null] as const);
    return { do: "setActor", actor, fields: { removed: Object.fromEntries(ids) } };
  });
}

/** Takes back all that play did, or if the command has `only`, just what is listed there. */
export function reset({ actor: uuid, only }: Commands["reset"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const actor = actorOf(uuid, snapshot);
  ensure(actor.type !== "character", "notForCharacters", { name: actor.name });
  const chosen = playedOn(actor, snapshot).filter(
    ({ holder, id }) => only?.some((it) => it.actor === holder.uuid && it.item === id) ?? true,
  );
  return [...chosen.flatMap((it) => restoring(it, snapshot)), ...forgettingRemoved(chosen)];
}
