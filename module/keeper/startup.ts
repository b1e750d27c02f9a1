// Starts the election and the outbox, and what a keeper does without being sent a command.
import { isNewerWorld } from "../data/format.ts";
import { waitingIds } from "../documents/card-index.ts";
import { type Change, onChange } from "../documents/changes.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { consequencesOf, throwsDelayedBy } from "../rules/consequence/grit.ts";
import { actorsAwaited } from "../rules/waiting.ts";
import { keepChronicle, writeChronicle } from "./chronicler.ts";
import { isKeeper, joinElection, mayKeep } from "./election.ts";
import { isStuck, receive, resume } from "./keeper.ts";
import { dispatch, openOutbox } from "./outbox.ts";
import { unfinishedPlan } from "./plan.ts";
import { hear } from "./socket.ts";

/** How long a plan may stay unfinished before a waiting tab asks whether its keeper is still there. */
const OVERDUE = 3000;

let overdue: ReturnType<typeof setTimeout> | undefined;

/** Takes over an unfinished plan after a while. Its sender may have left too, and so never ask again. */
function watchPlan(): void {
  clearTimeout(overdue);
  if (unfinishedPlan() && mayKeep() && !isStuck()) overdue = setTimeout(takeOverIfNeeded, OVERDUE);
}

const takeOverIfNeeded = () =>
  resume()
    .then(() => void writeChronicle())
    .finally(watchPlan);

function onGameChanged(change: Change): void {
  if ("plan" in change) watchPlan();
  if (!("card" in change) || !change.deleted || change.card.type !== "consequence" || !mayKeep()) return;
  // Whether Grit is now due is decided in the keeper's queue, behind a landing that may be under way.
  const snapshot = snapshotFor();
  const saves = [...new Set(throwsDelayedBy(change.card.state))].filter(
    (save) => consequencesOf(save, snapshot).size,
  );
  if (saves.length) void reporting(() => dispatch({ action: "payOwedGrit", saves }));
}

/** X5: a consequence that waited only for a character who has now gone away lands. */
function landWithout(actor: Actor.Implementation, changed: object): void {
  if (!isKeeper() || foundry.utils.getProperty(changed, "system.away") !== true) return;
  const snapshot = snapshotFor();
  for (const card of waitingIds(actor.uuid).flatMap((id) => snapshot.card(id) ?? [])) {
    if (card.type === "consequence" && !actorsAwaited(card).length)
      void reporting(() => dispatch({ action: "land", card: card.id }));
  }
}

export async function startKeeper(): Promise<void> {
  if (isNewerWorld()) {
    notify("error", t("FG.Refusal.newerWorld"), { permanent: true });
    return;
  }
  joinElection();
  hear("command", (sending, sender) => receive(sending, sender));
  openOutbox();
  onChange(onGameChanged);
  keepChronicle();
  Hooks.on("updateActor", landWithout);
  Hooks.on("userConnected", (user) => user.isGM && void takeOverIfNeeded());
  await reporting(takeOverIfNeeded);
}
