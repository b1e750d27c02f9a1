// Connects this tab to the election, and sets up the work that the keeper does without being sent a command.
import { connectThisTab, isKeeper, mayKeep, thisTab } from "../commands/this-tab.ts";
import { isMigrationWrite, isNewerWorld, isReadOnly } from "../data/format.ts";
import { logging, notify, reporting } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { actorsAwaited } from "../rules/cards.ts";
import { consequencesOf, throwsDelayedBy } from "../rules/consequence/grit.ts";
import { awaitedBy } from "../rules/waiting.ts";
import { trustedCard } from "../world/cards.ts";
import { type Change, onChange } from "../world/changes.ts";
import { noteSecrecy } from "../world/secrets.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { keepChronicle, writeChronicle } from "./chronicler.ts";
import { adoptCards } from "./former-gms.ts";
import { migrateWorld } from "./migration-runner.ts";

/** C4: a deleted consequence no longer delays its Throw's Grit. */
function payAfterDeletion(change: Change): void {
  if (!("card" in change) || !change.deleted || change.card.type !== "consequence" || !mayKeep()) return;
  // Whether Grit is now due is decided in the keeper's queue, behind a landing that may be under way.
  const snapshot = snapshotFor();
  const saves = [...new Set(throwsDelayedBy(change.card.state))].filter(
    (save) => consequencesOf(save, snapshot).size,
  );
  if (saves.length) void reporting(() => thisTab.outbox.send({ action: "payOwedGrit", saves }));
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
      void reporting(() => thisTab.outbox.send({ action: lands ? "land" : "recount", card: card.id }));
  }
}

function onItemUpdated(item: Item.Implementation, changed: object, options: object): void {
  const isMarked =
    item.parent && foundry.utils.hasProperty(changed, "system.secret") && !isMigrationWrite(options);
  if (isMarked && isKeeper() && game.user.can("SETTINGS_MODIFY"))
    noteSecrecy([item]).catch(logging("A secret could not be noted."));
}

export async function startKeeper(): Promise<void> {
  if (isNewerWorld()) {
    notify("error", t("FG.Refusal.newerWorld"), { permanent: true });
    return;
  }
  thisTab.keeper.upkeep = async () => {
    await adoptCards().catch(logging("A former GM's cards could not be taken over."));
    await migrateWorld(isKeeper);
  };
  thisTab.onKeeping = () => {
    goOnWithoutTheAway();
    void writeChronicle();
  };
  connectThisTab();
  onChange(payAfterDeletion);
  keepChronicle();
  Hooks.on("updateItem", onItemUpdated);
  Hooks.on("updateActor", (_actor, changed) => {
    if (foundry.utils.getProperty(changed, "system.away") === true) goOnWithoutTheAway();
  });
  await reporting(() => thisTab.takeOverIfNeeded());
}
