// Notes that are pasted again are merged with what they made: a three-way merge, against what they said the last time.
import { namesake, type ItemSource } from "../rules/actors.ts";
import { isRecord } from "../rules/shape.ts";
import type { Fields, Wanted } from "./wanted.ts";

/** What the notes last said of a document and of each of its children, by their ids. */
export type Said = Record<string, Fields | undefined>;

/** A document as it is prepared now, in Foundry's own shape. */
export interface Held {
  data: object;
  children: readonly ItemSource[];
  said: Said;
}

/** A field that was changed both by hand and in the notes. */
export interface Conflict {
  key: string;
  name: string;
  path: string;
  mine: unknown;
  theirs: unknown;
}

export interface Merge {
  changes: Fields;
  added: Wanted[];
  changed: { id: string; changes: Fields }[];
  conflicts: Conflict[];
  /** The names of the children that were deleted by hand. */
  gone: string[];
  said: Said;
}

const valueAt = (data: unknown, path: string): unknown =>
  path.split(".").reduce((it, key) => (isRecord(it) ? it[key] : undefined), data);

/** Foundry's server rewrites HTML as it stores it, so HTML is compared without its attributes, entities and spaces. */
function essence(path: string, value: unknown): string {
  if (!/\.(?:content|notes|description)$/.test(path)) return JSON.stringify(value ?? null);
  return String(value ?? "")
    .replace(/<(\/?\w+)[^>]*>/g, "<$1>")
    .replace(/&#?\w+;|[\s&"']/g, "");
}

export const saidBy = ({ id, fields, children }: Wanted): Said =>
  Object.fromEntries([[id, fields], ...children.map((it) => [it.id, it.fields] as const)]);

/** In a conflict the change by hand stays, unless its key is among `taken`. Nothing is ever deleted. */
export function merged(wanted: Wanted, held: Held, taken: ReadonlySet<string>): Merge {
  const merge: Merge = {
    changes: {},
    added: [],
    changed: [],
    conflicts: [],
    gone: [],
    said: { ...held.said },
  };
  function changesTo(data: object, { id, fields }: Wanted): Fields {
    const [before = {}, changes] = [held.said[id], {} as Fields];
    const said = { ...before, ...fields };
    for (const [path, theirs] of Object.entries(fields)) {
      const mine = valueAt(data, path);
      const [was, is, wants] = [before[path], mine, theirs].map((it) => essence(path, it));
      if (wants === was || wants === is) continue;
      // A field that the notes give for the first time was changed by hand unless it is blank or as Foundry made it.
      const isUntouched =
        path in before
          ? is === was
          : !mine || mine === valueAt(data, "name") || /\/assets\/icons\//.test(String(mine));
      const key = `${id} ${path}`;
      if (!isUntouched && path !== "sort")
        merge.conflicts.push({ key, path, mine, theirs, name: String(valueAt(data, "name")) });
      if (isUntouched || taken.has(key)) changes[path] = theirs;
      else said[path] = before[path];
    }
    merge.said[id] = said;
    return changes;
  }
  merge.changes = changesTo(held.data, wanted);
  const children = new Map(held.children.map((it) => [it._id, it]));
  for (const child of wanted.children) {
    const data = children.get(child.id);
    const changes = data && changesTo(data, child);
    if (changes && Object.keys(changes).length) merge.changed.push({ id: child.id, changes });
    if (!data && held.said[child.id]) merge.gone.push(String(child.fields.name));
    // What was deleted by hand stays deleted, and a namesake that was written by hand is left as it is.
    if (
      data ||
      held.said[child.id] ||
      namesake(held.children, { type: child.type, name: String(child.fields.name) })
    )
      continue;
    merge.added.push(child);
    merge.said[child.id] = child.fields;
  }
  return merge;
}

export const changesAnything = ({ changes, added, changed }: Merge) =>
  Object.keys(changes).length + added.length + changed.length > 0;
