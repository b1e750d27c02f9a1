// X1: who can be faced. An npc's tokens on the viewed scene stand in for it.
import { actorAt } from "../foundry/system.ts";
import { targetedActors, withActorsOnScene } from "../foundry/tokens.ts";
import { isOut, partyAmong, type PlainActor } from "../rules/actors.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { mayFace } from "../rules/save/terms.ts";
import { isNear } from "../rules/scene/places.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { findByName } from "../text/finding.ts";
import { isInPlay, party } from "./actors.ts";
import { snapshotFor } from "./snapshot.ts";

/** The foes that this user could name for the thrower, from these actors and the tokens on the viewed scene. */
function foesAmong(
  actors: readonly Actor.Implementation[],
  thrower: string,
  snapshot: Snapshot,
): PlainActor[] {
  return withActorsOnScene(actors)
    .flatMap(({ uuid }) => snapshot.actor(uuid) ?? [])
    .filter((foe) => mayFace(snapshot.actor(thrower), foe) && (foe.owned || !foe.hidden));
}

/** The foes that are in play or on the map, including those who are out. An npc's foes include the party. */
export const foesInScene = (thrower: string, snapshot: Snapshot) =>
  foesAmong(
    [...game.actors.filter(isInPlay), ...party().filter(({ visible }) => visible)],
    thrower,
    snapshot,
  );

/** Those who can be faced now. Foes come before bystanders and allies, and the thrower's own place comes first (X6). */
export function foesAtHand(thrower: string, snapshot: Snapshot): PlainActor[] {
  const rank = (it: PlainActor) => 2 * Number(!isNear(it, [thrower], snapshot)) + Number(it.side !== "foe");
  return foesInScene(thrower, snapshot)
    .filter((foe) => !isOut(foe))
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, game.i18n.lang, { numeric: true }));
}

/** T2: the other characters whom a character can challenge to a contest. */
export const rivalsFor = (thrower: string, snapshot: Snapshot) =>
  partyAmong(snapshot.actorsInScene()).filter(
    ({ uuid, away, hidden }) =>
      snapshot.actor(thrower)?.type === "character" && uuid !== thrower && !away && !hidden,
  );

/** Finds a foe by name. If that foe is out, a copy of it that is still standing is used instead. */
export function foeCalled(name: string, thrower: string): PlainActor {
  const snapshot = snapshotFor();
  const known = game.actors.filter((it) => it.visible || isInPlay(it));
  const away = partyAmong(snapshot.actorsInScene()).filter((it) => it.away);
  const foes = [...foesAmong(known, thrower, snapshot), ...rivalsFor(thrower, snapshot), ...away];
  const found = findByName(name, foes);
  ensure(!found.away, "isAway", { name: found.name });
  return (isOut(found) && foes.find((it) => `Actor.${it.copyOf}` === found.uuid && !isOut(it))) || found;
}

/** The targeted actors that this thrower can face. The default thrower is any character. */
export function targetedFoes(thrower = ""): string[] {
  const foes = targetedActors().filter((actor) => mayFace(actorAt(thrower), actor));
  return foes.slice(0, LIMITS.targets).map((actor) => actor.uuid);
}
