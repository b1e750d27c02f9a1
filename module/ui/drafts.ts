// A draft is what a user has typed, ticked or chosen in a field, and has not stored or sent yet. It is saved on input
// under its owner and its field, is refilled whenever that field is rendered again, and is deleted when its command
// succeeds. If a draft's owner has gone, `sweepDrafts` quotes its text in a notice, from which it can be copied.
import { resent, thisTab } from "../commands/this-tab.ts";
import { isInSync } from "../foundry/connection.ts";
import { isTag } from "../foundry/dom.ts";
import { notify } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { visible } from "../rules/basics/typography.ts";
import { itemUuid } from "../rules/model/references.ts";
import { commit, isTextField, TEXT_FIELDS } from "./fields.ts";
import { giveIds } from "./morph.ts";
import { storedWhenTypingBegan } from "./typed-over.ts";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The window, sheet or card that a draft belongs to. */
export interface DraftOwner {
  /** Identifies the owner, and stays the same across a reload. */
  key: string;
  /** The UUID of the document that the owner shows. Without one, the owner is gone after `forgetDraftOwner`. */
  document?: string;
  /** The owner's elements on the page. The ids of the fields under each root start with that root's `id`. */
  roots(): { element: HTMLElement; id: string }[];
  /** Set if a field that the owner no longer renders is gone for good, so that its draft is an orphan. */
  dropsFields?: true;
}

interface FieldDraft {
  owner: string;
  field: string;
  /** The UUID of the document that the draft would be stored on. Deleting that document orphans the draft. */
  document?: string;
  value: string | boolean;
  /** The value that the template had given the field. */
  over: string | boolean;
  /** Whether the draft is written text, as opposed to a choice or a search. */
  isText: boolean;
  hadFocus?: boolean;
  /** The draft's field, which may have left the page. While this is set, `value` is read from the field. */
  element?: Field;
}

/** Drafts whose command is unanswered. For a direct write, `makes` is the UUID of the document being created. */
interface Sent {
  drafts: FieldDraft[];
  commandId(): string | undefined;
  makes?: string;
}

const owners = new Map<string, DraftOwner>();
const drafts = new Map<string, FieldDraft>();
const sent = new Set<Sent>();

const keyOf = ({ owner, field }: FieldDraft) => `${owner} ${field}`;

function stateOf(field: Field): Pick<FieldDraft, "value" | "over"> {
  if (isTag(field, "select")) {
    const given = [...field.options].find((it) => it.defaultSelected) ?? field.options[0];
    return { value: field.value, over: given?.value ?? "" };
  }
  if (isTag(field, "input") && /checkbox|radio/.test(field.type))
    return { value: field.checked, over: field.defaultChecked };
  return { value: field.value, over: field.defaultValue };
}

/** Reads each draft's value from its field, and deletes the drafts that are back at the template's value. */
function current(): FieldDraft[] {
  for (const [key, draft] of drafts) {
    if (draft.element) Object.assign(draft, stateOf(draft.element));
    if (draft.value === draft.over && !draft.element?.ariaBusy) drafts.delete(key);
  }
  return [...drafts.values()];
}

function fieldsUnder({ element, id }: ReturnType<DraftOwner["roots"]>[number]): Map<string, Field> {
  giveIds(element, id);
  const fields = element.querySelectorAll<Field>(":is(input, select, textarea):not(prose-mirror *)");
  return new Map([...fields].map((field) => [field.id.replaceAll(id, ""), field]));
}

/** A field in an actor's row of the Table, or in an Item's row of a sheet, belongs to that document. */
function documentOf(field: Field, owner: DraftOwner): string | undefined {
  const actor = field.closest<HTMLElement>("[data-holder]")?.dataset.holder ?? owner.document;
  const item = field.closest<HTMLElement>("[data-item-id]")?.dataset.itemId;
  return actor && item ? itemUuid({ actor, item }) : actor;
}

export const addDraftOwner = (owner: DraftOwner) => void owners.set(owner.key, owner);

/** The listener for `input` events under an owner's roots. */
export function saveDraft(owner: DraftOwner, { target }: Event): void {
  const fields = owner.roots().flatMap((root) => [...fieldsUnder(root)]);
  const [field, element] = fields.find(([, it]) => it === target) ?? [];
  // A `data-sync` choice is stored as it is made. Putting it back later would make the same choice again.
  if (!field || !element || "sync" in element.dataset) return;
  const place = { owner: owner.key, field, document: documentOf(element, owner) };
  const draft = { ...place, ...stateOf(element), isText: element.matches(TEXT_FIELDS), element };
  drafts.set(keyOf(draft), draft);
}

function unfoldAround(element: Element): void {
  const fold = element.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfoldAround(fold);
}

/** Puts a draft into a field. If the stored value has changed since, a choice is dropped and text is marked invalid. */
function fill(element: Field, draft: FieldDraft): void {
  const { value, over, isText, hadFocus } = draft;
  const isOutdated = stateOf(element).over !== over;
  Object.assign(draft, { element, hadFocus: false });
  if (stateOf(element).over === value || (isOutdated && !isText)) return;
  if (typeof value === "boolean") Object.assign(element, { checked: value });
  else element.value = isTag(element, "input") ? value.replaceAll("\n", " ") : value;
  unfoldAround(element);
  if (hadFocus) element.focus();
  if (isText) storedWhenTypingBegan.set(element, String(over));
  if (isOutdated) element.ariaInvalid = "true";
  else commit(element);
}

