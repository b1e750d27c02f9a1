// X4: tells what is prepared from what is play, when an actor is edited or written on directly.
import { isRecord } from "../../rules/basics/shape.ts";
import { hiddenAsPrepared, hiddenInPlay } from "../../rules/model/prepared.ts";
import { stageOf } from "./models.ts";

/** The `preUpdateActor` hook. A write that says how the actor was prepared, as the keeper's do, is left as it is. */
export function completeHiding(actor: Actor.Implementation, changed: object): void {
  const edit: unknown = foundry.utils.getProperty(changed, "system");
  const stage = stageOf(actor);
  if (!stage || !isRecord(edit) || typeof edit.hidden !== "boolean" || "revealed" in edit) return;
  if (edit.hidden === stage.hidden) return;
  Object.assign(edit, stage.inPlay ? hiddenInPlay(stage, edit.hidden) : hiddenAsPrepared(edit.hidden));
}

/** The data of a new Item. A passing Fact that is written on someone in play is improvised, unless its data says. */
export function markImprovised<Data>(data: Data, holder?: Actor.Implementation | null): Data {
  const stage = holder && stageOf(holder);
  if (!stage?.inPlay || stage.hidden || !isRecord(data) || data.type !== "fact") return data;
  const given = foundry.utils.expandObject(data);
  const system: unknown = foundry.utils.getProperty(given, "system");
  if (!isRecord(system) || system.lasting !== false) return data;
  return { ...given, system: { improvised: true, ...system } } as Data;
}

/** The `preCreateToken` hook. X1: placing a token is no act of showing, so a hidden actor's token arrives hidden. */
export function hideWithActor(token: TokenDocument.Implementation): void {
  const actor = token.baseActor;
  if (actor && stageOf(actor)?.hidden) token.updateSource({ hidden: true });
}
