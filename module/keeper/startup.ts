// Starts the election and the outbox, and what a keeper does without being sent a command.
import { isNewerWorld, isReadOnly } from "../data/format.ts";
import { trustedCard } from "../documents/cards.ts";
import { type Change, onChange } from "../documents/changes.ts";
import { noteSecrecy } from "../documents/secrets.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { logging, notify, reporting } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { consequencesOf, throwsDelayedBy } from "../rules/consequence/grit.ts";
import { actorsAwaited, awaitedBy } from "../rules/waiting.ts";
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
    .then(() => {
      goOnWithoutTheAway();
      void writeChronicle();
    })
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

/** X5: ends each consequence and vote that waited only for someone who has gone away. */
function goOnWithoutTheAway(): void {
  if (!isKeeper() || isReadOnly()) return;
  const snapshot = snapshotFor();
  for (const card of snapshot.waiting()) {
    const stored = trustedCard(game.messages.get(card.id));
    const isAway = (key: string) => snapshot.isAway(key) || snapshot.actor(key)?.away;
    if (!stored || !awaitedBy(stored).some(isAway)) continue;
    const lands = card.type === "consequence" && !actorsAwaited(card).length;
    if (lands || card.type === "proposal")
      void reporting(() => dispatch({ action: lands ? "land" : "recount", card: card.id }));
  }
}

function onItemUpdated(item: Item.Implementation, changed: object, options: object): void {
  const isMarked =
    item.parent && foundry.utils.hasProperty(changed, "system.secret") && !("migration" in options);
  if (isMarked && isKeeper() && game.user.can("SETTINGS_MODIFY"))
    noteSecrecy([item]).catch(logging("A secret could not be noted."));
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
  Hooks.on("updateItem", onItemUpdated);
  Hooks.on("updateActor", (_actor, changed) => {
    if (foundry.utils.getProperty(changed, "system.away") === true) goOnWithoutTheAway();
  });
  Hooks.on("updateUser", (_user, changed) => "role" in changed && void takeOverIfNeeded());
  Hooks.on("userConnected", (user) => user.isGM && void takeOverIfNeeded());
  await reporting(takeOverIfNeeded);
}
