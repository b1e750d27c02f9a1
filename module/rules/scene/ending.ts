import { isSituationInPlay, partyAmong, type PlainActor, type PlainItem } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { lettingGo, unansweredFailures } from "../consequence/following.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { wasLeftInPlay } from "./prepared.ts";

const isPassing = (item: PlainItem) => item.type === "fact" && !item.lasting && !item.retired;

/** X1: a copy was made for one scene, and is deleted. */
export function leavingPlay(actor: PlainActor | undefined): Step[] {
  if (actor?.copyOf) return [{ do: "removeActor", actor: actor.uuid }];
  return actor?.inPlay ? [{ do: "setActor", actor: actor.uuid, fields: { inPlay: false } }] : [];
}

/**
 * X4: the Facts that are only for a scene, and whether each `ends` with this one. Those of the party, of the foes
 * and of the actors `onStage` do, and so does any that was left in play. The rest are what the GM prepared.
 */
export function passingFacts(actors: readonly PlainActor[], onStage: readonly string[]) {
  const party = partyAmong(actors);
  return actors.flatMap((actor) => {
    const wasInIt =
      actor.type !== "situation" && (actor.inPlay || party.includes(actor) || onStage.includes(actor.uuid));
    const ends = (fact: PlainItem) => wasInIt || wasLeftInPlay(fact);
    return actor.items.filter(isPassing).map((fact) => ({ actor, fact, ends: ends(fact) }));
  });
}

/** What the scene is called by. */
export const situationsNamed = (snapshot: Snapshot) =>
  snapshot
    .actors()
    .filter((it) => isSituationInPlay(it) && !it.hidden)
    .map(({ publicName }) => publicName);

/**
 * Takes these actors out of play, and removes these Facts if they are still only for this scene. No failed Throw
 * waits any longer (C1).
 */
export function endScene({ facts, actors = [] }: Commands["endScene"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const leaving = [...new Set(actors)].flatMap((uuid) => leavingPlay(snapshot.actor(uuid)));
  const isDeleted = (uuid: string) =>
    leaving.some((step) => step.do === "removeActor" && step.actor === uuid);
  const removals = [...new Set(facts.map((fact) => fact.actor))].flatMap((actor): Step[] => {
    const listed = new Set(facts.filter((fact) => fact.actor === actor).map((fact) => fact.item));
    const passing = snapshot.actor(actor)?.items.filter((it) => isPassing(it) && listed.has(it.id));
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
