// Connects this tab to the election, and sets up the work that the keeper does without being sent a command.
import { connectThisTab, isKeeper, mayKeep, thisTab } from "../commands/this-tab.ts";
import { isNewerWorld, isReadOnly } from "../data/format.ts";
import { logging, notify, reporting } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { throwsDelayedBy } from "../rules/consequence/grit.ts";
import { decide } from "../rules/decide.ts";
import { actorsAwaited, awaitedBy } from "../rules/model/cards.ts";
import { consequencesOf } from "../rules/model/snapshot.ts";
import { trustedCard } from "../world/cards.ts";
import { type Change, onChange } from "../world/changes.ts";
import { isPlayed } from "../world/players.ts";
import { noteSecrecy } from "../world/secrets.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { tokensOf } from "../world/tokens.ts";
import { keepChronicle, writeChronicle } from "./chronicler.ts";
import { adoptCards } from "./former-gms.ts";
import { migrateWorld } from "./migration-runner.ts";
import { rememberActiveMap } from "./remembering.ts";
import { catchUpStatuses } from "./statuses.ts";

/** C4: a deleted consequence no longer delays its Throw's Grit, and its Resist is refunded if it had not landed. */
function payAfterDeletion(change: Change): void {
  if (!("card" in change) || !change.deleted || change.card.type !== "consequence" || !mayKeep()) return;
  // Whether Grit is now due is decided in the keeper's queue, behind a landing that may be under way.
  const snapshot = snapshotFor();
  const saves = [...new Set(throwsDelayedBy(change.card.state))].filter(
    (save) => consequencesOf(save, snapshot).size,
  );
  const { id: card, state } = change.card;
  const resist = state.status === "resisted" ? { card, actor: state.resist.thrower.uuid } : undefined;
  if (saves.length || resist)
    void reporting(() => thisTab.outbox.send({ action: "payOwedGrit", saves, resist }));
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

function noteSecrets(items: readonly Item.Implementation[]): void {
  if (isKeeper() && !isReadOnly() && game.user.can("SETTINGS_MODIFY"))
    noteSecrecy(items).catch(logging("A secret could not be noted."));
}

function onItemUpdated(item: Item.Implementation, changed: object): void {
  if (item.parent && foundry.utils.hasProperty(changed, "system.secret")) noteSecrets([item]);
}

/** X1: has the names of those who have just been shown written onto this scene's cards. */
function nameTheShown(): void {
  const command = { action: "nameShown" } as const;
  if (isKeeper() && !isReadOnly() && decide(command, snapshotFor()).length)
    void reporting(() => thisTab.outbox.send(command));
}

/** All that a keeper does by itself is worked out from what is stored, so a new one makes up for the time with none. */
function catchUp(): void {
  const played = game.actors.filter(isPlayed);
  const tokenActors = played.flatMap(tokensOf).flatMap(({ actor, actorLink }) => (!actorLink && actor) || []);
  noteSecrets([...played, ...tokenActors].flatMap(({ items }) => items.contents));
  rememberActiveMap();
  nameTheShown();
  goOnWithoutTheAway();
  catchUpStatuses();
  void writeChronicle();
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
  thisTab.onKeeping = catchUp;
  connectThisTab();
  onChange(payAfterDeletion);
  onChange((change) => "all" in change && nameTheShown());
  keepChronicle();
  Hooks.on("updateItem", onItemUpdated);
  Hooks.on("updateActor", (_actor, changed) => {
    if (foundry.utils.getProperty(changed, "system.away") === true) goOnWithoutTheAway();
  });
  await reporting(() => thisTab.takeOverIfNeeded());
}
