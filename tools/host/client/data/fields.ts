/* eslint @typescript-eslint/no-unused-vars: ["error", { args: "none" }] -- subclasses use these arguments */
import { asData, deepClone, isId, isPlain, type Data } from "../../common/objects.ts";
import { lacks } from "../core/strict.ts";
import type { DataModel } from "./model.ts";

export type Schema = Record<string, DataField>;
export interface Failure {
  message: string;
}

/** Cleaning comes first and forgives much (it casts, trims, rounds and clamps); validation sees what is left. */
export class DataField {
  declare required: boolean;
  declare nullable: boolean;
  declare initial: unknown;
  declare choices: unknown;
  declare label: string;
  declare hint: string;
  declare name: string | undefined;
  declare parent: DataField | undefined;
  options: Data;

  static get _defaults(): Data {
    return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
  }

  constructor(options: Data = {}) {
    this.options = options;
    const defaults = new.target._defaults;
    for (const [key, value] of Object.entries(defaults))
      Object.assign(this, { [key]: key in options ? options[key] : value });
  }

  get fieldPath(): string {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  getInitialValue(source?: Data): unknown {
    if (typeof this.initial === "function") return this.initial(source);
    if (this.initial !== undefined) return deepClone(this.initial);
    return this.required && this.nullable ? null : undefined;
  }

  clean(value: unknown, options: { source?: Data } = {}): unknown {
    if (value === null && this.nullable) return null;
    if (value === undefined || value === null) return this.getInitialValue(options.source);
    return this._cleanType(this._cast(value), options);
  }

  _cast(value: unknown): unknown {
    return value;
  }
  _cleanType(value: unknown, options: { source?: Data }): unknown {
    return value;
  }
  _validateType(value: unknown, source?: Data) {}

  validate(value: unknown, { source }: { source?: Data } = {}): Failure | undefined {
    try {
      if (value === undefined && this.required) throw new Error("may not be undefined");
      if (value === null && !this.nullable) throw new Error("may not be null");
      if (value === undefined || value === null) return undefined;
      this._validateType(value, source);
      const { validate, validationError = "is not a valid value" } = this.options;
      if (typeof validate === "function" && validate(value, { source }) === false)
        throw new Error(String(validationError));
      return undefined;
    } catch (error) {
      return { message: (error as Error).message };
    }
  }

  initialize(value: unknown, model?: DataModel): unknown {
    return value;
  }
  toObject(value: unknown): unknown {
    return value;
  }
}
lacks(DataField.prototype, "DataField#", "toInput toFormGroup applyChange");

/** A field's or a setting's choices as labels by value, however they were given. */
export function choicesOf(given: unknown): Data | undefined {
  const choices: unknown = typeof given === "function" ? given() : given;
  return Array.isArray(choices)
    ? Object.fromEntries(choices.map((value) => [value, value]))
    : (choices as Data | undefined);
}

function checkChoice(field: DataField, value: unknown) {
  const choices = choicesOf(field.choices);
  if (choices && !Object.hasOwn(choices, String(value)))
    throw new Error(`${String(value)} is not a valid choice`);
}

export class BooleanField extends DataField {
  static override get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }

  override _cast(value: unknown) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
}

export class NumberField extends DataField {
  declare min: number | undefined;
  declare max: number | undefined;
  declare step: number | undefined;
  declare integer: boolean;
  declare positive: boolean;

  static override get _defaults() {
    const limits = { min: undefined, max: undefined, step: undefined, choices: undefined };
    return { ...super._defaults, ...limits, nullable: true, integer: false, positive: false };
  }

  constructor(options: Data = {}) {
    super(options.choices ? { nullable: false, ...options } : options);
  }

  override _cast(value: unknown) {
    return value === "" && this.nullable ? null : Number(value);
  }

  override _cleanType(value: unknown) {
    if (typeof value !== "number") return value;
    const stepped = this.step ? Math.round(value / this.step) * this.step : value;
    return Math.min(
      Math.max(this.integer ? Math.round(stepped) : stepped, this.min ?? -Infinity),
      this.max ?? Infinity,
    );
  }

  override _validateType(value: unknown) {
    if (typeof value !== "number" || !Number.isFinite(value)) throw new Error("must be a finite number");
    if (this.positive && value <= 0) throw new Error("must be a positive number");
    checkChoice(this, value);
  }
}

export class StringField extends DataField {
  declare blank: boolean;
  declare trim: boolean;

  static override get _defaults(): Data {
    return { ...super._defaults, blank: true, trim: true, choices: undefined };
  }

  constructor(options: Data = {}) {
    super(options.choices ? { nullable: false, blank: false, ...options } : options);
  }

  override getInitialValue(source?: Data) {
    const blankByDefault = this.initial === undefined && this.required && this.blank && !this.nullable;
    return blankByDefault ? "" : super.getInitialValue(source);
  }

  override clean(value: unknown, options?: { source?: Data }) {
    const text = typeof value === "string" && this.trim ? value.trim() : value;
    return super.clean(text === "" && !this.blank && this.nullable ? null : text, options);
  }

  override _cast(value: unknown): unknown {
    return String(value);
  }

  override _validateType(value: unknown) {
    if (typeof value !== "string") throw new Error("must be a string");
    if (value !== "") checkChoice(this, value);
    else if (!this.blank) throw new Error("may not be a blank string");
  }
}

export class HTMLField extends StringField {
  static override get _defaults() {
    return { ...super._defaults, required: true };
  }
}

export class DocumentIdField extends StringField {
  static override get _defaults() {
    return { ...super._defaults, required: true, blank: false, nullable: true };
  }

