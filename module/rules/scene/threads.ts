// X10: a thread is one line for something that is not settled.
import { LIMITS } from "../basics/limits.ts";
import { ensure } from "../basics/refusal.ts";
import { isKeptAsThread, threadIdOf } from "../consequence/kept-thread.ts";
import { consequenceOf } from "../consequence/landing.ts";
import { actorOf, itemsOfType, nameForCard, ownActor } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import { namesake } from "../model/items.ts";
import { baseOf } from "../model/references.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import { privateTo, type Step } from "../model/steps.ts";
import { isOnShow, wasMet } from "../stage/presence.ts";
import { telling, tidingOf } from "./telling.ts";

/** The card is private unless everyone knew of the thread. */
export function settleThread({ thread: at }: Commands["settleThread"], snapshot: Snapshot): Step[] {
  const holder = ownActor(
    actorOf(at.actor, snapshot).inherits(at.item) ? baseOf(at.actor) : at.actor,
    snapshot,
  );
  const thread = itemsOfType(holder, "thread").find(({ id }) => id === at.item);
  ensure(thread, "itemGone");
  if (thread.settled) return [];
  const isKnownToAll = !thread.secret && (isOnShow(holder) || wasMet(holder));
  const audience = isKnownToAll ? undefined : privateTo([holder], snapshot);
  return [
    { do: "setItem", actor: holder.uuid, item: thread.id, fields: { settled: true } },
    telling("settled", tidingOf(nameForCard(holder), thread), snapshot, audience),
  ];
}

/** A thread on nobody is no part of the rules' world. The GM settles it, and then has it told. */
export function tellOfSettled(
  { item: id, name, secret }: Commands["tellOfSettled"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  return [telling("settled", tidingOf(null, { id, name }), snapshot, secret ? { mode: "gm" } : undefined)];
}

/** Keeps what a consequence said as a thread on its first target. */
export function keepThread({ card }: Commands["keepThread"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const { status, declared, softened, inPrivate } = consequenceOf(card, snapshot);
  ensure(status === "landed", "notLanded");
  const { text, targets } = softened ?? declared;
  const holder = actorOf(baseOf(targets[0]?.uuid ?? ""), snapshot);
  const name = [...text].slice(0, LIMITS.name).join("");
  ensure(name, "needsName");
  if (isKeptAsThread(card, declared, snapshot)) return [];
  ensure(!namesake(holder.items, { type: "thread", name }), "alreadyKnown", {
    name: holder.name,
    fact: name,
  });
  const id = threadIdOf(card);
  const system = { secret: inPrivate || holder.type === "npc" };
  return [{ do: "addItem", actor: holder.uuid, item: { id, name, type: "thread", system } }];
}
