// The fields of an actor sheet that add Items.
import { isInTouch } from "../../foundry/connection.ts";
import { isTag } from "../../foundry/dom.ts";
import { notify, reporting } from "../../foundry/notices.ts";
import { newId, nextSort } from "../../foundry/system.ts";
import { listed, t } from "../../foundry/words.ts";
import { namesake } from "../../rules/actors.ts";
import { ensureHarmLevel } from "../../rules/effects/harm.ts";
import { LIMITS } from "../../rules/limits.ts";
import { ensure } from "../../rules/refusal.ts";
import { parseHarm } from "../../rules/text/consequence.ts";
import { namesInList } from "../../rules/text/lists.ts";
import { parseRated } from "../../rules/text/numbers.ts";
import * as shape from "../../rules/shape.ts";
import { takeFrom } from "../typing.ts";

const ITEM_TYPES = ["skill", "fact", "harm", "gear", "save"] as const;
export type ItemType = (typeof ITEM_TYPES)[number];

function itemFrom(line: string, type: ItemType, actor: Actor.Implementation) {
  if (type === "harm") {
    const { level, name } = parseHarm(line) ?? { level: 1, name: line };
    ensureHarmLevel(level);
    ensure(name, "harmName");
    return { name, system: { level } };
  }
  if (type !== "skill" && type !== "gear")
    return { name: line, system: { lasting: actor.type !== "situation" } };
  const { name, value } = parseRated(line);
  return { name, system: { [type === "skill" ? "rating" : "bonus"]: shape.number(value, type) } };
}

/** Adds an Item for each line: "Steady Hands", "2 Broken Ribs", "Rope +1". Those that the actor has are skipped; a bad line stops all. */
async function addTyped(
  actor: Actor.Implementation,
  type: ItemType,
  text: string,
  firstId: string,
): Promise<void> {
  ensure(isInTouch(), "offline");
  const lines = shape.list(shape.line, LIMITS.listed)(namesInList(text), type);
  const items = lines
    .map((line) => itemFrom(line, type, actor))
    .map((it) => ({ ...it, type, name: shape.name(it.name, type) }));
  const known = items.filter((item) => namesake(actor.items.contents, item));
  const details = { name: actor.name, fact: listed(known.map((item) => item.name)) };
  ensure(known.length < items.length, items.length ? "alreadyKnown" : "needsName", details);
  const first = nextSort(actor);
  const fresh = items
    .filter((item) => !known.includes(item))
    .map((item, index) => ({
      ...item,
      _id: index ? newId() : firstId,
      sort: first + index * CONST.SORT_INTEGER_DENSITY,
    }));
  const made = await actor.createEmbeddedDocuments("Item", fresh, { keepId: true });
  ensure(made?.length, "writeFailed");
  if (known.length) notify("info", t("FG.Refusal.alreadyKnown", details));
}

/** After a refusal the text comes back into its field. */
export async function addFrom(
  input: HTMLInputElement,
  actor: Actor.Implementation,
  text = input.value,
): Promise<void> {
  const type = ITEM_TYPES.find((it) => it === input.dataset.add);
  if (!type || !text.trim()) return input.focus();
  const oneLine = text.replace(/\s*\n\s*/g, ", ");
  const id = newId();
  const leaving = { text: oneLine, makes: `${actor.uuid}.Item.${id}` };
  if (!(await takeFrom(input, leaving, () => reporting(() => addTyped(actor, type, text, id)))))
    input.value ||= oneLine;
}

const isAddField = (target: EventTarget | null): target is HTMLInputElement =>
  isTag(target, "input") && "add" in target.dataset;

/** Enter adds what was typed, and a paste of several lines adds them at once. */
export function listenToAddFields(sheet: HTMLElement, actor: Actor.Implementation): void {
  sheet.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !isAddField(event.target)) return;
    event.preventDefault();
    void addFrom(event.target, actor);
  });
  sheet.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!isAddField(event.target) || !/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.target;
    const lines = [value.slice(0, selectionStart ?? 0), text, value.slice(selectionEnd ?? 0)];
    void addFrom(event.target, actor, lines.join("\n"));
  });
}
