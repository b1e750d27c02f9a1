import type { BEFORE_PLAY } from "../rules/model/prepared.ts";

const { ArrayField, BooleanField, HTMLField, NumberField, SchemaField, StringField } = foundry.data.fields;
type Schema = foundry.data.fields.DataSchema;
type Group<S extends Schema> = foundry.data.fields.SchemaField<S>;
type Nullability = { required: true; nullable: true; initial: null };
type Nullable<S extends Schema> = foundry.data.fields.SchemaField<S, Nullability>;

/** X4: the fields of a model that only play writes. rules/model/prepared.ts says how Reset and copying treat them. */
export type PlayFields<Type extends keyof typeof BEFORE_PLAY> = Record<
  keyof (typeof BEFORE_PLAY)[Type],
  unknown
>;

export const text = () => new StringField({ required: true, blank: true, initial: "" });

export const textOrNull = () =>
  new StringField({ required: true, nullable: true, blank: false, initial: null });

export const html = () => new HTMLField({ required: true, blank: true, initial: "" });

export const flag = (initial = false) => new BooleanField({ initial });

export const whole = (initial = 0, range: { min?: number; max?: number } = {}) =>
  new NumberField({ required: true, nullable: false, integer: true, initial, ...range });

export const choice = (choices: readonly string[]) =>
  new StringField({ required: true, blank: false, choices: [...choices], initial: choices[0] });

export const group = <S extends Schema>(schema: S): Group<S> => new SchemaField<S>(schema);

export const groupOrNull = <S extends Schema>(schema: S): Nullable<S> =>
  new SchemaField<S, Nullability>(schema, { required: true, nullable: true, initial: null });

export const groups = <S extends Schema>(schema: S): foundry.data.fields.ArrayField<Group<S>> =>
  new ArrayField(group(schema));
