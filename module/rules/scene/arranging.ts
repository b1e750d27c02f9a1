import type { ActorFields } from "../actor-steps.ts";
import { actorOf } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { ensure } from "../refusal.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { emptying, placeIdOf } from "./places.ts";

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
