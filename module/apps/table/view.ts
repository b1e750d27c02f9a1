// What the Table shows to one user.
import { actorAt } from "../../foundry/system.ts";
import { plural, signed, t } from "../../foundry/words.ts";
import {
  baseOf,
  type Invocable,
  isInvocable,
  isOut,
  isPassing,
  isSecret,
  isSituationInPlay,
  itemsOfType,
  partyAmong,
  type PlainActor,
} from "../../rules/actors.ts";
import type { Optimistic } from "../../rules/optimistic.ts";
import { hasFailed } from "../../rules/save/calls.ts";
import { keyOf, markOf } from "../../rules/save/entries.ts";
import type { Save } from "../../rules/save/state.ts";
import { isDisposable } from "../../rules/scene/copies.ts";
import { playedItems } from "../../rules/scene/resetting.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { awaitingSender } from "../../rules/waiting.ts";
import { byName, findActors, searchHint } from "../../views/cast.ts";
import { clocksOf } from "../../views/clocks.ts";
import { latestRows, waitingForAnyone, waitingList, withAnswers } from "../../views/waiting.ts";
import { isInPlay } from "../../world/actors.ts";
import { faceOf } from "../../world/faces.ts";
import { foesInScene } from "../../world/foes.ts";
import { hasAdventure } from "../../world/importing.ts";
import { latestRolls } from "../../world/lately.ts";
import { harmTitle, threatTitle } from "../../world/titles.ts";
import { sessionAtHand } from "./invoking.ts";

/** A character's Harm and Facts beyond this many are collapsed. Passing Facts come before lasting ones. */
const MOST_CHIPS = 8;

/** The chip for a Fact or a Harm. While a Save is open, the chip is a button that shows its mark on that Save. */
function chipOf(holder: PlainActor, item: Invocable, save: Save | null | undefined) {
  const entry = save?.entries.find(({ key }) => key === keyOf(holder.uuid, item));
  return {
    ...item,
    at: `${holder.uuid} ${item.id}`,
    label: item.type === "harm" ? harmTitle(item) : item.name,
    isHarm: item.type === "harm",
    passing: isPassing(item),
    canMark: save?.factsCount && !holder.away,
    mark: entry && { tone: markOf(entry) === "bonus" ? "help" : "hinder", value: signed(entry.value) },
  };
}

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

/** The GM is told that Throws are too easy only after this many rolls, with less than this share of failures. */
const FEW_ROLLS = 12;
const FEW_FAILURES = 1 / 6;

function luckOf(actors: readonly PlainActor[], snapshot: Snapshot) {
  const rolls = actors.flatMap(({ uuid }) => latestRolls(uuid, snapshot));
  return { rolls: rolls.length, failed: rolls.filter(hasFailed).length };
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

export function tableView(snapshot: Optimistic, writingOn: ReadonlySet<string>) {
  const { isGM } = snapshot.sender;
  const save = sessionAtHand()?.save(snapshot);
  const rowOf = (holder: PlainActor) => {
    const { uuid, type, grit, owned } = holder;
    const [actor, out] = [actorAt(uuid), isOut(holder)];
    const writing = isGM && writingOn.has(uuid);
    const isThere = !out && !holder.away;
    const luck = isGM && type === "character" && isThere && luckOf([holder], snapshot);
    const facts = isThere ? itemsOfType(holder, "fact").filter(isInvocable) : [];
    const chips = [
      ...itemsOfType(holder, "harm"),
      ...facts.toSorted((a, b) => Number(type === "character") * (Number(a.lasting) - Number(b.lasting))),
    ]
      .filter((item) => owned || !isSecret(item))
      .map((item) => ({ ...chipOf(holder, item, save), writing }));
    const shown = type === "character" ? MOST_CHIPS : Infinity;
    return {
      uuid,
      grit,
      owned,
      name: holder.name,
      is: { [type]: true },
      base: baseOf(uuid),
      baseName: isGM && actorAt(baseOf(uuid))?.name,
      img: actor && faceOf(actor).img,
      canOpen: actor?.visible,
      pending: grit !== snapshot.stored.actor(uuid)?.grit,
      modifier: type === "npc" && signed(holder.modifier),
      out,
      hidden: holder.hidden,
      canShow: isGM && holder.hidden && type !== "character",
      trueName: isGM && !holder.name.startsWith(holder.ownName) && holder.ownName,
      away: holder.away,
      luck: luck && luck.rolls > 0 && plural("FG.Table.Failed", luck.rolls, luck),
      isCopy: isGM && isDisposable(holder),
      played: isGM && type !== "character" && playedItems(holder, snapshot).length > 0,
      writing,
      adding: writing || (isGM && type === "situation"),
      chips: chips.slice(0, shown),
      moreChips: chips.slice(shown),
      clocks: isThere && clocksOf(holder, snapshot),
      threats:
        isGM &&
        !out &&
        itemsOfType(holder, "threat").map((it) => ({ at: `${uuid} ${it.id}`, title: threatTitle(it) })),
    };
  };
  const all = snapshot.actorsInScene();
  const luck =
    isGM &&
    luckOf(
      partyAmong(all).filter(({ away }) => !away),
      snapshot,
    );
  const waiting = waitingView(snapshot);
  const own = partyAmong(all).filter(({ owned }) => owned);
  return {
    isGM,
    editable: isGM,
    tooEasy: luck && luck.rolls >= FEW_ROLLS && luck.failed < FEW_FAILURES * luck.rolls,
    canImport: isGM && !hasAdventure(),
    marking: save?.factsCount && t("FG.Table.Marking", { name: save.thrower.name }),
    situations: all.filter((it) => isSituationInPlay(it) && (it.owned || !it.hidden)).map(rowOf),
    foes: foesInScene("", snapshot)
      .filter(({ uuid }) => snapshot.actor(baseOf(uuid))?.inPlay)
      .sort(byName)
      .map(rowOf),
    party: partyAmong(all).map(rowOf),
    canBringIn: isGM && (!hasAdventure() || game.actors.some(isOffStage)),
    waiting,
    latest: !isGM && { rows: own.flatMap(({ uuid }) => latestRows(uuid, waiting.rows, snapshot)).slice(-1) },
  };
}
