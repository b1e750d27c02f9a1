import { ensureWritten } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { actorAt } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { actorOf, canHold } from "../../rules/model/actors.ts";
import { namesake } from "../../rules/model/items.ts";
import { ask, askWhichCharacter } from "../../ui/dialogs.ts";
import { seenAsStored } from "../../world/seen.ts";
import { declareDropped } from "../declare/dropped.ts";

/**
 * Whether Foundry should copy or sort an Item that was dropped on a sheet. Gear may be handed over instead, and a
 * threat that is dropped on a character is declared as a consequence.
 */
export async function mayCopyTo(actor: Actor.Implementation, item: Item.Implementation): Promise<boolean> {
  const { parent: giver, id, name } = item;
  if (giver?.uuid === actor.uuid) return true;
  if (item.type === "threat" && actor.type === "character")
    return declareDropped(item, [actor.uuid]).then(() => false);
  const seen = seenAsStored(actor);
  const holder = actorOf(actor.uuid, seen);
  const taker = holder.name;
  ensure(canHold(holder, item.type), "situationCannot", { name: taker });
  if (item.type === "gear" && id && giver?.isOwner && !giver.pack) {
    const question = t("FG.Gear.HandOverQuestion", { name, giver: actorOf(giver.uuid, seen).name, taker });
    const answers = { handOver: "FG.Gear.HandOver", ...(actor.isOwner && { copy: "FG.Gear.Copy" }) };
    const answer = await ask("FG.Gear.HandOver", { question }, answers);
    if (answer.action === "handOver")
      await send({ action: "handOver", gear: { actor: giver.uuid, item: id }, to: actor.uuid });
    return answer.action === "copy";
  }
  ensure(actor.isOwner, "notOwner", { name: taker });
  ensure(!namesake(actor.items.contents, item), "alreadyKnown", { name: taker, fact: name });
  return true;
}

/** Whom this user can give the Item to: those in the scene who could take it if it were dropped on their sheet. */
export function takersOf(item: Item.Implementation): Actor.Implementation[] {
  const isHandedOver = item.type === "gear" && item.parent?.isOwner === true;
  return seenAsStored()
    .actorsAtTable()
    .filter(
      (it) =>
        it.uuid !== item.parent?.uuid &&
        canHold(it, item.type) &&
        (it.owned || (isHandedOver && it.isPlayed)),
    )
    .flatMap(({ uuid }) => actorAt(uuid) ?? []);
}

/** Does by taps or keys what dropping the Item on a sheet does. */
export async function giveItem(item: Item.Implementation): Promise<void> {
  const takers = takersOf(item);
  ensure(takers.length, "noTaker");
  const taker = await askWhichCharacter(takers, t("FG.Give.Named", { name: item.name }));
  ensure(taker, "cancelled");
  if (await mayCopyTo(taker, item))
    await ensureWritten(Item.implementation.create(item.toObject(), { parent: taker }));
}
