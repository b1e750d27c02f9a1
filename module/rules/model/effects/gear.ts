import { LIMITS } from "../../basics/limits.ts";
import { ensure } from "../../basics/refusal.ts";
import { itemOnActor, list } from "../../basics/shape.ts";
import { actorOf, type Named, nameForCard } from "../actors.ts";
import { claimsToStore, withClaim, withoutClaim } from "./claims.ts";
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
      return { holder: nameForCard(holder), id, name: item.name };
    });
  },

  subject: (value) => value.map((it) => it.name).join(", "),

  land: (value, { card, actor }) =>
    value.map((piece) => {
      const mark = { ...piece, level: 0 };
      const item = actor(piece.holder.uuid)?.items.find((it) => it.id === piece.id);
      if (item?.type !== "gear") return { mark };
      const claim = { card, lasting: false };
      const claims = item.broken ? withClaim(item, claim) : [claim];
      return {
        step: { do: "setItem", actor: piece.holder.uuid, item: piece.id, fields: { broken: true, claims } },
        mark,
      };
    }),

  undo({ holder, id }, item, { card }) {
    const left = item.type === "gear" && item.broken && withoutClaim(item.claims, card);
    if (!left) return null;
    const broken = left.length > 0;
    return {
      step: { do: "setItem", actor: holder.uuid, item: id, fields: { broken, claims: claimsToStore(left) } },
      undoing: broken ? "kept" : "undone",
    };
  },
};
