import { ensure } from "../basics/refusal.ts";
import type { SaveCard } from "../model/cards.ts";
import { fails } from "../model/result.ts";
import { isLetGo, resultOf, type Save } from "../model/save.ts";
import { cardOf, consequencesOf, type Snapshot } from "../model/snapshot.ts";

/** A call is a group of Saves that were opened together. Returns this Save's whole call, or [] for a lone Save. */
export function callOf(id: string, snapshot: Snapshot): SaveCard[] {
  const card = snapshot.card(id);
  const saves =
    card?.type === "save" ? snapshot.followers(card.state.group).filter((it) => it.type === "save") : [];
  return saves.length > 1 ? saves : [];
}

export function hasFailed(save: Save): boolean {
  const result = resultOf(save);
  return result !== undefined && fails(result);
}

/** The Saves that failed and have no consequence yet. */
export const failedAmong = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  saves.filter(({ id, state }) => hasFailed(state) && !consequencesOf(id, snapshot).size);

/** C9: the Saves of a call that can share one consequence: they failed, have none yet, and were not let go. */
export const failedInCall = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  failedAmong(saves, snapshot).filter(({ state }) => !isLetGo(state));

/** X3: groups the Saves by their stakes, and leaves out Saves with no stakes. */
export function byStakes(saves: readonly SaveCard[]): [SaveCard, ...SaveCard[]][] {
  const groups = new Map<string, [SaveCard, ...SaveCard[]]>();
  for (const card of saves.filter(({ state }) => state.stakes)) {
    const key = JSON.stringify(card.state.stakes);
    const group = groups.get(key);
    groups.set(key, group ? [...group, card] : [card]);
  }
  return [...groups.values()];
}

/** X1: whether an npc's Save has not failed, in which case a consequence falls on the npc's foes. */
export const isFoeSuccess = (save: Save, snapshot: Snapshot) =>
  snapshot.actor(save.thrower.uuid)?.type === "npc" && !hasFailed(save);

/** Whom a consequence falls on, and the Saves that it follows from. */
export interface Aim {
  targets: string[];
  causes: string[];
}

/** The targets and causes for a consequence declared from this card. With `whole`, it covers the call's failures. */
export function aimAt(id: string, whole: boolean, snapshot: Snapshot): Aim {
  const card = cardOf(id, snapshot);
  if (card.type === "consequence") {
    const { declared, causes } = card.state;
    return { targets: declared.targets.map(({ uuid }) => uuid), causes: causes.map(({ save }) => save) };
  }
  ensure(card.type === "save", "notASave");
  const call = whole ? callOf(id, snapshot) : [];
  if (call.length) return aimAtThrowers(failedInCall(call, snapshot));
  const { thrower, foes } = card.state;
  const targets = isFoeSuccess(card.state, snapshot) ? foes : [thrower];
  return { targets: targets.map(({ uuid }) => uuid), causes: [id] };
}

/** X5: the Saves of a call that are still to be rolled, leaving out throwers who are away. */
export const unrolledAmong = (saves: readonly SaveCard[], snapshot: Snapshot) =>
  saves.filter(({ state }) => state.status === "open" && !snapshot.actor(state.thrower.uuid)?.away);

export const aimAtThrowers = (saves: readonly SaveCard[]) => ({
  targets: saves.map(({ state }) => state.thrower.uuid),
  causes: saves.map(({ id }) => id),
});
