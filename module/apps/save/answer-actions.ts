import { sendOrKeep } from "../../commands/by-post.ts";
import { claimResist } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { throwShared } from "../../commands/throwing.ts";
import type { Entered } from "../../dice/entered.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { consequenceOf } from "../../rules/consequence/landing.ts";
import { skillToResist } from "../../rules/consequence/resisting.ts";
import { saveOn } from "../../rules/model/cards.ts";
import type { Commands } from "../../rules/model/commands.ts";
import { cardOf } from "../../rules/model/snapshot.ts";
import { guarded } from "../../ui/controls.ts";
import { declareOnScreen } from "../../ui/declaring.ts";
import { commandOn, commandOfAction } from "../../ui/forms.ts";
import { askForDice } from "./real-dice.ts";
import { faceTargetedFoes } from "./session.ts";
import { SaveWindow } from "./window.ts";

function roll({ card, revision }: Commands["sendDice"], entered?: Entered): Promise<void> {
  faceTargetedFoes(card);
  // An open window may hold a number that is typed and not yet added.
  return SaveWindow.openOn(card)?.roll(entered) ?? throwShared(card, revision, { entered, mayKeep: true });
}

/** The actions of buttons that carry a `data-command`, shared by cards, sheets and the Table. */
export const ANSWER_ACTIONS = {
  send: guarded((_event, button) => sendOrKeep(commandOn(button))),
  join: guarded((_event, button) => SaveWindow.join(commandOfAction("addBonus", button).card)),
  roll: guarded((_event, button) => roll(commandOfAction("sendDice", button))),
  enterDice: guarded(async (_event, button) => {
    const command = commandOfAction("sendDice", button);
    const save = saveOn(cardOf(command.card, seenNow()));
    ensure(save, "saveClosed");
    await roll(command, await askForDice(save));
  }),
  resist: guarded((_event, button) => {
    const { card, draft } = commandOfAction("resist", button);
    const seen = seenNow();
    const skill = skillToResist(consequenceOf(card, seen), draft.actor, seen);
    // The window opens optimistically, and closes if the claim to Resist is refused.
    return Promise.all([claimResist(card, { ...draft, ...skill }, sendOrKeep), SaveWindow.join(card)]);
  }),
  declareOffered: guarded((_event, button) => {
    const { blows, ...on } = commandOfAction("declare", button);
    return declareOnScreen(blows, { ...on, inPrivate: on.inPrivate === true || undefined });
  }),
};
