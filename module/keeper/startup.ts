// Starts the election and the outbox, and what a keeper does without being sent a command.
import { isNewerWorld } from "../data/format.ts";
import { type Change, onChange } from "../documents/changes.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { consequencesOf, throwsDelayedBy } from "../rules/consequence/grit.ts";
import { keepChronicle, writeChronicle } from "./chronicler.ts";
import { joinElection, mayKeep } from "./election.ts";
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
  Hooks.on("userConnected", (user) => user.isGM && void takeOverIfNeeded());
  await reporting(takeOverIfNeeded);
}
