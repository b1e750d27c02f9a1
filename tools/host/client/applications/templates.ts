import Handlebars from "handlebars";
import { asData, escapeHTML, type Data } from "../../common/objects.ts";
import type { Reply } from "../../common/protocol.ts";
import { h } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { notImplemented } from "../core/strict.ts";
import { BooleanField, StringField } from "../data/fields.ts";

type Template = Handlebars.TemplateDelegate;
type Compiled = Reply<string>;
interface Call {
  hash: Data;
}

const loading = new Map<string, Promise<Template>>();
let batch: { query: URLSearchParams; reply: Promise<Record<string, Compiled>> } | undefined;

/** All the templates that are asked for in one turn come in one request. */
async function fetchCompiled(path: string): Promise<Compiled> {
  if (!batch) {
    const query = new URLSearchParams();
    const reply = Promise.resolve().then(async () => {
      batch = undefined;
      return (await fetch(`compiled?${query}`)).json();
    });
    batch = { query, reply };
  }
  batch.query.append("path", path);
  return (await batch.reply)[path] as Compiled;
}

/** The server compiles it, since each page of each test would else do so again. */
async function compile(path: string): Promise<Template> {
  const compiled = await fetchCompiled(path);
  if ("error" in compiled) throw new Error(`The template ${path} cannot be loaded. ${compiled.error}`);
  return Handlebars.template(globalThis.eval(`(${compiled.result})`) as TemplateSpecification);
}

/** A loaded template is also a partial, named by `id` or else by its path. */
export async function getTemplate(path: string, id = path): Promise<Template> {
  const pending = loading.get(path) ?? compile(path);
  loading.set(path, pending);
  const template = await pending.catch((error: unknown) => {
    loading.delete(path);
    throw error;
  });
  Handlebars.registerPartial(id, template);
  return template;
}

export function loadTemplates(paths: string[] | Record<string, string>) {
  return Promise.all(
    Array.isArray(paths)
      ? paths.map((path) => getTemplate(path))
      : Object.entries(paths).map(([id, path]) => getTemplate(path, id)),
  );
}

export async function renderTemplate(path: string, data: unknown = {}): Promise<string> {
  return (await getTemplate(path))(data, {
    allowProtoMethodsByDefault: true,
    allowProtoPropertiesByDefault: true,
  });
}

function selectOptions(choices: object, { hash }: Call) {
  const selected = [hash.selected instanceof Set ? [...hash.selected] : hash.selected].flat().map(String);
  const options = Object.entries(choices).map(([key, choice]: [string, unknown]) => {
    if (typeof choice !== "object") return { value: key, label: String(choice) };
    const entry = choice as Data;
    return {
      value: String(entry[String(hash.valueAttr ?? "value")] ?? key),
      label: String(entry[String(hash.labelAttr ?? "label")]),
    };
  });
  if (hash.localize) for (const option of options) option.label = game.i18n.localize(option.label);
  if (hash.sort) options.sort((a, b) => a.label.localeCompare(b.label));
  if (typeof hash.blank === "string")
    options.unshift({ value: "", label: hash.localize ? game.i18n.localize(hash.blank) : hash.blank });
  const markup = options.map(
    ({ value, label }) =>
      `<option value="${escapeHTML(value)}"${selected.includes(value) ? " selected" : ""}>${escapeHTML(label)}</option>`,
  );
  return new Handlebars.SafeString(markup.join(""));
}

/** Only for a line of text or a box to tick. */
function formGroup(field: unknown, { hash }: Call) {
  const isFlag = field instanceof BooleanField;
  if (!isFlag && !(field instanceof StringField && !field.choices))
    notImplemented("formGroup for this field");
  const {
    name = field.fieldPath,
    label = field.label,
    value,
    rootId,
    classes = "",
    dataset,
    ...others
  } = hash;
  for (const option of Object.keys(others)) notImplemented(`the option ${option} of formGroup`);
  const id = rootId ? `${String(rootId)}-${String(name)}` : undefined;
  const state = isFlag
    ? { type: "checkbox", checked: Boolean(value) }
    : { type: "text", value: String(value ?? "") };
  const input = h("input", { ...state, id, name: String(name) });
  Object.assign(input.dataset, dataset);
  const fields = h("div", { class: "form-fields" }, input);
  const group = h(
    "div",
    { class: `form-group ${String(classes)}` },
    h("label", { for: id }, String(label)),
    fields,
  );
  return new Handlebars.SafeString(group.outerHTML);
}

Handlebars.registerHelper({
  localize: (key: unknown, { hash }: Call) =>
    Object.keys(asData(hash)).length ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key)),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  lt: (a: number, b: number) => a < b,
  gt: (a: number, b: number) => a > b,
  lte: (a: number, b: number) => a <= b,
  gte: (a: number, b: number) => a >= b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  concat: (...values: unknown[]) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
  object: ({ hash }: Call) => hash,
  numberFormat(value: unknown, { hash }: Call) {
    const text = Number(value).toFixed(Number(hash.decimals ?? 0));
    return hash.sign && Number(value) >= 0 ? `+${text}` : text;
  },
  selectOptions,
  formGroup,
});

for (const name of [
  "editor",
  "formInput",
  "formField",
  "numberInput",
  "radioBoxes",
  "rangePicker",
  "timeSince",
]) {
  Handlebars.registerHelper(name, () => notImplemented(`the Handlebars helper ${name}`));
}
