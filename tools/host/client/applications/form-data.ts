import type { Data } from "../../common/objects.ts";

type Field = HTMLInputElement;

function cast(value: unknown, type: string | undefined): unknown {
  if (Array.isArray(value)) return value.map((inner) => cast(inner, type));
  if (value === null) return null;
  if (type === "Number") return value === "" ? null : Number(value);
  if (type === "Boolean") return value === true || value === "true";
  return type === "JSON" ? JSON.parse(String(value)) : value;
}

function valueOf(field: Field): unknown {
  const { type, dataset } = field;
  if (type === "checkbox")
    return field.hasAttribute("value") && dataset.dtype !== "Boolean"
      ? cast(field.checked ? field.value : null, dataset.dtype)
      : field.checked;
  if (type === "select-multiple")
    return cast(
      [...(field as unknown as HTMLSelectElement).selectedOptions].map(({ value }) => value),
      dataset.dtype,
    );
  return cast(field.value, dataset.dtype ?? (["number", "range"].includes(type) ? "Number" : undefined));
}

/** A form's values by name, flat and typed. Fields that share a name give an array; radios give one value. */
export class FormDataExtended extends FormData {
  object: Data = {};

  constructor(form: HTMLFormElement, { disabled = false, readonly = true } = {}) {
    super();
    const named = new Map<string, Field[]>();
    for (const field of [...form.elements] as Field[]) {
      if (!field.name || ["BUTTON", "FIELDSET"].includes(field.tagName)) continue;
      if ((!disabled && field.matches(":disabled")) || (!readonly && field.readOnly)) continue;
      named.set(field.name, [...(named.get(field.name) ?? []), field]);
    }
    for (const [name, fields] of named) {
      const radios = fields.every(({ type }) => type === "radio");
      const values = fields.filter(({ checked }) => !radios || checked).map(valueOf);
      this.object[name] = radios || fields.length === 1 ? (values[0] ?? null) : values;
      this.set(name, String(this.object[name]));
    }
  }
}
