// X1: who is on stage. Only what is in play, or on the active map, is. Everything else is backstage.
import { partyAmong, type PlainActor } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import { baseOf } from "../model/references.ts";
import type { Snapshot } from "../model/snapshot.ts";

type Scene = Pick<Snapshot, "actorsAtTable" | "actorsInPlay" | "actorsOnMap">;

/** Whether the players can see the actor on the Table or on the active map. */
export const isOnShow = ({ type, hidden, inPlay, map, isPlayed }: PlainActor) =>
  !hidden && (inPlay || map === "active" || (type === "character" && isPlayed));

/** Whether only the GM can have the actor before them: it is hidden, or all there is of it is on another map. */
export const isBackstage = (actor: PlainActor) => actor.hidden || (actor.map === "other" && !isOnShow(actor));

/** Those on the active map, and then those in play who have no token there. */
export function actorsOnStage(scene: Scene): PlainActor[] {
  const onMap = scene.actorsOnMap();
  const mapped = new Set(onMap.map(({ uuid }) => baseOf(uuid)));
  return [...onMap, ...scene.actorsInPlay().filter(({ uuid }) => !mapped.has(uuid))];
}

/** X5: the party, without the characters who are away. */
export const partyPresent = (scene: Pick<Scene, "actorsAtTable">) =>
  partyAmong(scene.actorsAtTable()).filter(({ away }) => !away);

/** How many chat messages back a scene is followed, if it is longer than that. */
const LOOK_BACK = 200;

/** The cards since the last scene ended, oldest first. The end of one place does not count. */
export function cardsOfThisScene(snapshot: Pick<Snapshot, "latest">): Card[] {
  const cards = snapshot.latest(LOOK_BACK);
  return cards.slice(cards.findLastIndex(({ type, state }) => type === "scene" && !state.place) + 1);
}

export const usersPresent = (snapshot: Snapshot) =>
  snapshot.connected().flatMap(({ id, isGM }) => (isGM || snapshot.isAway(id) ? [] : id));

/** Whether the players have seen this actor in a scene, as who it is, and it has not been hidden since. */
export const wasMet = (actor: PlainActor) => actor.stage.lastSeen > 0 && !actor.hidden && !actor.isDisguised;
