import type { SeenNow } from "../../commands/shown.ts";
import { kindOf } from "../../data/kinds.ts";
import { isHandheld } from "../../foundry/dom.ts";
import { skillLabel, skillName } from "../../foundry/starter-skills.ts";
import { signed, t } from "../../foundry/words.ts";
import { HARM_LEVELS } from "../../rules/basics/limits.ts";
import { canHold, isCopy, isOut, itemsOfType, type PlainActor, SIDES } from "../../rules/model/actors.ts";
import { RECENT_LINES } from "../../rules/model/grit-history.ts";
import { isInvocable, isRetired, type PlainItem } from "../../rules/model/items.ts";
import { isTokenActor } from "../../rules/model/references.ts";
import { harmOfThreat, kindOfThreat } from "../../rules/model/threat.ts";
import { isUnconfirmed } from "../../rules/optimistic.ts";
import { isDisposable } from "../../rules/scene/copies.ts";
import { bondsWith } from "../../views/bonds.ts";
import { clocksOf } from "../../views/clocks.ts";
import { storyOf } from "../../views/story.ts";
import { latestRows, waitingList, withAnswers } from "../../views/waiting.ts";
import { waitingIds } from "../../world/card-index.ts";
import { isRolling } from "../../world/rolling.ts";
import type { Seen } from "../../world/seen.ts";
import { harmLabel } from "../../world/titles.ts";

export const SUGGESTED_FACTS = 3;

/** A sheet with more Facts than this sets them in two columns. */
const MANY_FACTS = 10;

function rowOf(item: PlainItem, holder: PlainActor, seen: SeenNow) {
  const row = { ...item, pending: isUnconfirmed(holder.uuid, item, seen) };
  switch (item.type) {
    case "skill":
      return { ...row, name: skillName(item), shown: signed(item.rating), trained: item.rating !== 0 };
    case "harm":
      return { ...row, name: harmLabel(item.name) };
    case "gear":
      return { ...row, shown: signed(item.bonus), count: item.quantity !== 1 && `×${item.quantity}` };
    case "threat":
      return {
        ...row,
        shown: harmOfThreat(item) ? t("FG.Harm.LevelOnly", item.harm) : kindOf(kindOfThreat(item)).label,
      };
    case "fact":
      return {
        ...row,
        about: item.about !== null && t("FG.Fact.AboutName", { name: seen.nameAbout(holder.uuid, item.id) }),
        isLearned: item.learned !== null,
        shown: item.weight !== 1 && `±${item.weight}`,
      };
    default:
      return row;
  }
}

function historyOf({ history }: PlainActor) {
  return history
    .filter(({ by }) => by)
    .slice(-RECENT_LINES)
    .toReversed()
    .map(({ why, what, by, to }) => ({
      by: signed(by),
      to,
      text: t(`FG.Grit.History.${why}`, { what: skillLabel(what) || t("FG.Consequence.AsNarrated") }),
    }));
}

/** How the sheet is being used. Nothing can be played from a sheet in a compendium. */
interface Use {
  editable: boolean;
  isInPack: boolean;
}

/** What a GM's sheet says of an npc or a situation: if it is hidden, the name it is known by, and if it is a copy. */
function stageView(actor: PlainActor, { isInPack }: Use) {
  return {
    hidden: actor.hidden,
    canHide: !isInPack,
    knownAs: actor.isDisguised ? actor.name : "",
    copy: isCopy(actor) && t(isDisposable(actor) ? "FG.Sheet.Copy" : "FG.Sheet.KeptCopy"),
  };
}

/** The fields at the head of an npc's or a situation's sheet. */
function settingsView(actor: PlainActor, use: Use, { sender }: Seen) {
  const { inPlay, standing, outAt, side } = actor;
  const isToken = isTokenActor(actor);
  return {
    isToken,
    system: { inPlay, standing, outAt, side },
    modifier: signed(actor.modifier),
    difficulty: signed(actor.difficulty),
    out: isOut(actor),
    outLevels: HARM_LEVELS.map((level) => ({ value: level, label: level })),
    sides: SIDES.map((value) => ({ value, label: t(`FG.Side.${value}`) })),
    stage: sender.isGM && !isToken && stageView(actor, use),
    prepares: use.editable,
  };
}

/** The parts of a sheet that only a character has. */
function characterView(actor: PlainActor, { editable }: Use, seen: SeenNow) {
  const hasFewFacts = itemsOfType(actor, "fact").filter(isInvocable).length < SUGGESTED_FACTS;
  const isUnrated = itemsOfType(actor, "skill").every(({ rating }) => !rating);
  const hasPlayed = actor.history.some(({ by }) => by);
  return {
    grit: { value: actor.grit, pending: actor.grit !== seen.stored.actor(actor.uuid)?.grit },
    away: actor.away,
    history: actor.owned && { lines: historyOf(actor) },
    blank: editable && !hasPlayed && (hasFewFacts || isUnrated),
  };
}

/** The lists of Items. */
function holdingsView(actor: PlainActor, canPlay: boolean, seen: SeenNow) {
  const rows = (type: PlainItem["type"]) =>
    itemsOfType(actor, type)
      .filter((it) => !isRetired(it))
      .map((it) => rowOf(it, actor, seen));
  const facts = rows("fact");
  return {
    facts,
    manyFacts: facts.length > MANY_FACTS,
    skills: rows("skill"),
    harm: rows("harm"),
    gear: rows("gear"),
    threats: rows("threat"),
    threads: rows("thread"),
    bonds: actor.type === "npc" && bondsWith(actor, seen),
    clocks: clocksOf(actor, seen, canPlay),
    story: storyOf(actor, seen),
    takesHarm: canHold(actor, "harm"),
  };
}

/** The cards that wait for this character, or for the vote of the user who is viewing the sheet. */
export function waitingFor(actor: PlainActor, seen: Seen) {
  const keys = actor.owned && actor.type === "character" ? [actor.uuid, seen.sender.id] : [];
  const ids = keys.flatMap((key) => waitingIds(key));
  const list = waitingList(
    ids.filter((id) => seen.sight(id) !== "hidden" && !isRolling(id)),
    seen,
  );
  if (!isHandheld() || !keys.length) return list;
  // A phone may show no chat, so the sheet also has the answer buttons and the latest card's status.
  return withAnswers({ ...list, rows: [...latestRows(actor.uuid, list.rows, seen), ...list.rows] }, seen);
}

/** What a sheet shows of an actor. A user with Limited permission gets only its name, picture and concept. */
export function actorView(actor: PlainActor, use: Use, seen: SeenNow) {
  const { type, ownName: name, img, concept } = actor;
  const head = { name, img, concept, editable: use.editable, is: { [type]: true } };
  if (!actor.canRead) return { ...head, limited: true };
  const canPlay = use.editable && !use.isInPack;
  return {
    ...head,
    ...holdingsView(actor, canPlay, seen),
    ...(type === "character" ? characterView(actor, use, seen) : settingsView(actor, use, seen)),
    canThrow: canPlay && type !== "situation",
    inPlay: canPlay,
    reads: !actor.owned,
  };
}
