// The Table's row for one situation, npc or character, or for the copies of one npc.
import type { SeenNow } from "../../commands/shown.ts";
import { percent, plural, signed, t } from "../../foundry/words.ts";
import { isAmong, isOut, itemsOfType, type PlainActor, SIDES } from "../../rules/model/actors.ts";
import { type Invocable, isInvocable, isPassing, namesake, type PlainItem } from "../../rules/model/items.ts";
import { odds } from "../../rules/model/odds.ts";
import { baseOf } from "../../rules/model/references.ts";
import type { Save } from "../../rules/model/save.ts";
import { keyOf, markOf } from "../../rules/save/entries.ts";
import { isDisposable } from "../../rules/scene/copies.ts";
import { playedOn } from "../../rules/scene/resetting.ts";
import { spotlight } from "../../rules/scene/spotlight.ts";
import { isPlace, placeOf } from "../../rules/stage/places.ts";
import { clocksOf } from "../../views/clocks.ts";
import { difficultyChoices } from "../../views/difficulty.ts";
import { isOwnPicture } from "../../views/pictures.ts";
import type { Seen } from "../../world/seen.ts";
import { harmTitle, threatTitle } from "../../world/titles.ts";
import { luckOf, usualMod } from "./luck.ts";

/** A character's Harm and Facts beyond this many are collapsed. Passing Facts come before lasting ones. */
const MOST_CHIPS = 8;

/** What the user has opened on their Table. */
export interface Opened {
  /** The actors whose pen the GM has clicked. Their Items can be added, edited and deleted. */
  writingOn: ReadonlySet<string>;
  /** By UUID: the characters whose Facts are shown, and the copy that each row of copies shows. */
  unfolded: Readonly<Record<string, boolean>>;
  /** The key of the row whose menu is open. */
  menuOf?: string;
}

/** What all the rows are made from. `save` is the Save that a click on a Fact adds to. */
export interface Viewing extends Opened {
  seen: SeenNow;
  save: Save | null | undefined;
  /** X6: the places to choose from, which is none until the GM has two. */
  places: readonly PlainActor[];
  turns: ReturnType<typeof spotlight>;
}

/** The chip for a Fact or a Harm. While a Save is open, the chip is a button that shows its mark on that Save. */
function chipOf(holder: PlainActor, item: Invocable, { save, writingOn }: Viewing) {
  const entry = save?.entries.find(({ key }) => key === keyOf(holder.uuid, item));
  return {
    ...item,
    at: `${holder.uuid} ${item.id}`,
    label: item.type === "harm" ? harmTitle(item) : item.name,
    isHarm: item.type === "harm",
    passing: isPassing(item),
    canMark: save?.factsCount && !holder.away,
    mark: entry && { tone: markOf(entry) === "bonus" ? "help" : "hinder", value: signed(entry.value) },
    writing: writingOn.has(holder.uuid),
  };
}

/** Another's character shows only what play has left on it, until its Facts are asked for or it is about to roll. */
function chipsOf(holder: PlainActor, viewing: Viewing) {
  const { uuid, type, owned } = holder;
  const facts = isOut(holder) || holder.away ? [] : itemsOfType(holder, "fact").filter(isInvocable);
  const chips = [...itemsOfType(holder, "harm"), ...facts].map((item) => chipOf(holder, item, viewing));
  if (type !== "character") return { chips };
  const isInUse =
    (owned && !viewing.seen.sender.isGM) ||
    viewing.writingOn.has(uuid) ||
    viewing.save?.thrower.uuid === uuid;
  const lasting = chips.filter(({ isHarm, passing }) => !isHarm && !passing);
  const isOpen = isInUse || viewing.unfolded[uuid] === true;
  const shown = [
    ...chips.filter((it) => !lasting.includes(it)),
    ...lasting.filter(({ mark }) => isOpen || mark),
  ];
  return {
    chips: shown.slice(0, MOST_CHIPS),
    moreChips: shown.slice(MOST_CHIPS),
    isOpen,
    folded: !isInUse && lasting.length > 0 && { label: plural("FG.Table.Facts", lasting.length), isOpen },
  };
}

/** X8: the mark that says whether a character has had a turn. A GM's click marks a turn, or takes that mark back. */
function turnOf({ uuid, name, away }: PlainActor, { turns, writingOn }: Viewing) {
  if (away || !(turns.isInUse || writingOn.has(uuid))) return undefined;
  const hasHad = turns.hadTurn.has(uuid);
  // The last turn of a round empties every ring, and can be taken back all the same.
  const undo = hasHad || turns.last === uuid ? turns.latestMarkOf(uuid) : undefined;
  return {
    hasHad,
    undo,
    isLongest: turns.isInUse && turns.longest === uuid,
    state: t(hasHad ? "FG.Turn.Had" : "FG.Turn.Waits", { name }),
    action: t(undo ? "FG.Turn.Unmark" : "FG.Turn.Mark", { name }),
  };
}

/** What the GM can set under a situation's pen. Each difficulty shows the chance to fail at the party's usual Mod. */
function situationSettings({ standing, difficulty, isPlayed }: PlainActor, { seen }: Viewing) {
  if (standing) return { ownership: { isPlayed } };
  const mod = usualMod(seen);
  const chanceAt = (value: number) => percent(odds(mod + value).failure + odds(mod + value).fumble);
  const choices = difficultyChoices(difficulty).map((it) => ({ ...it, chance: chanceAt(it.value) }));
  return { difficulties: { choices, legend: t("FG.Difficulty.Failing", { mod: signed(mod) }) } };
}

