// Validators for payloads from another client or a macro, which can hold anything. Each also gives the value its type.
import { LIMITS } from "./limits.ts";
import { ensure } from "./refusal.ts";
import { tidy } from "./typography.ts";

/** Turns a value from outside into a clean `T`, or refuses it and names the field. */
export type Shape<T> = (value: unknown, field: string) => T;

type Fields = Record<string, Shape<unknown>>;
type Needed<F extends Fields> = { [K in keyof F]: undefined extends ReturnType<F[K]> ? never : K }[keyof F];

/** The type of the record that passes these validators. */
export type Filled<F extends Fields> = { [K in Needed<F>]: ReturnType<F[K]> } & {
  [K in Exclude<keyof F, Needed<F>>]?: ReturnType<F[K]>;
};

export function verbatim(limit: number): Shape<string> {
  return (value, field) => {
    ensure(typeof value === "string", "malformed", { field });
    const length = value.length > limit ? [...value].length : value.length;
    ensure(length <= limit, "tooLong", { length, limit });
    return value;
  };
}

export function text(limit: number): Shape<string> {
  return (value, field) => verbatim(limit)(typeof value === "string" ? tidy(value) : value, field);
}

export function whole(min: number, max: number): Shape<number> {
  return (value, field) => {
    ensure(typeof value === "number", "malformed", { field });
    const reason = max === Number.MAX_SAFE_INTEGER && value < min ? "tooSmall" : "outOfRange";
    ensure(Number.isInteger(value) && value >= min && value <= max, reason, { value, min, max });
    return value;
  };
}

export function oneOf<const T>(choices: readonly T[]): Shape<T> {
  return (value, field) => {
    const choice = choices.find((it) => it === value);
    ensure(choice !== undefined, "notAChoice", { field, choices: choices.join(", ") });
    return choice;
  };
}

export function list<T>(shape: Shape<T>, limit: number): Shape<T[]> {
  return (value, field) => {
    ensure(Array.isArray(value), "malformed", { field });
    ensure(value.length <= limit, "tooMany", { count: value.length, limit });
    return Array.from(value, (element) => shape(element, field));
  };
}

export function optional<T>(shape: Shape<T>): Shape<T | undefined> {
  return (value, field) => (value === undefined || value === null ? undefined : shape(value, field));
}

/** The same fields, each of which may be left out. */
export function allOptional<F extends Fields>(fields: F) {
  const entries = Object.entries(fields).map(([key, shape]) => [key, optional(shape)]);
  return Object.fromEntries(entries) as { [K in keyof F]: Shape<ReturnType<F[K]> | undefined> };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Keeps the named fields and drops any other. */
export function record<F extends Fields>(fields: F): Shape<Filled<F>> {
  return (value, field) => {
    ensure(isRecord(value), "malformed", { field });
    const entries = Object.entries(fields).map(([key, shape]) => [key, shape(value[key], key)]);
    // The cast is needed because Object.fromEntries loses the type of each key.
    return Object.fromEntries(entries.filter(([, it]) => it !== undefined)) as Filled<F>;
  };
}

export const id: Shape<string> = (value, field) => {
  ensure(typeof value === "string" && /^[a-z0-9]{16}$/i.test(value), "malformed", { field });
  return value;
};

export const uuid: Shape<string> = (value, field) => {
  ensure(typeof value === "string" && /^[\w.-]{1,200}$/.test(value), "malformed", { field });
  return value;
};

export const flag = oneOf([true, false]);
export const name = text(LIMITS.name);
export const line = text(LIMITS.text);
/** Text that keeps its line breaks. */
export const lines: Shape<string> = (value, field) =>
  verbatim(LIMITS.text)(
    typeof value === "string"
      ? value
          .split(/\r\n?|\n/)
          .map(tidy)
          .join("\n")
          .trim()
      : value,
    field,
  );
export const number = whole(-LIMITS.number, LIMITS.number);
export const actorList = list(uuid, LIMITS.targets);
export const itemOnActor = record({ actor: uuid, item: id });
