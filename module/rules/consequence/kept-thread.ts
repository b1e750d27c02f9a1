// X10: the thread that a GM has kept from a consequence.
import { derivedId } from "../basics/derived-id.ts";
import type { ActorStep } from "../model/actor-steps.ts";
import type { Declaration } from "../model/consequence.ts";
import { baseOf } from "../model/references.ts";
import type { Snapshot } from "../model/snapshot.ts";

export const threadIdOf = (card: string) => derivedId(card, "thread");

/** C1: the steps that take away the thread that was kept from a consequence which is being undone. */
export function droppingThreadOf(
  card: string,
  { targets }: Pick<Declaration, "targets">,
  snapshot: Snapshot,
): ActorStep[] {
  const id = threadIdOf(card);
  const holders = [...new Set(targets.map(({ uuid }) => baseOf(uuid)))].filter((uuid) =>
    snapshot.actor(uuid)?.items.some((it) => it.id === id),
  );
  return holders.map((uuid) => ({ do: "removeItems", actor: uuid, items: [id] }));
}
export const isKeptAsThread = (card: string, { targets }: Declaration, snapshot: Snapshot) =>
  droppingThreadOf(card, { targets }, snapshot).length > 0;
