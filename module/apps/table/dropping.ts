import { send } from "../../commands/sending.ts";
import { closestTo } from "../../foundry/dom.ts";
import { acceptDrops, dragData, dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { actorAt } from "../../foundry/system.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { baseOf, itemUuid } from "../../rules/model/references.ts";
import { itemRefIn } from "../../ui/forms.ts";
import { isInPlay } from "../../world/actors.ts";
import { importIfMissing } from "../../world/importing.ts";
import { stakesOf } from "../../world/stakes.ts";
import { declareDropped } from "../declare/dropped.ts";
import { actorsOfRow, arranging } from "./arranging.ts";

/**
 * Brings an actor into play, importing it if needed. For an npc that is already in play, it adds a copy. `place`
 * is the UUID of the place that it was dropped on, or "" for everywhere, and is undefined until the party can split.
 */
export async function bringIntoPlay(uuid: string, hidden = false, place?: string): Promise<unknown> {
  const given = await foundry.utils.fromUuid(uuid);
  ensure(given instanceof Actor, "actorGone");
  if (given.type === "character" && place !== undefined) return arranging([uuid], { place });
  ensure(given.type !== "character", "notForCharacters", { name: given.name });
  const actor = await importIfMissing(given);
  const action = actor.type === "npc" && isInPlay(actor) ? "bringCopy" : "bringIn";
  return send({ action, actor: actor.uuid, hidden, place: place || undefined });
}

/** A threat dropped on a character is declared. One dropped on a situation or an npc is added to its threats. */
async function dropThreat(uuid: string, holder: string): Promise<void> {
  const item = await foundry.utils.fromUuid(uuid);
  if (actorAt(holder)?.type === "character") await declareDropped(item, [holder]);
  else await send({ action: "keepThreat", actor: holder, threat: stakesOf(item) });
}

function onDrop(event: DragEvent): void {
  const data = dragData(event);
  const [actor, item] = [dropped(data, "Actor"), dropped(data, "Item")];
  const holder = closestTo(event, "[data-holder]")?.dataset.holder;
  const place = closestTo(event, "[data-place]")?.dataset.place;
  const row: unknown = Reflect.get(Object(data), "tableRow");
  if (!actor && !item) return;
  event.preventDefault();
  void reporting(() => {
    if (Array.isArray(row)) return place !== undefined && arranging(row.map(String), { place });
    // Alt brings the actor in hidden, as it does for a token that is dropped on Foundry's map.
    if (actor) return bringIntoPlay(actor.uuid, event.altKey, place);
    ensure(item?.type === "threat" && holder, "notForTable");
    return dropThreat(item.uuid, holder);
  });
}

/** What a dragged threat or row carries. A row is an Actor to the rest of Foundry, and is only moved within the Table. */
function dragDataOf(dragged: HTMLElement): object {
  const { at } = dragged.dataset;
  const tableRow = actorsOfRow(dragged);
  return at
    ? { type: "Item", uuid: itemUuid(itemRefIn(at)) }
    : { type: "Actor", uuid: baseOf(tableRow[0] ?? ""), tableRow };
}

/** Makes a GM's Table accept drops, and makes its threats and rows draggable. */
export function listenToDrops(table: HTMLElement): void {
  acceptDrops(table, onDrop);
  table.addEventListener("dragstart", (event) => {
    const dragged = closestTo(event, "[draggable=true]");
    if (dragged) event.dataTransfer?.setData("text/plain", JSON.stringify(dragDataOf(dragged)));
  });
}
