// The game as this user's screen shows it.
import { editing } from "../foundry/connection.ts";
import type { ActorStep } from "../rules/model/actor-steps.ts";
import { type Optimistic, optimistically } from "../rules/optimistic.ts";
import { announce } from "../world/changes.ts";
import { withRollingDice } from "../world/rolling.ts";
import { type Seen, seenAsStored, seenByNobody } from "../world/seen.ts";
import { heldCommands } from "./by-post.ts";
import { withoutAnswered } from "./forecast.ts";
import { unlanded } from "./this-tab.ts";

const editsUnderWay = new Set<ActorStep>();

/** Shows a step optimistically until the server has answered its write. */
export async function showingAtOnce(step: ActorStep, write: Promise<void>): Promise<void> {
  editsUnderWay.add(step);
  announce({ actor: step.actor, unstored: true });
  await editing(write).finally(() => {
    editsUnderWay.delete(step);
    announce({ actor: step.actor, unstored: true });
  });
}

/** What this user sees, with their own unanswered changes in it. `stored` is the same without those. */
export type SeenNow = Optimistic<Seen>;

/** The stored game, with the roll that this user is preparing while no GM is there (X12). */
function withHeldCommands(seen: Seen): Seen {
  return heldCommands().length ? optimistically(seen, heldCommands()) : seen;
}

/** The view to render from. It applies this tab's pending commands and edits, and hides dice that still roll. */
export function seenNow(guest?: Actor.Implementation): SeenNow {
  const seen = withHeldCommands(withoutAnswered(withRollingDice(seenAsStored(guest))));
  return optimistically(seen, unlanded(), [...editsUnderWay]);
}

/** The view of a reader who owns nothing, for a screen that everyone looks at. */
export const seenByOnlooker = (): SeenNow => optimistically(withRollingDice(seenByNobody()), []);