/** The menu that moves these actors to another place. */
function placeMenu(actors: readonly [PlainActor, ...PlainActor[]], name: string, { places, seen }: Viewing) {
  return (
    seen.sender.isGM &&
    places.length > 0 &&
    actors[0].type !== "situation" && {
      label: t("FG.Place.Move", { name }),
      chosen: placeOf(actors[0], seen) ?? "",
      options: places.map((it) => ({ value: it.uuid, label: it.name })),
    }
  );
}

/** Who the row is: its name, its picture and its tags. */
function headOf(holder: PlainActor, { seen }: Viewing) {
  const { uuid, type, name, img, side, grit } = holder;
  return {
    uuid,
    name,
    img,
    grit,
    key: uuid,
    actors: uuid,
    is: { [type]: true },
    owned: holder.owned,
    canOpen: holder.canOpen,
    hidden: holder.hidden,
    away: holder.away,
    standing: holder.standing,
    out: isOut(holder),
    banner: isPlace(holder) && isOwnPicture(img) && img,
    concept: isPlace(holder) && holder.concept,
    trueName: holder.isDisguised && holder.ownName,
    pending: grit !== seen.stored.actor(uuid)?.grit,
    modifier: type === "npc" && signed(holder.modifier),
    difficulty: isPlace(holder) && holder.difficulty !== 0 && signed(holder.difficulty),
    side: type === "npc" && side !== "foe" && { id: side, label: t(`FG.Side.${side}`) },
  };
}

/** What the GM can set while a row's pen is open. */
function settingsOf(holder: PlainActor, viewing: Viewing) {
  if (holder.type === "situation") return situationSettings(holder, viewing);
  if (holder.type !== "npc") return {};
  return { sides: SIDES.map((id) => ({ id, label: t(`FG.Side.${id}`), chosen: id === holder.side })) };
}

/** The GM's tools on a row, and its threats. */
function toolsOf(holder: PlainActor, viewing: Viewing) {
  const { seen, places, writingOn } = viewing;
  const { uuid, type, name } = holder;
  const threats = isOut(holder) ? [] : itemsOfType(holder, "threat");
  return {
    ...(writingOn.has(uuid) && settingsOf(holder, viewing)),
    writing: writingOn.has(uuid),
    isMenuOpen: viewing.menuOf === uuid,
    copyName: name,
    base: baseOf(uuid),
    baseName: seen.actor(baseOf(uuid))?.ownName,
    canShow: holder.hidden && type !== "character",
    canEnd: places.includes(holder),
    isCopy: isDisposable(holder),
    played: type !== "character" && playedOn(holder, seen).length > 0,
    place: placeMenu([holder], name, viewing),
    wants: holder.standing || holder.away ? [] : seen.threadsOn(uuid),
    threats: threats.map((it) => ({ at: `${uuid} ${it.id}`, title: threatTitle(it) })),
  };
}

/** How many of a character's latest Saves failed, for a GM who has unfolded their Facts. */
function luckLine(holder: PlainActor, seen: Seen): string | false {
  const luck = luckOf([holder], seen);
  return luck.rolls > 0 && plural("FG.Table.Failed", luck.rolls, luck);
}

export function rowOf(holder: PlainActor, viewing: Viewing) {
  const { seen } = viewing;
  const { isGM } = seen.sender;
  const isThere = !isOut(holder) && !holder.away;
  const chips = chipsOf(holder, viewing);
  return {
    ...headOf(holder, viewing),
    ...chips,
    ...(isGM && toolsOf(holder, viewing)),
    turn: holder.type === "character" && turnOf(holder, viewing),
    clocks: isThere ? clocksOf(holder, seen) : [],
    luck: isGM && isThere && chips.isOpen && luckLine(holder, seen),
  };
}

/** One copy's mark, which shows its number and its worst Harm. `hasMore` says that its row has more than the others'. */
function memberMark(member: PlainActor, isShared: (item: PlainItem) => boolean, isChosen: boolean) {
  const harm = itemsOfType(member, "harm");
  const notes = [...harm.map(harmTitle), ...(isOut(member) ? [t("FG.Table.Out")] : [])];
  return {
    isChosen,
    uuid: member.uuid,
    number: member.number,
    level: Math.max(0, ...harm.map(({ level }) => level)),
    out: isOut(member),
    hasMore: member.items.some((it) =>
      it.type === "clock" ? it.value !== it.start : it.type === "fact" && !isShared(it),
    ),
    label: notes.length
      ? t("FG.Summary.Card", { title: member.name, status: notes.join(", ") })
      : member.name,
  };
}

/** X1: copies share a row, which shows what they have in common until one of their marks is clicked. */
export function kinRow(kin: readonly [PlainActor, ...PlainActor[]], viewing: Viewing) {
  if (kin.length === 1) return rowOf(kin[0], viewing);
  const unbeaten = kin.filter((it) => !isOut(it));
  const chosen = kin.find(({ uuid }) => viewing.unfolded[uuid] ?? viewing.writingOn.has(uuid));
  const lead =
    chosen ?? unbeaten.find((it) => isAmong(viewing.save?.foes ?? [], it)) ?? unbeaten[0] ?? kin[0];
  const isShared = (item: { type: string; name: string }) =>
    unbeaten.every(({ items }) => namesake(items, item));
  const marks = kin.map((it) => memberMark(it, isShared, it === chosen));
  const row = {
    ...rowOf(lead, viewing),
    key: kin[0].uuid,
    marks,
    isMenuOpen: viewing.menuOf === kin[0].uuid,
  };
  if (chosen) return row;
  const name = t("FG.Table.Several", { name: lead.face.name, count: kin.length });
  return {
    ...row,
    name,
    isSeveral: true,
    copyName: lead.face.name,
    actors: kin.map(({ uuid }) => uuid).join(" "),
    place: placeMenu(kin, name, viewing),
    chips: row.chips.filter(isShared),
    clocks: [],
  };
}
