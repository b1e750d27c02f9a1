// The game as this user's screen shows it.
import { editing } from "../foundry/connection.ts";
import type { ActorStep } from "../rules/actor-steps.ts";
import { optimistically, type Optimistic } from "../rules/optimistic.ts";
import { announce } from "../world/changes.ts";
import { withRollingDice } from "../world/rolling.ts";
import { asSeen, snapshotFor } from "../world/snapshot.ts";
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

/** The snapshot to render from. It applies this tab's pending commands and edits, and hides dice that still roll. */
export const shownSnapshot = (): Optimistic =>
  optimistically(withRollingDice(asSeen(snapshotFor())), unlanded(), [...editsUnderWay]);
