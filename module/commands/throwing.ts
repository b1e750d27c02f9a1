import { ensureWritable, isNewerWorld } from "../data/format.ts";
import { type Entered, enteredCast } from "../dice/entered.ts";
import { castDice } from "../dice/save-roll.ts";
import { keepUnsent, ownUnsent, unsent, type Unsent, unsentKey } from "../dice/unsent.ts";
import { afterEdits, isInSync } from "../foundry/connection.ts";
import { currentMode } from "../foundry/generation.ts";
import { notify } from "../foundry/notices.ts";
import { newId } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { posting as postingOf } from "../keeper/card-writes.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { objectionTo } from "../rules/decide.ts";
import { type Mode, rollModeOf } from "../rules/model/audience.ts";
import { saveOn } from "../rules/model/cards.ts";
import { draft as aDraft, type SaveDraft } from "../rules/model/commands.ts";
import {
  agreedMod,
  type Cast,
  type OpenSave,
  rolled,
  rollingCommand,
  type Terms,
} from "../rules/model/save.ts";
import { cardOf } from "../rules/model/snapshot.ts";
import { concernsOnlyUnseen, newOpenSave } from "../rules/save/terms.ts";
import { waitingIds } from "../world/card-index.ts";
import { upgradedCard } from "../world/cards.ts";
import { seenAsStored } from "../world/seen.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { goesByPost, keptDice, objectionByPost, sendOrKeep } from "./by-post.ts";
import { PORTS } from "./foundry-ports.ts";
import { allowedByHooks, withModuleBonuses } from "./pre-hooks.ts";
import { openSaves, send } from "./sending.ts";
import { seenNow } from "./shown.ts";
import { thisTab } from "./this-tab.ts";

/** New dice skip browser storage if their message is posted within this time, since storing slows the Throw. */
const STORE_AFTER = 100;
const SLOW = 2500;

const rolling = new Map<string, foundry.utils.Semaphore>();

/** One roll at a time for each key, so that two never share, or overwrite, kept dice. */
function oneAtATime<T>(key: string, work: () => Promise<T>): Promise<T> {
  const turns = rolling.get(key) ?? new foundry.utils.Semaphore(1);
  rolling.set(key, turns);
  return turns.add(work);
}

/** Shows a "not confirmed yet" notice while the server is slow to answer. */
async function patiently(work: Promise<void>): Promise<void> {
  let dismiss: (() => void) | undefined;
  const timer = setTimeout(
    () => (dismiss = notify("warning", t("FG.Notice.NotConfirmed"), { permanent: true })),
    SLOW,
  );
  await work;
  clearTimeout(timer);
  dismiss?.();
}

/** Reuses the unsent dice under this key, so that no refusal or reload is a reroll. Otherwise it takes new dice. */
function diceFor(key: string, terms: Terms, mode: Mode, entered?: Entered, posted?: Cast): Promise<Cast> {
  const { posting, ...kept } = unsent(key) ?? {};
  // The kept dice may be spent: another tab can close after its Save was posted and before it cleared them.
  const standing = "dice" in kept && !game.messages.has(posting?.id ?? "") ? kept : posted;
  if (!entered) return castDice(terms, mode !== "blind", standing);
  ensure(!standing || standing.enteredBy, "diceStand");
  return castDice(terms, mode !== "blind", enteredCast(entered, terms, mode));
}

async function post(
  key: string,
  { posting, ...cast }: Required<Pick<Unsent, "posting">> & Cast,
  onReply?: () => void,
) {
  const { id, save, mode } = posting;
  const step = {
    card: { id, type: "save", state: save } as const,
    events: ["saveRolled" as const],
    rolls: cast.rolls,
  };
  const operation = postingOf(PORTS.store, [step], id, { mode, roller: game.user.id });
  // A second create with the same id may replace the first.
  if (!game.messages.has(id)) await patiently(PORTS.store.write([operation], "batch"));
  const posted = game.messages.has(id);
  onReply?.();
  if (!posted || unsent(key)) await keepUnsent(key, posted ? null : cast);
  ensure(posted, "throwFailed");
}

