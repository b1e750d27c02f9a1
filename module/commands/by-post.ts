// X12: how the interface answers a card. With a GM there, each command is sent. With none, those that prepare a roll are
// held in this tab, and are stored on the User together with the Accept or the dice that complete the answer.
import { ensureWritable } from "../data/format.ts";
import { isInSync } from "../foundry/connection.ts";
import { deleting } from "../foundry/generation.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { newId } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { type KeptAnswer, readAnswer, type StoredAnswer } from "../keeper/kept.ts";
import { commandIdOf, LIFETIME } from "../keeper/packets.ts";
import { LIMITS } from "../rules/basics/limits.ts";
import { ensure, Refusal, refusalOf, unlessRefused } from "../rules/basics/refusal.ts";
import {
  type AnswerCommand,
  decideInTurn,
  type FinalCommand,
  isFinal,
  isPartOfAnswer,
  type Part,
} from "../rules/by-post.ts";
import { saveOn } from "../rules/model/cards.ts";
import { cardsNamedBy, type Command, readCommand } from "../rules/model/commands.ts";
import type { Cast } from "../rules/model/save.ts";
import { isThrower } from "../rules/save/terms.ts";
import { announce } from "../world/changes.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { gameAfterKept, isAnyKept } from "./forecast.ts";
import { keptBy, PORTS, writeKept } from "./foundry-ports.ts";
import { allowedByHooks } from "./pre-hooks.ts";
import { send } from "./sending.ts";
import { namingIfLapsed, thisTab } from "./this-tab.ts";

interface Held extends Part {
  id: string;
  command: AnswerCommand;
}

let held: Held[] = [];
/** The cards whose answers are being stored. */
const beingKept = new Set<string>();

export const heldCommands = (): readonly Part[] => held;

const heldOn = (card: string) => held.filter(({ command }) => command.card === card);

function toHold(command: AnswerCommand): Held {
  const id = newId();
  return { id, command, commandId: commandIdOf(id, game.user.id) };
}

/** Whether an answer to this card would be kept. It must not overtake a command that is still on its way. */
export const goesByPost = (card: string) =>
  !game.users.activeGM &&
  isInSync() &&
  !thisTab.outbox.unlanded().some(({ command }) => cardsNamedBy(command).includes(card));

/** Help with another's Save is no answer, and needs a GM. */
function isOwnAnswer({ action, card }: AnswerCommand): boolean {
  if (action === "accept" || action === "resist" || heldOn(card).length) return true;
  const snapshot = snapshotFor();
  const shown = snapshot.card(card);
  const save = shown && saveOn(shown);
  return !save || isThrower(save, snapshot);
}

const tryAfterKept = (part: Held) => decideInTurn([...heldOn(part.command.card), part], gameAfterKept());

/** Why the answers that are kept already rule this command out, or null. */
export const objectionByPost = (command: Command): Refusal | null =>
  isAnyKept() && !game.user.isGM && isPartOfAnswer(command)
    ? refusalOf(() => tryAfterKept(toHold(command)))
    : null;

/** The stored rolls for a card, each with its thrower. One is left only while the rules refuse it. */
function rollsFor(card: string, answers: readonly KeptAnswer[]) {
  const shown = snapshotFor().card(card);
  return answers.flatMap((kept) => {
    const { parts = [], final } = unlessRefused(() => readAnswer(kept)) ?? {};
    if (final?.action !== "sendDice" || final.card !== card) return [];
    const claims = parts.flatMap(({ command }) => (command.action === "resist" ? command.draft.actor : []));
    return {
      id: kept.id,
      user: kept.user,
      final,
      thrower: claims.at(-1) ?? (shown && saveOn(shown)?.thrower.uuid),
    };
  });
}

const castOf = ({ dice, against, added, addedAgainst, rolls, enteredBy }: Cast): Cast => ({
  dice,
  against,
  added,
  addedAgainst,
  rolls,
  enteredBy,
});

/** The dice that one of the thrower's players has already rolled for a card. They stand, whoever makes the next try. */
export function keptDice(card: string, thrower: string): Cast | undefined {
  const players = snapshotFor().actor(thrower)?.owners ?? [];
  const roll = rollsFor(card, PORTS.store.keptAnswers()).find(
    (it) => it.thrower === thrower && players.includes(it.user),
  );
  return roll && castOf(roll.final);
}

async function keep(last: Held, final: FinalCommand): Promise<void> {
  const limit = LIMITS.commandsAtOnce;
  ensure(keptBy(game.user).length < limit, "tooFast", { limit });
  const parts = [...heldOn(final.card), last];
  // This answer was tried after those that are kept, so it must follow them even if this computer's clock is slow.
  const at = Math.max(Date.now(), ...PORTS.store.keptAnswers().map((it) => it.at + 1));
  const stored: StoredAnswer = { at, sent: parts.map(({ id, command }) => ({ id, command })) };
  const replaced =
    final.action === "sendDice" ? rollsFor(final.card, keptBy(game.user)).map(({ id }) => id) : [];
  // Once it is on its way, a GM who arrives must not be sent the same commands too.
  beingKept.add(final.card);
  const written = await writeKept(game.user.id, { ...deleting(replaced), [last.id]: stored }).finally(() =>
    beingKept.delete(final.card),
  );
  ensure(written, isInSync() ? "writeFailed" : "offline");
  held = held.filter((it) => !parts.includes(it));
  announce({ outbox: final });
  notify("info", t("FG.Post.Kept"));
}

/** Sends what was being prepared when a GM came, so that the table sees it. */
export function sendHeld(): void {
  if (!game.users.activeGM) return;
  const due = held.filter(({ command }) => !beingKept.has(command.card));
  held = held.filter((it) => !due.includes(it));
  for (const { id, command } of due) {
    const sending = thisTab.outbox.resend({ id, command, landed: false, timeLeft: LIFETIME });
    void reporting(() => sending.catch(namingIfLapsed(command)));
  }
}

async function holdOrKeep(command: AnswerCommand): Promise<void> {
  const limit = LIMITS.commandsAtOnce;
  ensure(isFinal(command) || heldOn(command.card).length + 1 < limit, "tooFast", { limit });
  const part = toHold(command);
  tryAfterKept(part);
  if (isFinal(command)) return keep(part, command);
  held.push(part);
  announce({ outbox: command });
}

/** Like `send`, but with no GM there it resolves once a command that answers a card has been held or kept. */
export async function sendOrKeep(sent: Command): Promise<void> {
  const command = readCommand(sent);
  if (!isPartOfAnswer(command)) return send(command);
  if (goesByPost(command.card) && isOwnAnswer(command)) {
    ensureWritable();
    ensure(allowedByHooks(command), "cancelled");
    return holdOrKeep(command);
  }
  sendHeld();
  try {
    await send(command);
  } catch (error) {
    // The GM's browser may have gone just as the answer was sent.
    const hasLapsed = error instanceof Refusal && error.reason === "lapsed";
    if (!hasLapsed || !isFinal(command) || !goesByPost(command.card)) throw error;
    await holdOrKeep(command);
  }
}
