// Fields that are stored as soon as they change, such as those of a sheet.
import { notify, reporting } from "../foundry/notices.ts";
import { sweepDrafts } from "./drafts.ts";
import { commit, isEdited, isTextField, isUncommitted, type TextField } from "./fields.ts";
import { typedOverNotice } from "./typed-over.ts";

/** Each field's latest write, while it is in flight. */
const storing = new WeakMap<Element, { text: string | undefined; done: Promise<boolean> }>();

/** Marks the text that is in a field as stored, or as refused. */
function markText(field: TextField, isStored: boolean): void {
  field.ariaInvalid = isStored ? null : "true";
  if (isStored) field.defaultValue = field.value;
  // An optimistic render made the text look stored, and no later render will correct a field that is off the page.
  else if (!field.isConnected) field.defaultValue = "";
}

/**
 * Stores a field's value and then renders again. Refused text stays in the field, marked as invalid. Resolves to
 * whether the value was stored.
 */
export function storeFrom(
  field: HTMLElement,
  store: () => unknown,
  rerender: () => unknown,
): Promise<boolean> {
  const text = isTextField(field) ? field.value : undefined;
  const earlier = storing.get(field);
  if (text !== undefined && earlier?.text === text) return earlier.done;
  if (text !== undefined && !earlier && !isEdited(field)) return Promise.resolve(true);
  field.ariaBusy = "true";
  const typedOver = isTextField(field) && typedOverNotice(field);
  const done: Promise<boolean> = reporting(store).then((stored) => {
    if (stored && typedOver) notify("warning", typedOver, { permanent: true });
    // If the field has been stored again since, that later write will mark it.
    if (storing.get(field)?.done !== done) return stored;
    storing.delete(field);
    field.ariaBusy = null;
    if (isTextField(field) && field.value === text) markText(field, stored);
    rerender();
    sweepDrafts();
    return stored;
  });
  storing.set(field, { text, done });
  return done;
}

/** Stores what is still being typed under `root`. Resolves once each such field is stored or refused. */
export function commitAll(root: HTMLElement): Promise<unknown> {
  const fields = [...root.querySelectorAll("input, textarea")];
  for (const field of fields) if (isUncommitted(field)) commit(field);
  return Promise.all(fields.map(async (field) => storing.get(field)?.done));
}
