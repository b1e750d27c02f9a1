// C1, C4: which Throw a new consequence follows from. Only one that follows from a failed Throw can earn Grit.
import { isFreshFailure, type Card, type SaveCard } from "../cards.ts";
import { cardsNamedBy, type Commands } from "../commands.ts";
import { ensure, refusalOf } from "../refusal.ts";
import { cardOf, ensureGM, type Snapshot } from "../snapshot.ts";
import { update, type Step } from "../steps.ts";
import { ensureCanEscalate, mayFollow } from "./declaring.ts";
import { consequencesOf } from "./grit.ts";

/** How far back in the log a Throw or a Resist still counts as just made. */
const RECENT_MESSAGES = 20;

export const isUnanswered = (card: Card, snapshot: Snapshot): card is SaveCard =>
  isFreshFailure(card) &&
  snapshot.sight(card.id) !== "hidden" &&
  !consequencesOf(card.id, snapshot).size &&
  snapshot.actor(card.state.thrower.uuid)?.type === "character";

/** The characters' failed Throws that wait for the GM, oldest first. */
export const unansweredFailures = (snapshot: Snapshot) =>
  snapshot.failures().filter((card) => isUnanswered(card, snapshot));

/** What a consequence on these actors starts as following from: the latest waiting Throw of each. */
export function causesFor(targets: readonly string[], snapshot: Snapshot): string[] {
  const failures = unansweredFailures(snapshot);
  return targets.flatMap((uuid) => failures.findLast(({ state }) => state.thrower.uuid === uuid)?.id ?? []);
}

export const lettingGo = ({ id, state }: SaveCard): Step[] =>
  state.status === "rolled" ? [update({ id, type: "save", state: { ...state, waitsForGM: false } })] : [];

/** The Throw no longer waits. A consequence can still be declared from its card. */
export function letGo(command: Commands["letGo"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const cards = [...new Set(cardsNamedBy(command))].map((id) => cardOf(id, snapshot));
  const failures = cards.filter((card) => isUnanswered(card, snapshot));
  ensure(failures.length, "notWaiting");
  return failures.flatMap(lettingGo);
}

export const onThrowers = (saves: readonly SaveCard[]) => ({
  targets: saves.map(({ state }) => state.thrower.uuid),
  causes: saves.map(({ id }) => id),
});

/**
 * Whom a consequence link falls on, and what it follows from. One in an effect table's row stands on the card of
 * the Save that brought the row up (S4). An escalation follows from a Resist that has just failed (C8). Any other is
 * taken to follow from the last Throw, and those that were called for with it.
 */
export function followedByLink(
  link: { card: string; kind?: string },
  snapshot: Snapshot,
): { targets?: string[]; causes?: string[]; escalates?: string } {
  const card = snapshot.card(link.card);
  if (card?.type === "save") {
    const { targets, causes } = onThrowers([card]);
    return mayFollow(card.id, targets, snapshot) ? { targets, causes } : { targets };
  }
  const recent = snapshot.latest(RECENT_MESSAGES).filter(({ id }) => snapshot.sight(id) !== "hidden");
  const resisted =
    link.kind === "escalation" &&
    recent.findLast(({ id }) => !refusalOf(() => ensureCanEscalate(id, snapshot)));
  if (resisted && resisted.type === "consequence") {
    const targets = resisted.state.declared.targets.map(({ uuid }) => uuid);
    return { targets: targets.filter((uuid) => snapshot.actor(uuid)), escalates: resisted.id };
  }
  const last = recent.filter((it) => it.type === "save").findLast(({ state }) => state.status === "rolled");
  const failed = unansweredFailures(snapshot).filter(
    ({ id, state }) => id === last?.id || (state.group !== "" && state.group === last?.state.group),
  );
  return failed.length ? onThrowers(failed) : {};
}
