// The preview under a text field. It shows what each typed line will make, with the switches that rewrite that line.
import { closestTo } from "../foundry/dom.ts";
import { explain, reporting } from "../foundry/notices.ts";
import { render } from "../foundry/templates.ts";
import { t } from "../foundry/words.ts";
import { refusalOf, refuse } from "../rules/basics/refusal.ts";
import { cleaned, edited } from "../text/outline.ts";
import type { Typed } from "../text/typed.ts";
import { isTextField, type TextField } from "./fields.ts";

export interface Reader<T> {
  read(typed: string): Typed<T>[];
  /** Throws a Refusal if what the line makes cannot be stored. */
  describe(line: Typed<T>): string;
}

/** What all the field's lines make. Throws a Refusal, naming the line, if one cannot be stored. */
export function readingIn<T>(field: TextField, reader: Reader<T>): T[] {
  const lines = reader.read(field.value);
  return lines.flatMap((line) => {
    const refusal = refusalOf(() => reader.describe(line));
    if (refusal && lines.length > 1) refuse("badLine", { line: line.text, why: explain(refusal) });
    if (refusal) throw refusal;
    return line.makes;
  });
}

function labelOf(describe: () => string): { label: string; refused: boolean } {
  let label = "";
  const refusal = refusalOf(() => (label = describe()));
  return { label: refusal ? explain(refusal) : label, refused: refusal !== null };
}

export async function showReadings<T>(field: TextField, reader: Reader<T>): Promise<void> {
  const { value } = field;
  let lines: Typed<T>[] = [];
  const refusal = refusalOf(() => (lines = reader.read(value)));
  const innerHTML = await render("parts/readings", {
    refusal: refusal && explain(refusal),
    lines: lines.map((line) => ({
      text: line.text,
      ...labelOf(() => reader.describe(line)),
      switches: line.switches.map(({ name }) => ({ name, label: t(`FG.Reading.Switch.${name}`) })),
    })),
  });
  const place = field.closest(".fg-typed")?.querySelector("[data-live]");
  if (place && field.value === value) place.innerHTML = innerHTML.trim();
}

/** Keeps the preview current in each `.fg-typed` under `root` that holds one of these `fields` and a `[data-live]` preview. */
export function followTyping<T>(
  root: HTMLElement,
  fields: string,
  readerOf: (field: TextField) => Reader<T>,
): void {
  const fieldAt = (event: Event) => closestTo(event, ".fg-typed")?.querySelector(fields);
  const show = (field: unknown) =>
    isTextField(field) && void reporting(() => showReadings(field, readerOf(field)));
  root.addEventListener("input", (event) => show(fieldAt(event)));
  // A restored draft has no preview yet. An existing one is not rendered again, which would remove a button mid-click.
  root.addEventListener(
    "change",
    (event) => !closestTo(event, ".fg-typed")?.querySelector("[data-live] *") && show(fieldAt(event)),
  );
  root.addEventListener("click", (event) => {
    const [field, button] = [fieldAt(event), closestTo(event, "[data-switch]")];
    if (!isTextField(field) || !button) return;
    const line = readerOf(field).read(field.value)[Number(button.dataset.line)];
    const chosen = line?.switches.filter(({ name }) => name === button.dataset.switch) ?? [];
    field.value = edited(cleaned(field.value), chosen);
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
