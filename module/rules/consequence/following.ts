// C1, C4: which Throw a new consequence follows from. Only one that follows from a failed Throw can earn Grit.
import { fails } from "../result.ts";
import { readingOf } from "../save/state.ts";
import type { Snapshot } from "../snapshot.ts";
import { mayFollow } from "./declaring.ts";
import { consequencesOf } from "./grit.ts";

/** How far back in the log a Throw still counts as just made. */
const RECENT_MESSAGES = 20;

/**
 * The throwers whose last Throw failed and has no consequence yet. `latest` marks the very last Throw, and
 * those that were called for together with it.
 */
export function unansweredFailures(snapshot: Snapshot) {
  const throws = snapshot
    .latest(RECENT_MESSAGES)
    .flatMap(({ id, type, state }) =>
      type === "save" && state.status === "rolled" && snapshot.sight(id) !== "hidden"
        ? { id, save: state }
        : [],
    );
  const newest = throws.at(-1);
  const lastOfEach = new Map(throws.map((it) => [it.save.thrower.uuid, it]));
  return [...lastOfEach.values()]
    .filter(({ id, save }) => fails(readingOf(save).result) && !consequencesOf(id, snapshot).size)
    .filter(({ save }) => snapshot.actor(save.thrower.uuid))
    .map(({ id, save }) => ({
      id,
      thrower: save.thrower.uuid,
      latest: id === newest?.id || (save.group !== "" && save.group === newest?.save.group),
    }));
}

/**
 * Whom a consequence link falls on, and what it follows from. One in an effect table's row stands on the card of
 * the Save that brought the row up (S4). Any other is taken to follow from the Throws that have just failed.
 */
export function followedByLink(
  onCard: string,
  snapshot: Snapshot,
): { targets?: string[]; causes?: string[] } {
  const card = snapshot.card(onCard);
  if (card?.type === "save") {
    const targets = [card.state.thrower.uuid];
    return mayFollow(card.id, targets, snapshot) ? { targets, causes: [card.id] } : { targets };
  }
  const failed = unansweredFailures(snapshot).filter((it) => it.latest);
  return failed.length ? { targets: failed.map((it) => it.thrower), causes: failed.map((it) => it.id) } : {};
}
