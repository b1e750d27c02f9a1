// Foundry's fields, each typed by what it stores. A card's schema is declared as the `Schema` of its state in
// rules/, so a field that only one of the two has, or that differs in type, does not compile.
import type { Named } from "../../rules/model/actors.ts";
import * as plain from "../fields.ts";

const { ArrayField, NumberField, SchemaField, StringField } = foundry.data.fields;

/** `stores` exists only for the compiler. */
type Field<T> = foundry.data.fields.DataField.Any & { stores: (value: T) => T };

const storing = <T>(field: object) => field as Field<T>;

type KeyOfAny<T> = T extends unknown ? keyof T : never;
type ValueAt<T, K> = T extends unknown ? (K extends keyof T ? T[K] : never) : never;

/** A field for each key of `T`. If `T` is a union, a key that only some of its members have may store null. */
export type Schema<T> = {
  [K in KeyOfAny<T>]: K extends keyof T ? Field<T[K]> : Field<ValueAt<T, K>> | Field<ValueAt<T, K> | null>;
};

const NULLABLE = { required: true, nullable: true, initial: null } as const;

export const text = () => storing<string>(plain.text());

export const flag = (initial?: boolean) => storing<boolean>(plain.flag(initial));

export const whole = (initial?: number) => storing<number>(plain.whole(initial));

export const wholeOrNull = () => storing<number | null>(new NumberField({ ...NULLABLE, integer: true }));

export const countOrNull = () =>
  storing<number | null>(new NumberField({ ...NULLABLE, integer: true, min: 0 }));

export const choice = <const T extends string>(choices: readonly T[]) => storing<T>(plain.choice(choices));

export const choiceOrNull = <const T extends string>(choices: readonly T[]) =>
  storing<T | null>(new StringField({ ...NULLABLE, blank: false, choices: [...choices] as string[] }));

export const diceOrNull = () =>
  storing<readonly [number, number] | null>(
    new ArrayField(plain.whole(1, { min: 1, max: 6 }), { ...NULLABLE }),
  );

export const list = <T>(field: Field<T>) =>
  storing<T[]>(new ArrayField(field as foundry.data.fields.DataField.Any));

export const group = <T>(schema: Schema<NoInfer<T>>): Field<T> =>
  storing(new SchemaField(schema as foundry.data.fields.DataSchema));

export const groupOrNull = <T>(schema: Schema<NoInfer<T>>): Field<T | null> =>
  storing(new SchemaField(schema as foundry.data.fields.DataSchema, { ...NULLABLE }));

export const groups = <T>(schema: Schema<NoInfer<T>>): Field<T[]> => list(group<T>(schema));

export const who = (): Schema<Named> => ({
  uuid: text(),
  name: text(),
  hiddenName: storing<string | undefined>(new StringField({ required: false })),
});
