// Notes that are pasted again are merged with what they made: a three-way merge, against what they said the last time.
import type { ItemSource } from "../rules/model/items.ts";
import { type Fields, valueAt } from "../text/stored.ts";
import { SOURCE } from "./journal.ts";
import type { Wanted } from "./wanted.ts";

/** What the notes last said of a document and of each of its children, by their ids. */
export type Said = Record<string, Fields | undefined>;

/** A document as it is prepared now, in Foundry's own shape. */
export interface Held {
  data: object;
  children: readonly ItemSource[];
  said: Said;
  isInPlay: boolean;
}

/**
 * One line of the list of changes. "new", a new "secret" and "changed" are made in any case. Each of the others is made only if the GM
 * ticks its key: a new Item that is "hushed" is then public, a secret or hidden thing is "revealed", one that is "gone"
 * from the notes is deleted, and in a "conflict" with a change by hand the notes win.
 */
export interface Change {
  is: "new" | "secret" | "changed" | "hushed" | "revealed" | "gone" | "conflict";
  key: string;
  name: string;
  conflict?: { path: string; mine: unknown; theirs: unknown };
  /** A new Item stands where this one stood. With this key ticked, that is deleted, and the new one is held back only if it was secret. */
  replaces?: { key: string; name: string };
}

export interface Merge {
  changes: Fields;
  added: Wanted[];
  changed: { id: string; changes: Fields }[];
  removed: string[];
  said: Said;
  listed: Change[];
}

const isHtml = (path: string) => /\.(?:content|notes|description)$/.test(path);

const ENTITIES: Record<string, string> = { "&quot;": '"', "&#39;": "'", "&#x27;": "'", "&nbsp;": "\u00a0" };

/** Foundry's server rewrites HTML as it stores it. This is what it leaves alone: the text, the tags and their targets. */
export function essenceOfHtml(html: unknown): string {
  return String(html ?? "")
    .replace(
      /<(\/?\w+)([^>]*)>/g,
      (_, tag: string, rest: string) => `<${tag} ${/ (?:href|src)="([^"]*)/.exec(rest)?.[1] ?? ""}>`,
    )
    .replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity)
    .replace(/\n/g, "");
}

const essence = (path: string, value: unknown) =>
  isHtml(path) ? essenceOfHtml(value) : JSON.stringify(value ?? null);

export const saidBy = ({ id, fields, children }: Wanted): Said =>
  Object.fromEntries([[id, fields], ...children.map((it) => [it.id, it.fields] as const)]);

/** A field that the notes give for the first time was set by hand, unless it is blank or as Foundry made it. */
const isBlank = (value: unknown, data: object) =>
  !value || value === valueAt(data, "name") || /\/assets\/icons\//.test(String(value));

/** The fields to write to one document, and what the notes will then have said of it. */
function mergeFields(wanted: Wanted, data: object, before: Fields, ticked: ReadonlySet<string>) {
  const name = String(valueAt(data, "name"));
  const dropped = Object.keys(before).filter((path) => isHtml(path) || path === "system.concept");
  const fields = { ...Object.fromEntries(dropped.map((path) => [path, ""])), ...wanted.fields };
  const [changes, said, listed]: [Fields, Fields, Change[]] = [{}, { ...before, ...fields }, []];
  for (const [path, theirs] of Object.entries(fields)) {
    // Only pages follow the order of the notes. Actors and Items stay where they are.
    if (path === SOURCE || (path === "sort" && wanted.type !== "text")) continue;
    const mine = valueAt(data, path);
    const isSaidAgain = path in before && JSON.stringify(theirs) === JSON.stringify(before[path]);
    if (isSaidAgain || essence(path, theirs) === essence(path, mine)) continue;
    const isUntouched =
      path in before ? essence(path, mine) === essence(path, before[path]) : isBlank(mine, data);
    const reveals = /^system\.(?:secret|hidden)$/.test(path) && !theirs;
    const key = `${wanted.id} ${path}`;
    const isAsked = reveals || (!isUntouched && path !== "sort");
    if (reveals) listed.push({ is: "revealed", key, name });
    else if (isAsked) listed.push({ is: "conflict", key, name, conflict: { path, mine, theirs } });
    if (isAsked ? ticked.has(key) : isUntouched) changes[path] = theirs;
    else if (path in before) said[path] = before[path];
    else Reflect.deleteProperty(said, path);
  }
  // A page's Markdown goes with its content.
  const hasContent = SOURCE in fields && said["text.content"] === fields["text.content"];
  if (hasContent && valueAt(data, SOURCE) !== fields[SOURCE]) changes[SOURCE] = fields[SOURCE];
  const isUnasked = (path: string) =>
    path !== "sort" && !ticked.has(`${wanted.id} ${path}`) && path !== SOURCE;
  if (Object.keys(changes).some(isUnasked)) listed.push({ is: "changed", key: wanted.id, name });
  return { changes, said, listed };
}

