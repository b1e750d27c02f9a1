// The keeper writes the chronicle in the background, in a queue of its own. Each entry is stored under the id of what it
// tells of, so any keeper can write it again and nothing is told twice.
import { storyTellings } from "../chronicle/entries.ts";
import { type Chronicled, type Entering, pageAt, storyChanges } from "../chronicle/pages.ts";
import { isKeeper } from "../commands/this-tab.ts";
import { isReadOnly } from "../data/format.ts";
import { confirmed } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { SYSTEM } from "../foundry/system.ts";
import { trustedCard } from "../world/cards.ts";
import {
  chronicled,
  enter,
  entryToWrite,
  isUnentered,
  storedPages,
  timeOf,
  unentered,
} from "../world/chronicle.ts";
import { snapshotFor } from "../world/snapshot.ts";

type Message = ChatMessage.Implementation;

/** How many of the latest messages are checked against their entries, in case a change was missed. */
const CHECKED = 100;

const turns = new foundry.utils.Semaphore(1);

/** The entries of cards that were changed or deleted, until they are stored. */
const due = new Map<string, Entering>();

/** The cards whose entries are on their way to the server. */
let underWay = new Set<string>();

const isOn = () =>
  game.settings.get(SYSTEM, "chronicle") && isKeeper() && !isReadOnly() && game.user.can("SETTINGS_MODIFY");

const isEntered = (message: Message, pages = storedPages()) =>
  pageAt(pages, timeOf(message))?.entries[message.id ?? ""] !== undefined;

const isEnding = ({ type }: { type: string }) => type === "scene" || type === "rest";

async function store(next: Chronicled): Promise<void> {
  if (isOn() && JSON.stringify(chronicled()) !== JSON.stringify(next))
    await confirmed(game.settings.set(SYSTEM, "chronicled", next));
}

/** Cards are first entered when their scene ends, so that play itself makes no extra write. */
async function write(): Promise<void> {
  if (!isOn()) return;
  const [before, pages, snapshot, taken, fresh] = [
    chronicled(),
    storedPages(),
    snapshotFor(),
    [...due.values()],
    unentered(),
  ];
  const last = fresh
    .filter(isEnding)
    .sort((a, b) => timeOf(a) - timeOf(b))
    .at(-1);
  const card = trustedCard(last);
  const ended = card ? fresh.filter((it) => timeOf(it) <= timeOf(last)) : [];
  const recent = game.messages.contents.slice(-CHECKED).filter((it) => isEntered(it, pages));
  const story = storyChanges(before.stories, pages, snapshot, card && { card, time: timeOf(last) });
  underWay = new Set(ended.map(({ id }) => id ?? ""));
  await enter([
    ...taken,
    ...[...recent, ...ended].flatMap((it) => entryToWrite(it, snapshot)),
    ...story.entering,
  ]);
  for (const it of taken) if (due.get(it.id) === it) due.delete(it.id);
  await store({ since: card ? timeOf(last) : before.since, stories: story.stories });
}

/** Brings the chronicle up to date. What fails to be written stays due, and is tried again on the next call. */
export const writeChronicle = () => turns.add(write).catch(logging("The chronicle could not be written."));

/** Skips everything up to now, so that what happened while the chronicle was turned off is not recorded. */
function startFromNow(): Promise<void> {
  const since = game.messages.reduce((latest, message) => Math.max(latest, timeOf(message)), 0);
  return store({
    since,

    stories: snapshotFor()
      .actorsAtTable()
      .flatMap((it) => [...storyTellings(it).keys()]),
  });
}

/** A character who is duplicated or imported brings a story that has been told already, or belongs elsewhere. */
function skipStoryOf(uuid: string): Promise<void> {
  const [actor, before] = [snapshotFor().actor(uuid), chronicled()];
  return store({
    ...before,
    stories: [...new Set([...before.stories, ...(actor ? storyTellings(actor).keys() : [])])],
  });
}

export function keepChronicle(): void {
  // Clearing the log deletes its messages one after another, and they are stored together.
  const soon = foundry.utils.debounce(() => void writeChronicle(), 0);
  function note(message: Message): void {
    for (const it of [entryToWrite(message, snapshotFor())].flat()) due.set(it.id, it);
    soon();
  }
  for (const it of carryAcrossReloads("chronicle", () => [...due.values()]) ?? [])
    if (!game.messages.has(it.id)) due.set(it.id, it);
  Hooks.on("createChatMessage", (message) => isEnding(message) && soon());
  Hooks.on(
    "updateChatMessage",
    (message) => void (isOn() && (underWay.has(message.id ?? "") || isEntered(message)) && note(message)),
  );
  Hooks.on("deleteChatMessage", (message) => void (isOn() && isUnentered(message) && note(message)));
  Hooks.on("updateItem", (item, changed) => {
    const isTold = ["retired", "level"].some((key) => foundry.utils.hasProperty(changed, `system.${key}`));
    if (isTold && isOn() && chronicled().stories.some((key) => key.startsWith(item.id ?? ""))) soon();
  });
  Hooks.on("createActor", ({ type, uuid }) => {
    if (type === "character" && isOn())
      turns.add(skipStoryOf, uuid).catch(logging("The chronicle could not be written."));
  });
  Hooks.on("updateSetting", ({ key }) => {
    if (key === `${SYSTEM}.chronicle` && isOn())
      turns.add(startFromNow).catch(logging("The chronicle could not be started."));
  });
}
