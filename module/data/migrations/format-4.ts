// Format 4 writes onto a card the names of those who have been shown, and keeps more of what was prepared. Its new
// fields have defaults. This file has what needs only a part of the world, and lifecycle/migrate-to-4.ts the rest.
import { isRecord } from "../../rules/basics/shape.ts";
import { type ActorSource, type FindActor, isCopy, type PlainActor } from "../../rules/model/actors.ts";
import { withEachUnseen } from "../../rules/model/unseen.ts";
import { fingerprintOf } from "../../rules/scene/copies.ts";
import type { Migration } from "./migration.ts";

const NEW_FIELDS = ["concealed", "removed", "hiddenAgain", "improvised", "easedFrom", "lastSeen"];

/** Format 3 hashed a copy's play fields too, at their values before play. An actor then had no `revealed`. */
function fieldsOf3(system: object): object {
  const isActor = "inPlay" in system;
  const added = isActor ? [...NEW_FIELDS, "revealed"] : NEW_FIELDS;
  const fields = Object.entries(system).filter(([key]) => !added.includes(key));
  return { ...Object.fromEntries(fields), ...(isActor && { hidden: false }) };
}

/** Whether this is a copy that format 3 made, and that nobody has written on. */
export const isUntouchedCopyOf3 = (actor: PlainActor) =>
  isCopy(actor) && actor.stage.fingerprint === fingerprintOf(actor.source(), actor.name, fieldsOf3);

/**
 * Format 3 looked up an unseen actor's name whenever a card was read. The name that the players were reading is
 * written in for good, and any other is kept for the GM.
 */
export function withUnseenNamed<T extends object>(data: T, find: FindActor): T {
  return withEachUnseen(data, (unseen) => {
    const actor = find(unseen.uuid);
    if (!actor || unseen.hiddenName) return unseen;
    const isTokenHidden = actor.tokens[0]?.hidden ?? actor.hidden;
    const wasShown = !isTokenHidden && (actor.inPlay || actor.stage.face !== null || actor.tokens.length > 0);
    return wasShown ? { uuid: actor.uuid, name: actor.name } : { ...unseen, hiddenName: actor.name };
  });
}

export const FORMAT_4: Migration = {
  // A copy that a plan has still to make is untouched.
  step({ do: kind, source }) {
    if (kind !== "addActor" || !isRecord(source) || !isRecord(source.system) || !source.system.fingerprint)
      return;
    source.system.fingerprint = fingerprintOf(source as object as ActorSource);
  },
};
