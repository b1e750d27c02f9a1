// What the Table shows to one user.
import { isChatInSight } from "../../foundry/chat-log.ts";
import { t } from "../../foundry/words.ts";
import { baseOf, partyAmong, type PlainActor } from "../../rules/actors.ts";
import { consequencesOf } from "../../rules/consequence/grit.ts";
import type { Optimistic } from "../../rules/optimistic.ts";
import { callOf } from "../../rules/save/calls.ts";
import { kinAmong } from "../../rules/scene/kin.ts";
import { isPlace, isStandingThing, placeOf } from "../../rules/scene/places.ts";
import { playedItems } from "../../rules/scene/resetting.ts";
import { spotlight } from "../../rules/scene/spotlight.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { awaitingSender } from "../../rules/waiting.ts";
import { byName, findActors, searchHint } from "../../views/cast.ts";
import { gainsView, OFFERED_ON } from "../../views/gains.ts";
import { latestRows, outcomeRow, waitingForAnyone, waitingList, withAnswers } from "../../views/waiting.ts";
import { isInPlay } from "../../world/actors.ts";
import { foesInScene } from "../../world/foes.ts";
import { hasAdventure } from "../../world/importing.ts";
import { namesOf } from "../../world/titles.ts";
import { sessionAtHand } from "./invoking.ts";
import { isTooEasy } from "./luck.ts";
import { kinRow, rowOf, type Opened, type Viewing } from "./rows.ts";

/** A GM is shown all that waits for anyone. */
function waitingView(snapshot: Snapshot) {
  const list = snapshot.sender.isGM
    ? waitingForAnyone(snapshot)
    : waitingList(
        awaitingSender(snapshot).map(({ id }) => id),
        snapshot,
      );
  return withAnswers(list, snapshot);
}

const isOffStage = (actor: Actor.Implementation) => actor.type !== "character" && !isInPlay(actor);

/** The npcs and situations that can be brought into play, for the partial `fg-picker`. */
export function offStageView(typed: string, snapshot: Snapshot) {
  const { found, hasMore } = findActors(typed, isOffStage);
  const rows = found
    .flatMap(({ uuid }) => snapshot.actor(uuid) ?? [])
    .map((it) => ({
      uuid: it.uuid,
      name: it.ownName,
      hidden: it.hidden,
      played: playedItems(it, snapshot).length > 0,
      isFound: typed !== "",
    }));
  return { rows, hint: searchHint(typed, rows, hasMore) };
}

export const namesStartedBy = (typed: string) =>
  typed ? findActors(typed, isOffStage).found.map(({ name }) => name) : [];

/** X2: the gains of the latest Save, or of each in its call, until the GM has taken one. */
function gainsRows(snapshot: Snapshot) {
  const last = snapshot.latest(OFFERED_ON).findLast((card) => card.type === "save" || card.type === "scene");
  const saves =
    last?.type !== "save" ? [] : callOf(last.id, snapshot).length ? callOf(last.id, snapshot) : [last];
  return saves.flatMap((card) => {
    const buttons = consequencesOf(card.id, snapshot).size ? undefined : gainsView(card, snapshot)?.buttons;
    return buttons?.length ? { ...outcomeRow(card, snapshot), buttons } : [];
  });
}

/** X6: each place with those who are in it, and then those who are everywhere. A player's own place comes first. */
function sectionsOf(situations: readonly PlainActor[], viewing: Viewing) {
  const { snapshot, places } = viewing;
  const party = partyAmong(snapshot.actorsInScene());
  const npcs = foesInScene("", snapshot)
    .filter(({ uuid }) => snapshot.actor(baseOf(uuid))?.inPlay)
    .sort(byName);
  const isIn = (place?: PlainActor) => (it: PlainActor) =>
    places.find(({ uuid }) => uuid === placeOf(it, snapshot)) === place;
  const npcRows = (place?: PlainActor) =>
    kinAmong(npcs.filter(isIn(place))).map((kin) => kinRow(kin, viewing));
  const partyRows = (place?: PlainActor) => party.filter(isIn(place)).map((it) => rowOf(it, viewing));
  const isOwn = (place: PlainActor) =>
    Number(!snapshot.sender.isGM && party.some((it) => it.owned && isIn(place)(it)));
  return {
    places: situations
      .toSorted((a, b) => isOwn(b) - isOwn(a))
      .map((place) => ({
        uuid: place.uuid,
        situation: rowOf(place, viewing),
        foes: npcRows(place),
        party: partyRows(place),
      })),
    foes: npcRows(),
    foesTitle: t(
      npcs.filter(isIn()).every(({ side }) => side === "foe") ? "FG.Table.Foes" : "FG.Table.People",
    ),
    party: partyRows(),
    hasParty: party.length > 0,
  };
}

export function tableView(snapshot: Optimistic, opened: Opened) {
  const { isGM } = snapshot.sender;
  const save = sessionAtHand()?.save(snapshot);
  const all = snapshot.actorsInScene();
  const known = all.filter((it) => it.owned || !it.hidden);
  const [situations, standing] = [known.filter(isPlace), known.filter(isStandingThing)];
  const places = situations.length > 1 ? situations : [];
  const viewing = { ...opened, snapshot, save, places, turns: spotlight(snapshot) };
  const waiting = waitingView(snapshot);
  const own = partyAmong(all).filter(({ owned }) => owned);
  return {
    isGM,
    editable: isGM,
    tooEasy: isGM && isTooEasy(snapshot),
    canImport: isGM && !hasAdventure(),
    marking: save?.factsCount && t("FG.Table.Marking", { name: save.thrower.name }),
    ...sectionsOf(situations, viewing),
    isSplit: places.length > 0,
    campaign: standing.length > 0 && {
      names: namesOf(standing),
      rows: opened.unfolded.campaign && standing.map((it) => rowOf(it, viewing)),
    },
    waiting,
    latest: {
      rows: isGM
        ? isChatInSight()
          ? []
          : gainsRows(snapshot)
        : own.flatMap(({ uuid }) => latestRows(uuid, waiting.rows, snapshot)).slice(-1),
    },
  };
}
