import { send } from "../../commands/sending.ts";
import { closestTo } from "../../foundry/dom.ts";
import { acceptDrops, dragData, dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { actorAt } from "../../foundry/system.ts";
import { ensure } from "../../rules/refusal.ts";
import { isInPlay } from "../../world/actors.ts";
import { importIfMissing } from "../../world/importing.ts";
import { stakesOf } from "../../world/stakes.ts";
import { declareDropped } from "../declare/dropped.ts";

/** Brings a dropped actor into play, importing it if needed. Dropping an npc that is already in play adds a copy. */
async function dropActor(uuid: string, hidden: boolean): Promise<void> {
  const given = await foundry.utils.fromUuid(uuid);
  ensure(given instanceof Actor, "actorGone");
  ensure(given.type !== "character", "notForCharacters", { name: given.name });
  const actor = await importIfMissing(given);
  const action = actor.type === "npc" && isInPlay(actor) ? "bringCopy" : "bringIn";
  await send({ action, actor: actor.uuid, hidden });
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
  if (!actor && !item) return;
  event.preventDefault();
  void reporting(() => {
    // Alt brings the actor in hidden, as it does for a token that is dropped on Foundry's map.
    if (actor) return dropActor(actor.uuid, event.altKey);
    ensure(item?.type === "threat" && holder, "notForTable");
    return dropThreat(item.uuid, holder);
  });
}

/** Makes a GM's Table accept drops, and makes its threats draggable. */
export function listenToDrops(table: HTMLElement): void {
  acceptDrops(table, onDrop);
  table.addEventListener("dragstart", (event) => {
    const at = closestTo(event, "[draggable][data-at]")?.dataset.at;
    if (at)
      event.dataTransfer?.setData(
        "text/plain",
        JSON.stringify({ type: "Item", uuid: at.replace(" ", ".Item.") }),
      );
  });
}
