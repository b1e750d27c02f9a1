import { oddsView, partsOf, RESULT_ICONS } from "../apps/save/view.ts";
import { signed, t } from "../foundry/words.ts";
import { consequencesOf } from "../rules/consequence/grit.ts";
import { objectionTo } from "../rules/decide.ts";
import { lessonOf, takesOwnPenalty } from "../rules/learning.ts";
import { refusalOf } from "../rules/refusal.ts";
import { fails, type Dice } from "../rules/result.ts";
import { modOf, readingOf, revisionOf, type RolledSave, type Save } from "../rules/save/state.ts";
import { isThrower } from "../rules/save/terms.ts";
import type { World } from "../rules/world.ts";
import { blowTitle, namesOf, saveTitle } from "../table/titles.ts";
import { narrated, offer } from "./buttons.ts";
import { withLinks } from "./links.ts";

const FACES = ["one", "two", "three", "four", "five", "six"];

const diceView = (dice: Dice) => dice.map((face) => ({ face, icon: FACES[face - 1] }));

async function rollView(save: RolledSave, isResist: boolean) {
  const { result, total, outcome, opposition, overridden } = readingOf(save);
  const verdict = fails(result) ? "fails" : "succeeds";
  const row = save.table?.rows[result];
  const meaning = isResist
    ? `FG.Resist.${verdict}`
    : save.binary && !save.table
      ? `FG.Binary.${verdict}`
      : `FG.Meaning.${result}`;
  return {
    ...{ result, total, label: t(`FG.Result.${result}`), icon: RESULT_ICONS[result] },
    dice: diceView(save.dice),
    mod: signed(modOf(save)),
    outcome: signed(outcome),
    against: save.against && { dice: diceView(save.against), mod: signed(save.modifier), total: opposition },
    meaning: row ? await withLinks(row) : foundry.utils.escapeHTML(t(meaning)),
    notes: [
      overridden && t(result === "crit" ? "FG.Save.NaturalCrit" : "FG.Save.NaturalFumble"),
      save.doubled && t(result === "crit" ? "FG.Save.TwiceAsGood" : "FG.Save.TwiceAsBad"),
    ].filter(Boolean),
  };
}

export function lessonView(id: string, world: World) {
  if (refusalOf(() => lessonOf(id, world))) return false;
  return {
    save: id,
    again: world.followers(id).some((card) => card.type === "proposal"),
    forGM: world.sender.isGM,
  };
}

/** A Save as it is shown on its own card, and as the Resist inside a consequence. */
export async function saveView(card: string, save: Save, world: World, isResist = false) {
  const open = save.status === "open" || save.status === "locked";
  const allows = (key: string) => !objectionTo({ action: "strike", card, key }, world);
  const mine = isThrower(save, world) && !world.sender.isGM;
  const roll = {
    icon: "dice",
    does: "roll",
    look: mine ? "primary" : undefined,
    explained: ["noGrit", "gritPromised"],
  } as const;
  const join = mine ? "FG.Save.Invoke" : world.sender.isGM ? "FG.Save.Adjust" : "FG.Save.Help";
  return {
    status: save.status,
    title: saveTitle(save),
    tags: [
      isResist
        ? t("FG.Resist.By", { name: save.thrower.name })
        : t(save.skill ? "FG.Save.Throw" : "FG.Save.Kicker"),
      save.binary && !isResist && t("FG.Save.Binary"),
      save.opposed && t("FG.Save.OpposedAt", { modifier: signed(save.modifier) }),
    ].filter(Boolean),
    attempt: save.attempt,
    foes: save.foes.length > 0 && t("FG.Save.Facing", { names: namesOf(save.foes) }),
    parts:
      save.status === "void" || save.status === "settled"
        ? []
        : partsOf(save, world, open ? allows : undefined),
    odds: open && oddsView(save),
    roll: save.status === "rolled" && (await rollView(save, isResist)),
    settled: save.status === "settled" && {
      label: t(`FG.Save.Settled.${save.settled}`),
      result: save.settled === "trivial" ? "pass" : "failure",
      why: save.because ? t("FG.Save.Because", { fact: save.because }) : t("FG.Save.NoDice"),
    },
    notice: (save.status === "void" || save.status === "locked") && t(`FG.Save.Notice.${save.status}`),
    hint: open && mine && save.factsCount && t(takesOwnPenalty(save) ? "FG.Learn.Open" : "FG.Learn.Hint"),
    buttons: [
      ...offer(world, { action: "addBonus", card, bonus: { value: 1 } }, join, {
        icon: "hand-point-up",
        does: "join",
        explained: ["tooManyEntries"],
      }).map((button) => ({ ...button, why: undefined })),
      ...offer(world, { action: "lockSave", card, revision: revisionOf(save) }, "FG.Save.Roll", roll),
    ],
    quiet: offer(world, { action: "unlockSave", card }, "FG.Save.Unlock", {
      icon: "lock-open",
      look: "quiet",
    }),
    lesson: lessonView(card, world),
  };
}

