// The field on the card of a failure or a Seven, in which the GM types its consequence.
import { DeclareWindow } from "../../apps/declare/window.ts";
import { seenNow } from "../../commands/shown.ts";
import { visible } from "../../rules/basics/typography.ts";
import type { Commands } from "../../rules/model/commands.ts";
import { hasItsConsequence } from "../../rules/model/snapshot.ts";
import { readConsequence, type TypedConsequence } from "../../text/consequence.ts";
import { CONSEQUENCE_READER } from "../../ui/consequence-reader.ts";
import { declareOnScreen, harmOnScreen } from "../../ui/declaring.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { readingIn, showReadings } from "../../ui/readings.ts";
import { tickTyped } from "../../world/stakes.ts";

type Declare = Commands["declare"];

/** The field whose text this control uses. */
const fieldBeside = (control: HTMLElement) =>
  control.closest(".fg-declaring")?.querySelector<HTMLInputElement>("[name=declaration]");

/** Opens the Declare window, filled in with what is typed in the field. */
export function openForm(control: HTMLElement, { targets, causes, escalates }: Declare): Promise<unknown> {
  const field = fieldBeside(control);
  const onCard = field?.value;
  const { kind, severity, level, text, clock } = readConsequence(onCard ?? "");
  // The form suggests the kind unless the line has said it. A line that names a clock is passed on as it was typed.
  const isSaid = kind !== "complication" || text !== visible(onCard ?? "");
  const typed = clock ? { text: onCard } : { kind: isSaid ? kind : undefined, severity, level, text };
  return new DeclareWindow({ targets, causes, escalates, ...typed, onCard }).open();
}

/** Declares what is typed, unless the Throw has a consequence: a second Enter can come before the field is removed. */
export async function declareTyped(
  control: HTMLElement,
  command: Declare,
  { asNarrated = false } = {},
): Promise<unknown> {
  const { targets, causes } = command;
  const field = fieldBeside(control);
  if (!field || causes.some((save) => hasItsConsequence(save, seenNow()))) return undefined;
  const [typed] = asNarrated ? [{ text: field.value }] : readingIn(field, CONSEQUENCE_READER);
  if (!typed) return openForm(control, command);
  const { kind = "complication", severity, level, text }: TypedConsequence = typed;
  const said = level === undefined ? { kind, severity, text } : harmOnScreen({ level, name: text }, severity);
  const declaration = { ...said, tick: tickTyped(typed, targets) };
  const declaring = sendingDrafts([field], () => declareOnScreen([declaration], { targets, causes }));
  return Promise.all([declaring, showReadings(field, CONSEQUENCE_READER)]);
}
