// X1: follows up when an npc's last tokens leave the active map, because they are deleted or the map is left.
import { writeSteps } from "../commands/item-edits.ts";
import { send } from "../commands/sending.ts";
import { isReadOnly } from "../data/format.ts";
import { hooks } from "../foundry/hooks.ts";
import { reporting } from "../foundry/notices.ts";
import type { PlainActor } from "../rules/model/actors.ts";
import { baseOf } from "../rules/model/references.ts";
import { afterLastTokens } from "../rules/scene/leaving-map.ts";
import { plainActorOf, snapshotFor } from "../world/snapshot.ts";
import { isThisTabsToFollow } from "./remembering.ts";

/** The actors of the tokens that have just gone, as they were. */
const gone: PlainActor[] = [];

async function followGone(): Promise<void> {
  const all = gone.splice(0);
  if (isReadOnly()) return;
  for (const uuid of new Set(all.map((it) => baseOf(it.uuid)))) {
    const npc = snapshotFor().actor(uuid);
    if (npc?.type !== "npc") continue;
    const { leaves, steps } = afterLastTokens(
      npc,
      all.filter((it) => baseOf(it.uuid) === uuid),
    );
    if (steps.length) await writeSteps(steps);
    if (leaves) await send({ action: "setAside", actor: uuid });
  }
}

/** Debounced, because Foundry calls its hook once for each of the tokens that are deleted together. */
const followSoon = () => setTimeout(() => void reporting(followGone));

function noteGone(tokens: readonly TokenDocument.Implementation[], userId: string): void {
  if (!isThisTabsToFollow(userId)) return;
  if (!gone.length) followSoon();
  gone.push(...tokens.flatMap(({ actor }) => (actor && plainActorOf(actor)) ?? []));
}

/** Call this in the `ready` hook. */
export function followLastTokens(): void {
  let active = game.scenes.active;
  function noteActiveMap(_scene: unknown, ...args: unknown[]): void {
    const left = active;
    active = game.scenes.active;
    if (left && left !== active) noteGone(left.tokens.contents, String(args.at(-1)));
  }
  for (const hook of ["createScene", "updateScene", "deleteScene"]) hooks.on(hook, noteActiveMap);
  Hooks.on("deleteToken", (token, _options, userId) => {
    if (token.parent?.active) noteGone([token], userId);
  });
}
