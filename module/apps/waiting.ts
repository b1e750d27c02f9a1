import { cardTitle, statusOf } from "../documents/titles.ts";
import { iconPath } from "../foundry/system.ts";
import { listed, t } from "../foundry/words.ts";
import type { Card } from "../rules/cards.ts";
import { GM_SEAT } from "../rules/learning/state.ts";
import { ensure } from "../rules/refusal.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { actorsAwaited, awaitsCharacter, votersAwaited } from "../rules/waiting.ts";

function namesAwaited(card: Card): string[] {
  const voters = votersAwaited(card).map(({ seat, name }) => (seat === GM_SEAT ? t("FG.TheGM") : name));
  return [...actorsAwaited(card).map(({ name }) => name), ...voters];
}

/** What waits for an answer: all of it, or what waits for one character and their player. */
export function waitingList(snapshot: Snapshot, actor?: string) {
  return snapshot
    .waiting()
    .filter(
      (card) =>
        snapshot.sight(card.id) !== "hidden" && (!actor || awaitsCharacter(card, actor, snapshot.sender)),
    )
    .map((card) => {
      const names = namesAwaited(card);
      const note = t("FG.Waiting.For", {
        status: statusOf(card),
        names: names.length ? listed(names) : t("FG.TheGM"),
      });
      return {
        id: card.id,
        img: iconPath(card.type),
        title: cardTitle(card),
        note: actor ? statusOf(card) : note,
      };
    });
}

/** Shows a card in a window of its own, however far the chat has scrolled. */
export async function popOut(_event: Event, { dataset }: HTMLElement): Promise<void> {
  const message = game.messages.get(dataset.card ?? "");
  ensure(message, "cardGone");
  const { ChatPopout } = foundry.applications.sidebar.apps;
  const open = Object.values(message.apps).find((app) => app instanceof ChatPopout);
  // The types make every option deeply optional, which a document is too deep for.
  await (open ?? new ChatPopout({ message } as object)).render({ force: true });
}
