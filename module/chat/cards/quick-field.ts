// The field on a failed Throw's card in which the GM types its consequence.
import { DeclareWindow } from "../../apps/declare/window.ts";
import { shownSnapshot } from "../../commands/shown.ts";
import { kindOf } from "../../data/kinds.ts";
import { t } from "../../foundry/words.ts";
import type { Commands } from "../../rules/commands.ts";
import { consequencesOf } from "../../rules/consequence/grit.ts";
import { refusalOf } from "../../rules/refusal.ts";
import { readConsequence, type TypedConsequence } from "../../text/consequence.ts";
import { ensureNoSecret, ensureSound } from "../../text/items.ts";
import { declareOnScreen, harmOnScreen } from "../../ui/declaring.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { type Reader, readingIn, showReadings } from "../../ui/readings.ts";
import { harmTitle } from "../../world/titles.ts";

type Declare = Commands["declare"];

export const QUICK_READER: Reader<TypedConsequence> = {
  read: readConsequence,
  describe([{ kind = "", level, text: name } = { text: "" }]) {
    ensureNoSecret(name);
    if (level === undefined) return t("FG.Summary.Line", { who: kindOf(kind).label, what: name });
    ensureSound({ level, name });
    return harmTitle({ level, name });
  },
};

/** The field whose text this control uses. */
const fieldBeside = (control: HTMLElement) =>
  control.closest(".fg-declaring")?.querySelector<HTMLInputElement>("[name=declaration]");

/** Opens the Declare window, filled in with what is typed in the field. */
export function openForm(control: HTMLElement, { targets, causes, escalates }: Declare): Promise<unknown> {
  const field = fieldBeside(control);
  let typed: Partial<TypedConsequence> = { text: field?.value };
  if (field) refusalOf(() => ([typed = {}] = readingIn(field, QUICK_READER)));
  // Text whose likeliest reading is narration leaves the kind for the form to suggest.
  const kind =
    typed.kind === "harm" || readConsequence(field?.value ?? "")[0]?.readings[0]?.[0]?.kind === "harm"
      ? typed.kind
      : undefined;
  return new DeclareWindow({ targets, causes, escalates, ...typed, kind, onCard: field?.value }).open();
}

/** Declares what is typed, unless the Throw has a consequence: a second Enter can come before the field is removed. */
export async function declareTyped(
  control: HTMLElement,
  command: Declare,
  { asNarrated = false } = {},
): Promise<unknown> {
  const { targets, causes } = command;
  const field = fieldBeside(control);
  if (!field || causes.some((save) => consequencesOf(save, shownSnapshot()).size)) return undefined;
  const [typed] = asNarrated ? [{ text: field.value }] : readingIn(field, QUICK_READER);
  if (!typed) return openForm(control, command);
  const { level, text }: TypedConsequence = typed;
  const declaration =
    level === undefined ? { kind: "complication", text } : harmOnScreen({ level, name: text });
  const declaring = sendingDrafts([field], () => declareOnScreen([declaration], { targets, causes }));
  return Promise.all([declaring, showReadings(field, QUICK_READER)]);
}
