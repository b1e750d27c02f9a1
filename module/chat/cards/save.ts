import { sendOrKeep } from "../../commands/by-post.ts";
import { keptOn } from "../../commands/forecast.ts";
import { send } from "../../commands/sending.ts";
import { entriesFor } from "../../commands/typed-save.ts";
import { signed, t } from "../../foundry/words.ts";
import { ensure, unlessRefused } from "../../rules/basics/refusal.ts";
import { lessonOf, replaceable } from "../../rules/character/learning.ts";
import { objectionTo } from "../../rules/decide.ts";
import { saveOn } from "../../rules/model/cards.ts";
import { fails } from "../../rules/model/result.ts";
import { modOf, readingOf, type RolledSave, type Save } from "../../rules/model/save.ts";
import { cardOf, consequencesOf } from "../../rules/model/snapshot.ts";
import { unconfirmedOn } from "../../rules/optimistic.ts";
import { rivalModOf } from "../../rules/save/contests.ts";
import { parseNumber } from "../../text/numbers.ts";
import { cardAt, singleClick } from "../../ui/controls.ts";
import { proposeOnScreen } from "../../ui/declaring.ts";
import { formValues } from "../../ui/forms.ts";
import { rollButtons } from "../../views/answers.ts";
import { offer } from "../../views/buttons.ts";
import { diceView, droppedFrom, oddsView, partsOf, RESULT_ICONS } from "../../views/save.ts";
import { stakesView } from "../../views/threats.ts";
import { isRolling } from "../../world/rolling.ts";
import { type Seen, seenAsStored } from "../../world/seen.ts";
import { declarationTitle, namesOf, saveTitle } from "../../world/titles.ts";
import { withLinks } from "../input/links.ts";
import { inForm } from "./handlers.ts";
import { nextSteps } from "./next-steps.ts";

async function rollView(save: RolledSave, isResist: boolean) {
  const { result, total, outcome, opposition, overridden } = readingOf(save);
  const verdict = fails(result) ? "fails" : "succeeds";
  const row = save.table?.rows[result];
  const plain = save.binary && !save.table ? `FG.Binary.${verdict}` : `FG.Meaning.${result}`;
  const meaning = isResist ? `FG.Resist.${verdict}` : plain;
  return {
    result,
    total,
    label: t(`FG.Result.${result}`),
    icon: RESULT_ICONS[result],
    dice: diceView(save.dice),
    mod: signed(modOf(save)),
    outcome: signed(outcome),
    comparison: t("FG.Save.Comparison", { total, opposition }),
    against: save.against && {
      who: save.rival?.name ?? t("FG.GM"),
      dice: diceView(save.against),
      mod: signed(save.modifier),
      total: opposition,
    },
    meaning: row ? await withLinks(row) : foundry.utils.escapeHTML(t(meaning)),
    notes: [
      overridden && t(result === "crit" ? "FG.Save.NaturalCrit" : "FG.Save.NaturalFumble"),
      save.doubled && t(result === "crit" ? "FG.Save.TwiceAsGood" : "FG.Save.TwiceAsBad"),
    ].filter(Boolean),
  };
}

export function lessonView(id: string, seen: Seen) {
  const lesson = unlessRefused(() => lessonOf(id, seen));
  if (!lesson) return false;
  return {
    replaceable: replaceable(lesson.save, lesson.learner).map(({ id: value, name }) => ({
      value,
      label: t("FG.Learn.InPlaceOf", { name }),
    })),
    save: id,
    again: seen.followers(id).some((card) => card.type === "proposal"),
    forGM: seen.sender.isGM,
  };
}