function hasFailed(save: Save): boolean {
  return save.status === "rolled"
    ? fails(readingOf(save).result)
    : save.status === "settled" && save.settled === "impossible";
}

/** C1: what the GM can declare from this Save. */
function declaringView(card: string, save: Save, world: World) {
  const own = narrated([save.thrower.uuid], { causes: [card] });
  const fresh = consequencesOf(card, world).size === 0;
  const quick = hasFailed(save) && fresh;
  const failed = world
    .followers(save.group)
    .flatMap((it) => (it.type === "save" && hasFailed(it.state) ? { ...it.state, id: it.id } : []));
  const all = narrated(
    failed.map((it) => it.thrower.uuid),
    { causes: failed.map((it) => it.id) },
  );
  const foes = save.foes.map((foe) => foe.uuid).filter((uuid) => world.holder(uuid));
  const form = { does: "openDeclare", icon: "bolt" };
  const succeeded = !hasFailed(save) && foes.length > 0;
  const label = quick ? "FG.Declare.More" : fresh ? "FG.Declare.Open" : "FG.Declare.Another";
  return {
    quick: quick && !objectionTo(own, world) && JSON.stringify(own),
    buttons: [
      ...(quick ? offer(world, own, "FG.Consequence.AsNarrated", { does: "narrated", icon: "comment" }) : []),
      ...offer(world, own, label, {
        ...form,
        icon: quick ? "sliders" : "bolt",
        look: quick ? undefined : "quiet",
      }),
      ...(quick && failed.length > 1
        ? offer(world, all, "FG.Declare.AllWhoFailed", { ...form, icon: "users" })
        : []),
      ...(succeeded
        ? offer(world, narrated(foes, { causes: [card] }), "FG.Declare.OnFoe", { ...form, icon: "burst" })
        : []),
    ],
  };
}

export async function saveCard(card: string, save: Save, world: World) {
  const doubled = save.status === "rolled" && save.doubled;
  const quiet = { look: "quiet" } as const;
  const voiding = offer(
    world,
    { action: "voidSave", card },
    world.sender.isGM ? "FG.Save.Void" : "FG.Save.TakeBack",
    { ...quiet, icon: "ban" },
  );
  const doubling = offer(
    world,
    { action: "doubleSave", card, doubled: !doubled },
    doubled ? "FG.Save.Undouble" : "FG.Save.Double",
    quiet,
  );
  const correctable = !objectionTo({ action: "correctSave", card, mod: modOf(save) }, world);
  const view = await saveView(card, save, world);
  const finished = save.status === "rolled" || save.status === "settled";
  return {
    save: finished ? view : { ...view, quiet: [...view.quiet, ...voiding] },
    followed: [...consequencesOf(card, world).values()].map((it) => blowTitle(it.declared)),
    declaring: world.sender.isGM && declaringView(card, save, world),
    rulings: finished &&
      (correctable || voiding.length + doubling.length > 0) && {
        mod: correctable && signed(modOf(save)),
        buttons: [...doubling, ...voiding],
      },
  };
}
