import { actorAt } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { INVOCABLE, isSecret, type PlainActor } from "../../rules/actors.ts";
import { keyOf, markOf, valueOf } from "../../rules/save/entries.ts";
import type { Save } from "../../rules/save/state.ts";
import { actorsAtHand, invocableOn, mayReplace } from "../../rules/save/terms.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { searchable } from "../../rules/text/names.ts";
import { faceOf } from "../../world/faces.ts";
import { latestRolls } from "../../world/lately.ts";
import { harmTitle } from "../../world/titles.ts";

/** A list shorter than this needs no filter, and keeps the order of its sheet. */
export const LONG_LIST = 8;

function pictureOf(uuid: string) {
  const actor = actorAt(uuid);
  return actor && faceOf(actor).img;
}

function rowsOf(actor: PlainActor, save: Save, snapshot: Snapshot, unconfirmed: ReadonlySet<string>) {
  const distinct = new Map(invocableOn(actor, save, snapshot).map((item) => [keyOf(actor.uuid, item), item]));
  // In a long list, recently used Items come first.
  const isLong = distinct.size >= LONG_LIST && actor.uuid === save.thrower.uuid;
  const used = isLong
    ? latestRolls(actor.uuid, snapshot).flatMap(({ entries }) => entries.map(({ item }) => item))
    : [];
  return [...distinct]
    .sort(
      ([, a], [, b]) =>
        INVOCABLE.indexOf(a.type) - INVOCABLE.indexOf(b.type) ||
        used.lastIndexOf(b.id) - used.lastIndexOf(a.id),
    )
    .map(([key, item]) => {
      const entry = save.entries.find((it) => it.key === key);
      const isGear = item.type === "gear";
      return {
        key,
        isGear,
        id: item.id,
        actor: actor.uuid,
        name: item.type === "harm" ? harmTitle(item) : item.name,
        secret: isSecret(item),
        broken: isGear && item.broken,
        off: (entry && !mayReplace(entry, snapshot)) || (isGear ? item.broken && !entry : !save.factsCount),
        helps: entry !== undefined && markOf(entry) === "bonus",
        hinders: entry !== undefined && markOf(entry) === "penalty",
        pending: unconfirmed.has(key),
        bonus: signed(valueOf(item, "bonus")),
        penalty: signed(valueOf(item, "penalty")),
      };
    });
}

/** What this user can invoke, grouped by actor. Allies' groups start collapsed. */
export function offersFor(
  save: Save,
  snapshot: Snapshot,
  {
    filter,
    also,
    unconfirmed,
  }: { filter: string; also: readonly string[]; unconfirmed: ReadonlySet<string> },
) {
  const words = searchable(filter).split(" ");
  const actors = new Set([
    ...actorsAtHand(save, snapshot),
    ...also.flatMap((uuid) => snapshot.actor(uuid) ?? []),
  ]);
  const groups = [...actors]
    .map((actor) => ({ actor, rows: rowsOf(actor, save, snapshot, unconfirmed) }))
    .filter((it) => it.rows.length);
  const shown = groups.map(({ actor, rows }) => ({
    uuid: actor.uuid,
    name: actor.name,
    img: pictureOf(actor.uuid),
    open:
      Boolean(filter) ||
      actor.type !== "character" ||
      actor.uuid === save.thrower.uuid ||
      (actor.owned && !snapshot.sender.isGM),
    rows: rows.filter((row) => words.every((word) => searchable(`${actor.name} ${row.name}`).includes(word))),
  }));
  return {
    groups: shown.filter((group) => group.rows.length),
    count: groups.reduce((sum, group) => sum + group.rows.length, 0),
    empty: t(filter ? "FG.Save.NoMatch" : "FG.Save.NoFacts"),
  };
}
