// The field on a failed Throw's card in which the GM types its consequence.
import { DeclareWindow } from "../../apps/declare/window.ts";
import { seenNow } from "../../commands/shown.ts";
import { kindOf } from "../../data/kinds.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { visible } from "../../rules/basics/typography.ts";
import { declarationFrom } from "../../rules/consequence/threats.ts";
import type { Commands } from "../../rules/model/commands.ts";
import { consequencesOf } from "../../rules/model/snapshot.ts";
import { NO_STAKES } from "../../rules/model/threat.ts";
import { readConsequence, type TypedConsequence } from "../../text/consequence.ts";
import { ensureSound } from "../../text/items.ts";
import { ensureNoSecret } from "../../text/marks.ts";
import { readConsequenceField } from "../../text/typed.ts";
import { declareOnScreen, harmOnScreen } from "../../ui/declaring.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { type Reader, readingIn, showReadings } from "../../ui/readings.ts";
import { harmTitle } from "../../world/titles.ts";

type Declare = Commands["declare"];

function describe({ kind = "", severity, level, text: name, clock }: TypedConsequence): string {
  ensureNoSecret(name);
  if (level !== undefined) ensureSound({ type: "harm", level, name });
  const what =
    level === undefined
      ? t("FG.Summary.Line", { who: kindOf(kind).label, what: name })
      : harmTitle({ level, name });
  const title = clock ? `${what} → ${clock}` : what;
  return severity ? t("FG.Summary.Card", { title, status: t(`FG.Severity.${severity}`) }) : title;
}

export const QUICK_READER: Reader<TypedConsequence> = {
  read: readConsequenceField,
  describe: ({ makes }) => makes.map(describe).join(),
};

/** The tick that a line asks for, of the clock that a threat with that line would tick. */
function tickOf({ clock, by = 0 }: TypedConsequence, targets: readonly string[]) {
  if (!clock) return undefined;
  const { tick } = declarationFrom({ ...NO_STAKES, tick: { clock, by } }, targets, seenNow());
  ensure(tick, "noClock", { name: clock });
  return tick;
}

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
  if (!field || causes.some((save) => consequencesOf(save, seenNow()).size)) return undefined;
  const [typed] = asNarrated ? [{ text: field.value }] : readingIn(field, QUICK_READER);
  if (!typed) return openForm(control, command);
  const { kind = "complication", severity, level, text }: TypedConsequence = typed;
  const said = level === undefined ? { kind, severity, text } : harmOnScreen({ level, name: text }, severity);
  const declaration = { ...said, tick: tickOf(typed, targets) };
  const declaring = sendingDrafts([field], () => declareOnScreen([declaration], { targets, causes }));
  return Promise.all([declaring, showReadings(field, QUICK_READER)]);
}
