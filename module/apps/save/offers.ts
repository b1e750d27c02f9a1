import { plural, signed, t } from "../../foundry/words.ts";
import { matchingWords } from "../../rules/basics/names.ts";
import { isAmong, type Named, type PlainActor } from "../../rules/model/actors.ts";
import { INVOCABLE, isPassing, isSecret } from "../../rules/model/items.ts";
import type { Save } from "../../rules/model/save.ts";
import { keyOf, markOf, valueOf } from "../../rules/save/entries.ts";
import { bondIn } from "../../rules/save/likely.ts";
import { actorsAtHand, invocableOn, mayReplace } from "../../rules/save/terms.ts";
import { isNear } from "../../rules/stage/places.ts";
import { latestRolls } from "../../world/lately.ts";
import type { Seen } from "../../world/seen.ts";
import { harmTitle } from "../../world/titles.ts";

/** A list shorter than this needs no filter, and keeps the order of its sheet. */
export const LONG_LIST = 8;

/** How many Facts of a longer list are shown before its fold. */
const LIKELY = 6;

function rowsOf(actor: PlainActor, save: Save, seen: Seen, unconfirmed: ReadonlySet<string>) {
  const distinct = new Map(invocableOn(actor, save, seen).map((item) => [keyOf(actor.uuid, item), item]));
  const isLong = distinct.size >= LONG_LIST;
  const used = isLong ? latestRolls(save.thrower.uuid, seen).flatMap((roll) => roll.used) : [];
  const bonds = new Map([...distinct.values()].map((item) => [item, bondIn(save, item, seen)]));
  // Bonds with those who are here come first, and then, in a long list, what was used lately.
  return [...distinct]
    .sort(
      ([, a], [, b]) =>
        INVOCABLE.indexOf(a.type) - INVOCABLE.indexOf(b.type) ||
        (bonds.get(b) ?? 0) - (bonds.get(a) ?? 0) ||
        Number(isPassing(b) && isLong) - Number(isPassing(a) && isLong) ||
        used.lastIndexOf(b.id) - used.lastIndexOf(a.id),
    )
    .map(([key, item]) => {
      const entry = save.entries.find((it) => it.key === key);
      const isGear = item.type === "gear";
      return {
        key,
        isGear,
        isFact: item.type === "fact",
        isBond: Boolean(bonds.get(item)),
        id: item.id,
        actor: actor.uuid,
        name: item.type === "harm" ? harmTitle(item) : item.name,
        secret: isSecret(item),
        broken: isGear && item.broken,
        off: (entry && !mayReplace(entry, seen)) || (isGear ? item.broken && !entry : !save.factsCount),
        helps: entry !== undefined && markOf(entry) === "bonus",
        hinders: entry !== undefined && markOf(entry) === "penalty",
        pending: unconfirmed.has(key),
        bonus: signed(valueOf(item, "bonus")),
        penalty: signed(valueOf(item, "penalty")),
      };
    });
}

/** Whether a group starts unfolded: the thrower's, the user's own, and those of the foes and the places at hand. */
function startsOpen(actor: PlainActor, save: Save, seen: Seen): boolean {
  if (isAmong([save.thrower, ...save.foes], actor)) return true;
  if (actor.type === "character") return actor.owned && !seen.sender.isGM;
  return !actor.standing && isNear(actor, [save.thrower.uuid], seen);
}

/** Splits a group's rows into those that are shown and those in its fold. Harm and gear are always shown. */
function likelyAndRest<Row extends { isFact: boolean }>(rows: readonly Row[]) {
  const facts = rows.filter(({ isFact }) => isFact);
  const rest = facts.length > LONG_LIST ? facts.slice(LIKELY) : [];
  return {
    rows: rows.filter((it) => !rest.includes(it)),
    rest,
    more: plural("FG.Save.MoreFacts", rest.length),
  };
}

interface Offering {
  filter: string;
  /** The UUIDs of more actors whose Facts are offered. */
  also: readonly string[];
  /** For a Resist: those whom the consequence would fall on. */
  atRisk: readonly Named[];
  /** T2: those whom the thrower could challenge. */
  rivals: readonly Named[];
  unconfirmed: ReadonlySet<string>;
}

/** What this user can invoke, grouped by actor. */
export function offersFor(save: Save, seen: Seen, { filter, also, atRisk, rivals, unconfirmed }: Offering) {
  const matches = matchingWords(filter);
  const actors = new Set([...actorsAtHand(save, seen), ...also.flatMap((uuid) => seen.actor(uuid) ?? [])]);
  const groups = [...actors]
    .map((actor) => ({ actor, rows: rowsOf(actor, save, seen, unconfirmed) }))
    .filter(({ actor, rows }) => rows.length || isAmong(rivals, actor));
  const shown = groups.map(({ actor, rows }) => ({
    uuid: actor.uuid,
    name: actor.name,
    img: actor.img,
    isRival: !filter && !save.rival && isAmong(rivals, actor),
    open: Boolean(filter) || startsOpen(actor, save, seen) || (actor.standing && isAmong(atRisk, actor)),
    ...(filter
      ? {
          rows: rows.filter((row) => matches(`${actor.name} ${row.name}`)),
        }
      : likelyAndRest(rows)),
  }));
  return {
    groups: shown.filter((group) => group.rows.length || group.isRival),
    count: groups.reduce((sum, group) => sum + group.rows.length, 0),
    empty: t(filter ? "FG.Save.NoMatch" : "FG.Save.NoFacts"),
  };
}
