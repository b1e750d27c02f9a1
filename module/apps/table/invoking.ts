// A click on a Fact in the Table adds it to the Save that the user has open.
import { seenNow } from "../../commands/shown.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { awaitingSender } from "../../rules/consequence/following.ts";
import { actorOf, isAmong } from "../../rules/model/actors.ts";
import { saveOn } from "../../rules/model/cards.ts";
import { isInvocable } from "../../rules/model/items.ts";
import { keyOf, markOf } from "../../rules/save/entries.ts";
import { openWindows } from "../../ui/window.ts";
import { type Session, SharedSession } from "../save/session.ts";
import { SaveWindow } from "../save/window.ts";

/** The session of the latest Save window, or else of the latest open Save that waits for this player. */
export function sessionAtHand(): Session | undefined {
  const window = openWindows().findLast((app) => app instanceof SaveWindow);
  if (window || game.user.isGM) return window?.session;
  const card = awaitingSender(seenNow()).findLast((it) => saveOn(it)?.status === "open");
  return card && new SharedSession(card.id, saveOn(card)?.thrower.uuid ?? "");
}

/**
 * Cycles a Fact through helping, hindering and unmarked. A character's Harm starts as hindering. Invoking another's npc
 * also adds it to the Save's foes.
 */
export function cycleInvocation(held: { actor: string; item: string }): unknown {
  const [session, seen] = [sessionAtHand(), seenNow()];
  const save = session?.save(seen);
  const holder = actorOf(held.actor, seen);
  const item = holder.items.find(({ id }) => id === held.item);
  ensure(session && save, "saveClosed");
  ensure(item && isInvocable(item), "itemGone");

  const entry = save.entries.find(({ key }) => key === keyOf(holder.uuid, item));
  const marks = ["bonus", "penalty"] as const;
  const [first, second] = item.type === "harm" && holder.type === "character" ? marks.toReversed() : marks;
  const as = !entry ? first : markOf(entry) === first && second;
  if (!as) return session.strike(entry?.key ?? "");
  const foes = [...save.foes, holder].map(({ uuid }) => uuid);
  const facing =
    holder.type === "npc" &&
    holder.side !== "ally" &&
    !holder.owned &&
    !isAmong(save.foes, holder) &&
    session.adjust({ foes });
  return Promise.all([facing, session.invoke({ ...held, as })]);
}
