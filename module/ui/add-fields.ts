// The text fields that add Items to an actor, on a sheet or on the Table. `data-add` says what type a field takes.
import { send } from "../commands/sending.ts";
import { kindOf } from "../data/kinds.ts";
import { isInSync } from "../foundry/connection.ts";
import { isTag } from "../foundry/dom.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { actorAt, newId, nextSort } from "../foundry/system.ts";
import { listed, signed, t } from "../foundry/words.ts";
import type { PlainItem } from "../rules/actors.ts";
import { ensure, refusalOf } from "../rules/refusal.ts";
import type { TypedItem } from "../rules/text/item-line.ts";
import {
  alreadyHeld,
  ensureNoSecret,
  ensureSound,
  isOnTable,
  readItems,
  type TypedType,
  typeMade,
  withoutRepeats,
} from "../rules/text/items.ts";
import { plainActor } from "../world/actors.ts";
import { harmTitle } from "../world/titles.ts";
import { declareOnScreen, harmOnScreen } from "./declaring.ts";
import { sendingDrafts } from "./drafts.ts";
import type { TextField } from "./fields.ts";
import { followTyping, type Reader, readingIn, showReadings } from "./readings.ts";

const typeOf = (field: TextField) => field.dataset.add as TypedType;
/** The actor whose row of the Table contains this control. */
export const holderAt = (control: Element) =>
  actorAt(control.closest<HTMLElement>("[data-holder]")?.dataset.holder ?? "");

function holderOf(field: TextField): Actor.Implementation {
  const sheet = foundry.applications.instances.get(field.closest(".application")?.id ?? "");
  const actor = sheet instanceof foundry.applications.sheets.ActorSheetV2 ? sheet.actor : holderAt(field);
  ensure(actor, "actorGone");
  return actor;
}

const itemsOf = (actor: Actor.Implementation) => plainActor(actor, game.user)?.items ?? [];

