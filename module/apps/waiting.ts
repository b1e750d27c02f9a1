import { cardTitle, statusOf } from "../documents/titles.ts";
import { iconPath } from "../foundry/system.ts";
import { listed, plural, t } from "../foundry/words.ts";
import { whereUserIs } from "../foundry/workspace.ts";
import type { Card } from "../rules/cards.ts";
import { unansweredFailures } from "../rules/consequence/following.ts";
import { GM_SEAT } from "../rules/learning/state.ts";
import { ensure } from "../rules/refusal.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { actorsAwaited, votersAwaited } from "../rules/waiting.ts";
import { focusInto } from "./focus.ts";

function namesAwaited(card: Card): string[] {
  const voters = votersAwaited(card).map(({ seat, name }) => (seat === GM_SEAT ? t("FG.TheGM") : name));
  return [...actorsAwaited(card).map(({ name }) => name), ...voters];
}

/** A list for one person shows only its latest few, so that it stays short and quick to draw. */
const MOST_SHOWN = 6;

const rowOf = (card: Card, note: string) => ({
  id: card.id,
  img: iconPath(card.type),
  title: cardTitle(card),
  note,
});

/** All that waits, and for whom. */
export function waitingForAnyone(snapshot: Snapshot) {
  const cards = [...snapshot.waiting(), ...unansweredFailures(snapshot)];
  const rows = cards.map((card) => {
    const names = namesAwaited(card);
    return rowOf(
      card,
      t("FG.Waiting.For", { status: statusOf(card), names: names.length ? listed(names) : t("FG.TheGM") }),
    );
  });
  return { rows, more: false };
}

/** The cards with these ids, for the one whom they wait for. Only those that are shown are read. */
export function waitingList(ids: readonly string[], snapshot: Snapshot) {
  const shown = ids.slice(-MOST_SHOWN).flatMap((id) => snapshot.card(id) ?? []);
  return {
    rows: shown.map((card) => rowOf(card, statusOf(card))),
    more: ids.length > MOST_SHOWN && plural("FG.Waiting.More", ids.length - MOST_SHOWN),
  };
}

/** Shows a card in a window of its own, however far the chat has scrolled. */
export async function popOutCard(id: string): Promise<void> {
  const message = game.messages.get(id);
  ensure(message, "cardGone");
  const { ChatPopout } = foundry.applications.sidebar.apps;
  const open = Object.values(message.apps).find((app) => app instanceof ChatPopout);
  // The types make every option deeply optional, which a document is too deep for.
  const app = await (open ?? new ChatPopout({ message } as object)).render(whereUserIs(open));
  if (app.rendered) focusInto(app.element);
}

export const popOut = (_event: Event, { dataset }: HTMLElement) => popOutCard(dataset.card ?? "");
