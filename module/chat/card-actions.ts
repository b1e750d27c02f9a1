import { claimResist, send } from "../api/actions.ts";
import { throwShared } from "../api/throwing.ts";
import { entriesFor } from "../api/typed-save.ts";
import { guarded, singleClick } from "../apps/controls.ts";
import { formValues } from "../apps/forms.ts";
import { HandoutWindow } from "../apps/handout-window.ts";
import { proposeOnScreen } from "../apps/privacy.ts";
import { faceTargets } from "../apps/save/session.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { openSheet, SYSTEM } from "../foundry/system.ts";
import { saveOn } from "../rules/cards.ts";
import { readCommand, type Action, type Commands, type Edits } from "../rules/commands.ts";
import { suggestedSeverity } from "../rules/consequence/declaration.ts";
import { ensure } from "../rules/refusal.ts";
import { cardOf } from "../rules/snapshot.ts";
import { harmIn } from "../rules/text/consequence.ts";
import { parseNumber } from "../rules/text/numbers.ts";
import { declareTyped, openForm } from "./quick-field.ts";

const commandOn = ({ dataset }: HTMLElement) => readCommand(JSON.parse(dataset.command ?? "null"));

function expected<A extends Action>(action: A, control: HTMLElement): Commands[A] {
  const command = commandOn(control);
  ensure(command.action === action, "malformed", { field: "action" });
  return command as Commands[A];
}

interface Softening {
  to: string;
  text: string;
  instead: string;
  name?: string;
  gear?: boolean;
  fact?: boolean;
}

/** An empty field leaves the GM's narration as it was. Beside Harm, which has a name, it takes the note away. */
function softeningOn(button: HTMLElement): Edits {
  const { to, text, instead, name = "", gear, fact } = formValues<Softening>(button);
  if (to === "avoid") return { avoid: true, text: instead };
  const spared = { gear: gear ? undefined : [], fact: fact ? undefined : { name: "" } };
  if (to === "minor") return { ...spared, text: text.trim() || undefined, severity: to };
  const harm = harmIn(name) ?? { level: Number(to), name };
  return {
    ...spared,
    text,
    harm,
    severity: suggestedSeverity([], harm.level) === "minor" ? "minor" : undefined,
  };
}

function addForgotten(button: HTMLElement, card: string): Promise<void> {
  const save = saveOn(cardOf(card, snapshotFor()));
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

async function openJournal({ dataset }: HTMLElement): Promise<void> {
  await openSheet(await game.packs.get(`${SYSTEM}.journals`)?.getDocument(dataset.journal ?? ""));
}

/** An action that is given its control and the id of its card. */
const onCard = (handler: (control: HTMLElement, card: string) => unknown) =>
  guarded(function (this: { id: string }, _event, control) {
    return handler(control, this.id);
  });

/** The same for a form that stays on its card, and shows what is stored again once its action is done. */
const inForm = (handler: (control: HTMLElement, card: string) => Promise<unknown>) =>
  onCard(async (control, card) => {
    await handler(control, card);
    control.closest("form")?.reset();
  });

/** What the controls on cards do, by their `data-action`. */
export const CARD_ACTIONS = {
  send: onCard((button) => send(commandOn(button))),
  strike: singleClick(function (this: { id: string }, _event, { dataset }) {
    return send({ action: "strike", card: this.id, key: dataset.entry ?? "" });
  }),
  join: onCard((_button, card) => SaveWindow.join(card)),
  roll: onCard((button, card) => {
    faceTargets(card);
    return throwShared(card, expected("sendDice", button).revision);
  }),
  addForgotten: inForm(addForgotten),
  correct: inForm((button, card) =>
    send({ action: "correctSave", card, mod: parseNumber(formValues<{ mod: string }>(button).mod) }),
  ),
  resist: onCard(async (button, card) => {
    // The window opens on the claim as it is foreseen, and closes if that is refused.
    await Promise.all([claimResist(card, expected("resist", button).draft), SaveWindow.join(card)]);
  }),
  soften: onCard((button, card) => send({ action: "soften", card, edits: softeningOn(button) })),
  propose: onCard((button, card) =>
    proposeOnScreen(button.dataset.save ?? card, formValues<{ name: string }>(button).name),
  ),
  narrated: onCard((button) => declareTyped(button, expected("declare", button), { asNarrated: true })),
  declareTyped: onCard((button) => declareTyped(button, expected("declare", button))),
  openDeclare: onCard((button) => openForm(button, expected("declare", button))),
  openJournal: onCard(openJournal),
  handOut: onCard(() => new HandoutWindow().open()),
};
