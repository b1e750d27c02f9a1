// X10: the open threads, wherever they are.
import { stageOf } from "../data/actor/models.ts";
import { actorAt } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import type { Named } from "../rules/model/actors.ts";
import type { Thread } from "../rules/model/items.ts";
import { itemUuid } from "../rules/model/references.ts";
import { holdersOfThreads } from "./item-index.ts";
import { plainItem } from "./items.ts";
import type { Seen } from "./seen.ts";
import { markedSecret } from "./titles.ts";

export interface OpenThread extends Thread {
  /** The Item's UUID. */
  uuid: string;
  /** Null for a thread on nobody. */
  holder: Named | null;
  maySettle: boolean;
}

/** A thread on nobody is an Item of the world. The players know of it only if they may all read it. */
export const isLooseThreadSecret = ({ system, ownership }: Item.Implementation) =>
  Reflect.get(system, "secret") === true ||
  (ownership.default ?? 0) < CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;

function onNobody({ sender }: Seen): OpenThread[] {
  return game.items
    .filter(({ type }) => type === "thread")
    .flatMap((item) => {
      const [thread, secret] = [plainItem(item), isLooseThreadSecret(item)];
      if (thread?.type !== "thread" || thread.settled || (secret && !sender.isGM)) return [];
      return { ...thread, secret, uuid: item.uuid, holder: null, maySettle: sender.isGM };
    });
}

/** A copy for one scene, or a Duplicate that has not been played, has only its original's threads over again. */
function repeatsAnother(uuid: string): boolean {
  const actor = actorAt(uuid);
  const stage = actor && stageOf(actor);
  if (!stage) return false;
  return stage.copyOf !== "" || (Boolean(actor._stats.duplicateSource) && !stage.inPlay && !stage.lastSeen);
}

/** The open threads that this reader may know. A GM has the oldest first, since those are the ones that get forgotten. */
export function openThreads(seen: Seen): OpenThread[] {
  const held = holdersOfThreads()
    .filter((actor) => !repeatsAnother(actor))
    .flatMap((actor) =>
      seen.threadsOn(actor).map((thread) => ({
        ...thread,
        uuid: itemUuid({ actor, item: thread.id }),
        holder: seen.acquaintance(actor) ?? null,
        maySettle: seen.actor(actor)?.owned === true,
      })),
    );
  const oldestFirst = [...held, ...onNobody(seen)].sort((a, b) => a.since - b.since);
  return seen.sender.isGM ? oldestFirst : oldestFirst.reverse();
}

export function threadTitle({ name, holder, secret }: OpenThread): string {
  const title = holder ? t("FG.Summary.Line", { who: holder.name, what: name }) : name;
  return secret ? markedSecret(title) : title;
}