/** A Save as it is shown on its own card, and as the Resist inside a consequence. */
export async function saveView(card: string, stored: Save, seen: Seen, isResist = false) {
  const kept = keptOn(card, seen);
  const save = kept?.save ?? stored;
  const open = save.status === "open" && !kept?.isRolled;
  const rolling = open && isRolling(card);
  const allows = (key: string) => !rolling && !objectionTo({ action: "strike", card, key }, seen);
  const modeTag = open && save.mode !== "public" && t(`FG.Private.Tag.${save.mode}`);
  return {
    modeTag,
    status: save.status,
    title: saveTitle(save),
    tags: [
      isResist
        ? t("FG.Resist.By", { name: save.thrower.name })
        : t(save.skill ? "FG.Save.Save" : "FG.Save.Kicker"),
      save.binary && !isResist && t("FG.Save.Binary"),
      modeTag,
      save.opposed && !save.rival && t("FG.Save.OpposedAt", { modifier: signed(save.modifier) }),
    ].filter(Boolean),
    attempt: save.attempt,
    foes: save.foes.length > 0 && t("FG.Save.Facing", { names: namesOf(save.foes) }),
    parts:
      save.status === "void" || save.status === "settled"
        ? []
        : partsOf(save, unconfirmedOn(card, seen), open ? allows : undefined),
    odds: open && oddsView(save, rivalModOf(card, save, seen)),
    dropped: open && droppedFrom(save),
    isKept: kept?.isRolled,
    entered: save.status === "rolled" && save.enteredBy && t("FG.Dice.EnteredBy", { name: save.enteredBy }),
    roll: save.status === "rolled" && (await rollView(save, isResist)),
    settled: save.status === "settled" && {
      label: t(`FG.Save.Settled.${save.settled}`),
      result: save.settled === "trivial" ? "pass" : "failure",
      why: save.because ? t("FG.Save.Because", { fact: save.because }) : t("FG.Save.NoDice"),
    },
    notice:
      (save.status === "void" || save.status === "cast" || rolling) &&
      t(`FG.Save.Notice.${rolling ? "rolling" : save.status}`),
    stakes: open && stakesView([save], seen),
    buttons: [
      ...rollButtons(card, save, seen),
      ...offer(
        seen,
        { action: "endContest", card },
        t("FG.Contest.Alone", { name: save.rival?.name ?? "" }),
        { icon: "forward" },
      ),
    ],
    lesson: lessonView(card, seen),
  };
}

/** The titles of the consequences that followed from a Save, except those that were avoided. */
export const followedFrom = (card: string, seen: Seen) =>
  [...consequencesOf(card, seen).values()]
    .filter(({ status }) => status !== "avoided")
    .map((it) => declarationTitle(it.softened ?? it.declared));

export async function saveCard(card: string, save: Save, seen: Seen) {
  const doubled = save.status === "rolled" && save.doubled;
  const quiet = { look: "quiet" } as const;
  const givingUp = save.rival ? "FG.Contest.Yield" : "FG.Save.TakeBack";
  const voiding = offer(seen, { action: "voidSave", card }, t(seen.sender.isGM ? "FG.Save.Void" : givingUp), {
    ...quiet,
    icon: "ban",
  });
  const doubling = offer(
    seen,
    { action: "doubleSave", card, doubled: !doubled },
    t(doubled ? "FG.Save.Undouble" : "FG.Save.Double"),
    quiet,
  );
  const correctable = !objectionTo({ action: "correctSave", card, mod: modOf(save) }, seen);
  const view = await saveView(card, save, seen);
  const finished = save.status === "rolled" || save.status === "settled";
  return {
    save: finished ? view : { ...view, quiet: voiding },
    followed: followedFrom(card, seen),
    declaring: seen.sender.isGM && finished && nextSteps({ id: card, type: "save", state: save }, seen),
    rulings: finished &&
      (correctable || voiding.length + doubling.length > 0) && {
        mod: correctable && signed(modOf(save)),
        buttons: [...doubling, ...voiding],
      },
  };
}

function addForgotten(button: HTMLElement, card: string): Promise<void> {
  const save = saveOn(cardOf(card, seenAsStored()));
  const name = formValues<{ forgotten: string }>(button).forgotten.trim();
  ensure(save && name, "needsName");
  const typed = {
    facts: [{ name, as: button.dataset.as === "penalty" ? "penalty" : "bonus" } as const],
    bonuses: [],
  };
  const [fact] = entriesFor(
    typed,
    save.thrower.uuid,
    save.foes.map(({ uuid }) => uuid),
  ).facts;
  ensure(fact, "itemGone");
  return send({ action: "addForgotten", card, fact });
}

export const SAVE_ACTIONS = {
  strike: singleClick((_event, button) =>
    sendOrKeep({ action: "strike", card: cardAt(button), key: button.dataset.entry ?? "" }),
  ),
  addForgotten: inForm(addForgotten),
  correct: inForm((button, card) =>
    send({ action: "correctSave", card, mod: parseNumber(formValues<{ mod: string }>(button).mod) }),
  ),
  propose: inForm((button, card) => {
    const { name, replaces } = formValues<{ name: string; replaces?: string }>(button);
    return proposeOnScreen(button.dataset.save ?? card, name, replaces || undefined);
  }),
};
