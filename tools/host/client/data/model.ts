/* eslint @typescript-eslint/no-unused-vars: ["error", { args: "none" }] -- subclasses use these arguments */
import {
  applyChanges,
  asData,
  changesBetween,
  deepClone,
  expandObject,
  isEmpty,
  isPlain,
  type Data,
} from "../../common/objects.ts";
import { game } from "../core/globals.ts";
import { isV14, unknowns } from "../core/session.ts";
import { deprecated, lacks, notImplemented } from "../core/strict.ts";
import { plain, SchemaField, type Schema } from "./fields.ts";

export interface ModelContext {
  parent?: DataModel | null;
  pack?: string | null;
  strict?: boolean;
}

export class DataModelValidationError extends Error {}

/** Foundry 14's `_del`. */
export const DELETION = Object.freeze(
  new (class ForcedDeletion {
    readonly operator = "delete";
  })(),
);

/** What Foundry 14's `_replace` makes. */
export class ForcedReplacement {
  value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }
}

/** Brings either version's way of deleting a key to the one that the wire carries. */
function withDeletions(changes: Data): Data {
  return Object.fromEntries(
    Object.entries(changes).map(([key, given]) => {
      if (isV14 && /^[-=]=/.test(key))
        deprecated(`The update key "${key}"`, "the operators _del and _replace");
      if (given === DELETION) return [`-=${key}`, null];
      if (given instanceof ForcedReplacement) notImplemented("_replace beside a plain value, or inside one");
      const value = plain(given);
      return [key, isPlain(value) ? withDeletions(value) : value];
    }),
  );
}

const schemas = new WeakMap<object, SchemaField>();

export class DataModel {
  declare _source: Data;
  declare parent: DataModel | null;
  static LOCALIZATION_PREFIXES: string[] = [];

  constructor(data: Data = {}, context: ModelContext = {}) {
    const source = new.target.cleanData(new.target.migrateDataSafe(deepClone(asData(plain(data)))));
    Object.defineProperties(this, { _source: { value: source }, parent: { value: context.parent ?? null } });
    this._configure(context);
    this.validate({ strict: context.strict ?? true });
    this._initialize();
  }

  static defineSchema(): Schema {
    throw new Error(`${this.name} must define its schema.`);
  }

  static get schema(): SchemaField {
    const schema = schemas.get(this) ?? new SchemaField(this.defineSchema());
    schemas.set(this, schema);
    return schema;
  }

  static cleanData(source: Data = {}): Data {
    return this.schema.clean(source) as Data;
  }
  static migrateData(source: Data): Data {
    return source;
  }
  static validateJoint(data: Data) {}

  static migrateDataSafe(source: Data): Data {
    try {
      return this.migrateData(source) ?? source;
    } catch (error) {
      console.warn(`Failed data migration for ${this.name}:`, error);
      return source;
    }
  }

  static fromSource(source: Data, context: ModelContext = {}) {
    return new this(source, context);
  }

  get schema(): SchemaField {
    return (this.constructor as typeof DataModel).schema;
  }

  _configure(context: ModelContext) {}

  _initialize() {
    for (const [name, field] of this.schema.entries()) {
      // A getter of the same name, such as a message's author, reads the source itself.
      Reflect.set(this, name, field.initialize(this._source[name], this));
    }
  }

  reset() {
    this._initialize();
  }

  validate({ strict = true } = {}): boolean {
    try {
      check(this, this._source);
      return true;
    } catch (error) {
      if (strict) throw error;
      return false;
    }
  }

  /** An update's partial data goes through `migrateData` too. With `system`, it is told the document's type. */
  _migrateChanges(changes: Data): Data {
    const addsType = "system" in changes && !("type" in changes);
    const given = addsType ? { ...changes, type: this._source.type } : changes;
    const migrated = (this.constructor as typeof DataModel).migrateDataSafe(given);
    if (addsType) delete migrated.type;
    return migrated;
  }

