// X4, X6: ending a scene, or one place in it. Standing things are never touched (X7).
import { lettingGo, unansweredSaves } from "../consequence/following.ts";
import { type ActorStep, removingInPlay } from "../model/actor-steps.ts";
import { nameForCard, type PlainActor } from "../model/actors.ts";
import type { SaveCard } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import { isPassing } from "../model/items.ts";
import { baseOf } from "../model/references.ts";
import type { SceneEnd } from "../model/scene-end.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";
import { rivalOf } from "../save/contests.ts";
import { allAt, isWaitingBackstage, placeIdOf, placeOf, situationsNamed } from "../stage/places.ts";
import { actorsOnStage, partyPresent, usersPresent } from "../stage/presence.ts";
import { leavingPlay } from "./copies.ts";
import { forgettingTurns } from "./spotlight.ts";

/** Those who are in what ends: one place, or else the whole scene, which includes the actors `onMap` earlier in it. */
function allThere(situation: string | undefined, onMap: readonly string[], snapshot: Snapshot): PlainActor[] {
  if (situation) return allAt(situation, snapshot).filter(({ away }) => !away);
  const there = [
    ...partyPresent(snapshot).map(({ uuid }) => uuid),
    ...[...actorsOnStage(snapshot).map(({ uuid }) => uuid), ...onMap].flatMap((uuid) => [baseOf(uuid), uuid]),
  ];
  return [...new Set(there)]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter((it) => endsWithScene(it, snapshot));
}

/** X6, X7: a standing thing outlasts the scene. So does a hidden place that is still waiting, with all who are in it. */
function endsWithScene(actor: PlainActor, snapshot: Snapshot): boolean {
  const place = snapshot.actor(placeOf(actor, snapshot) ?? "");
  return !actor.standing && !(place && isWaitingBackstage(place, snapshot));
}

/** An npc leaves with a place if it is there, and none of its tokens on the active map is anywhere else. */
function leavesWith(situation: string, actor: PlainActor, snapshot: Snapshot): boolean {
  const figures = actorsOnStage(snapshot).filter(({ uuid }) => baseOf(uuid) === actor.uuid);
  return actor.uuid === situation || figures.every(({ place }) => place === situation);
}

/** What ending would do, unless the GM spares some of it. A Fact that a token only inherits is listed on its npc. */
export function whatEnds(situation: string | undefined, onMap: readonly string[], snapshot: Snapshot) {
  const isThere = ({ state }: SaveCard) => !situation || state.place === situation;
  const saves = snapshot.waiting().filter((card) => card.type === "save");
  return {
    passing: allThere(situation, onMap, snapshot).flatMap((actor) =>
      actor.items.filter((it) => isPassing(it) && !actor.inherits(it.id)).map((fact) => ({ actor, fact })),
    ),
    leaving: snapshot
      .actorsInPlay()
      .filter((it) =>
        situation ? !it.standing && leavesWith(situation, it, snapshot) : endsWithScene(it, snapshot),
      ),
    failures: unansweredSaves(snapshot).filter(isThere),
    /** A Save that a player shared stays open. */
    calls: saves.filter((card) => card.state.fixed.length > 0 && isThere(card)),
  };
}

function removingFacts(facts: Commands["endScene"]["facts"], snapshot: Snapshot): ActorStep[] {
  return [...new Set(facts.map((fact) => fact.actor))].flatMap((actor): ActorStep[] => {
    const listed = new Set(facts.filter((fact) => fact.actor === actor).map((fact) => fact.item));
    const holder = snapshot.actor(actor);
    const passing = holder?.items.filter(
      (it) => isPassing(it) && listed.has(it.id) && !holder.inherits(it.id),
    );
    if (!holder || holder.standing || !passing?.length) return [];
    return removingInPlay(
      holder,
      passing.map(({ id }) => id),
    );
  });
}

/**
 * Takes these actors out of play, and removes these Facts if they are still passing. The failures and Sevens there no
 * longer wait (C1), and the calls that nobody has rolled are void.
 */
export function endScene(
  { facts, actors = [], situation, summary = "" }: Commands["endScene"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  if (situation) placeIdOf(situation, snapshot);
  const going = [...new Set(actors)]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter(({ standing }) => !standing);
  const keepsPassingFact = ({ uuid, items }: PlainActor) =>
    items.some((it) => isPassing(it) && !facts.some(({ actor, item }) => actor === uuid && item === it.id));
  const leaving = leavingPlay(going, snapshot, going.filter(keepsPassingFact));
  const stays = ({ actor }: ActorStep) =>
    !leaving.some((step) => step.do === "removeActor" && step.actor === actor);
  const { failures, calls, leaving: cast } = whatEnds(situation, [], snapshot);
  // A contest is void on both sides, although one of them may have been rolled.
  const voided = new Map(
    [...calls, ...calls.flatMap((card) => rivalOf(card, snapshot) ?? [])].map((it) => [it.id, it.state]),
  );
  const isThere = (it: PlainActor) =>
    it.type === "character" && situation !== undefined && placeOf(it, snapshot) === situation;
  const isHidden = situation !== undefined && snapshot.actor(situation)?.hidden === true;
  const state: SceneEnd = {
    status: "ended",
    situations: situationsNamed(snapshot, situation),
    place: situation ?? "",
    cast: [...cast, ...snapshot.actorsAtTable().filter(isThere)].map(nameForCard),
    summary,
    present: usersPresent(snapshot),
  };
  return [
    ...removingFacts(facts, snapshot).filter(stays),
    ...leaving,
    ...(situation ? [] : forgettingTurns(snapshot)),
    ...failures.flatMap(lettingGo),
    ...[...voided].map(([id, save]) =>
      update({ id, type: "save", state: { ...save, status: "void" } }, "saveVoided"),
    ),
    {
      do: "post",
      card: { id: snapshot.commandId, type: "scene", state },
      events: ["sceneEnded"],
      ...(isHidden && { audience: { mode: "gm" } }),
    },
  ];
}
