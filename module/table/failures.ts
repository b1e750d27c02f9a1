import { consequencesOf } from "../rules/consequence/grit.ts";
import { fails } from "../rules/result.ts";
import { readingOf, type RolledSave } from "../rules/save/state.ts";
import { worldFor } from "./world.ts";

/** How far back in the log a Throw still counts as just made. */
const RECENT_MESSAGES = 20;

/**
 * The throwers whose last Throw failed and has no consequence yet. `latest` marks the very last Throw, and
 * those that were called for together with it.
 */
export function unansweredFailures() {
  const world = worldFor();
  const last = new Map<string, { id: string; save: RolledSave }>();
  let newest: { id: string; save: RolledSave } | undefined;
  for (const { id, isContentVisible } of game.messages.contents.slice(-RECENT_MESSAGES)) {
    const card = world.card(id);
    if (!isContentVisible || card?.type !== "save" || card.state.status !== "rolled") continue;
    newest = { id, save: card.state };
    last.set(card.state.thrower.uuid, newest);
  }
  return [...last.values()]
    .filter(
      ({ id, save }) =>
        fails(readingOf(save).result) && !consequencesOf(id, world).size && world.holder(save.thrower.uuid),
    )
    .map(({ id, save }) => ({
      id,
      thrower: save.thrower.uuid,
      latest: id === newest?.id || (save.group !== "" && save.group === newest?.save.group),
    }));
}
