// Two people can type in the same field. The later write wins, and its writer is told what it replaced.
import { t } from "../foundry/words.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { parseChange, parseNumber } from "../text/numbers.ts";

/** Each field's stored value at the moment when the user began to type in it. */
export const storedWhenTypingBegan = new WeakMap<Element, string>();

/** The notice to show if the field's text replaces a value that someone else stored while the user was typing. */
export function typedOverNotice(field: HTMLInputElement | HTMLTextAreaElement): string | undefined {
  const before = storedWhenTypingBegan.get(field);
  storedWhenTypingBegan.delete(field);
  if (before === undefined) return undefined;
  const { defaultValue: text, value: own, ariaLabel, labels } = field;
  const read = (it: string) => ("number" in field.dataset ? unlessRefused(() => parseNumber(it)) : it.trim());
  // A relative change such as "+1" applies to whatever is stored, so it overwrites nothing.
  const isChange = field.dataset.number === "change" && unlessRefused(() => "by" in parseChange(own));
  if (!text || isChange || [before, own].map(read).includes(read(text))) return undefined;
  return t("FG.Notice.TypedOver", {
    field: ariaLabel ?? labels?.[0]?.firstElementChild?.textContent ?? "",
    text,
    own,
  });
}
