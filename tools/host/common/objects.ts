/** Plain data, and the ways in which Foundry copies, merges and compares it. */
export type Data = Record<string, unknown>;

export function isPlain(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export const asData = (value: unknown): Data => (isPlain(value) ? value : {});
export const asList = <T = Data>(value: unknown): T[] => (Array.isArray(value) ? value : []);

const UNSAFE_KEYS = new Set(["__proto__", "constructor", "prototype"]);
const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export function randomID(length = 16): string {
  return Array.from({ length }, () => ID_LETTERS[Math.floor(Math.random() * ID_LETTERS.length)]).join("");
}

export const isId = (value: unknown): value is string =>
  typeof value === "string" && /^[a-zA-Z0-9]{16}$/.test(value);

/** Instances of classes are passed through, not copied. */
export function deepClone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (!isPlain(value)) return value;
  const copy: Data = {};
  for (const key of Object.keys(value)) if (key !== "__proto__") copy[key] = deepClone(value[key]);
  return copy as T;
}

export function getProperty(object: unknown, path: string): unknown {
  if (!path || !object) return undefined;
  if (typeof object === "object" && path in object) return (object as Data)[path];
  let value: unknown = object;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null) return undefined;
    value = (value as Data)[key];
  }
  return value;
}

export const hasProperty = (object: unknown, path: string) => getProperty(object, path) !== undefined;

export function setProperty(object: Data, path: string, value: unknown): boolean {
  const keys = path.split(".");
  if (keys.some((key) => UNSAFE_KEYS.has(key))) return false;
  const last = keys.pop() ?? path;
  let target = object;
  for (const key of keys) target = (target[key] ??= {}) as Data;
  const changed = !(last in target) || target[last] !== value;
  target[last] = value;
  return changed;
}

export function expandObject(object: Data): Data {
  const expand = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(expand);
    if (!isPlain(value)) return value;
    const expanded: Data = {};
    for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expand(inner));
    return expanded;
  };
  return expand(object) as Data;
}

export function flattenObject(object: Data): Data {
  const flat: Data = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlain(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, inner] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = inner;
  }
  return flat;
}

export function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return isPlain(value) && Object.keys(value).length === 0;
}

export function equal(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((x, i) => equal(x, b[i]));
  if (isPlain(a) && isPlain(b)) return Object.keys({ ...a, ...b }).every((key) => equal(a[key], b[key]));
  return a === b;
}

/** Applies an update in place: objects merge, arrays are replaced, "-=key" deletes and "==key" replaces. */
export function applyChanges(target: Data, changes: Data): Data {
  for (const [name, value] of Object.entries(changes)) {
    const key = name.replace(/^[-=]=/, "");
    if (UNSAFE_KEYS.has(key) || value === undefined) continue;
    if (name.startsWith("-=")) Reflect.deleteProperty(target, key);
    else if (isPlain(value)) target[key] = applyChanges(name === key ? asData(target[key]) : {}, value);
    else target[key] = deepClone(value);
  }
  return target;
}

/** An update that is neither a diff nor recursive replaces each field that it names. */
export function applyUpdate(target: Data, changes: Data, { diff, recursive }: Data): Data {
  if (diff === false && recursive === false) {
    for (const key of Object.keys(changes)) if (key !== "_stats") Reflect.deleteProperty(target, key);
  }
  return applyChanges(target, changes);
}

/** The least update that turns `before` into `after`. */
export function changesBetween(before: Data, after: Data): Data {
  const changes: Data = {};
  for (const key of Object.keys({ ...before, ...after })) {
    const [old, now] = [before[key], after[key]];
    if (equal(old, now)) continue;
    if (now === undefined) changes[`-=${key}`] = null;
    else changes[key] = isPlain(old) && isPlain(now) ? changesBetween(old, now) : now;
  }
  return changes;
}

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

export const escapeHTML = (text: unknown) =>
  String(text).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
