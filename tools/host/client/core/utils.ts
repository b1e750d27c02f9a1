import { ALLOWED_ATTRIBUTES, ALLOWED_SCHEMES, ALLOWED_TAGS } from "../../common/allowed-html.ts";
import { deepClone, expandObject, isPlain, type Data } from "../../common/objects.ts";
import { session } from "./session.ts";

export function mergeObject(original: Data, other: Data = {}, options: Record<string, boolean> = {}): Data {
  const {
    insertKeys = true,
    insertValues = true,
    overwrite = true,
    recursive = true,
    inplace = true,
  } = options;
  const merge = (target: Data, changes: Data, insert: boolean) => {
    for (const [key, value] of Object.entries(changes)) {
      const old = target[key];
      if (key.startsWith("-=") && options.performDeletions) Reflect.deleteProperty(target, key.slice(2));
      else if (recursive && isPlain(old) && isPlain(value)) merge(old, value, insertValues);
      else if (key in target ? overwrite : insert) target[key] = value;
    }
    return target;
  };
  return merge(inplace ? original : deepClone(original), expandObject(other), insertKeys);
}

export function debounce<A extends unknown[]>(callback: (...args: A) => unknown, delay: number) {
  let timer: number | undefined;
  return function (this: unknown, ...args: A) {
    clearTimeout(timer);
    timer = window.setTimeout(() => callback.apply(this, args), delay);
  };
}

export const debouncedReload = debounce(() => location.reload(), 250);

export function isNewerVersion(version: string | number, than: string | number): boolean {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

export const getRoute = (path: string) => `${session.prefix}/${path.replace(/^\/+|\/+$/g, "")}`;

interface Sorting<T> {
  target?: T | null;
  siblings?: T[];
  sortKey?: string;
  sortBefore?: boolean;
}

/** Puts `source` beside `target`, in a gap if there is one and by renumbering all if not. */
export function performIntegerSort<T extends object>(
  source: T,
  { target, siblings = [], sortKey = "sort", sortBefore }: Sorting<T> = {},
) {
  const STEP = 100_000;
  const sortOf = (entry: T) => Number((entry as Data)[sortKey]);
  const sorted = siblings.toSorted((a, b) => sortOf(a) - sortOf(b));
  const before = sortBefore ?? (target ? sortOf(source) > sortOf(target) : false);
  const index = target ? sorted.indexOf(target) + (before ? 0 : 1) : sorted.length;
  const [low, high] = [sorted[index - 1], sorted[index]].map((entry) => entry && sortOf(entry));
  const move = (entry: T, sort: number) => ({ target: entry, update: { [sortKey]: sort } });

  if (high === undefined) return [move(source, (low ?? 0) + STEP)];
  if (low === undefined) return [move(source, high - STEP)];
  if (high - low > 1) return [move(source, Math.round((low + high) / 2))];
  return sorted.toSpliced(index, 0, source).map((entry, place) => move(entry, (place + 1) * STEP));
}

export function cleanHTML(html: string): string {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const element of template.content.querySelectorAll("*")) {
    if (!ALLOWED_TAGS.includes(element.localName)) element.remove();
    for (const { name, value } of [...element.attributes]) {
      const scheme = ["href", "src"].includes(name)
        ? URL.parse(value, location.href)?.protocol.slice(0, -1)
        : "http";
      const known = ALLOWED_ATTRIBUTES.includes(name.replace(/^(data|aria)-.*/, "$1-*"));
      if (!known || !ALLOWED_SCHEMES.includes(scheme ?? "")) element.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/** A class and its ancestors, nearest first. */
export function lineage<T extends object>(start: T): T[] {
  const chain: T[] = [];
  for (let link = start; link !== Function.prototype; link = Object.getPrototypeOf(link)) chain.push(link);
  return chain;
}
