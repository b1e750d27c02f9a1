import type { Commands } from "../commands.ts";
import { stands } from "../consequence/state.ts";
import { ensure } from "../refusal.ts";
import { update, type CardEvent, type Step } from "../steps.ts";
import { cardOf, ensureGM, type World } from "../world.ts";
import { agreedMod, modOf, readingOf, type Save } from "./state.ts";
import { isThrower } from "./terms.ts";

const write = (id: string, state: Save, event: CardEvent): Step[] => [
  update({ id, type: "save", state }, event),
];

function saveOf(id: string, world: World): Save {
  const card = cardOf(id, world);
  ensure(card.type === "save", "notASave");
  return card.state;
}

function ensureNothingFollowed(id: string, world: World): void {
  const followed = world.followers(id).some((card) => {
    if (card.type === "consequence") return stands(card.state);
    return card.state.status === "open" || card.state.status === "gained";
  });
  ensure(!followed, "saveFollowed");
}

/** S1. */
export function settleSave({ card, as, because }: Commands["settleSave"], world: World): Step[] {
  ensureGM(world);
  const save = saveOf(card, world);
  ensure(save.status === "open", save.status === "locked" ? "saveLocked" : "saveClosed");
  return write(card, { ...save, status: "settled", settled: as, because }, "saveSettled");
}

export function correctSave({ card, mod }: Commands["correctSave"], world: World): Step[] {
  ensureGM(world);
  const save = saveOf(card, world);
  ensure(save.status === "rolled", "saveNotRolled");
  ensureNothingFollowed(card, world);
  if (mod === modOf(save)) return [];
  const corrected = { ...save, correction: mod - agreedMod(save) };
  const doubled = save.doubled && readingOf(corrected).result === readingOf(save).result;
  return write(card, { ...corrected, doubled }, "saveCorrected");
}

/** S5: a binary Crit may be twice as good, and a Fumble twice as bad. */
export function doubleSave({ card, doubled }: Commands["doubleSave"], world: World): Step[] {
  ensureGM(world);
  const save = saveOf(card, world);
  ensure(save.status === "rolled", "saveNotRolled");
  ensure(save.binary && ["crit", "fumble"].includes(readingOf(save).result), "cannotDouble");
  return write(card, { ...save, doubled }, "saveCorrected");
}

/** The GM may void any Save that nothing has followed from; a thrower may take back one that they opened. */
export function voidSave({ card }: Commands["voidSave"], world: World): Step[] {
  const save = saveOf(card, world);
  const takesBack = save.status === "open" && !save.fixed.length && isThrower(save, world);
  if (!takesBack) ensureGM(world);
  ensure(save.status !== "void", "saveClosed");
  ensureNothingFollowed(card, world);
  return write(card, { ...save, status: "void" }, "saveVoided");
}
