// Optimistic updates. A user's own commands and edits show before they are stored, because their screen is rendered
// from a snapshot with those changes applied.
import { refusalOf } from "./basics/refusal.ts";
import { decide } from "./decide.ts";
import { type ActorStep, afterSteps } from "./model/actor-steps.ts";
import type { PlainActor } from "./model/actors.ts";
import { type Card, saveOn, withSave } from "./model/cards.ts";
import type { Action, Command } from "./model/commands.ts";
import type { PlainItem } from "./model/items.ts";
import type { Terms } from "./model/save.ts";
import type { Snapshot } from "./model/snapshot.ts";
import type { Step } from "./model/steps.ts";

/** The commands that only set a control, and are applied optimistically. Any other shows once it is stored. */
const OPTIMISTIC_ACTIONS: readonly Action[] = [
  "invoke",
  "addBonus",
  "strike",
  "adjustSave",
  "resist",
  "releaseResist",
  "changeGrit",
  "longRest",
  "tick",
  "reveal",
  "arrange",
  "markTurn",
];

export const isOptimistic = ({ action }: Command) => OPTIMISTIC_ACTIONS.includes(action);

/** `stored` is the same view without the optimistic changes. */
export type Optimistic<View extends Snapshot = Snapshot> = View & { stored: View };

/**
 * Applies the user's unanswered changes to the stored snapshot: `sent` commands, and `edits` made directly on a sheet.
 * A command that the rules would refuse is skipped.
 */
export function optimistically<View extends Snapshot>(
  stored: View,
  sent: readonly { commandId: string; command: Command }[],
  edits: readonly ActorStep[] = [],
): Optimistic<View> {
  const cards = new Map<string, Card>();
  const actors = new Map<string, PlainActor>();
  const shown = (all: readonly PlainActor[]) => all.map((it) => actors.get(it.uuid) ?? it);
  const optimistic: Optimistic<View> = {
    ...stored,
    stored,
    card: (id: string) => cards.get(id) ?? stored.card(id),
    actor: (uuid: string) => actors.get(uuid) ?? stored.actor(uuid),
    actorsAtTable: () => shown(stored.actorsAtTable()),
    actorsInPlay: () => shown(stored.actorsInPlay()),
    actorsOnMap: () => shown(stored.actorsOnMap()),
    allActors: () => shown(stored.allActors()),
  };
  function take(step: Step): void {
    if ("actor" in step) {
      const actor = afterSteps(optimistic.actor, [step])(step.actor);
      if (actor) actors.set(step.actor, actor);
    } else if (step.do === "update") {
      const [before, save] = [stored.card(step.card.id), saveOn(step.card)];
      // Keep the stored revision, so that a roll is still refused if someone else has changed the Save since.
      const revisions = (before && saveOn(before)?.edits) ?? [];
      cards.set(step.card.id, save ? withSave(step.card, { ...save, edits: revisions }) : step.card);
    }
  }
  edits.forEach(take);
  for (const { commandId, command } of sent) {
    if (isOptimistic(command)) refusalOf(() => decide(command, { ...optimistic, commandId }).forEach(take));
  }
  return optimistic;
}

/** Whether the Item is shown with an optimistic change that is not stored yet. */
export const isUnconfirmed = (holder: string, item: PlainItem, { stored }: Optimistic) =>
  stored.actor(holder)?.items.includes(item) === false;

const FIELDS = ["skill", "attempt", "binary", "opposed", "modifier", "foes", "stakes"] as const;

/** The field names and entry keys of a card's Save that are shown with an optimistic value. */
export function unconfirmedOn(id: string, snapshot: Snapshot | Optimistic): Set<string> {
  const [shown, stored] = [snapshot, "stored" in snapshot ? snapshot.stored : snapshot].map(
    (it): Terms | null => {
      const card = it.card(id);
      return card ? saveOn(card) : null;
    },
  );
  if (!shown || shown === stored) return new Set();
  const valueIn = (terms: Terms | null | undefined, key: string) =>
    terms?.entries.find((it) => it.key === key)?.value;
  const keys = [...shown.entries, ...(stored?.entries ?? [])].map(({ key }) => key);
  return new Set([
    ...keys.filter((key) => valueIn(shown, key) !== valueIn(stored, key)),
    ...FIELDS.filter((field) => JSON.stringify(shown[field]) !== JSON.stringify(stored?.[field])),
  ]);
}
