import { derivedId } from "../../basics/derived-id.ts";
import { isSameName } from "../../basics/names.ts";
import { actorList, flag, name, optional, record } from "../../basics/shape.ts";
import { type Named, namesForCard } from "../actors.ts";
import { type Claim, namesake } from "../items.ts";
import { claimsToStore, withClaim, withoutClaim } from "./claims.ts";
import { type Effect, removal } from "./effect.ts";

type LeftFact = { name: string; lasting: boolean; on: Named[] } | null;

const input = record({ name, on: optional(actorList), lasting: optional(flag) });

const lasts = (claims: readonly Claim[]) => claims.some((it) => it.lasting);

const isRevealedBy = (claims: readonly Claim[]) => claims.some((it) => it.reveals);

/** C2: puts a Fact on the targets, or on other actors. An input with an empty name removes the effect. */
export const fact: Effect<LeftFact, ReturnType<typeof input>> = {
  input,
  none: null,

  edit(value, given, consequence) {
    if (!given) {
      const on = value?.on.filter((actor) => !consequence.isSpared(actor)) ?? [];
      return value && on.length ? { ...value, on } : null;
    }
    if (!given.name) return null;
    const on = given.on?.length ? namesForCard(given.on, consequence) : consequence.targets;
    const isOnStanding = on.every(({ uuid }) => consequence.actor(uuid)?.standing);
    return { name: given.name, lasting: isOnStanding || (given.lasting ?? false), on };
  },

  subject: (value) => value?.name ?? "",

  land(value, { card, secret, actor }) {
    if (!value) return [];
    const { name } = value;
    return value.on.map((holder) => {
      // X7: no scene's end touches a standing thing, so a Fact on one always lasts.
      const lasting = value.lasting || actor(holder.uuid)?.standing === true;
      const mark = { holder, id: derivedId(card, holder.uuid, "fact"), name, level: 0 };
      const items = actor(holder.uuid)?.items;
      if (!items) return { mark };
      const item = {
        type: "fact" as const,
        id: mark.id,
        name,
        system: { lasting, secret, claims: [{ card, lasting }] },
      };
      const held = namesake(items, item);
      if (held?.type !== "fact") return { step: { do: "addItem", actor: holder.uuid, item }, mark };
      // C2: a public card names the Fact, so landing reveals it.
      const reveals = !secret && (held.secret || isRevealedBy(held.claims));
      const fields = {
        lasting: held.lasting || lasting,
        claims: withClaim(held, { card, lasting, reveals }),
        ...(reveals && { secret: false, revealed: true }),
      };
      return {
        step: { do: "setItem", actor: holder.uuid, item: held.id, fields },
        mark: { ...mark, id: held.id },
      };
    });
  },

  undo(mark, item, { card }) {
    if (item.type !== "fact" || !isSameName(item.name, mark.name)) return null;
    const left = withoutClaim(item.claims, card);
    if (!left || item.lasting !== lasts(item.claims)) return null;
    if (!left.length) return item.weight === 1 ? removal(mark) : null;
    const fields = {
      lasting: lasts(left),
      claims: claimsToStore(left),
      ...(isRevealedBy(item.claims) && !isRevealedBy(left) && { secret: true, revealed: false }),
    };
    return { step: { do: "setItem", actor: mark.holder.uuid, item: item.id, fields }, undoing: "kept" };
  },
};