  override _cast(value: unknown) {
    return typeof value === "object" ? (value as Data)._id : String(value);
  }

  override _validateType(value: unknown) {
    if (!isId(value)) throw new Error("must be a valid 16-character alphanumeric ID");
  }
}

export class DocumentUUIDField extends StringField {
  static override get _defaults() {
    return { ...super._defaults, required: true, blank: false, nullable: true };
  }

  override _validateType(value: unknown) {
    const [type, id] = String(value).split(".").slice(-2);
    if (!type || !isId(id)) throw new Error("must be a valid document UUID");
    if (this.options.type && type !== this.options.type)
      throw new Error(`must be the UUID of ${String(this.options.type)}`);
  }
}

export class ObjectField extends DataField {
  static override get _defaults() {
    return { ...super._defaults, required: true };
  }

  override getInitialValue(source?: Data) {
    const initial = super.getInitialValue(source);
    return initial === undefined && this.required ? {} : initial;
  }

  override _cast(value: unknown) {
    return asData(plain(value));
  }
  override initialize(value: unknown, model?: DataModel) {
    return deepClone(value);
  }
  override toObject(value: unknown) {
    return deepClone(value);
  }
}

/** A model's source, or any other value as it is. */
export function plain(value: unknown): unknown {
  const toObject = isPlain(value) ? undefined : (value as Data | null | undefined)?.toObject;
  return typeof toObject === "function" ? toObject.call(value) : value;
}

function failAll(failures: [string | number, Failure | undefined][]) {
  const lines = failures.flatMap(([key, failure]) => (failure ? [`${key}: ${failure.message}`] : []));
  if (lines.length) throw new Error(lines.join("; "));
}

function adopt(parent: DataField, name: string, field: DataField): DataField {
  if (!(field instanceof DataField)) throw new Error(`The "${name}" field is not a DataField.`);
  if (field.parent)
    throw new Error(`The "${name}" field already belongs to another parent and may not be reused.`);
  return Object.assign(field, { name, parent });
}

export class SchemaField extends DataField {
  fields: Schema;

  static override get _defaults() {
    return { ...super._defaults, required: true };
  }

  constructor(fields: Schema, options: Data = {}) {
    super(options);
    this.fields = fields;
    for (const [name, field] of this.entries()) adopt(this, name, field);
  }

  keys() {
    return Object.keys(this.fields);
  }
  entries() {
    return Object.entries(this.fields);
  }
  has(name: string) {
    return name in this.fields;
  }
  get(name: string) {
    return this.fields[name];
  }

  getField(path: string): DataField | undefined {
    const [name = "", ...rest] = path.split(".");
    const field = this.fields[name];
    if (!rest.length) return field;
    return field instanceof SchemaField ? field.getField(rest.join(".")) : undefined;
  }

  #each(value: unknown, convert: (field: DataField, inner: unknown) => unknown): Data {
    const result: Data = {};
    for (const [name, field] of this.entries()) result[name] = convert(field, (value as Data)[name]);
    return result;
  }

  override getInitialValue(source?: Data) {
    const initial = super.getInitialValue(source);
    return initial === undefined && this.required ? this.clean({}) : initial;
  }

  override _cast(value: unknown) {
    return asData(plain(value));
  }

  override _cleanType(value: unknown, { source = value as Data }) {
    return this.#each(value, (field, inner) => field.clean(inner, { source }));
  }

  override _validateType(value: unknown, source = value as Data) {
    failAll(this.entries().map(([name, field]) => [name, field.validate((value as Data)[name], { source })]));
  }

  override initialize(value: unknown, model?: DataModel) {
    return value && this.#each(value, (field, inner) => field.initialize(inner, model));
  }

  override toObject(value: unknown) {
    return value && this.#each(value, (field, inner) => field.toObject(inner));
  }
}

export class ArrayField extends DataField {
  declare min: number;
  declare max: number;
  element: DataField;

  static override get _defaults() {
    return { ...super._defaults, required: true, min: 0, max: Infinity };
  }

  constructor(element: DataField, options: Data = {}) {
    super(options);
    this.element = adopt(this, "element", element);
  }

  override getInitialValue(source?: Data) {
    const initial = super.getInitialValue(source);
    return initial === undefined && this.required ? [] : initial;
  }

  /** A form names rows "list.0" and "list.1", which arrive as an object. */
  override _cast(value: unknown) {
    if (Array.isArray(value) || value instanceof Set) return [...value];
    if (!isPlain(value)) return [value];
    const list: unknown[] = [];
    for (const [key, inner] of Object.entries(value)) if (/^\d+$/.test(key)) list[Number(key)] = inner;
    return [...list];
  }

  override _cleanType(value: unknown, options: { source?: Data }) {
    return (value as unknown[]).map((inner) => this.element.clean(inner, options));
  }

  override _validateType(value: unknown, source?: Data) {
    const list = value as unknown[];
    if (list.length < this.min) throw new Error(`cannot have fewer than ${this.min} elements`);
    if (list.length > this.max) throw new Error(`cannot have more than ${this.max} elements`);
    failAll(list.map((inner, index) => [index, this.element.validate(inner, { source })]));
  }

  override initialize(value: unknown, model?: DataModel): unknown {
    return value && (value as unknown[]).map((inner) => this.element.initialize(inner, model));
  }

  override toObject(value: unknown) {
    return value && [...(value as unknown[])].map((inner) => this.element.toObject(inner));
  }
}

export class SetField extends ArrayField {
  override initialize(value: unknown, model?: DataModel) {
    return value && new Set(super.initialize(value, model) as unknown[]);
  }
}
