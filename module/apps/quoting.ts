// Text that was typed and has nowhere to go is quoted in a notice that stays up, so that it can be copied.
import { plainText } from "../foundry/dom.ts";
import { notify } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { visible } from "../rules/text/typography.ts";
import { isEdited, isTextField } from "./fields.ts";

/** A notice shows no line breaks, so a dot stands between lines, as it does between fields. */
function quote(key: string, texts: readonly string[], title = ""): void {
  const lines = [...new Set(texts)].flatMap((text) => text.split("\n"));
  const text = lines.map(visible).filter(Boolean).join(" · ");
  if (text) notify("warning", t(key, { title, text }), { permanent: true });
}

/** For what was written in a window that will not open again. */
export const tellOfUnsent = (texts: readonly string[], title: string) =>
  quote("FG.Notice.WindowOver", texts, title);

/** For text that was refused, and has no field to go back into. */
export const tellOfRefused = (...texts: string[]) => quote("FG.Notice.NotStored", texts);

/** For text whose field was not drawn again. */
export const tellOfFieldless = (texts: readonly string[]) => quote("FG.Notice.FieldGone", texts);

const quoted = new WeakSet<Element>();

/** For a field or a rich-text editor that has just been taken off the page. It is quoted once. */
export function tellOfLostText(field: HTMLElement & { value: unknown }): void {
  if (quoted.has(field) || field.ariaBusy || (isTextField(field) && !isEdited(field))) return;
  quoted.add(field);
  tellOfFieldless([isTextField(field) ? field.value : plainText(String(field.value))]);
}
