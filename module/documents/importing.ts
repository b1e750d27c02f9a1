import { ensure } from "../rules/refusal.ts";

/** An actor keeps its compendium id, so bringing it in again finds it and makes no copy. */
export async function inWorld(ready: Actor.Implementation): Promise<Actor.Implementation> {
  const known = game.actors.get(ready.id ?? "");
  const actor =
    known ??
    (await Actor.implementation.create(game.actors.fromCompendium(ready, { keepId: true }), {
      keepId: true,
    }));
  ensure(actor, "writeFailed");
  return actor;
}
