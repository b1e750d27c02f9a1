// Which actors hold a thread, and which have a Fact about whom, so that nothing has to search every actor's Items.
import { FactData, ThreadData } from "../data/item/models.ts";
import { actorAt } from "../foundry/system.ts";

const holdersByKey = new Map<string, Set<string>>();
const keysByHolder = new Map<string, string[]>();
let built = false;

function keysOf({ system }: Item.Implementation): string | [] {
  if (system instanceof ThreadData && !system.settled) return "open thread";
  return system instanceof FactData && system.about ? `about ${system.about}` : [];
}

function index(uuid: string): void {
  const keys = actorAt(uuid)?.items.contents.flatMap(keysOf) ?? [];
  for (const key of keysByHolder.get(uuid) ?? []) holdersByKey.get(key)?.delete(uuid);
  for (const key of keys) holdersByKey.set(key, (holdersByKey.get(key) ?? new Set<string>()).add(uuid));
  keysByHolder.set(uuid, keys);
}

/** The index is built on first use. An actor that has been deleted stays in it, and is not found by its UUID. */
function holdersUnder(key: string): string[] {
  if (!built) for (const { uuid } of game.actors) index(uuid);
  built = true;
  return [...(holdersByKey.get(key) ?? [])];
}

export const holdersOfThreads = () => holdersUnder("open thread");

export const holdersOfBondsWith = (actor: string) => holdersUnder(`about ${actor}`);

/** Call this in the `init` hook, so that the index is current before any window hears of a change. */
export function keepItemIndex(): void {
  const reindex = (actor: Actor.Implementation | null) =>
    void (built && actor && !actor.pack && index(actor.uuid));
  for (const hook of ["createActor", "updateActor"] as const) Hooks.on(hook, reindex);
  for (const hook of ["createItem", "updateItem", "deleteItem"] as const)
    Hooks.on(hook, ({ parent }: Item.Implementation) => reindex(parent));
}
