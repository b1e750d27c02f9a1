import { isSameName } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import type { Commands } from "../model/commands.ts";
import { isInForce } from "../model/consequence.ts";
import { isSecret } from "../model/items.ts";
import { modOf, readingOf, type Reason, type RolledSave, type Save, type Terms } from "../model/save.ts";
import { cardOf, ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type CardEvent, type Step, update } from "../model/steps.ts";
import { effectOnRival, rivalOf } from "./contests.ts";
import { actorsAtHand, isThrower, withFact } from "./terms.ts";

/** Writes a ruling on a Save. In a contest that changes the other side too, so nothing may have followed from that either. */
function write(id: string, state: Save, event: CardEvent, snapshot: Snapshot): Step[] {
  const card = { id, type: "save", state } as const;
  const rival = rivalOf(card, snapshot);
  if (rival?.state.status === "rolled") ensureNothingFollowed(rival.id, snapshot);
  return [update(card, event), ...effectOnRival(card, state, snapshot)];
}

function saveOf(id: string, snapshot: Snapshot): Save {
  const card = cardOf(id, snapshot);
  ensure(card.type === "save", "notASave");
  return card.state;
}

function ensureNothingFollowed(id: string, snapshot: Snapshot): void {
  const followed = snapshot.followers(id).some((card) => {
    if (card.type === "consequence") return isInForce(card.state);
    return card.state.status === "open" || card.state.status === "gained";
  });
  ensure(!followed, "saveFollowed");
}

/** Finds the Item with this name on anyone in the scene, and prefers one that the players can see. */
export function reasonCalled(name: string, save: Terms, snapshot: Snapshot): Reason | null {
  const holders = [...actorsAtHand(save, snapshot), ...snapshot.actorsInPlay()];
  const called = holders.flatMap(({ uuid, hidden, items }) =>
    items
      .filter((item) => "secret" in item && isSameName(item.name, name))
      .map((item) => ({ holder: uuid, item: item.id, secret: hidden || isSecret(item) })),
  );
  return called.find(({ secret }) => !secret) ?? called[0] ?? null;
}

/** S1: the GM settles a Save without dice, as trivial or impossible. */
export function settleSave({ card, as, because }: Commands["settleSave"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const save = saveOf(card, snapshot);
  ensure(save.status === "open", "saveClosed");
  const settledBy = reasonCalled(because, save, snapshot);
  return write(
    card,
    { ...save, status: "settled", settled: as, because, settledBy, waitsForGM: true },
    "saveSettled",
    snapshot,
  );
}

/** Applies a GM's correction to a rolled Save. The dice are kept, and a doubling is cleared if the Result changes. */
function correcting(card: string, snapshot: Snapshot, correct: (save: RolledSave) => RolledSave): Step[] {
  ensureGM(snapshot);
  const save = saveOf(card, snapshot);
  ensure(save.status === "rolled", "saveNotRolled");
  ensureNothingFollowed(card, snapshot);
  const corrected = correct(save);
  const doubled = save.doubled && readingOf(corrected).result === readingOf(save).result;
  return corrected === save ? [] : write(card, { ...corrected, doubled }, "saveCorrected", snapshot);
}

export const correctSave = ({ card, mod }: Commands["correctSave"], snapshot: Snapshot) =>
  correcting(card, snapshot, (save) =>
    mod === modOf(save) ? save : { ...save, correction: save.correction + mod - modOf(save) },
  );

/** S2: the GM adds a forgotten Fact to a rolled Save. */
export const addForgotten = ({ card, fact }: Commands["addForgotten"], snapshot: Snapshot) =>
  correcting(card, snapshot, (save) => withFact(save, fact, snapshot));

/** S5: a binary Crit may be twice as good, and a Fumble twice as bad. */
export function doubleSave({ card, doubled }: Commands["doubleSave"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const save = saveOf(card, snapshot);
  ensure(save.status === "rolled", "saveNotRolled");
  ensure(save.binary && ["crit", "fumble"].includes(readingOf(save).result), "cannotDouble");
  return [update({ id: card, type: "save", state: { ...save, doubled } }, "saveCorrected")];
}

/** The GM may void any Save that nothing has followed from; a thrower may take back one that no GM called for. */
export function voidSave({ card }: Commands["voidSave"], snapshot: Snapshot): Step[] {
  const save = saveOf(card, snapshot);
  const takesBack = save.status === "open" && !save.fixed.length && isThrower(save, snapshot);
  if (!takesBack) ensureGM(snapshot);
  ensure(save.status !== "void", "saveClosed");
  ensureNothingFollowed(card, snapshot);
  return write(card, { ...save, status: "void" }, "saveVoided", snapshot);
}
