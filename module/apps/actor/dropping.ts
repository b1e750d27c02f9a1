import { send } from "../../commands/sending.ts";
import { t } from "../../foundry/words.ts";
import { canHold, namesake } from "../../rules/actors.ts";
import { ensure } from "../../rules/refusal.ts";
import { ask } from "../../ui/dialogs.ts";
import { plainActor } from "../../world/actors.ts";
import { faceOf } from "../../world/faces.ts";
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
  const taker = faceOf(actor).name;
  ensure(
    canHold({ type: actor.type, standing: plainActor(actor, game.user)?.standing ?? false }, item.type),
    "situationCannot",
    { name: taker },
  );
  if (item.type === "gear" && id && giver?.isOwner && !giver.pack) {
    const question = t("FG.Gear.HandOverQuestion", { name, giver: faceOf(giver).name, taker });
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
