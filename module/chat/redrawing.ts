// A card's buttons also depend on other cards and on actors, whose changes Foundry does not draw it again for.
import { linkedTo, waitingIds } from "../documents/card-index.ts";
import type { Change } from "../documents/changes.ts";
import { keepAtBottom } from "../foundry/chat-log.ts";
import { unfinishedPlan } from "../keeper/plan.ts";
import { linksOf } from "../rules/cards.ts";
import { cardElement } from "./card-element.ts";
import { drawingsOf, drawnIds, morphCard } from "./drawing.ts";

/** How long to put off drawing for a command that is half written, so that cards are drawn once, at its end. */
const PLAN_WITHIN = 500;

const due = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

async function redrawDue(): Promise<void> {
  const messages = [...due].flatMap((id) => game.messages.get(id) ?? []);
  due.clear();
  keepAtBottom();
  for (const message of messages) {
    const fresh = drawingsOf(message.id).length > 0 && (await cardElement(message));
    if (fresh)
      for (const old of drawingsOf(message.id)) morphCard(message, old, fresh.cloneNode(true) as HTMLElement);
  }
}

function affectedBy(change: Change): string[] {
  if ("all" in change) return drawnIds();
  if ("actor" in change) return waitingIds();
  if (!("card" in change)) return [];
  const { card } = change;
  const kin = [...linksOf(card).flatMap((link) => [link, ...linkedTo(link)]), ...linkedTo(card.id)];
  return [...kin, ...(card.type === "consequence" ? waitingIds() : [])].filter((id) => id !== card.id);
}

export function redrawAffected(change: Change): void {
  for (const id of affectedBy(change)) due.add(id);
  clearTimeout(timer);
  if (due.size) timer = setTimeout(() => void redrawDue(), unfinishedPlan() ? PLAN_WITHIN : 0);
}
