import { shownSnapshot } from "../../commands/shown.ts";
import { CharacterData } from "../../data/actor/models.ts";
import { kindOf } from "../../data/kinds.ts";
import { isHandheld } from "../../foundry/dom.ts";
import { skillName } from "../../foundry/starter-skills.ts";
import { itemsInOrder } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import {
  canHold,
  isOut,
  isRetired,
  isSecret,
  SIDES,
  type PlainActor,
  type PlainItem,
} from "../../rules/actors.ts";
import { RECENT_LINES } from "../../rules/grit-history.ts";
import { HARM_LEVELS } from "../../rules/limits.ts";
import { isUnconfirmed } from "../../rules/optimistic.ts";
import { isDisposable } from "../../rules/scene/copies.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { harmOfThreat, kindOfThreat } from "../../rules/threats/state.ts";
import { richText } from "../../ui/sheet-fields.ts";
import { nameAbout } from "../../views/bonds.ts";
import { clocksOf } from "../../views/clocks.ts";
import { storyOf } from "../../views/story.ts";
import { latestRows, waitingList, withAnswers } from "../../views/waiting.ts";
import { plainActor } from "../../world/actors.ts";
import { waitingIds } from "../../world/card-index.ts";
import { faceOf } from "../../world/faces.ts";
import { isRolling } from "../../world/rolling.ts";

export const SUGGESTED_FACTS = 3;

/** A sheet with more Facts than this sets them in two columns. */
const MANY_FACTS = 10;

function rowOf(item: PlainItem, snapshot: Snapshot) {
  if (item.type === "skill")
    return { ...item, name: skillName(item), shown: signed(item.rating), trained: item.rating !== 0 };
  if (item.type === "gear") return { ...item, shown: signed(item.bonus) };
  if (item.type === "threat")
    return {
      ...item,
      shown: harmOfThreat(item) ? t("FG.Harm.LevelOnly", item.harm) : kindOf(kindOfThreat(item)).label,
    };
  if (item.type !== "fact") return item;
  return {
    ...item,
    about: item.about && t("FG.Fact.AboutName", { name: nameAbout(item.about, snapshot) }),
    isLearned: item.learnedFrom !== null,
    shown: item.weight !== 1 && `±${item.weight}`,
  };
}

function historyOf({ history }: CharacterData) {
  return history
    .filter(({ by }) => by)
    .slice(-RECENT_LINES)
    .toReversed()
    .map(({ why, what, by, to }) => ({
      by: signed(by),
      to,
      text: t(`FG.Grit.History.${why}`, { what: what || t("FG.Consequence.AsNarrated") }),
    }));
}

/** What a GM's sheet says of an npc or a situation: if it is hidden, the name it is known by, and if it is a copy. */
function stageView(plain: PlainActor, { pack }: Actor.Implementation) {
  const { face, ownName, copyOf, hidden } = plain;
  return {
    hidden,
    canHide: !pack,
    knownAs: face.name === ownName ? "" : face.name,
    copy: copyOf && t(isDisposable(plain) ? "FG.Sheet.Copy" : "FG.Sheet.KeptCopy"),
  };
}

/** The cards that wait for this character, or for the vote of the user who is viewing the sheet. */
export function waitingFor(actor: Actor.Implementation) {
  const snapshot = shownSnapshot();
  const keys = actor.isOwner && actor.type === "character" ? [actor.uuid, game.user.id] : [];
  const ids = keys.flatMap((key) => waitingIds(key));
  const list = waitingList(
    ids.filter((id) => snapshot.sight(id) !== "hidden" && !isRolling(id)),
    snapshot,
  );
  if (!isHandheld() || !keys.length) return list;

  // A phone may show no chat, so the sheet also has the answer buttons and the latest card's status.
  return withAnswers(
    { ...list, rows: [...latestRows(actor.uuid, list.rows, snapshot), ...list.rows] },
    snapshot,
  );
}

/** What a sheet shows of an actor. A Limited user gets its name, picture and concept; only an owner gets its secrets. */
export async function actorView(actor: Actor.Implementation, editable: boolean) {
  const { type, system } = actor;
  const { name, img } = actor.isOwner ? actor : faceOf(actor);
  const face = {
    name,
    img,
    editable,
    concept: "concept" in system ? system.concept : "",
    is: { [type]: true },
  };
  if (actor.limited) return { ...face, limited: true };

  const plain = plainActor(actor, game.user);
  const snapshot = shownSnapshot();
  const shown = snapshot.actor(actor.uuid) ?? plain;
  const grit = shown?.grit;
  const items = (shown?.items ?? [])
    .filter((item) => actor.isOwner || !isSecret(item))
    .map((item) => ({ ...item, pending: isUnconfirmed(actor.uuid, item, snapshot) }));
  const rows = (wanted: PlainItem["type"]) =>
    items.filter((item) => item.type === wanted && !isRetired(item)).map((item) => rowOf(item, snapshot));
  const quantityOf = (id: string) => foundry.utils.getProperty(actor.items.get(id)?.system ?? {}, "quantity");
  const [skills, facts] = [rows("skill"), rows("fact")];
  const unmade =
    facts.length < SUGGESTED_FACTS || items.every((item) => item.type !== "skill" || !item.rating);
  return {
    ...face,
    system,
    grit: { value: grit, pending: grit !== plain?.grit },
    skills,
    facts,
    harm: rows("harm"),
    manyFacts: facts.length > MANY_FACTS,
    story: plain && storyOf(actor, plain, items),
    away: plain?.away,
    threats: rows("threat"),
    clocks: shown && clocksOf(shown, snapshot, editable && !actor.pack),
    prepares: editable && type !== "character",
    outLevels: HARM_LEVELS.map((level) => ({ value: level, label: level })),
    out: plain && isOut(plain),
    isToken: actor.isToken,
    sides: SIDES.map((value) => ({ value, label: t(`FG.Side.${value}`) })),
    difficulty: signed(plain?.difficulty ?? 0),
    takesHarm: canHold({ type, standing: plain?.standing ?? false }, "harm"),
    stage: plain && game.user.isGM && type !== "character" && !actor.isToken && stageView(plain, actor),
    gear: rows("gear").map((row) => ({
      ...row,
      count: quantityOf(row.id) !== 1 && `×${String(quantityOf(row.id))}`,
    })),
    tables: itemsInOrder(actor)
      .filter((item) => item.type === "save")
      .map(({ id, name: title }) => ({ id, name: title })),
    canThrow: editable && !actor.pack && type !== "situation",
    inPlay: editable && !actor.pack,
    modifier: signed(plain?.modifier ?? 0),
    // Only owners see the Grit history, because it names consequences that may have been declared in private.
    history: actor.isOwner && system instanceof CharacterData && { lines: historyOf(system) },
    reads: !actor.isOwner,
    blank: editable && system instanceof CharacterData && !system.history.some(({ by }) => by) && unmade,
    notes: await richText(actor, "system.notes"),
  };
}
