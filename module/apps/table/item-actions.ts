// The buttons on a row's threats and secrets, which the Table shares with an embedded actor.
import { send } from "../../commands/sending.ts";
import { actorAt } from "../../foundry/system.ts";
import { guarded } from "../../ui/controls.ts";
import { itemRefIn } from "../../ui/forms.ts";
import { stakesOf } from "../../world/stakes.ts";
import { CallWindow } from "../call/window.ts";

export const callWithThreat = guarded((_event, { dataset }) => {
  const { actor, item } = itemRefIn(dataset.at);
  const foes = actorAt(actor)?.type === "npc" && { foes: [actor] };
  return new CallWindow({ ...foes, stakes: stakesOf(actorAt(actor)?.items.get(item)) }).open();
});

export const revealSecret = guarded((_event, { dataset }) =>
  send({ action: "reveal", secret: itemRefIn(dataset.at) }),
);
