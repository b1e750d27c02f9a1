// The keeper writes the chronicle in the background, in a queue of its own. One write stores both the edits that are
// due and how far the log has been read, so any keeper can finish the edits and nothing is recorded twice.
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

/** How long after a page's editor closes its save may still be in flight. */
const SAVING = 3000;

const turns = new foundry.utils.Semaphore(1);

/** The news from deleted cards, held here until it is stored in the setting. */
const deleted: Happening[] = [];

const stored = (): Chronicled => foundry.utils.deepClone(game.settings.get(SYSTEM, "chronicled"));
const isOn = () =>
  game.settings.get(SYSTEM, "chronicle") && isKeeper() && !isReadOnly() && game.user.can("SETTINGS_MODIFY");
const timeOf = (message: Message | undefined) => message?._stats.createdTime ?? 0;
const isUntold = (message: Message, { since, open }: Chronicled) =>
  timeOf(message) > since || open.includes(message.id ?? "");

/** Translates news into sentences, and leaves out any that would name a hidden actor. */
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

/** Brings the chronicle up to date. An edit that fails stays due, and is tried again on the next call. */
export const writeChronicle = () => turns.add(write).catch(logging("The chronicle could not be written."));

/** Skips everything up to now, so that what happened while the chronicle was turned off is not recorded. */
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
