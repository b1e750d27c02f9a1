// X12: what the kept answers will do when a keeper comes. Nothing of it is shown as landed. Cards only say who has
// answered and what was rolled, and offer no button that those answers have ruled out.
import { recipients } from "../keeper/card-writes.ts";
import { readAnswer, undecided } from "../keeper/kept.ts";
import { commandIdOf } from "../keeper/packets.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { decideInTurn, type FinalCommand } from "../rules/by-post.ts";
import { actorsAwaited, type Card, saveOn } from "../rules/model/cards.ts";
import { cardsNamedBy } from "../rules/model/commands.ts";
import type { Save } from "../rules/model/save.ts";
import { type CardStep, gameAfter, type Step } from "../rules/model/steps.ts";
import { onChange } from "../world/changes.ts";
import type { Seen } from "../world/seen.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { PORTS } from "./foundry-ports.ts";

interface Forecast {
  /** The last command of each answer that the rules would take. */
  answers: FinalCommand[];
  steps: Step[];
}

let current: Forecast | undefined;

onChange(() => (current = undefined));

function workedOut(): Forecast {
  const { store } = PORTS;
  const forecast: Forecast = { answers: [], steps: [] };
  for (const kept of undecided(store.keptAnswers())) {
    unlessRefused(() => {
      const { parts, final } = readAnswer(kept);
      const snapshot = store.snapshot(kept.user, commandIdOf(kept.id, kept.user));
      forecast.steps.push(...decideInTurn(parts, gameAfter(snapshot, forecast.steps)));
      forecast.answers.push(final);
    });
  }
  return forecast;
}

const forecast = () => (current ??= workedOut());

export const isAnyKept = () => forecast().answers.length > 0;

/** The game as it will be for this user once the kept answers have landed. */
export const gameAfterKept = () => gameAfter(snapshotFor(), forecast().steps);

const lastWriteOf = (card: string) =>
  forecast().steps.findLast((step): step is CardStep => step.do === "update" && step.card.id === card);

/** What a reader may know of the answers that are kept for one card. */
export interface KeptOnCard {
  /** The UUIDs of those who have accepted. */
  accepted: string[];
  isRolled: boolean;
  /** The Save with its dice, if this reader would see them with a GM there. */
  save: Save | null;
}

export function keptOn(card: string, seen: Seen): KeptOnCard | undefined {
  const answers = forecast().answers.filter((it) => cardsNamedBy(it).includes(card));
  const write = lastWriteOf(card);
  if (!answers.length || !write || !seen.card(card)) return undefined;
  const isRolled = answers.some(({ action }) => action === "sendDice");
  const readers: readonly string[] = recipients(PORTS.store, write.audience ?? { mode: "public" }).whisper;
  const isShown = isRolled && (!readers.length || readers.includes(seen.sender.id));
  return {
    isRolled,
    accepted: answers.flatMap((it) => (it.action === "accept" ? it.actor : [])),
    save: isShown ? saveOn(seen.asSeen(write.card)) : null,
  };
}

/** Whether the kept answers leave this card needing no more from this user. */
export function isAnswered({ id }: Card, seen: Seen): boolean {
  const after = lastWriteOf(id)?.card;
  return after !== undefined && !actorsAwaited(after).some(({ uuid }) => seen.actor(uuid)?.owned);
}

/** Leaves the cards that this player has answered out of those that wait. */
export function withoutAnswered(seen: Seen): Seen {
  if (seen.sender.isGM || !isAnyKept()) return seen;
  return { ...seen, waiting: () => seen.waiting().filter((card) => !isAnswered(card, seen)) };
}
