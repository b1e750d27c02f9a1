// What the Table shows to one user.
import type { SeenNow } from "../../commands/shown.ts";
import { isChatInSight } from "../../foundry/chat-log.ts";
import { t } from "../../foundry/words.ts";
import { awaitingSender } from "../../rules/consequence/following.ts";
import { partyAmong, type PlainActor } from "../../rules/model/actors.ts";
import { baseOf } from "../../rules/model/references.ts";
import { consequencesOf } from "../../rules/model/snapshot.ts";
import { callOf } from "../../rules/save/calls.ts";
import { spotlight } from "../../rules/scene/spotlight.ts";
import { kinAmong } from "../../rules/stage/kin.ts";
import { isPlace, placeOf } from "../../rules/stage/places.ts";
import { byName } from "../../views/cast.ts";
import { gainsView, CARDS_WITH_OFFERS } from "../../views/gains.ts";
import { latestRows, outcomeRow, waitingForAnyone, waitingList, withAnswers } from "../../views/waiting.ts";
import { foesInScene } from "../../world/foes.ts";
import { hasAdventure } from "../../world/importing.ts";
import { hasOwnSetting } from "../../world/own-setting.ts";
import type { Seen } from "../../world/seen.ts";
import { campaignView } from "./campaign.ts";
import { sessionAtHand } from "./invoking.ts";
import { isTooEasy } from "./luck.ts";
import { kinRow, type Opened, rowOf, type Viewing } from "./rows.ts";

/** A GM is shown all that waits for anyone. */
function waitingView(seen: Seen) {
  const list = seen.sender.isGM
    ? waitingForAnyone(seen)
    : waitingList(
        awaitingSender(seen).map(({ id }) => id),
        seen,
      );
  return withAnswers(list, seen);
}

/** X2: the gains of the latest Save, or of each in its call, until the GM has taken one. */
function gainsRows(seen: Seen) {
  const last = seen
    .latest(CARDS_WITH_OFFERS)
    .findLast((card) => card.type === "save" || card.type === "scene");
  if (last?.type !== "save") return [];
  const call = callOf(last.id, seen);
  const saves = call.length ? call : [last];
  return saves.flatMap((card) => {
    const buttons = [...consequencesOf(card.id, seen).values()].some(({ gain }) => gain)
      ? undefined
      : gainsView(card, seen)?.buttons;
    return buttons?.length ? { ...outcomeRow(card, seen), buttons } : [];
  });
}

/** X6: each place with those who are in it, and then those who are everywhere. A player's own place comes first. */
export function sectionsOf(situations: readonly PlainActor[], viewing: Viewing) {
  const { seen, places } = viewing;
  const party = partyAmong(seen.actorsAtTable());
  const npcs = foesInScene("", seen)
    .filter(({ uuid }) => seen.actor(baseOf(uuid))?.inPlay)
    .sort(byName);
  const isIn = (place?: PlainActor) => (it: PlainActor) =>
    places.find(({ uuid }) => uuid === placeOf(it, seen)) === place;
  const npcRows = (place?: PlainActor) =>
    kinAmong(npcs.filter(isIn(place))).map((kin) => kinRow(kin, viewing));
  const partyRows = (place?: PlainActor) => party.filter(isIn(place)).map((it) => rowOf(it, viewing));
  const isOwn = (place: PlainActor) =>
    Number(!seen.sender.isGM && party.some((it) => it.owned && isIn(place)(it)));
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

/** What has just happened: for a player the latest card about their own, and for a GM whose chat is away its offers. */
function latestFor(waiting: readonly { id: string }[], seen: Seen) {
  if (seen.sender.isGM) return isChatInSight() ? [] : gainsRows(seen);
  const own = partyAmong(seen.actorsAtTable()).filter(({ owned }) => owned);
  return own.flatMap(({ uuid }) => latestRows(uuid, waiting, seen)).slice(-1);
}

export function tableView(seen: SeenNow, opened: Opened) {
  const { isGM } = seen.sender;
  const save = sessionAtHand()?.save(seen);
  const all = seen.actorsAtTable();
  const situations = all.filter(isPlace);

  const places = situations.length > 1 ? situations : [];
  const viewing = { ...opened, seen, save, places, turns: spotlight(seen) };
  const waiting = waitingView(seen);

  return {
    isGM,
    editable: isGM,
    tooEasy: isGM && isTooEasy(seen),
    canImport: isGM && !hasAdventure() && !hasOwnSetting(),
    marking: save?.factsCount && t("FG.Table.Marking", { name: save.thrower.name }),
    ...sectionsOf(situations, viewing),
    isSplit: places.length > 0,
    campaign: campaignView(viewing),
    hasMenus: isGM,
    waiting,
    latest: { rows: latestFor(waiting.rows, seen) },
  };
}
