// C1, C4: finds the Throw that a new consequence follows from. Only a failed Throw's consequence can earn Grit.
import { LIMITS } from "../basics/limits.ts";
import { ensure, refusalOf } from "../basics/refusal.ts";
import { awaitedBy, type Card, isForGMToAnswer, type SaveCard } from "../model/cards.ts";
import { cardsNamedBy, type Commands } from "../model/commands.ts";
import { GM_SEAT } from "../model/proposal.ts";
import { cardOf, ensureGM, hasItsConsequence, type Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";
import { aimAtThrowers, hasFailed } from "../save/calls.ts";
import { ensureCanEscalate, mayFollow } from "./declaring.ts";

/** How many chat messages back a consequence link searches for its Throw or Resist. */
const RECENT_MESSAGES = 20;

export const isUnanswered = (card: Card, snapshot: Snapshot): card is SaveCard =>
  isForGMToAnswer(card) &&
  snapshot.sight(card.id) !== "hidden" &&
  !hasItsConsequence(card.id, snapshot) &&
  snapshot.actor(card.state.thrower.uuid)?.type === "character";

/** The characters' failures and Sevens that wait for the GM, oldest first. */
export const unansweredSaves = (snapshot: Snapshot) =>
  snapshot.forGMToAnswer().filter((card) => isUnanswered(card, snapshot));

/**
 * The `unansweredSaves` that a window lists. A GM who only narrates failures can leave hundreds waiting, so this
 * looks back over only as many as one call can have. An older one is answered on its card.
 */
export const unansweredToList = (snapshot: Snapshot) =>
  snapshot.forGMToAnswer(LIMITS.targets).filter((card) => isUnanswered(card, snapshot));

/** C1: the default causes of a consequence on these actors: each one's latest failure that waits, or else Seven. */
export function causesFor(targets: readonly string[], snapshot: Snapshot): string[] {
  const waiting = unansweredSaves(snapshot);
  return targets.flatMap((uuid) => {
    const own = waiting.filter(({ state }) => state.thrower.uuid === uuid);
    return (own.findLast(({ state }) => hasFailed(state)) ?? own.at(-1))?.id ?? [];
  });
}

export const lettingGo = ({ id, state }: SaveCard): Step[] =>
  state.status === "rolled" || state.status === "settled"
    ? [update({ id, type: "save", state: { ...state, waitsForGM: false } })]
    : [];

/** C1: stops a failure or a Seven from waiting for the GM. A consequence can still be declared from its card. */
export function letGo(command: Commands["letGo"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const cards = [...new Set(cardsNamedBy(command))].map((id) => cardOf(id, snapshot));
  const waiting = cards.filter((card) => isUnanswered(card, snapshot));
  ensure(waiting.length, "notWaiting");
  return waiting.flatMap(lettingGo);
}

/** What a new consequence falls on and follows from, as far as that is known. */
interface Aim {
  targets?: string[];
  causes?: string[];
  escalates?: string;
}

/** C8: the latest of these cards that can be escalated, with those of its targets who still exist. */
function aimOfEscalation(recent: readonly Card[], snapshot: Snapshot): Aim | undefined {
  const resisted = recent.findLast(({ id }) => !refusalOf(() => ensureCanEscalate(id, snapshot)));
  if (resisted?.type !== "consequence") return undefined;
  const targets = resisted.state.declared.targets.map(({ uuid }) => uuid);
  return { targets: targets.filter((uuid) => snapshot.actor(uuid)), escalates: resisted.id };
}

/** The last Throw among these cards and the Throws that were called for with it, if they failed. */
function aimOfLastThrow(recent: readonly Card[], snapshot: Snapshot): Aim {
  const last = recent.filter((it) => it.type === "save").findLast(({ state }) => state.status === "rolled");
  const isWithLast = ({ id, state }: SaveCard) =>
    id === last?.id || (state.group !== "" && state.group === last?.state.group);
  const failed = unansweredSaves(snapshot).filter((card) => isWithLast(card) && hasFailed(card.state));
  return failed.length ? aimAtThrowers(failed) : {};
}

/** The aim of a click on a consequence link. A link in an effect table's row follows from that row's Save (S4). */
export function followedByLink(link: { card: string; kind?: string }, snapshot: Snapshot): Aim {
  const card = snapshot.card(link.card);
  if (card?.type === "save") {
    const { targets, causes } = aimAtThrowers([card]);
    return mayFollow(card.id, targets, snapshot) ? { targets, causes } : { targets };
  }
  const recent = snapshot.latest(RECENT_MESSAGES).filter(({ id }) => snapshot.sight(id) !== "hidden");
  const escalation = link.kind === "escalation" ? aimOfEscalation(recent, snapshot) : undefined;
  return escalation ?? aimOfLastThrow(recent, snapshot);
}

/** The cards that the sender must act on. A GM answers for their own character, and for actors that nobody plays. */
export function awaitingSender(snapshot: Snapshot): Card[] {
  const { id, isGM } = snapshot.sender;
  const answersFor = (uuid: string) => {
    const actor = snapshot.actor(uuid);
    return isGM ? actor && (!actor.isPlayed || actor.owners.includes(id)) : actor?.owned;
  };
  const isTheirs = (key: string) => key === (isGM ? GM_SEAT : id) || answersFor(key);
  const cards = snapshot
    .waiting()
    .filter((card) => snapshot.sight(card.id) !== "hidden" && awaitedBy(card).some(isTheirs));
  return isGM ? [...cards, ...unansweredToList(snapshot)] : cards;
}
