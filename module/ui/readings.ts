// The preview under a text field. It shows how each typed line will be parsed (its "reading"), and offers the others.
import { closestTo } from "../foundry/dom.ts";
import { explain, reporting } from "../foundry/notices.ts";
import { render } from "../foundry/templates.ts";
import { refusalOf, refuse } from "../rules/refusal.ts";
import type { Line } from "../text/readings.ts";
import { isTextField, type TextField } from "./fields.ts";

export interface Reader<T> {
  read(typed: string): Line<T>[];
  /** Throws a Refusal if the reading cannot be stored. */
  describe(reading: T[]): string;
}

/** For each field, the index of the reading that the user has picked, keyed by the line's text. */
const picks = new WeakMap<TextField, Map<string, number>>();
const pickFor = (field: TextField, { text }: Line<unknown>) => picks.get(field)?.get(text) ?? 0;

/** The picked readings of all the field's lines. Throws a Refusal, naming the line, if one cannot be stored. */
export function readingIn<T>(field: TextField, reader: Reader<T>): T[] {
  const lines = reader.read(field.value);
  return lines.flatMap((line) => {
    const reading = line.readings[pickFor(field, line)] ?? [];
    const refusal = refusalOf(() => reader.describe(reading));
    if (refusal && lines.length > 1) refuse("badLine", { line: line.text, why: explain(refusal) });
    if (refusal) throw refusal;
    return reading;
  });
}

function labelOf(describe: () => string): { label: string; refused: boolean } {
  let label = "";
  const refusal = refusalOf(() => (label = describe()));
  return { label: refusal ? explain(refusal) : label, refused: refusal !== null };
}

export async function showReadings<T>(field: TextField, reader: Reader<T>): Promise<void> {
  const { value } = field;
  if (!value) picks.delete(field);
  let lines: Line<T>[] = [];
  const refusal = refusalOf(() => (lines = reader.read(value)));
  const innerHTML = await render("parts/readings", {
    refusal: refusal && explain(refusal),
    lines: lines.map((line) => ({
      text: line.text,
      inDoubt: line.inDoubt,
      readings: line.readings
        .map((reading, index) => ({
          ...labelOf(() => reader.describe(reading)),
          index,
          picked: index === pickFor(field, line),
        }))
        .filter((it, _index, all) => it === all.find(({ label }) => label === it.label)),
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
    const [field, { line, index } = {}] = [
      fieldAt(event),
      closestTo(event, "[data-line][data-index]")?.dataset,
    ];
    if (!isTextField(field) || line === undefined) return;
    picks.set(field, (picks.get(field) ?? new Map<string, number>()).set(line, Number(index)));
    field.focus();
    show(field);
  });
}
