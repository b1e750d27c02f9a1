// Two people can type in one field. The later text is stored, and its writer is told what it has replaced.
import { t } from "../foundry/words.ts";
import { unlessRefused } from "../rules/refusal.ts";
import { parseChange, parseNumber } from "../rules/text/numbers.ts";

/** What was stored when the typing in a field began. */
export const begunOver = new WeakMap<Element, string>();

/** What to say if the field's text replaces one that someone else has stored since then. */
export function typedOverNotice(field: HTMLInputElement | HTMLTextAreaElement): string | undefined {
  const before = begunOver.get(field);
  begunOver.delete(field);
  if (before === undefined) return undefined;
  const { defaultValue: text, value: own, ariaLabel, labels } = field;
  const read = (it: string) => ("number" in field.dataset ? unlessRefused(() => parseNumber(it)) : it.trim());
  // A change such as "+1" goes on from whatever is stored.
  const isChange = field.dataset.number === "change" && unlessRefused(() => "by" in parseChange(own));
  if (!text || isChange || [before, own].map(read).includes(read(text))) return undefined;
  return t("FG.Notice.TypedOver", {
    field: ariaLabel ?? labels?.[0]?.firstElementChild?.textContent ?? "",
    text,
    own,
  });
}
