// What Last time lists as still open.
import { t } from "../../foundry/words.ts";
import { isAmong, itemsOfType, type Named, type PlainActor } from "../../rules/model/actors.ts";
import type { Seen } from "../../world/seen.ts";
import { openThreads, threadTitle } from "../../world/threads.ts";
import { cardTitle, markedSecret } from "../../world/titles.ts";

function clockLines(holder: PlainActor): string[] {
  return itemsOfType(holder, "clock").flatMap((clock) => {
    const { name, value, size } = clock;
    if (value === 0 || value === size) return [];
    const line = `${name} ${value}/${size}`;
    return clock.secret || holder.hidden ? markedSecret(line) : line;
  });
}

function unfoundLines(holder: PlainActor): string[] {
  const secrets = itemsOfType(holder, "fact").filter(({ secret, hiddenAgain }) => secret && !hiddenAgain);
  return secrets.map(({ name }) => t("FG.Chronicle.NotFound", { name, holder: holder.ownName }));
}

/** `cast` are those who were in the scenes that are recounted. A GM is also told of their clocks and secrets. */
export function stillOpen(cast: readonly Named[], seen: Seen): string[] {
  const uuids = seen.sender.isGM ? [...new Set(cast.map(({ uuid }) => uuid))] : [];
  const played = uuids.flatMap((uuid) => seen.actor(uuid) ?? []).filter(({ type }) => type !== "character");
  const holders = [...seen.actorsAtTable().filter((it) => !isAmong(played, it)), ...played];
  return [
    ...openThreads(seen).map(threadTitle),
    ...holders.flatMap(clockLines),
    ...played.flatMap(unfoundLines),
    ...seen.waiting().map(cardTitle),
  ];
}
