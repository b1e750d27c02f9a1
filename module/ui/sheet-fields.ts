import { send } from "../commands/sending.ts";
import { ClockData, GearData } from "../data/item/models.ts";
import { editing, isInSync } from "../foundry/connection.ts";
import { closestTo, isTag, plainText } from "../foundry/dom.ts";
import { reporting } from "../foundry/notices.ts";
import { CLOCK_SIZES, HARM_LEVELS, LIMITS } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import * as shape from "../rules/basics/shape.ts";
import { ensureClockSize } from "../rules/model/clock.ts";
import { detailFields } from "../rules/model/details.ts";
import { namesake } from "../rules/model/items.ts";
import { RESULTS } from "../rules/model/result.ts";
import { ensureNoSecret } from "../text/marks.ts";
import { parseChange, parseNumber } from "../text/numbers.ts";
import { namesIn } from "../text/quotes.ts";
import { setKnownName } from "../world/renaming.ts";
import { forgetDraftOwner } from "./drafts.ts";
import { isTextField } from "./fields.ts";
import { holdText, storedText } from "./rich-text.ts";
import { storeFrom } from "./storing.ts";

type Editable = Actor.Implementation | Item.Implementation;

type Field = HTMLElement & { value: unknown };
type Checks<T> = Record<string, shape.Shape<T> | undefined>;

const harmLevel = shape.whole(1, HARM_LEVELS.length);

function clockSize(size: unknown): number {
  ensureClockSize(Number(size));
  return Number(size);
}

/** The fields that hold a number, by their paths. */
const NUMBERS: Checks<number> = {
  "system.rating": shape.number,
  "system.bonus": shape.number,
  "system.modifier": shape.number,
  "system.difficulty": shape.number,
  "system.weight": shape.whole(0, LIMITS.number),
  "system.level": harmLevel,
  "system.harm.level": harmLevel,
  "system.outAt": harmLevel,
  "system.tick.by": shape.whole(0, CLOCK_SIZES.max),
  "system.size": clockSize,
};

/** The fields that hold text, by their paths. Any that is not listed holds one line. */
const TEXTS: Checks<unknown> = {
  "prototypeToken.name": shape.name,
  "system.harm.name": shape.name,
  "system.fact.name": shape.name,
  "system.tick.clock": shape.name,
  ...Object.fromEntries(RESULTS.map((result) => [`system.rows.${result}`, shape.lines])),
  ...Object.fromEntries(Object.entries(detailFields).map(([key, check]) => [`system.${key}`, check])),
};

function newName(document: Editable, typed: string): string {
  const name = shape.name(typed, "name");
  ensure(name, "needsName");
  ensureNoSecret(name);
  if (document instanceof Item && document.parent) {
    const others = document.parent.items.filter((item) => item !== document);
    ensure(!namesake(others, { type: document.type, name }), "alreadyKnown", {
      name: document.parent.name,
      fact: name,
    });
  }
  return name;
}

/** "3" sets the quantity, and "+1" changes it. */
function newQuantity({ quantity }: GearData, typed: string): number {
  const change = parseChange(typed);
  const wanted = "to" in change ? change.to : quantity + change.by;
  return shape.whole(0, Number.MAX_SAFE_INTEGER)(wanted, "system.quantity");
}

/** The checked value to store at `path`, from what is in its field. */
function valueOf(document: Editable, path: string, field: Field): unknown {
  if (isTag(field, "input") && field.type === "checkbox") return field.checked;
  if (field.localName === "prose-mirror") return field.value;
  const typed = String(field.value);
  const { system } = document;
  if (path === "name") return newName(document, typed);
  if (path === "system.about") return typed || null;
  if (path === "system.gear") return shape.list(shape.name, LIMITS.targets)(namesIn(typed), path);
  if (system instanceof GearData && path === "system.quantity") return newQuantity(system, typed);
  if (system instanceof ClockData && (path === "system.value" || path === "system.start"))
    return shape.whole(0, system.size)(parseNumber(typed), path);
  const checkNumber = NUMBERS[path];
  if (checkNumber) return checkNumber(parseNumber(typed), path);
  const checkText = TEXTS[path] ?? shape.line;
  return checkText(typed, path);
}

/** Stores a field's value, with a command where the keeper must know of the change, and otherwise directly. */
async function store(target: Editable, path: string, field: Field): Promise<unknown> {
  // The notice of the dropped connection already says that text is stored after the reload, so text fails silently.
  ensure(isInSync(), isTextField(field) ? "cancelled" : "offline");
  const value = valueOf(target, path, field);
  // An actor's clock is set by a command, so that the keeper announces it when it is full.
  if (path === "system.value" && target.parent && !target.pack) {
    const clock = { actor: target.parent.uuid, item: target.id ?? "" };
    return send({ action: "tick", clock, to: Number(value) });
  }
  if (target instanceof Actor && path === "system.hidden")
    return send({ action: "setHidden", actor: target.uuid, hidden: value === true });
  if (target instanceof Actor && path === "prototypeToken.name")
    return setKnownName(target, String(value) || target.name);
  // Without `diff: false`, Foundry would drop a change that reverts one still in flight.
  const written = await editing((target as Item.Implementation).update({ [path]: value }, { diff: false }));
  ensure(written, "writeFailed");
  return written;
}

/**
 * Stores the one field that changed. Submitting the whole form would write every other field as this user
 * last saw it, over what someone else has just changed. A refused value stays in its field.
 */
export function storeField(sheet: { document: Editable; refresh(): void }, event: Event): void {
  const { document } = sheet;
  const field = closestTo<Field>(event, "input, select, textarea, prose-mirror");
  if (!field) return;
  const path = field.dataset.itemField ?? field.getAttribute("name");
  const id = field.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "";
  const target = field.dataset.itemField && document instanceof Actor ? document.items.get(id) : document;
  if (!path || !target) return;
  // Foundry closes the sheet of a document that is deleted. An editor's text is then quoted along with the drafts.
  if (!target.pack && !foundry.utils.fromUuidSync(target.uuid, { strict: false })) {
    const texts = field.localName === "prose-mirror" ? [plainText(String(field.value))] : [];
    return forgetDraftOwner({ key: document.uuid, document: target.uuid }, texts);
  }
  const releaseText = field.localName === "prose-mirror" ? holdText(target, field) : undefined;
  const storing = storeFrom(
    field,
    () => store(target, path, field),
    () => sheet.refresh(),
  );
  void storing.then((isStored) => {
    if (isStored) releaseText?.();
  });
}

/** The sheet action that picks an image. Foundry's own `editImage` would submit the whole form. */
export function pickImage(this: { document: Editable }): unknown {
  const { document } = this;
  ensure(game.user.can("FILES_BROWSE"), "cannotBrowse");
  const callback = (img: string) => void reporting(() => (document as Item.Implementation).update({ img }));
  const Picker = foundry.applications.apps.FilePicker.implementation;
  return new Picker({ type: "image", current: document.img ?? "", callback }).browse();
}

/** The template data for a rich-text field: its source for the editor, and its enriched HTML for reading. */
export async function richText(document: Editable, name: string) {
  const source = storedText(document, name);
  const options = { secrets: document.isOwner, relativeTo: document };
  const html =
    source && (await foundry.applications.ux.TextEditor.implementation.enrichHTML(source, options));
  return { name, source, html, uuid: document.uuid };
}
