import { actorOf, named, type Named } from "../actors.ts";
import { LIMITS } from "../limits.ts";
import { ensure } from "../refusal.ts";
import { itemOnActor, list } from "../shape.ts";
import type { Effect } from "./effect.ts";

const input = list(itemOnActor, LIMITS.targets);

/** C2: pieces of gear that break. */
export const gear: Effect<{ holder: Named; id: string; name: string }[], ReturnType<typeof input>> = {
  input,
  none: [],

  edit(value, given, consequence) {
    if (!given) return value.filter((it) => !consequence.isSpared(it.holder));
    const distinct = new Map(given.map((it) => [`${it.actor}|${it.item}`, it]));
    return [...distinct.values()].map(({ actor, item: id }) => {
      const holder = actorOf(actor, consequence);
      const item = holder.items.find((it) => it.id === id);
      ensure(item?.type === "gear", "itemGone");
      return { holder: named(holder), id, name: item.name };
    });
  },

  subject: (value) => value.map((it) => it.name).join(", "),

  without: (value, earlier) =>
    value.filter(
      ({ id, holder }) => !earlier.flat().some((it) => it.id === id && it.holder.uuid === holder.uuid),
    ),

  land: (value, { actor }) =>
    value
      .filter(({ holder, id }) =>
        actor(holder.uuid)?.items.some((it) => it.id === id && it.type === "gear" && !it.broken),
      )
      .map((piece) => ({
        step: { do: "setBroken", actor: piece.holder.uuid, item: piece.id, broken: true },
        mark: { ...piece, level: 0 },
      })),

  undo: ({ holder, id }, item) =>
    item.type === "gear" && item.broken
      ? { do: "setBroken", actor: holder.uuid, item: id, broken: false }
      : null,
};
