import { notify } from "../../foundry/notices.ts";
import { nextSort } from "../../foundry/system.ts";
import { listed, t } from "../../foundry/words.ts";
import { namesake } from "../../rules/actors.ts";
import { ensureHarmLevel } from "../../rules/effects/harm.ts";
import { LIMITS } from "../../rules/limits.ts";
import { ensure } from "../../rules/refusal.ts";
import { parseHarm } from "../../rules/text/consequence.ts";
import { namesInList } from "../../rules/text/lists.ts";
import { parseRated } from "../../rules/text/numbers.ts";
import * as shape from "../../rules/shape.ts";

export const ITEM_TYPES = ["skill", "fact", "harm", "gear", "save"] as const;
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
export async function addTyped(actor: Actor.Implementation, type: ItemType, text: string): Promise<void> {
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
    .map((item, index) => ({ ...item, sort: first + index * CONST.SORT_INTEGER_DENSITY }));
  const made = await actor.createEmbeddedDocuments("Item", fresh);
  ensure(made?.length, "writeFailed");
  if (known.length) notify("info", t("FG.Refusal.alreadyKnown", details));
}
