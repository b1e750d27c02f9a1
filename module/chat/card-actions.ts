import { claimResist, declare, propose, send, type NewDeclaration } from "../api/actions.ts";
import { throwShared } from "../api/throwing.ts";
import { guarded, singleClick } from "../apps/controls.ts";
import { DeclareWindow } from "../apps/declare-window.ts";
import { formValues } from "../apps/forms.ts";
import { HandoutWindow } from "../apps/handout-window.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { openSheet, SYSTEM } from "../foundry/system.ts";
import { readCommand, type Action, type Commands, type Edits } from "../rules/commands.ts";
import { ensure } from "../rules/refusal.ts";
import { parseHarm } from "../rules/text/consequence.ts";
import { parseNumber } from "../rules/text/numbers.ts";

const commandOn = ({ dataset }: HTMLElement) => readCommand(JSON.parse(dataset.command ?? "null"));

function expected<A extends Action>(action: A, control: HTMLElement): Commands[A] {
  const command = commandOn(control);
  ensure(command.action === action, "malformed", { field: "action" });
  return command as Commands[A];
}

function declareFrom(control: HTMLElement, declaration: NewDeclaration) {
  const { targets, causes } = expected("declare", control);
  return declare([declaration], { targets, causes });
}

function openDeclare(control: HTMLElement, typed = ""): Promise<unknown> {
  const { targets, causes, escalates } = expected("declare", control);
  const harm = parseHarm(typed);
  const start = harm ? { kind: "harm", level: harm.level, text: harm.name } : { text: typed };
  return new DeclareWindow({ targets, causes, escalates, ...start }).open();
}

const typedOn = (control: HTMLElement) =>
  control.closest(".fg-card")?.querySelector<HTMLInputElement>("[name=declaration]")?.value;

function softeningOn(button: HTMLElement): Edits {
  const {
    to,
    text,
    name = "",
    gear,
    fact,
  } = formValues<{ to: string; text: string; name?: string; gear?: boolean; fact?: boolean }>(button);
  if (to === "avoid") return { avoid: true, text };
  const spared = { gear: gear ? undefined : [], fact: fact ? undefined : { name: "" } };
  if (to === "minor") return { ...spared, text, severity: to };
  return { ...spared, text, harm: parseHarm(name) ?? { level: Number(to), name } };
}

async function openJournal({ dataset }: HTMLElement): Promise<void> {
  await openSheet(await game.packs.get(`${SYSTEM}.journals`)?.getDocument(dataset.journal ?? ""));
}

/** An action that is given its control and the id of its card. */
const onCard = (handler: (control: HTMLElement, card: string) => unknown) =>
  guarded(function (this: { id: string }, _event, control) {
    return handler(control, this.id);
  });

/** What the controls on cards do, by their `data-action`. */
export const CARD_ACTIONS = {
  send: onCard((button) => send(commandOn(button))),
  strike: singleClick(function (this: { id: string }, _event, { dataset }) {
    return send({ action: "strike", card: this.id, key: dataset.entry ?? "" });
  }),
  join: onCard((_button, card) => SaveWindow.join(card)),
  roll: onCard((button, card) => throwShared(card, expected("sendDice", button).revision)),
  correct: onCard((button, card) =>
    send({ action: "correctSave", card, mod: parseNumber(formValues<{ mod: string }>(button).mod) }),
  ),
  resist: onCard(async (button, card) => {
    // The window opens on the claim as it is foreseen, and closes if that is refused.
    await Promise.all([claimResist(card, expected("resist", button).draft), SaveWindow.join(card)]);
  }),
  soften: onCard((button, card) => send({ action: "soften", card, edits: softeningOn(button) })),
  propose: onCard((button, card) =>
    propose(button.dataset.save ?? card, formValues<{ name: string }>(button).name),
  ),
  narrated: onCard((button) => declareFrom(button, { kind: "complication", text: typedOn(button) })),
  declareTyped: onCard((button) => {
    const text = typedOn(button)?.trim();
    if (!text) return openDeclare(button);
    const harm = parseHarm(text);
    return declareFrom(button, harm ? { kind: "harm", harm } : { kind: "complication", text });
  }),
  openDeclare: onCard((button) => openDeclare(button, typedOn(button))),
  openJournal: onCard(openJournal),
  handOut: onCard(() => new HandoutWindow().open()),
};
