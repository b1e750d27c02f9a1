// With Dice So Nice, a card that gains its dice by an update would show its Result while they still roll. So it is
// rendered as unrolled until they stop. Only rendering waits for the dice: rules and writes do not.
import { CardData } from "../data/message/card.ts";
import { pause } from "../foundry/system.ts";
import { whileRolling, type Card } from "../rules/cards.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { unverifiedCard } from "./cards.ts";
import { announce } from "./changes.ts";

/** How long to wait for dice that never stop. */
const LONGEST_ROLL = 5000;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

const rolling = new Set<string>();

export const isRolling = (id: string) => rolling.has(id);

async function hideWhileRolling(message: ChatMessage.Implementation, dice3d: DiceSoNice): Promise<void> {
  const id = message.id ?? "";
  rolling.add(id);
  // Dice So Nice's listener runs after this one, and marks the message if it has dice to show. In some of its releases,
  // waiting for an unmarked message never ends.
  await pause(0);
  if (Reflect.get(message, "_dice3danimating"))
    await Promise.race([dice3d.waitFor3DAnimationByMessageID(id), pause(LONGEST_ROLL)]);
  rolling.delete(id);
  const card = unverifiedCard(message);
  if (card && game.messages.has(id)) announce({ card, deleted: false, unveiled: true });
}

export function watchRollingDice(): void {
  Hooks.on("updateChatMessage", (message, changed) => {
    const { dice3d } = game as { dice3d?: DiceSoNice };
    const { system } = message;
    if (!dice3d || !("rolls" in changed) || !(system instanceof CardData)) return;
    if (system.events.some((event) => event === "saveRolled" || event === "resistRolled"))
      void hideWhileRolling(message, dice3d);
  });
}

/** Hides the Result, and what came of it, on each card whose dice are still rolling. */
export function withRollingDice(snapshot: Snapshot): Snapshot {
  if (!rolling.size) return snapshot;
  const shown = (card: Card) => (rolling.has(card.id) ? whileRolling(card) : card);
  return {
    ...snapshot,
    card(id) {
      const card = snapshot.card(id);
      return card && shown(card);
    },
    followers: (id) => snapshot.followers(id).map(shown),
    waiting: () => snapshot.waiting().filter(({ id }) => !rolling.has(id)),
    failures: () => snapshot.failures().filter(({ id }) => !rolling.has(id)),
  };
}
