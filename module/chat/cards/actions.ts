import { PROMPT_ACTIONS } from "../../apps/declare/prompt-actions.ts";
import { ANSWER_ACTIONS } from "../../apps/save/answer-actions.ts";
import { TableWindow } from "../../apps/table/window.ts";
import { guarded, singleClick } from "../../ui/controls.ts";
import { unfold } from "../log/folding.ts";
import { CALL_ACTIONS } from "./call.ts";
import { NEXT_STEP_ACTIONS } from "./next-steps.ts";
import { SAVE_ACTIONS } from "./save.ts";
import { SOFTENING_ACTIONS } from "./softening.ts";
import { WELCOME_ACTIONS } from "./welcome.ts";

/** What the controls on cards do, by their `data-action`. Each action is written beside the view that shows it. */
export const CARD_ACTIONS = {
  ...ANSWER_ACTIONS,
  ...SAVE_ACTIONS,
  ...CALL_ACTIONS,
  ...NEXT_STEP_ACTIONS,
  ...PROMPT_ACTIONS,
  ...SOFTENING_ACTIONS,
  ...WELCOME_ACTIONS,
  openTable: guarded(TableWindow.show),
  unfold: singleClick((_event, button) => unfold(button)),
};
