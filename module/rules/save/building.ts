import { openModeOf, rollModeOf } from "../audience.ts";
import { saveOn, withSave } from "../cards.ts";
import type { Commands } from "../commands.ts";
import { afterResistRoll } from "../consequence/resisting.ts";
import { ensure } from "../refusal.ts";
import { cardOf, type Snapshot } from "../snapshot.ts";
import { privateTo, type Step, update } from "../steps.ts";
import { agreedMod, FIXABLE, type OpenSave, rolled } from "./state.ts";
import { adjusted, isThrower, opened, revised, withBonus, withFact, withoutEntry } from "./terms.ts";

function unrolled(id: string, snapshot: Snapshot) {
  const card = cardOf(id, snapshot);
  const save = saveOn(card);
  ensure(save?.status === "open", "saveClosed");
  return { card, save };
}

function change(id: string, snapshot: Snapshot, edit: (save: OpenSave) => OpenSave): Step[] {
  const { card, save } = unrolled(id, snapshot);
  return [update(withSave(card, revised(edit(save), snapshot)), "saveChanged")];
}

export function openSave(
  { saves, mode: chosen = "public" }: Commands["openSave"],
  snapshot: Snapshot,
): Step[] {
  ensure(saves.length, "noThrower");
  const mode = openModeOf(chosen, snapshot.sender);
  return saves.map(({ card, draft }) => {
    const save = opened(draft, snapshot);
    const state: OpenSave = {
      ...save,
      mode,
      // If the GM names no foe, the foes stay open, so that the thrower can target one.
      fixed: snapshot.sender.isGM ? FIXABLE.filter((term) => term !== "foes" || save.foes.length) : [],
      group: saves.length > 1 ? snapshot.commandId : "",
    };
    const audience = mode !== "public" && { audience: privateTo([save.thrower], snapshot) };
    return { do: "post", card: { id: card, type: "save", state }, events: ["saveOpened"], ...audience };
  });
}

export const invoke = ({ card, fact }: Commands["invoke"], snapshot: Snapshot) =>
  change(card, snapshot, (save) => withFact(save, fact, snapshot));

export const addBonus = ({ card, bonus }: Commands["addBonus"], snapshot: Snapshot) =>
  change(card, snapshot, (save) => withBonus(save, bonus, snapshot));

export const strike = ({ card, key }: Commands["strike"], snapshot: Snapshot) =>
  change(card, snapshot, (save) => withoutEntry(save, key, snapshot));

export function adjustSave(command: Commands["adjustSave"], snapshot: Snapshot): Step[] {
  ensure(command.binary !== false || cardOf(command.card, snapshot).type === "save", "resistIsBinary");
  return change(command.card, snapshot, (save) => adjusted(save, command, snapshot));
}

/** Records the dice, unless the Save has changed since the roller saw it. Refused dice are kept for the next try. */
export function sendDice(
  { card: id, revision, mod, mode, ...cast }: Commands["sendDice"],
  snapshot: Snapshot,
): Step[] {
  const { card, save } = unrolled(id, snapshot);
  const roller = snapshot.sender.id;
  ensure(isThrower(save, snapshot), "notOwner", { name: save.thrower.name });
  const changedByOthers = save.edits.some((edit) => edit.user !== roller && edit.revision > revision);
  ensure(!changedByOthers && mod === agreedMod(save) && (!save.opposed || cast.against), "saveChanged");
  const state = rolled(save, cast);
  const audience = { ...privateTo([save.thrower], snapshot), roller, mode: rollModeOf(save, mode) };
  const steps: Step[] =
    card.type === "consequence"
      ? afterResistRoll(id, card.state, state, snapshot)
      : [{ ...update({ id, type: "save", state }, "saveRolled"), audience }];
  return steps.map((step) => (step.do === "update" ? { ...step, rolls: cast.rolls } : step));
}
