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

/** C1: those of a call for which one consequence can be declared together: they failed, and were not let go. */
export const failedInCall = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  failedAmong(saves, snapshot).filter(({ state }) => !isLetGo(state));

export const isLetGo = (save: Save) => save.status === "rolled" && !save.waitsForGM;

/** X3: these Saves in groups that have the same stakes. Those with none are left out. */
export function byStakes(saves: readonly SaveCard[]): [SaveCard, ...SaveCard[]][] {
  const groups = new Map<string, [SaveCard, ...SaveCard[]]>();
  for (const card of saves.filter(({ state }) => state.stakes)) {
    const key = JSON.stringify(card.state.stakes);
    const group = groups.get(key);
    groups.set(key, group ? [...group, card] : [card]);
  }
  return [...groups.values()];
}

/** X1: whether an npc has succeeded, so that what follows falls on those it faces. */
export const isFoeSuccess = (save: Save, snapshot: Snapshot) =>
  snapshot.actor(save.thrower.uuid)?.type === "npc" && !hasFailed(save);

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
  if (call.length) return onThrowers(failedInCall(call, snapshot));
  const { thrower, foes } = card.state;
  const targets = isFoeSuccess(card.state, snapshot) ? foes : [thrower];
  return { targets: targets.map(({ uuid }) => uuid), causes: [id] };
}

/** X5: the Saves of a call that are still to be rolled, by those who are there. */
export const unrolledAmong = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  saves.filter(({ state }) => state.status === "open" && !snapshot.actor(state.thrower.uuid)?.away);
