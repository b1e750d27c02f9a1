import { ensure } from "../basics/refusal.ts";
import type { ActorFields } from "../model/actor-steps.ts";
import { actorOf } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { emptying, placeIdOf } from "../stage/places.ts";

/** Sets what the GM can change in a click on the Table. Only the fields that the command names are written. */
export function arrange(
  { actor: uuid, standing, difficulty, side, place }: Commands["arrange"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  const { type, name } = actorOf(uuid, snapshot);
  ensure(type === "situation" || (standing === undefined && difficulty === undefined), "onlySituations", {
    name,
  });
  ensure(type === "npc" || side === undefined, "onlyNpcs", { name });
  ensure(type !== "situation" || place === undefined, "situationCannot", { name });
  const fields: ActorFields = {
    ...(standing !== undefined && { standing }),
    ...(difficulty !== undefined && { difficulty }),
    ...(side && { side }),
    ...(place !== undefined && { place: place ? placeIdOf(place, snapshot) : null }),
  };
  return [{ do: "setActor", actor: uuid, fields }, ...(standing ? emptying(uuid, snapshot) : [])];
}
