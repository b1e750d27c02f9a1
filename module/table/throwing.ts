import { castDice, castOpposition } from "../dice/save-roll.ts";
import { confirmed } from "../foundry/connection.ts";
import { currentMode } from "../foundry/generation.ts";
import { isNewerWorld } from "../foundry/settings.ts";
import { newId } from "../foundry/system.ts";
import { draft as aDraft, type Draft, type Mode } from "../rules/commands.ts";
import { ensure } from "../rules/refusal.ts";
import { agreedMod, rolled, saveOn, type OpenSave, type Terms } from "../rules/save/state.ts";
import { opened } from "../rules/save/terms.ts";
import { cardOf } from "../rules/world.ts";
import { waitingIds } from "./card-index.ts";
import { postCard } from "./card-writes.ts";
import { allowedByHooks, withModuleBonuses } from "./events.ts";
import { queue } from "./queue.ts";
import { patiently, send } from "./relay.ts";
import { keep, ownUnsent, unsent, type Cast } from "./unsent.ts";
import { worldFor } from "./world.ts";

/** Fresh dice that arrive this quickly are never stored: nobody has seen them, and storing slows the Throw. */
const STORE_AFTER = 100;

const rolling = new Map<string, ReturnType<typeof queue>>();

/** One roll at a time for each key, so that two never share, or overwrite, kept dice. */
function oneAtATime<T>(key: string, work: () => Promise<T>): Promise<T> {
  const inTurn = rolling.get(key) ?? queue();
  rolling.set(key, inTurn);
  return inTurn(work);
}

async function cast(key: string, terms: Terms, mode: Mode): Promise<Cast> {
  const left = unsent(key);
  // Another tab may have been closed after its Save arrived, and before it heard so.
  const kept = game.messages.has(left?.posting?.id ?? "") ? undefined : left;
  const byHand = mode !== "blind";
  const dice = kept?.dice ?? (await castDice(agreedMod(terms), byHand));
  const against = kept?.against ?? (terms.opposed ? await castOpposition(terms.modifier, byHand) : null);
  return { dice, against };
}

async function post(
  key: string,
  { dice, against }: Cast,
  { id, save, mode }: NonNullable<Cast["posting"]>,
  onReply?: () => void,
) {
  const step = { card: { id, type: "save", state: save } as const, events: ["saveRolled" as const] };
  const posted = await patiently(confirmed(postCard(step, id, mode)).catch(() => false));
  onReply?.();
  if (!posted || unsent(key)) await keep(key, posted ? null : { dice, against });
  ensure(posted, "throwFailed");
}

/** The Save that a draft gives now, with what modules add. */
export const termsOf = (draft: Draft): OpenSave =>
  opened(aDraft(withModuleBonuses(draft), "save"), worldFor());

/** Rolls a Save that is not shared: one message, by the thrower, with no keeper. Resolves to its id. */
export async function throwAlone(draft: Draft): Promise<string> {
  ensure(!isNewerWorld(), "newerWorld");
  const terms = termsOf(draft);
  ensure(allowedByHooks({ action: "rollSave", draft }), "cancelled");
  const mode = currentMode();
  const key = `alone|${draft.actor.replaceAll(".", "|")}`;
  return oneAtATime(key, async () => {
    const dice = await cast(key, terms, mode);
    const posting = { id: newId(), save: rolled(terms, dice.dice, dice.against), mode };
    const store = () => keep(key, { ...dice, posting });
    if (unsent(key)) await store();
    const timer = setTimeout(store, STORE_AFTER);
    await post(key, dice, posting, () => clearTimeout(timer));
    return posting.id;
  });
}

/** Rolls a shared Save or a Resist: locked first, as it was at `revision`, and rolled second. */
export function throwShared(card: string, revision: number): Promise<void> {
  return oneAtATime(card, async () => {
    await send({ action: "lockSave", card, revision });
    const locked = cardOf(card, worldFor());
    const terms = saveOn(locked);
    ensure(terms, "saveClosed");
    const mode = locked.type === "save" ? currentMode() : "public";
    const key = `${card}|${terms.thrower.uuid.replaceAll(".", "|")}`;
    const { dice, against } = await cast(key, terms, mode);
    await keep(key, { dice, against });
    await send({ action: "sendDice", card, dice, against: against ?? undefined, mode });
    await keep(key, null);
  });
}

/** After a reload: posts a Save that never arrived, and forgets dice whose card no longer waits for them. */
export async function sendUnsent(): Promise<void> {
  for (const [key, kept] of ownUnsent()) {
    const [card = ""] = key.split("|");
    const { posting } = kept;
    if (posting) await oneAtATime(key, () => post(key, kept, posting));
    else if (card !== "alone" && !waitingIds().includes(card)) await keep(key, null);
  }
}
