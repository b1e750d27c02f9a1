// What the Save window shows.
import type { SeenNow } from "../../commands/shown.ts";
import { mayEnterDice } from "../../dice/entered.ts";
import { currentMode } from "../../foundry/generation.ts";
import { skillName } from "../../foundry/starter-skills.ts";
import { signed, t } from "../../foundry/words.ts";
import { takesOwnPenalty } from "../../rules/character/learning.ts";
import { objectionTo } from "../../rules/decide.ts";
import { rollModeOf } from "../../rules/model/audience.ts";
import type { Command } from "../../rules/model/commands.ts";
import { rollingCommand, type Save } from "../../rules/model/save.ts";
import { unconfirmedOn } from "../../rules/optimistic.ts";
import { rivalModOf } from "../../rules/save/contests.ts";
import { actorsAtHand, isThrower } from "../../rules/save/terms.ts";
import { foeChoices } from "../../views/cast.ts";
import { droppedFrom, oddsView, partsOf } from "../../views/save.ts";
import { stakesView } from "../../views/threats.ts";
import { foesAtHand, rivalsFor, targetedFoes } from "../../world/foes.ts";
import type { Seen } from "../../world/seen.ts";
import { declarationTitle, saveTitle, threatTitle } from "../../world/titles.ts";
import { stakesFor } from "./adjustments.ts";
import { LONG_LIST, offersFor } from "./offers.ts";
import { type Session, SharedSession } from "./session.ts";

const QUICK_NUMBERS = [-3, -2, -1, 1];

function lessonHint(save: Save, seen: Seen): string | false {
  const learns =
    save.factsCount && isThrower(save, seen) && seen.actor(save.thrower.uuid)?.type === "character";
  return learns && t(takesOwnPenalty(save) ? "FG.Learn.Open" : "FG.Learn.Hint");
}

/** `counted` is the Save with the number that its user has typed and not yet added. */
export function windowView(
  session: Session,
  save: Save,
  seen: SeenNow,
  { filter, counted }: { filter: string; counted: Save },
): object {
  const card = session instanceof SharedSession ? session.card : undefined;
  const allows = (command: Command) => !objectionTo(command, seen);
  const skills = seen.actor(save.thrower.uuid)?.items.filter((item) => item.type === "skill") ?? [];
  const choices =
    save.skill && !skills.some((it) => it.id === save.skill?.id) ? [save.skill, ...skills] : skills;
  const unconfirmed = unconfirmedOn(card ?? "", seen);
  const foes = foesAtHand(save.thrower.uuid, seen);
  const rivals = card ? [] : rivalsFor(save.thrower.uuid, seen);
  const shown = seen.card(card ?? "");
  const consequence = shown?.type === "consequence" ? shown.state : undefined;
  const offers = offersFor(save, seen, {
    filter,
    rivals,
    also: game.user.isGM ? targetedFoes() : [],
    atRisk: consequence?.declared.targets ?? [],
    unconfirmed,
  });
  const canSettle = card && allows({ action: "settleSave", card, as: "trivial", because: "" });
  const isResist = shown?.type === "consequence";
  // A Resist that lacks only its Skill keeps its button, and a click says what is missing.
  const objection = card ? objectionTo(rollingCommand(card, save), seen) : null;
  const roll = !objection || objection.reason === "needsSkill";
  // A GM can roll a player's Save, but not with the default button, which Enter could press by accident.
  const thrower = seen.actor(save.thrower.uuid);
  const isOwn = !card || !game.user.isGM || !thrower?.isPlayed || thrower.owners.includes(game.user.id);
  return {
    save,
    offers,
    canSettle,
    heading: isResist ? declarationTitle(shown.state.declared) : save.table && saveTitle(save),
    contest: save.rival && t("FG.Contest.With", { name: save.rival.name }),
    filterable: offers.count >= LONG_LIST || filter,
    skills: choices.map((it) => ({ value: it.id, label: `${skillName(it)} ${signed(it.rating)}` })),
    modifier: signed(save.modifier),
    can: {
      skill: session.mayAdjust({ skill: "" }, seen),
      attempt: session.mayAdjust({ attempt: "" }, seen),
      foes: session.mayAdjust({ foes: [] }, seen),
      binary: session.mayAdjust({ binary: false }, seen),
      oppose: session.mayAdjust({ opposed: true }, seen),
      roll: roll && isOwn,
      rollFor: roll && !isOwn,
      enterDice: roll && mayEnterDice(rollModeOf(save, currentMode())),
      backOut: card && allows({ action: "releaseResist", card }),
      share: !card && t(currentMode() === "public" ? "FG.Save.Share" : "FG.Save.SharePrivately"),
    },
    isResist,
    quick: QUICK_NUMBERS.map((value) => ({ value, label: signed(value) })),
    parts: partsOf(counted, unconfirmed, (key) => session.mayStrike(key, seen)),
    pending: Object.fromEntries([...unconfirmed].map((key) => [key, "fg-pending"])),
    odds: oddsView(counted, rivalModOf(card ?? "", save, seen)),
    dropped: droppedFrom(save),
    // With nobody else to face, a contest starts from the rival's fold, and the window needs no list for it.
    foes: foeChoices(
      save.rival ? [save.rival] : save.foes,
      foes.length || save.rival ? [...foes, ...rivals] : [],
    ),
    stakes: stakesView([save], seen),
    unused:
      !save.opposed &&
      save.modifier !== 0 &&
      save.foes.length > 0 &&
      t("FG.Save.Unopposed", { modifier: signed(save.modifier) }),
    threats: game.user.isGM && !isResist && stakesFor(save, seen),
    staked: save.stakes && threatTitle(save.stakes),
    lesson: lessonHint(save, seen),
    facts:
      canSettle &&
      actorsAtHand(save, seen).flatMap((actor) =>
        actor.items.filter((it) => it.type === "fact" && !it.secret),
      ),
  };
}
