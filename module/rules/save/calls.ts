import type { SaveCard } from "../cards.ts";
import { onThrowers } from "../consequence/following.ts";
import { consequencesOf } from "../consequence/grit.ts";
import { ensure } from "../refusal.ts";
import { fails } from "../result.ts";
import { cardOf, type Snapshot } from "../snapshot.ts";
import { readingOf, type Save } from "./state.ts";

/** The Saves that were called for with this one, itself included, or none if it stands alone. */
export function callOf(id: string, snapshot: Snapshot): SaveCard[] {
  const card = snapshot.card(id);
  const saves =
    card?.type === "save" ? snapshot.followers(card.state.group).filter((it) => it.type === "save") : [];
  return saves.length > 1 ? saves : [];
}

export function hasFailed(save: Save): boolean {
  return save.status === "rolled"
    ? fails(readingOf(save).result)
    : save.status === "settled" && save.settled === "impossible";
}

/** Those of these Saves that failed, and have no consequence yet. */
export const failedAmong = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  saves.filter(({ id, state }) => hasFailed(state) && !consequencesOf(id, snapshot).size);

/** Whom a consequence falls on, and the Saves that it follows from. */
export interface Aim {
  targets: string[];
  causes: string[];
}

/** For a consequence that is put on a card. `whole`: on all of the card's call. */
export function aimAt(id: string, whole: boolean, snapshot: Snapshot): Aim {
  const card = cardOf(id, snapshot);
  if (card.type === "consequence") {
    const { declared, causes } = card.state;
    return { targets: declared.targets.map(({ uuid }) => uuid), causes: causes.map(({ save }) => save) };
  }
  ensure(card.type === "save", "notASave");
  const call = whole ? callOf(id, snapshot) : [];
  if (call.length) return onThrowers(failedAmong(call, snapshot));
  const { thrower, foes } = card.state;
  const strikes = snapshot.actor(thrower.uuid)?.type === "npc" && !hasFailed(card.state) && foes.length > 0;
  return { targets: (strikes ? foes : [thrower]).map(({ uuid }) => uuid), causes: [id] };
}

/** X5: the Saves of a call that are still to be rolled, by those who are there. */
export const unrolledAmong = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  saves.filter(({ state }) => state.status === "open" && !snapshot.actor(state.thrower.uuid)?.away);
