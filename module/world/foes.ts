// X1: who can be faced. An npc's tokens on the active map stand in for it.
import { targetedActors } from "../foundry/tokens.ts";
import { LIMITS } from "../rules/basics/limits.ts";
import { withName } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { isAmong, isCopy, isOut, partyAmong, type PlainActor } from "../rules/model/actors.ts";
import { baseOf } from "../rules/model/references.ts";
import { mayFace } from "../rules/save/terms.ts";
import { isNear } from "../rules/stage/places.ts";
import { actorsOnStage, partyPresent } from "../rules/stage/presence.ts";
import { findByName } from "../text/finding.ts";
import { type Seen, seenAsStored } from "./seen.ts";

/** The foes that are in play or on the map, including those who are out. An npc's foes include the party. */
export function foesInScene(thrower: string, seen: Seen): PlainActor[] {
  const onStage = actorsOnStage(seen);
  const party = partyPresent(seen).filter((it) => !isAmong(onStage, it));
  return [...onStage, ...party].filter((foe) => mayFace(seen.actor(thrower), foe));
}

/** Those who can be faced now. Foes come before bystanders and allies, and the thrower's own place comes first (X6). */
export function foesAtHand(thrower: string, seen: Seen): PlainActor[] {
  const rank = (it: PlainActor) => 2 * Number(!isNear(it, [thrower], seen)) + Number(it.side !== "foe");
  return foesInScene(thrower, seen)
    .filter((foe) => !isOut(foe))
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, game.i18n.lang, { numeric: true }));
}

/** T2: the other characters whom a character can challenge to a contest. */
export const rivalsFor = (thrower: string, seen: Seen) =>
  seen.actor(thrower)?.type === "character"
    ? partyPresent(seen).filter(({ uuid, hidden }) => uuid !== thrower && !hidden)
    : [];

/** Finds a foe by name. If that foe is out, a copy of it that is not is used instead. */
export function foeCalled(name: string, thrower: string): PlainActor {
  const seen = seenAsStored();
  const onStage = foesInScene(thrower, seen);
  // The whole name of one who is here is the usual case, and needs no search of the world.
  const here = withName(name, onStage);
  if (here && !isOut(here)) return here;
  const isOffStage = (it: PlainActor) => !onStage.some(({ uuid }) => baseOf(uuid) === it.uuid);
  const offStage = seen.allActors().filter((it) => mayFace(seen.actor(thrower), it) && isOffStage(it));
  const away = partyAmong(seen.actorsAtTable()).filter((it) => it.away);
  const foes = [...new Set([...onStage, ...offStage, ...rivalsFor(thrower, seen), ...away])];
  const found = findByName(name, foes);
  ensure(!found.away, "isAway", { name: found.name });
  if (!isOut(found)) return found;
  return foes.find((it) => isCopy(it) && it.original === found.uuid && !isOut(it)) ?? found;
}

/** The targeted actors that this thrower can face. The default thrower is any character. */
export function targetedFoes(thrower = ""): string[] {
  const seen = seenAsStored();
  const targets = targetedActors().flatMap(({ uuid }) => seen.actor(uuid) ?? []);
  const foes = targets.filter((it) => mayFace(seen.actor(thrower), it) && (it.owned || it.map === "active"));
  return foes.slice(0, LIMITS.targets).map(({ uuid }) => uuid);
}
