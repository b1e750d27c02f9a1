import { fieldsOf, type Handlers } from "../apps/controls.ts";
import { DeclareWindow } from "../apps/declare-window.ts";
import { HandoutWindow } from "../apps/handout-window.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { TableWindow } from "../apps/table-window.ts";
import { SYSTEM } from "../foundry/system.ts";
import { readCommand, type Action, type Commands, type Edits } from "../rules/commands.ts";
import { ensure } from "../rules/refusal.ts";
import { parseHarm } from "../rules/typed-line.ts";
import { claimResist, declare, propose, type NewBlow } from "../table/actions.ts";
import { send } from "../table/relay.ts";
import { throwShared } from "../table/throwing.ts";

const commandOn = ({ dataset }: HTMLElement) => readCommand(JSON.parse(dataset.command ?? "null"));

function expected<A extends Action>(action: A, control: HTMLElement): Commands[A] {
  const command = commandOn(control);
  ensure(command.action === action, "malformed", { field: "action" });
  return command as Commands[A];
}

function declareFrom(control: HTMLElement, blow: NewBlow) {
  const { targets, causes } = expected("declare", control);
  return declare([blow], { targets, causes });
}

function openDeclare(control: HTMLElement, typed = ""): Promise<unknown> {
  const { targets, causes, escalates } = expected("declare", control);
  const harm = parseHarm(typed);
  const start = harm ? { kind: "harm", level: harm.level, text: harm.name } : { text: typed };
  return new DeclareWindow({ targets, causes, escalates, ...start }).open();
}

const typedOn = (control: HTMLElement) =>
  control.closest(".fg-card")?.querySelector<HTMLInputElement>("[name=blow]")?.value;

function softeningOn(form: HTMLElement): Edits {
  const fields = fieldsOf(form);
  const [to, text] = [fields.text("to"), fields.text("text")];
  if (to === "avoid") return { avoid: true, text };
  const lifted = {
    gear: fields.has("gear") ? undefined : [],
    fact: fields.has("fact") ? undefined : { name: "" },
  };
  if (to === "minor") return { ...lifted, text, severity: to };
  const typed = fields.text("name");
  return { ...lifted, text, harm: parseHarm(typed) ?? { level: Number(to), name: typed } };
}

async function openJournal({ dataset }: HTMLElement): Promise<void> {
  const journal = await game.packs.get(`${SYSTEM}.journals`)?.getDocument(dataset.journal ?? "");
  await journal?.sheet?.render(true);
}

export function cardHandlers(card: string): Handlers {
  return {
    send: (control) => send(commandOn(control)),
    strike: ({ dataset }) => send({ action: "strike", card, key: dataset.entry ?? "" }),
    join: () => SaveWindow.join(card),
    roll: (control) => throwShared(card, expected("lockSave", control).revision),
    correct: (form) => send({ action: "correctSave", card, mod: fieldsOf(form).number("mod") }),
    async resist(control) {
      await claimResist(card, expected("resist", control).draft);
      await SaveWindow.join(card);
    },
    soften: (form) => send({ action: "soften", card, edits: softeningOn(form) }),
    propose: (form) => propose(form.dataset.save ?? card, fieldsOf(form).text("name")),
    narrated: (control) => declareFrom(control, { kind: "complication", text: typedOn(control) }),
    declareTyped(form) {
      const text = fieldsOf(form).text("blow").trim();
      const harm = parseHarm(text);
      return text
        ? declareFrom(form, harm ? { kind: "harm", harm } : { kind: "complication", text })
        : openDeclare(form);
    },
    openDeclare: (control) => openDeclare(control, typedOn(control)),
    journal: openJournal,
    handOut: () => new HandoutWindow().open(),
    table: TableWindow.show,
  };
}
