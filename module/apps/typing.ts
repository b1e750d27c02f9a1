// What a user has typed, ticked or chosen in a window or on a card, and has not yet sent.
import { isTag } from "../foundry/dom.ts";
import { commit, type TextField, WRITTEN } from "./fields.ts";
import { giveIds } from "./morph.ts";
import { tellOfFieldless } from "./quoting.ts";
import { begunOver } from "./typed-over.ts";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export interface Typed {
  /** The field's id, less its window's or its card's. */
  key: string;
  value: string | boolean;
  /** What the template had put in the field. */
  over: string | boolean;
  focused: boolean;
  /** It is written text, and is not on its way to the store. */
  unsent: boolean;
  leaving?: Leaving[];
}

/** Text that was taken out of its field and is not confirmed yet, with the UUID of a document that it will make. */
interface Leaving {
  text: string;
  makes: string;
}

const leaving = new WeakMap<Element, Leaving[]>();

/** Empties a field at once, so that a second Enter does nothing. Resolves to what `store` does. */
export async function takeFrom<T>(field: TextField, text: Leaving, store: () => Promise<T>): Promise<T> {
  const texts = leaving.get(field) ?? [];
  leaving.set(field, texts);
  texts.push(text);
  Object.assign(field, { value: "", ariaBusy: "true" });
  try {
    return await store();
  } finally {
    texts.splice(texts.indexOf(text), 1);
    if (!texts.length) field.ariaBusy = null;
  }
}

function stateOf(field: Field): Pick<Typed, "value" | "over"> {
  if (isTag(field, "select")) {
    return {
      value: field.value,
      over: ([...field.options].find((it) => it.defaultSelected) ?? field.options[0])?.value ?? "",
    };
  }
  if (isTag(field, "input") && /checkbox|radio/.test(field.type))
    return { value: field.checked, over: field.defaultChecked };
  return { value: field.value, over: field.defaultValue };
}

function fieldsIn(root: HTMLElement, rootId: string): Map<string, Field> {
  giveIds(root, rootId);
  const fields = root.querySelectorAll<Field>(":is(input, select, textarea):not(prose-mirror *)");
  return new Map([...fields].map((field) => [field.id.replaceAll(rootId, ""), field]));
}

export function typedIn(root: HTMLElement, rootId: string): Typed[] {
  return [...fieldsIn(root, rootId)]
    .map(([key, field]) => ({
      key,
      ...stateOf(field),
      focused: field.matches(":focus"),
      unsent: field.matches(WRITTEN) && !field.ariaBusy,
      leaving: leaving.get(field),
    }))
    .filter((it) => it.value !== it.over || it.leaving?.length);
}

export const unsentIn = (typed: readonly Typed[]) =>
  typed.flatMap(({ unsent, value }) => (unsent ? String(value) : []));

/** A text that was on its way comes back only if it never arrived. */
function withLost(value: string, { leaving: sent = [] }: Typed): string {
  const lost = sent.filter(({ makes }) => !foundry.utils.fromUuidSync(makes, { strict: false }));
  return [...lost.map(({ text }) => text), value].filter(Boolean).join("\n");
}

/**
 * Puts it back as if the user had just entered it. Where someone has stored another value meanwhile, only the field
 * that was being typed in gets its text back, marked as not stored. Returns what has no field any more.
 */
export function retype(root: HTMLElement, rootId: string, typed: readonly Typed[]): Typed[] {
  const fields = fieldsIn(root, rootId);
  for (const was of typed) {
    const { key, value, over, focused } = was;
    const field = fields.get(key);
    const isCurrent = field && stateOf(field).over === over;
    if (!field || !(isCurrent || focused)) continue;
    Object.assign(field, typeof value === "boolean" ? { checked: value } : { value: withLost(value, was) });
    for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
      fold.open = true;
    if (focused) field.focus();
    if (typeof over === "string") begunOver.set(field, over);
    if (!isCurrent) field.ariaInvalid = "true";
    else if (value !== false || field.type === "checkbox") commit(field);
  }
  return typed.filter(({ key }) => !fields.has(key));
}

/** The same for a window that opens again. Text whose field it no longer has is quoted. */
export function retypeWindow(root: HTMLElement, rootId: string, typed: readonly Typed[]): void {
  tellOfFieldless(unsentIn(retype(root, rootId, typed)));
}