/** Puts each new document after the one that it follows in the notes, so that none of the others has to move. */
export function placedAmong(wanted: readonly Wanted[], sortOf: (id: string) => number | undefined): Wanted[] {
  const first = wanted.map(({ id }) => sortOf(id)).find((it) => it !== undefined);
  if (first === undefined) return [...wanted];
  let sort = first - wanted.length;
  return wanted.map((it) => {
    sort = sortOf(it.id) ?? sort + 1;
    return { ...it, fields: { ...it.fields, sort } };
  });
}

/** The children in their places. What joins an actor that the notes did not make goes after all that it has. */
function placedChildren({ type, children, isFound }: Wanted, held: readonly ItemSource[]): Wanted[] {
  if (!type) return children;
  const sorts = new Map(held.map((it) => [it._id, Number(valueAt(it, "sort") ?? 0)]));
  if (!isFound) return placedAmong(children, (id) => sorts.get(id));
  const last = Math.max(0, ...sorts.values());
  return children.map((it) => ({ ...it, fields: { ...it.fields, sort: last + Number(it.fields.sort) } }));
}

/** Pairs each new Item with one of its type that is gone from the same place: after the same Item that has stayed. */
function forerunnersOf({ children }: Wanted, held: Held): Map<string, ItemSource> {
  const wanted = new Set(children.map(({ id }) => id));
  const said = held.children
    .filter(({ _id }) => held.said[_id ?? ""])
    .toSorted((a, b) => Number(valueAt(a, "sort") ?? 0) - Number(valueAt(b, "sort") ?? 0));
  const stayed = new Set(said.map(({ _id }) => _id));
  const gone = new Map<string, ItemSource[]>();
  let after = "";
  for (const item of said) {
    const place = `${after} ${item.type}`;
    if (wanted.has(item._id ?? "")) after = item._id ?? "";
    else gone.set(place, [...(gone.get(place) ?? []), item]);
  }
  const pairs = new Map<string, ItemSource>();
  after = "";
  for (const { id, type, isFound } of children) {
    if (stayed.has(id)) after = id;
    const forerunner = held.said[id] || isFound ? undefined : gone.get(`${after} ${type}`)?.shift();
    if (forerunner) pairs.set(id, forerunner);
  }
  return pairs;
}

/** `ticked` has the keys of the changes that the GM has agreed to. */
export function merged(wanted: Wanted, held: Held, ticked: ReadonlySet<string>): Merge {
  const own = mergeFields(wanted, held.data, held.said[wanted.id] ?? {}, ticked);
  const merge: Merge = { ...own, added: [], changed: [], removed: [], said: { [wanted.id]: own.said } };
  const left = new Map(held.children.map((it) => [it._id ?? "", it]));
  // A new line may be a secret in other words, or may reach the players at once.
  const hushes = held.isInPlay || held.children.some((it) => valueAt(it, "system.secret") === true);
  const forerunners = wanted.type ? forerunnersOf(wanted, held) : undefined;
  function add(child: Wanted): void {
    const forerunner = forerunners?.get(child.id);
    const replaces = forerunner && { key: `${child.id} replaces ${forerunner._id}`, name: forerunner.name };
    const replaced = replaces && ticked.has(replaces.key) ? forerunner : undefined;
    if (replaced) {
      merge.removed.push(replaced._id ?? "");
      left.delete(replaced._id ?? "");
    }
    const mayTell = replaced ? valueAt(replaced, "system.secret") === true : hushes;
    const isHushed = mayTell && child.fields["system.secret"] === false;
    const key = `${child.id} system.secret`;
    merge.added.push(
      isHushed ? { ...child, fields: { ...child.fields, "system.secret": !ticked.has(key) } } : child,
    );
    merge.said[child.id] = child.fields;
    const is = child.fields["system.secret"] ? "secret" : "new";
    merge.listed.push({ is: isHushed ? "hushed" : is, key, name: String(child.fields.name), replaces });
  }
  for (const child of placedChildren(wanted, held.children)) {
    const [data, before] = [left.get(child.id), held.said[child.id]];
    left.delete(child.id);
    // A namesake that was written by hand is left as it is, and what was deleted by hand stays deleted.
    if (child.isFound && !before) continue;
    if (!data && before) merge.said[child.id] = before;
    else if (!data) add(child);
    else {
      const { changes, said, listed } = mergeFields(child, data, before ?? {}, ticked);
      merge.said[child.id] = { ...said, ...(wanted.type && before && { sort: before.sort }) };
      merge.listed.push(...listed);
      if (Object.keys(changes).length) merge.changed.push({ id: child.id, changes });
    }
  }
  for (const [id, { name }] of left) {
    if (!held.said[id]) continue;
    merge.listed.push({ is: "gone", key: id, name });
    if (ticked.has(id)) merge.removed.push(id);
    else merge.said[id] = held.said[id];
  }
  if (held.said[wanted.id]?.sort !== undefined) own.said.sort = held.said[wanted.id]?.sort;
  return merge;
}
