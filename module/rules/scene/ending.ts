import { baseOf, isPassing, isSituationInPlay, partyAmong, type PlainActor } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { lettingGo, unansweredFailures } from "../consequence/following.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { leavingPlay } from "./copies.ts";

/**
 * X4: the passing Facts of those who were in the scene: the party, all that is in play, and the actors `onMap`.
 * A Fact that a token only inherits is listed once, on the actor that it is based on.
 */
export function passingFacts(onMap: readonly string[], snapshot: Snapshot) {
  const all = snapshot.actorsInScene();
  const there = [
    ...partyAmong(all).flatMap(({ uuid, away }) => (away ? [] : uuid)),
    ...all.flatMap(({ uuid, inPlay, tokenActors }) => (inPlay ? [uuid, ...tokenActors] : [])),
    ...onMap.flatMap((uuid) => [baseOf(uuid), uuid]),
  ];
  return [...new Set(there)]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .flatMap((actor) =>
      actor.items.filter((it) => isPassing(it) && !actor.inherits(it.id)).map((fact) => ({ actor, fact })),
    );
}

/** The names of the visible situations in play, which give the scene its title. */
export const situationsNamed = (snapshot: Snapshot) =>
  snapshot
    .actorsInScene()
    .filter((it) => isSituationInPlay(it) && !it.hidden)
    .map(({ publicName }) => publicName);

/**
 * X4: takes these actors out of play, and removes these Facts if they are still passing. Also lets go of every failed
 * Throw that is waiting for a consequence (C1).
 */
export function endScene({ facts, actors = [] }: Commands["endScene"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const named = [...new Set(actors)].flatMap((uuid) => snapshot.actor(uuid) ?? []);
  const keepsPassingFact = ({ uuid, items }: PlainActor) =>
    items.some((it) => isPassing(it) && !facts.some(({ actor, item }) => actor === uuid && item === it.id));
  const leaving = leavingPlay(named, snapshot, named.filter(keepsPassingFact));
  const isDeleted = (uuid: string) =>
    leaving.some((step) => step.do === "removeActor" && step.actor === uuid);
  const removals = [...new Set(facts.map((fact) => fact.actor))].flatMap((actor): Step[] => {
    const listed = new Set(facts.filter((fact) => fact.actor === actor).map((fact) => fact.item));
    const holder = snapshot.actor(actor);
    const passing = holder?.items.filter(
      (it) => isPassing(it) && listed.has(it.id) && !holder.inherits(it.id),
    );
    return passing?.length && !isDeleted(actor)
      ? [{ do: "removeItems", actor, items: passing.map((it) => it.id) }]
      : [];
  });
  const state = { status: "ended" as const, situations: situationsNamed(snapshot) };
  const card: Step = {
    do: "post",
    card: { id: snapshot.commandId, type: "scene", state },
    events: ["sceneEnded"],
  };
  return [...removals, ...leaving, ...unansweredFailures(snapshot).flatMap(lettingGo), card];
}
