// The keeper writes the chronicle behind the game, in a queue of its own. What to write is stored first, in the same
// write that marks it as told, so any keeper can finish it and none tells it again.
import { isKeeper } from "../commands/this-tab.ts";
import { isReadOnly } from "../data/format.ts";
import { confirmed } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { SYSTEM } from "../foundry/system.ts";
import { listed, plural, t } from "../foundry/words.ts";
import { isTakenBack } from "../rules/cards.ts";
import { isRevoked, type News, newsOf, storyNews } from "../rules/chronicle/news.ts";
import { type Chronicled, type Happening, type Sentence, struck, told } from "../rules/chronicle/telling.ts";
import { ensure } from "../rules/refusal.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { waitingIds } from "../world/card-index.ts";
import { trustedCard } from "../world/cards.ts";
import { onChange } from "../world/changes.ts";
import { editPage, isInEditor } from "../world/chronicle.ts";
import { UNSEEN } from "../world/faces.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { sceneTitle } from "../world/titles.ts";

type Message = ChatMessage.Implementation;

/** How long the save of an editor that has closed may still be on its way. */
const SAVING = 3000;

const turns = new foundry.utils.Semaphore(1);

/** What deleted cards had to tell, until that is stored. */
const deleted: Happening[] = [];

const stored = (): Chronicled => foundry.utils.deepClone(game.settings.get(SYSTEM, "chronicled"));
const isOn = () =>
  game.settings.get(SYSTEM, "chronicle") && isKeeper() && !isReadOnly() && game.user.can("SETTINGS_MODIFY");
const timeOf = (message: Message | undefined) => message?._stats.createdTime ?? 0;
const isUntold = (message: Message, { since, open }: Chronicled) =>
  timeOf(message) > since || open.includes(message.id ?? "");

/** A sentence that would name someone unseen is not told. */
function sentencesOf(news: readonly News[]): Sentence[] {
  return news
    .filter(({ names }) => !names.includes(UNSEEN))
    .map(({ key, says, names, what, level = 0, when }) => {
      const [words, details] = [`FG.Chronicle.Says.${says}`, { names: listed(names), what, level }];
      return {
        key,
        when,
        text: game.i18n.has(words) ? t(words, details) : plural(words, names.length, details),
      };
    });
}

function happeningOn(message: Message, snapshot: Snapshot): Happening | [] {
  const card = trustedCard(message);
  if (!card || message.whisper.length || isTakenBack(card)) return [];
  const happening = { id: card.id, time: timeOf(message), sentences: sentencesOf(newsOf(card, snapshot)) };
  if (card.type !== "scene" && card.type !== "rest") return happening.sentences.length ? happening : [];
  const own =
    card.type === "rest" ? card.state.rested.flatMap(({ mendings }) => mendings.map(({ id }) => id)) : [];
  return { ...happening, ends: { heading: sceneTitle(card.state), rest: card.type === "rest", own } };
}

async function store(next: Chronicled): Promise<void> {
  const isStored = () => JSON.stringify(stored()) === JSON.stringify(next);
  if (isOn() && !isStored()) await confirmed(game.settings.set(SYSTEM, "chronicled", next));
  ensure(isStored(), "writeFailed");
}

async function write(): Promise<void> {
  if (!isOn()) return;
  const [before, snapshot, count] = [stored(), snapshotFor(), deleted.length];
  const kept = [...before.kept, ...deleted.filter(({ id }) => !before.kept.some((it) => it.id === id))];
  await store(
    told(
      struck({ ...before, kept }, (key) => isRevoked(key, snapshot)),
      {
        inLog: game.messages.filter((it) => isUntold(it, before)).flatMap((it) => happeningOn(it, snapshot)),
        stories: sentencesOf(storyNews(snapshot)),
        waiting: waitingIds().map((id) => ({ id, time: timeOf(game.messages.get(id)) })),
        restHeading: t("FG.Rest.Title"),
      },
    ),
  );
  deleted.splice(0, count);
  if (stored().due.some(isInEditor)) return;
  for (const edit of stored().due) if (isOn()) await confirmed(editPage(edit));
  await store({ ...stored(), due: [] });
}

/** What fails is still due, and is tried again at the next occasion. */
export const writeChronicle = () => turns.add(write).catch(logging("The chronicle could not be written."));

/** What happened while it was turned off is not told. */
function startFromNow(): Promise<void> {
  const since = game.messages.reduce((latest, message) => Math.max(latest, timeOf(message)), 0);
  return store({
    ...stored(),
    since,
    open: [],
    kept: [],
    stories: storyNews(snapshotFor()).map(({ key }) => key),
  });
}

export function keepChronicle(): void {
  // Clearing the log deletes its messages one after another, and they are stored together.
  const soon = foundry.utils.debounce(() => void writeChronicle(), 0);
  deleted.push(
    ...(carryAcrossReloads("chronicle", () => deleted) ?? []).filter(({ time }) => time > stored().since),
  );
  Hooks.on("deleteChatMessage", (message) => {
    if (!isOn() || !isUntold(message, game.settings.get(SYSTEM, "chronicled"))) return;
    deleted.push(...[happeningOn(message, snapshotFor())].flat());
    soon();
  });
  onChange((change) => {
    const card = "card" in change && change.card;
    if (card && (card.type === "scene" || card.type === "rest" || isTakenBack(card))) soon();
  });
  const afterSaving = foundry.utils.debounce(() => void writeChronicle(), SAVING);
  Hooks.on("closeDocumentSheetV2", (sheet) => sheet.document instanceof JournalEntryPage && afterSaving());
  Hooks.on("updateSetting", ({ key }) => {
    if (key === `${SYSTEM}.chronicle` && isOn())
      turns.add(startFromNow).catch(logging("The chronicle could not be started."));
  });
}
