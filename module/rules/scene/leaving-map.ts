// X1: what becomes of an npc in play when its last tokens are gone from the active map.
import { type ActorStep, itemToAdd } from "../model/actor-steps.ts";
import { isOut, type PlainActor } from "../model/actors.ts";
import { isTokenActor } from "../model/references.ts";

/** The steps that put what play did to an unlinked token onto the npc that it was based on. */
function carryingOver(token: PlainActor, npc: PlainActor): ActorStep[] {
  const own = token.source().items.filter(({ _id }) => !token.inherits(_id ?? ""));
  return own.map((source): ActorStep => {
    const id = source._id ?? "";
    if (npc.items.some((it) => it.id === id))
      return { do: "setItem", actor: npc.uuid, item: id, fields: source.system };
    return { do: "addItem", actor: npc.uuid, item: itemToAdd(source) };
  });
}

/**
 * `gone` are the actors of an npc's last tokens. If all were out, the npc leaves play. If it had only one, it
 * is still that one, with its Harm.
 */
export function afterLastTokens(
  npc: PlainActor,
  gone: readonly PlainActor[],
): { leaves: boolean; steps: ActorStep[] } {
  const [first] = gone;
  if (!first || !npc.inPlay || npc.map === "active") return { leaves: false, steps: [] };
  const isOnlyOne = gone.length === 1 && isTokenActor(first);
  return { leaves: gone.every(isOut), steps: isOnlyOne ? carryingOver(first, npc) : [] };
}
