import { claimResist, send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { throwShared } from "../../commands/throwing.ts";
import { consequenceOf } from "../../rules/consequence/landing.ts";
import { skillToResist } from "../../rules/consequence/resisting.ts";
import { guarded } from "../../ui/controls.ts";
import { declareOnScreen } from "../../ui/declaring.ts";
import { commandOn, expected } from "../../ui/forms.ts";
import { faceTargetedFoes } from "./session.ts";
import { SaveWindow } from "./window.ts";

/** The actions of buttons that carry a `data-command`, shared by cards, sheets and the Table. */
export const ANSWER_ACTIONS = {
  send: guarded((_event, button) => send(commandOn(button))),
  join: guarded((_event, button) => SaveWindow.join(expected("addBonus", button).card)),
  roll: guarded((_event, button) => {
    const { card, revision } = expected("sendDice", button);
    faceTargetedFoes(card);
    // An open window may hold a number that is typed and not yet added.
    return SaveWindow.openOn(card)?.roll() ?? throwShared(card, revision);
  }),
  resist: guarded((_event, button) => {
    const { card, draft } = expected("resist", button);
    const seen = seenNow();
    const skill = skillToResist(consequenceOf(card, seen), draft.actor, seen);
    // The window opens optimistically, and closes if the claim to Resist is refused.
    return Promise.all([claimResist(card, { ...draft, ...skill }), SaveWindow.join(card)]);
  }),
  declareOffered: guarded((_event, button) => {
    const { blows, ...on } = expected("declare", button);
    return declareOnScreen(blows, { ...on, inPrivate: on.inPrivate === true || undefined });
  }),
};