/** The Save that a draft would make at this moment, including the bonuses that modules add. */
const termsOf = (draft: SaveDraft): OpenSave =>
  newOpenSave(aDraft(withModuleBonuses(draft), "save"), snapshotFor());

/** That Save as this user may know it, for a window. */
export const termsSeen = (draft: SaveDraft): OpenSave =>
  seenAsStored().asSeen({ id: "", type: "save", state: termsOf(draft) }).state;

/** Rolls a Save that is not shared: one message, by the thrower, with no keeper. Resolves to its id. */
export async function throwAlone(draft: SaveDraft, id = newId(), entered?: Entered): Promise<string> {
  ensureWritable();
  ensure(isInSync(), "offline");
  await afterEdits();
  const terms = termsOf(draft);
  ensure(allowedByHooks({ action: "rollSave", draft }), "cancelled");
  const mode = currentMode() === "public" && concernsOnlyUnseen(terms) ? "gm" : currentMode();
  const key = unsentKey("alone", draft.actor);
  return oneAtATime(key, async () => {
    const cast = await diceFor(key, terms, mode, entered);
    const posting = { id, save: rolled(terms, cast), mode };
    const store = () => keepUnsent(key, { ...cast, posting });
    if (unsent(key)) await store();
    const timer = setTimeout(store, STORE_AFTER);
    await post(key, { ...cast, posting }, () => clearTimeout(timer));
    return posting.id;
  });
}

/** Rolls a Save at once. A contest is posted first, since the rival has their own side to roll. */
export async function throwNow(draft: SaveDraft, id = newId(), entered?: Entered): Promise<unknown> {
  if (!draft.rival) return throwAlone(draft, id, entered);
  await afterEdits();
  await openSaves([draft], id);
  return throwShared(id, 0, { entered });
}

interface Throwing {
  /** X11: real dice, in place of Foundry's. */
  entered?: Entered;
  /** X12: whether the roll is kept for later if no GM is there. */
  mayKeep?: boolean;
}

/** Rolls a shared Save or a Resist, on the terms that the user saw at `revision` plus their own pending changes. */
export function throwShared(
  card: string,
  revision: number,
  { entered, mayKeep }: Throwing = {},
): Promise<void> {
  return oneAtATime(card, async () => {
    ensureWritable();
    ensure(allowedByHooks({ action: "rollSave", card, revision }), "cancelled");
    if (!mayKeep || !goesByPost(card)) thisTab.outbox.ensureKeeper();
    await afterEdits();
    const snapshot = seenNow();
    const shown = cardOf(card, snapshot);
    const terms = saveOn(shown);
    ensure(terms, "saveClosed");
    // Try the command first, so that no dice are rolled if it is sure to be refused.
    const trial = { ...rollingCommand(card, terms), revision };
    const objection = objectionTo(trial, snapshot) ?? objectionByPost(trial);
    if (objection) throw objection;
    const mode = shown.type === "save" ? rollModeOf(terms, currentMode()) : "public";
    const key = unsentKey(card, terms.thrower.uuid);
    const cast = await diceFor(key, terms, mode, entered, keptDice(card, terms.thrower.uuid));
    await keepUnsent(key, cast);
    const deliver = mayKeep ? sendOrKeep : send;
    await deliver({ action: "sendDice", card, revision, mod: agreedMod(terms), ...cast, mode });
    await keepUnsent(key, null);
  });
}

/** After a reload: posts a Save that never arrived, and forgets dice whose card no longer waits for them. */
export async function sendUnsent(): Promise<void> {
  for (const [key, kept] of isNewerWorld() ? [] : ownUnsent()) {
    const [card = ""] = key.split("|");
    const { posting } = kept;
    if (posting) {
      const { state: save } = upgradedCard({ id: posting.id, type: "save", state: posting.save });
      await oneAtATime(key, () => post(key, { ...kept, posting: { ...posting, save } }));
    } else if (card !== "alone" && !waitingIds().includes(card)) await keepUnsent(key, null);
  }
}
