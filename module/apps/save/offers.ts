import { harmTitle } from "../../documents/titles.ts";
import { actorAt } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { INVOCABLE, type PlainActor } from "../../rules/actors.ts";
import type { Save } from "../../rules/save/state.ts";
import { actorsAtHand, invocableOn, keyOf, valueOf } from "../../rules/save/terms.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { searchable } from "../../rules/text/names.ts";

function rowsOf(actor: PlainActor, save: Save, snapshot: Snapshot) {
  const distinct = new Map(invocableOn(actor, save, snapshot).map((item) => [keyOf(actor.uuid, item), item]));
  return [...distinct]
    .sort(([, a], [, b]) => INVOCABLE.indexOf(a.type) - INVOCABLE.indexOf(b.type))
    .map(([key, item]) => {
      const value = save.entries.find((entry) => entry.key === key)?.value;
      const isGear = item.type === "gear";
      return {
        ...{ key, isGear, id: item.id, actor: actor.uuid },
        name: item.type === "harm" ? harmTitle(item) : item.name,
        secret: item.type === "fact" && item.secret,
        broken: isGear && item.broken,
        off: isGear ? item.broken && value === undefined : !save.factsCount,
        helps: value !== undefined && (isGear || value >= 0),
        hinders: value !== undefined && !isGear && value < 0,
        bonus: signed(valueOf(item, "bonus")),
        penalty: signed(valueOf(item, "penalty")),
      };
    });
}

/** What this user can invoke, by actor. Allies are folded away until they are wanted. */
export function offersFor(save: Save, snapshot: Snapshot, filter: string, also: readonly string[] = []) {
  const words = searchable(filter).split(" ");
  const actors = new Set([
    ...actorsAtHand(save, snapshot),
    ...also.flatMap((uuid) => snapshot.actor(uuid) ?? []),
  ]);
  const groups = [...actors]
    .map((actor) => ({ actor, rows: rowsOf(actor, save, snapshot) }))
    .filter((it) => it.rows.length);
  const shown = groups.map(({ actor, rows }) => ({
    uuid: actor.uuid,
    name: actor.name,
    img: actorAt(actor.uuid)?.img,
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