/** Puts an owner's drafts back into its fields. Call it after each render. */
export function refillDrafts(owner: DraftOwner, roots = owner.roots): void {
  const offPage = () => current().filter((it) => it.owner === owner.key && !it.element?.isConnected);
  if (!offPage().length) return;
  for (const fields of roots().map(fieldsUnder)) {
    for (const draft of offPage()) {
      const element = fields.get(draft.field);
      if (element) fill(element, draft);
    }
  }
}

export const hasDraftText = (owner: string) => current().some((it) => it.owner === owner && it.isText);

/** The text fields that hold a draft. */
export const draftFields = () =>
  current()
    .map(({ element }) => element)
    .filter(isTextField);

/** Deletes an owner's drafts without quoting them, because its work is done. */
export function deleteDrafts(owner: string): void {
  for (const draft of current()) if (draft.owner === owner) drafts.delete(keyOf(draft));
}

/** Unregisters an owner. If its drafts are orphaned, they are quoted with `texts`, which was written outside any field. */
export function forgetDraftOwner(
  { key, document }: Pick<DraftOwner, "key" | "document">,
  texts: readonly string[] = [],
): void {
  const own = current().filter(({ owner }) => owner === key);
  const written = texts.map((value, index) => ({
    owner: key,
    field: `${index}`,
    document,
    value,
    over: "",
    isText: true,
  }));
  deleteDrafts(key);
  for (const draft of [...written, ...own]) drafts.set(keyOf(draft), draft);
  owners.delete(key);
  sweepDrafts();
}

function isOrphan({ owner: key, document, element }: FieldDraft): boolean {
  const owner = owners.get(key);
  // The field's write is in flight, so the text may yet be stored.
  if (element?.ariaBusy) return false;
  if (document && !document.startsWith("Compendium.")) {
    const found = foundry.utils.fromUuidSync(document, { strict: false });
    if (!found || Reflect.get(found, "visible") === false) return true;
  }
  if (!owner) return !document;
  return owner.dropsFields === true && !element?.isConnected && owner.roots().length > 0;
}

/** Shows lost text in a notice. Notices have no line breaks, so lines and fields are joined with a dot. */
function quote(texts: readonly string[]): void {
  const text = [...new Set(texts)]
    .flatMap((it) => it.split("\n"))
    .map(visible)
    .filter(Boolean)
    .join(" · ");
  if (text) notify("warning", t("FG.Notice.DraftLeft", { text }), { permanent: true });
}

function refillAll(): void {
  for (const key of new Set(current().map(({ owner }) => owner))) {
    const owner = owners.get(key);
    if (owner) refillDrafts(owner);
  }
}

/**
 * Quotes and deletes orphaned drafts. This waits a moment, because a card's fields leave the page whenever Foundry
 * renders it again, and are put back just afterwards.
 */
export const sweepDrafts = foundry.utils.debounce(() => {
  refillAll();
  // A notice would be lost with the reload that is coming. The drafts are carried across it, and swept then.
  if (!isInSync()) return;
  const orphans = current().filter(isOrphan);
  for (const draft of orphans) drafts.delete(keyOf(draft));
  for (const key of new Set(orphans.map(({ owner }) => owner)))
    quote(orphans.flatMap(({ owner, isText, value }) => (owner === key && isText ? String(value) : [])));
}, 0);

/** Turns refused text back into drafts. In a field that was emptied, it goes before anything typed since. */
function giveBack(refused: readonly FieldDraft[]): void {
  for (const draft of refused) {
    const typed = current().find((it) => keyOf(it) === keyOf(draft))?.value;
    const value = draft.over ? (typed ?? draft.value) : [draft.value, typed].filter(Boolean).join("\n");
    drafts.set(keyOf(draft), { ...draft, value, element: undefined });
  }
  refillAll();
  sweepDrafts();
}

/**
 * Runs work that stores what these fields hold. The work must read them before its first `await`, because a field that
 * started empty is then emptied again, ready for the next entry. If the work fails, the text comes back.
 */
export async function sendingDrafts<T>(
  fields: readonly Element[],
  work: () => Promise<T>,
  makes?: string,
): Promise<T> {
  const earlier = thisTab.outbox.unanswered();
  const taken = current().filter(({ element, isText }) => isText && element && fields.includes(element));
  const done = work();
  const commandId = () => thisTab.outbox.unanswered().find((it) => !makes && !earlier.includes(it))?.id;
  const sending = { drafts: taken, commandId, makes };
  sent.add(sending);
  for (const draft of taken) {
    drafts.delete(keyOf(draft));
    if (draft.element && !draft.over) draft.element.value = "";
  }
  try {
    return await done;
  } catch (error) {
    giveBack(taken);
    throw error;
  } finally {
    sent.delete(sending);
  }
}

const withoutElement = ({ element, ...draft }: FieldDraft) => ({
  ...draft,
  hadFocus: element?.matches(":focus"),
});

export const draftsToCarry = () => ({
  unsent: current().map(withoutElement),
  sent: [...sent].map((it) => ({ ...it, drafts: it.drafts.map(withoutElement), commandId: it.commandId() })),
});

/** Restores drafts after a reload. Text that was in flight comes back only if it turns out not to have been stored. */
export function restoreDrafts(carried: ReturnType<typeof draftsToCarry>): void {
  for (const draft of carried.unsent) drafts.set(keyOf(draft), draft);
  refillAll();
  sweepDrafts();
  for (const { commandId = "", ...rest } of carried.sent) {
    const sending = { ...rest, commandId: () => commandId };
    const isMade = rest.makes && foundry.utils.fromUuidSync(rest.makes, { strict: false });
    sent.add(sending);
    void Promise.resolve(resent.get(commandId)).then((hasLanded) => {
      sent.delete(sending);
      if (!isMade && !hasLanded) giveBack(rest.drafts);
    });
  }
}
