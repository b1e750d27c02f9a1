import type { Commands } from "../commands.ts";
import { afterResistRoll, ensureGritToRoll } from "../consequence/resisting.ts";
import { ensure } from "../refusal.ts";
import { update, type Step } from "../steps.ts";
import { cardOf, ensureGM, type Card, type World } from "../world.ts";
import { rolled, saveOn, type OpenSave, type Save } from "./state.ts";
import { adjusted, isThrower, opened, revised, withBonus, withFact, withoutEntry } from "./terms.ts";

/** The card with its Save replaced, wherever on the card that sits. */
function holding(card: Card, save: Save): Card {
  if (card.type !== "consequence") return { id: card.id, type: "save", state: save };
  return { ...card, state: { ...card.state, status: "resisting", resist: save } };
}

function unrolled(id: string, world: World) {
  const card = cardOf(id, world);
  const save = saveOn(card);
  ensure(save?.status === "open" || save?.status === "locked", "saveClosed");
  return { card, save };
}

function change(id: string, world: World, edit: (save: OpenSave) => OpenSave): Step[] {
  const { card, save } = unrolled(id, world);
  ensure(save.status === "open", "saveLocked");
  return [update(holding(card, revised(edit(save), world)), "saveChanged")];
}

export function openSave({ saves }: Commands["openSave"], world: World): Step[] {
  ensure(saves.length, "noThrower");
  return saves.map(({ card, draft }) => {
    const state: OpenSave = {
      ...opened(draft, world),
      fixed: world.sender.isGM ? ["skill", "opposition", "binary"] : [],
      group: saves.length > 1 ? world.cause : "",
    };
    return { do: "post", card: { id: card, type: "save", state }, events: ["saveOpened"] };
  });
}

export const invoke = ({ card, fact }: Commands["invoke"], world: World) =>
  change(card, world, (save) => withFact(save, fact, world));

export const addBonus = ({ card, bonus }: Commands["addBonus"], world: World) =>
  change(card, world, (save) => withBonus(save, bonus, world));

export const strike = ({ card, key }: Commands["strike"], world: World) =>
  change(card, world, (save) => withoutEntry(save, key, world));

export function adjustSave(command: Commands["adjustSave"], world: World): Step[] {
  ensure(command.binary !== false || cardOf(command.card, world).type === "save", "resistIsBinary");
  return change(command.card, world, (save) => adjusted(save, command, world));
}

/** Freezes the terms before any die is cast, and only as the roller last saw them. */
export function lockSave({ card: id, revision }: Commands["lockSave"], world: World): Step[] {
  const { card, save } = unrolled(id, world);
  const { sender } = world;
  ensure(isThrower(save, world), "notOwner", { name: save.thrower.name });
  ensure(save.status === "open" || save.roller === sender.id, "saveLocked");
  if (card.type === "consequence") ensureGritToRoll(id, save, world);
  if (save.status === "locked") return [];
  ensure(!save.edits.some((edit) => edit.user !== sender.id && edit.revision > revision), "saveChanged");
  return [update(holding(card, { ...save, status: "locked", roller: sender.id }))];
}

export function sendDice({ card: id, dice, against, mode }: Commands["sendDice"], world: World): Step[] {
  const { card, save } = unrolled(id, world);
  ensure(save.status === "locked" && save.roller === world.sender.id, "notYourRoll");
  ensure(!save.opposed || against, "malformed", { field: "against" });
  const state = rolled(save, dice, against ?? null);
  if (card.type === "consequence") return afterResistRoll(id, card.state, state, world);
  return [{ ...update({ id, type: "save", state }, "saveRolled"), audience: { mode, roller: save.roller } }];
}

/** For a roller who locked the Save and then dropped out. */
export function unlockSave({ card: id }: Commands["unlockSave"], world: World): Step[] {
  ensureGM(world);
  const { card, save } = unrolled(id, world);
  ensure(save.status === "locked", "saveNotLocked");
  return [update(holding(card, { ...save, status: "open" }), "saveChanged")];
}
