// The text fields that add Items to an actor, on a sheet or on the Table. `data-add` says what type a field takes.
import { ensureWritten } from "../commands/item-edits.ts";
import { send } from "../commands/sending.ts";
import { kindOf } from "../data/kinds.ts";
import { isInSync } from "../foundry/connection.ts";
import { isTag } from "../foundry/dom.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { actorAt, newId, nextSort } from "../foundry/system.ts";
import { listed, signed, t } from "../foundry/words.ts";
import { CLOCK_SIZES } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { canHold } from "../rules/model/actors.ts";
import type { PlainItem } from "../rules/model/items.ts";
import { itemUuid } from "../rules/model/references.ts";
import { writtenOn } from "../rules/scene/staging.ts";
import { asHeldBy, type TypedItem } from "../text/fields.ts";
import { ensureClear, ensureSound, type Usual } from "../text/items.ts";
import { actorsNamedBy, storedFields, type UuidOf } from "../text/stored.ts";
import { alreadyHeld, readField, withoutRepeats } from "../text/typed.ts";
import { actorFinder } from "../world/notes/imports.ts";
import { worldLabels } from "../world/notes/labels.ts";
import { seenAsStored } from "../world/seen.ts";
import { harmTitle, markedSecret } from "../world/titles.ts";
import { declareOnScreen, harmOnScreen } from "./declaring.ts";
import { sendingDrafts } from "./drafts.ts";
import type { TextField } from "./fields.ts";
import { followTyping, type Reader, readingIn, showReadings } from "./readings.ts";

const typeOf = (field: TextField) => field.dataset.add as Usual;

const isOnTable = (usual: Usual) => usual === "scene" || usual === "member";

/** The actor whose row of the Table contains this control. */
export const holderAt = (control: Element) =>
  actorAt(control.closest<HTMLElement>("[data-holder]")?.dataset.holder ?? "");

function holderOf(field: TextField): Actor.Implementation {
  const sheet = foundry.applications.instances.get(field.closest(".application")?.id ?? "");
  const actor = sheet instanceof foundry.applications.sheets.ActorSheetV2 ? sheet.actor : holderAt(field);
  ensure(actor, "actorGone");
  return actor;
}

const itemsOf = (actor: Actor.Implementation) => seenAsStored(actor).actor(actor.uuid)?.items ?? [];

export function describeItem(item: TypedItem, items: readonly PlainItem[] = []): string {
  ensureSound(item);
  const {
    type: made,
    name,
    level = 1,
    rating = 0,
    bonus = 0,
    quantity = 1,
    secret,
    size = CLOCK_SIZES.usual,
    value = 0,
    pressure,
    kind = "complication",
  } = item;
  const known = alreadyHeld(item, items);
  if (known && !known.change) return t("FG.Reading.Known", { name: known.held.name });
  const hushed = (title: string) => (secret ? markedSecret(title) : title);
  if (made === "harm") return hushed(harmTitle({ level, name }));
  if (made === "clock")
    return hushed(t(pressure ? "FG.Reading.Danger" : "FG.Reading.Clock", { name, value, size }));
  if (made === "fact" && item.lasting === false) return hushed(t("FG.Reading.Passing", { name }));
  if (made === "fact") return t(secret ? "FG.Reading.Secret" : "FG.Reading.Fact", { name });
  if (made === "thread") return hushed(t("FG.Summary.Line", { who: t("TYPES.Item.thread"), what: name }));
  if (made === "threat")
    return t("FG.Summary.Line", {
      who: kindOf(kind).label,
      what: [kind === "harm" ? harmTitle({ level, name: item.harmName || name }) : name, item.clock]
        .filter(Boolean)
        .join(" → "),
    });
  if (made === "gear")
    return t(quantity === 1 ? "FG.Reading.Gear" : "FG.Reading.Several", {
      name,
      quantity,
      bonus: signed(bonus),
    });
  return t(known ? "FG.Reading.Rerated" : "FG.Reading.Skill", {
    name: known?.held.name ?? name,
    rating: signed(rating),
  });
}

/** Reads a field of Items. `holder` is the actor that is to have them, if there is one. */
export function itemReader(
  usual: Usual,
  holder?: Actor.Implementation,
  asksForSeveral = false,
): Reader<TypedItem> {
  const plain = holder && seenAsStored(holder).actor(holder.uuid);
  const uuidOf = actorFinder();
  function describe(item: TypedItem, text: string): string {
    ensure(!plain || canHold(plain, item.type), "situationCannot", { name: plain?.name ?? "" });
    ensureClear(item, { text });
    for (const name of actorsNamedBy(item)) ensure(uuidOf(name), "nobodyCalled", { name });
    const title = describeItem(asHeldBy(plain?.type, item), plain?.items);
    const notes = [
      item.about && t("FG.Fact.AboutName", { name: item.about }),
      item.description && t("FG.Reading.Described"),
    ].filter(Boolean);
    return notes.length ? t("FG.Summary.Card", { title, status: notes.join(", ") }) : title;
  }
  return {
    read: (typed) => readField(typed, usual, worldLabels(), asksForSeveral),
    describe: ({ makes, text }) =>
      makes.map((it) => describe(it, text)).join(" · ") || t("FG.Reading.Heading"),
  };
}