  /** Answers with what changed. Throws, and changes nothing, if the result would be invalid. */
  updateSource(changes: Data = {}, { dryRun = false, recursive = true } = {}): Data {
    const wanted = this._migrateChanges(withDeletions(expandObject(changes)));
    const next = { ...this._source };
    for (const [name, field] of this.schema.entries()) {
      const mentions = Object.entries(wanted).filter(([key]) => key.replace(/^[-=]=/, "") === name);
      if (!mentions.length) continue;
      const old = this._source[name];
      const merged = applyChanges(recursive ? { [name]: deepClone(old) } : {}, Object.fromEntries(mentions))[
        name
      ];
      const value =
        "mergeChildren" in field && recursive
          ? (field.mergeChildren as (a: unknown, b: unknown) => unknown)(old, merged)
          : merged;
      next[name] = field.clean(value, { source: next });
    }
    const diff = changesBetween(this._source, next);
    check(this, next, diff);
    if (!dryRun && !isEmpty(diff)) {
      Object.assign(this._source, next);
      this._initialize();
    }
    return deepClone(diff);
  }

  toObject(source = true): Data {
    return source ? deepClone(this._source) : (this.schema.toObject(this) as Data);
  }

  toJSON() {
    return this.toObject();
  }

  clone(changes: Data = {}, context: ModelContext = {}): unknown {
    const data = applyChanges(this.toObject(), expandObject(changes));
    return new (this.constructor as typeof DataModel)(data, { parent: this.parent, ...context });
  }
}
lacks(DataModel.prototype, "DataModel#", "validationFailures");

/** A document's `system` has a model, and so a joint validation, of its own. */
function checkJoint(type: typeof DataModel, source: Data, changes?: Data) {
  const data = changes && unknowns.jointData === "changes" ? changes : source;
  const field = type.schema.fields.system as
    { validateJoint?(value: unknown, source: Data): void } | undefined;
  try {
    type.validateJoint(data);
    if (data.system) field?.validateJoint?.(data.system, source);
  } catch (error) {
    if (changes && isV14 && unknowns.jointFailure === "saves") console.warn(error);
    else throw error;
  }
}

function check(model: DataModel, source: Data, changes?: Data) {
  const type = model.constructor as typeof DataModel;
  try {
    const failure = type.schema.validate(source);
    if (failure) throw new Error(failure.message);
    checkJoint(type, source, changes);
  } catch (cause) {
    throw new DataModelValidationError(`${type.name} validation errors: ${(cause as Error).message}`, {
      cause,
    });
  }
}

export class TypeDataModel extends DataModel {
  /** The paths of its fields start at the document. */
  static override get schema(): SchemaField {
    return Object.assign(super.schema, { name: "system" });
  }

  prepareBaseData() {}
  prepareDerivedData() {}
  async _preCreate(data: Data, options: Data, user: unknown): Promise<unknown> {
    return undefined;
  }
  async _preUpdate(changes: Data, options: Data, user: unknown): Promise<unknown> {
    return undefined;
  }
  async _preDelete(options: Data, user: unknown): Promise<unknown> {
    return undefined;
  }
  _onCreate(data: Data, options: Data, userId: string) {}
  _onUpdate(changes: Data, options: Data, userId: string) {}
  _onDelete(options: Data, userId: string) {}
}

/** Gives each field, nested ones too, the label that the last of the prefixes has for it under `FIELDS`. */
export function labelFields({ fields }: SchemaField, prefixes: readonly string[], path = ""): void {
  for (const [name, field] of Object.entries(fields)) {
    const key = prefixes.map((it) => `${it}.FIELDS.${path}${name}.label`).findLast((it) => game.i18n.has(it));
    if (key) field.label = game.i18n.localize(key);
    if (field instanceof SchemaField) labelFields(field, prefixes, `${path}${name}.`);
  }
}