function describe(type: TypedType, item: TypedItem, items: readonly PlainItem[]): string {
  ensureSound(item);
  const {
    name,
    level = 1,
    rating = 0,
    bonus = 0,
    quantity = 1,
    secret,
    size = 0,
    value = 0,
    pressure,
    kind = "",
  } = item;
  const known = alreadyHeld(type, item, items);
  if (known && !known.change) return t("FG.Reading.Known", { name: known.held.name });
  const hushed = (title: string) =>
    secret ? t("FG.Summary.Card", { title, status: t("FG.Fact.Secret") }) : title;
  const made = typeMade(type, item);
  if (made === "harm") return hushed(harmTitle({ level, name }));
  if (made === "clock")
    return hushed(t(pressure ? "FG.Reading.Danger" : "FG.Reading.Clock", { name, value, size }));
  if (made === "fact" && item.lasting === false) return hushed(t("FG.Reading.Passing", { name }));
  if (made === "fact") return t(secret ? "FG.Reading.Secret" : "FG.Reading.Fact", { name });
  if (made === "threat")
    return t("FG.Summary.Line", {
      who: kindOf(kind).label,
      what: kind === "harm" ? harmTitle({ level, name }) : name,
    });
  ensureNoSecret(name);
  if (type === "gear")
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

const readerFor = (field: TextField): Reader<TypedItem> => {
  const [type, items] = [typeOf(field), itemsOf(holderOf(field))];
  return {
    read: (typed) => readItems(type, typed),
    describe: (reading) =>
      reading.map((item) => describe(type, item, items)).join(" · ") || t("FG.Reading.Heading"),
  };
};

function systemOf(type: TypedType, typed: Omit<TypedItem, "name">): object {
  if (type === "threat")
    return { kind: typed.kind, severity: typed.severity, harm: { level: typed.level ?? 1 } };
  return type === "clock" ? { ...typed, start: typed.value } : typed;
}

/** Items typed on the Table are added by the keeper. Harm is declared as a consequence instead. */
async function addOnTable(actor: string, items: readonly TypedItem[]): Promise<void> {
  const others = items.filter(({ level }) => level === undefined);
  if (others.length) await send({ action: "addToScene", actor, items: others });
  for (const { name, level, secret } of items) {
    if (level !== undefined)
      await declareOnScreen([harmOnScreen({ level, name })], { targets: [actor], inPrivate: secret });
  }
}

async function create(actor: Actor.Implementation, type: TypedType, items: TypedItem[], firstId: string) {
  if (isOnTable(type)) return addOnTable(actor.uuid, items).then(() => items);
  const first = nextSort(actor);
  const data = items.map(({ name, ...typed }, index) => ({
    _id: index ? newId() : firstId,
    type,
    name,
    sort: first + index * CONST.SORT_INTEGER_DENSITY,
    system: systemOf(type, typed),
  }));
  return actor.createEmbeddedDocuments("Item", data, { keepId: true });
}

/** Adds the typed Items. One that the actor already has is not added again, but may be re-rated or made secret. */
async function addItems(
  actor: Actor.Implementation,
  type: TypedType,
  typed: readonly TypedItem[],
  firstId: string,
): Promise<void> {
  ensure(isInSync(), "offline");
  const held = itemsOf(actor);
  const items = withoutRepeats(type, typed).map((item) => ({ item, known: alreadyHeld(type, item, held) }));
  const skipped = items.flatMap(({ known }) => (known && !known.change ? known.held.name : []));
  const details = { name: actor.name, fact: listed(skipped) };
  ensure(skipped.length < items.length, items.length ? "alreadyKnown" : "needsName", details);
  const fresh = items.filter(({ known }) => !known).map(({ item }) => item);
  const changes = items.flatMap(({ known }) =>
    known?.change ? { _id: known.held.id, system: known.change } : [],
  );
  const written = await Promise.all([
    fresh.length ? create(actor, type, fresh, firstId) : [],
    changes.length ? actor.updateEmbeddedDocuments("Item", changes) : [],
  ]);
  ensure(
    written.some((some) => some?.length),
    "writeFailed",
  );
  if (skipped.length) notify("info", t("FG.Refusal.alreadyKnown", details));
}

async function addFrom(field: TextField): Promise<void> {
  if (!field.value.trim()) return field.focus();
  const [actor, type, reader, id] = [holderOf(field), typeOf(field), readerFor(field), newId()];
  const items = readingIn(field, reader);
  const makes = isOnTable(type) ? undefined : `${actor.uuid}.Item.${id}`;
  const adding = sendingDrafts([field], () => addItems(actor, type, items, id), makes);
  await Promise.all([adding, showReadings(field, reader)]);
}

/** Whether a pasted list needs no preview: no line is ambiguous or refused, and none changes an existing Item. */
function needsNoPreview(field: TextField): boolean {
  const [type, held] = [typeOf(field), itemsOf(holderOf(field))];
  if (refusalOf(() => readingIn(field, readerFor(field)))) return false;
  const changes = (item: TypedItem) => alreadyHeld(type, item, held)?.change;
  return readItems(type, field.value).every(
    ({ inDoubt, readings }) => !inDoubt && !readings[0]?.some(changes),
  );
}

const isAddField = (target: EventTarget | null): target is HTMLTextAreaElement =>
  isTag(target, "textarea") && "add" in target.dataset;

/** Enter adds what was typed. A pasted list is added at once if `needsNoPreview` says so, and otherwise previewed. */
export function listenToAddFields(sheet: HTMLElement): void {
  followTyping(sheet, readerFor);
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
    void reporting(() => needsNoPreview(field) && addFrom(field));
  });
}

/** The action of the Add button, which follows its field in the markup. */
export const addBeside = (_event: Event, { previousElementSibling: field }: HTMLElement) =>
  isAddField(field) && addFrom(field);