/** The data from which Foundry creates a typed Item. */
export const itemData = (item: TypedItem, uuidOf: UuidOf) => ({
  ...(foundry.utils.expandObject(storedFields(item, uuidOf)) as { name: string; system: object }),
  type: item.type,
});

const readerFor = (field: TextField) =>
  itemReader(typeOf(field), holderOf(field), "several" in field.dataset);

async function create(actor: Actor.Implementation, items: TypedItem[], firstId: string) {
  const [first, uuidOf] = [nextSort(actor), actorFinder()];
  const data = items.map((item, index) => ({
    ...itemData(asHeldBy(actor.type, item), uuidOf),
    _id: index ? newId() : firstId,
    sort: first + index * CONST.SORT_INTEGER_DENSITY,
  }));
  // X10: a thread outlasts the scene, so it goes on the npc and not on one of its tokens.
  const takerOf = ({ type }: { type: string }) => (type === "thread" && actor.token?.baseActor) || actor;
  const made = [...new Set(data.map(takerOf))].map((holder) =>
    holder.createEmbeddedDocuments(
      "Item",
      data.filter((it) => takerOf(it) === holder),
      { keepId: true },
    ),
  );
  return (await Promise.all(made)).flat();
}

/** On the Table, a plain Fact or clock is added by the keeper, and Harm is declared as a consequence. */
async function addOnTable(actor: Actor.Implementation, items: TypedItem[], firstId: string) {
  const harm = items.filter((it) => it.type === "harm");
  const plain = items.filter(
    (it) => ["fact", "clock"].includes(it.type) && !(it.description ?? it.about ?? it.weight ?? it.retired),
  );
  const others = items.filter((it) => !harm.includes(it) && !plain.includes(it));
  const sized = plain.map((it) => (it.type === "clock" ? { size: CLOCK_SIZES.usual, ...it } : it));
  if (plain.length) await send({ action: "addToScene", actor: actor.uuid, items: sized });
  if (others.length)
    await ensureWritten(create(actorAt(writtenOn(actor.uuid, seenAsStored())) ?? actor, others, firstId));
  for (const { name, level = 1, secret } of harm)
    await declareOnScreen([harmOnScreen({ level, name })], { targets: [actor.uuid], inPrivate: secret });
  return items;
}

/** Adds the typed Items. One that the actor already has is not added again, but may be re-rated or made secret. */
async function addItems(
  actor: Actor.Implementation,
  usual: Usual,
  typed: readonly TypedItem[],
  firstId: string,
): Promise<void> {
  ensure(isInSync(), "offline");
  const held = itemsOf(actor);
  const items = withoutRepeats(typed).map((item) => ({ item, known: alreadyHeld(item, held) }));
  const skipped = items.flatMap(({ known }) => (known && !known.change ? known.held.name : []));
  const details = { name: actor.name, fact: listed(skipped) };
  ensure(skipped.length < items.length, items.length ? "alreadyKnown" : "needsName", details);
  const fresh = items.filter(({ known }) => !known).map(({ item }) => item);
  const changes = items.flatMap(({ known }) =>
    known?.change ? { _id: known.held.id, system: known.change } : [],
  );
  const stored = await Promise.all([
    fresh.length ? (isOnTable(usual) ? addOnTable : create)(actor, fresh, firstId) : [],
    changes.length ? actor.updateEmbeddedDocuments("Item", changes) : [],
  ]);
  ensure(
    stored.some((some) => some?.length),
    "writeFailed",
  );
  if (skipped.length) notify("info", t("FG.Refusal.alreadyKnown", details));
}

export async function addFrom(field: TextField): Promise<void> {
  if (!field.value.trim()) return field.focus();
  const [actor, type, reader, id] = [holderOf(field), typeOf(field), readerFor(field), newId()];
  const items = readingIn(field, reader);
  const makes = isOnTable(type) ? undefined : itemUuid({ actor: actor.uuid, item: id });
  const adding = sendingDrafts([field], () => addItems(actor, type, items, id), makes);
  await Promise.all([adding, showReadings(field, reader)]);
}

const isAddField = (target: EventTarget | null): target is HTMLTextAreaElement =>
  isTag(target, "textarea") && "add" in target.dataset;

/** Enter adds what was typed. A pasted list gets lines of its own, and waits to be looked over. */
export function listenToAddFields(sheet: HTMLElement): void {
  followTyping(sheet, "[data-add]", readerFor);
  sheet.addEventListener("keydown", (event) => {
    const { target: field } = event;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !isAddField(field)) return;
    event.preventDefault();
    void reporting(() => addFrom(field));
  });
  sheet.addEventListener("paste", (event) => {
    const { target: field } = event;
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!isAddField(field) || !/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = field;
    field.value = [value.slice(0, selectionStart), text, value.slice(selectionEnd)]
      .filter(Boolean)
      .join("\n");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** The action of the Add button, which follows its field in the markup. */
export const addBeside = (_event: Event, { previousElementSibling: field }: HTMLElement) =>
  isAddField(field) && addFrom(field);
