// The commands that this tab has sent, in order, each until it is answered, taken back or lapses. Silence is never
// taken for failure: a command is sent again under the same id, and the keeper does it once.
import { announce, onChange } from "../documents/changes.ts";
import { commandTitle } from "../documents/command-title.ts";
import { catchUp, hasHeardUntil, isInTouch } from "../foundry/connection.ts";
import { logging, notify, reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { newId } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import type { Command } from "../rules/commands.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure, Refusal } from "../rules/refusal.ts";
import { deadlineIn, followClock, LONGEST_VALIDITY } from "./clock.ts";
import { isKeeper } from "./election.ts";
import { decideAlone, receive } from "./keeper.ts";
import { hasLanded, unfinishedPlan } from "./plan.ts";
import { commandIdOf, emit, hear, type Answer, type Sending } from "./socket.ts";

/** How long a sending is valid at first. After that its command is overdue, and is sent again at this interval. */
const PATIENCE = 2500;
const LAPSE = LIMITS.secondsToLapse * 1000;
/** How long a sender who has seen its command land still waits for the keeper to say so. */
const ANSWER_DUE = 250;

export interface Outgoing {
  readonly id: string;
  readonly commandId: string;
  readonly command: Command;
  /** A change to a Resist needs the claim of that Resist, if that is still on its way. */
  readonly needs?: string;
  /** Times are on this tab's `performance` clock. */
  readonly since: number;
  /** Until then a keeper may still act on the latest sending. */
  validUntil: number;
  validity: number;
  deadline?: Sending["deadline"];
  /** The keeper has said that it is writing it. */
  begun: boolean;
  /** Set once this tab's documents show it. */
  landed: boolean;
  timer?: ReturnType<typeof setTimeout>;
  settle(answer: Answer): void;
}

const outbox = new Map<string, Outgoing>();

/** The commands that are not yet to be seen in this tab's documents, oldest first. */
export const unlanded = () =>
  [...outbox.values()].filter((it) => !it.landed && !hasLanded(it.commandId, it.command));

/** The id of the first command since that time on the `performance` clock, of those that are not answered yet. */
export const firstSentSince = (time: number) => [...outbox.values()].find(({ since }) => since >= time)?.id;

export const isOverdue = ({ since }: Outgoing) => performance.now() - since >= PATIENCE;

const hasExpired = ({ validUntil }: Outgoing) => performance.now() >= validUntil;

const hasLapsed = ({ since }: Outgoing) => performance.now() - since >= LAPSE;

export const isBeingWritten = (it: Outgoing) =>
  it.begun || it.landed || unfinishedPlan()?.id === it.commandId;

/** Only when no sending of it can still be acted on, and this tab would know if one had been. */
export const canTakeBack = (it: Outgoing) =>
  !isBeingWritten(it) && hasExpired(it) && isInTouch() && (isKeeper() || hasHeardUntil(it.validUntil));

/** Their titles. A keeper whose own connection has stalled may have begun one, with nobody the wiser. */
const givenUp = new Map<string, string>();

function close(outgoing: Outgoing, answer: Answer): void {
  if (!outbox.delete(outgoing.id)) return;
  clearTimeout(outgoing.timer);
  announce({ outbox: outgoing.command });
  outgoing.settle(answer);
}

function giveUp(outgoing: Outgoing, reason: "cancelled" | "lapsed"): void {
  const what = commandTitle(outgoing.command);
  givenUp.set(outgoing.id, what);
  close(outgoing, { refusal: { reason, details: { seconds: LIMITS.secondsToLapse, what } } });
  for (const later of outbox.values()) if (later.needs === outgoing.id) giveUp(later, "cancelled");
}

export function takeBack(id: string): void {
  const outgoing = outbox.get(id);
  ensure(outgoing && canTakeBack(outgoing), "tooLate");
  giveUp(outgoing, "cancelled");
}

/** With `afresh` the sending gets a new deadline. Without, it only asks for an answer, or for the keeper's time. */
function transmit(outgoing: Outgoing, afresh: boolean): void {
  const { id, command, needs } = outgoing;
  if (!isInTouch() || outgoing.landed) return;
  if (!game.users.activeGM) return writeAlone(outgoing);
  const validity = Math.min(outgoing.validity, outgoing.since + LAPSE - performance.now());
  const deadline = afresh && validity > 0 && deadlineIn(validity);
  if (deadline) {
    // A slow connection, or a long queue, needs more time at the next try.
    Object.assign(outgoing, {
      deadline,
      validUntil: performance.now() + validity,
      validity: Math.min(2 * validity, LONGEST_VALIDITY),
    });
  }
  const waiting = [...outbox.values()];
  const after = waiting.slice(0, waiting.indexOf(outgoing)).findLast((it) => !isBeingWritten(it))?.id;
  const sending = { id, command, deadline: outgoing.deadline, after, needs, overdue: isOverdue(outgoing) };
  if (!isKeeper()) emit({ kind: "command", ...sending });
  void receive(sending, game.user, true);
}

/** With no GM there is no keeper, and an owner writes their own Grit. Any other command waits for one. */
function writeAlone(outgoing: Outgoing): void {
  if (!needsNoKeeper(outgoing.command) || isBeingWritten(outgoing) || hasLapsed(outgoing)) return;
  outgoing.begun = true;
  void decideAlone(outgoing.commandId, outgoing.command).then((answer) => close(outgoing, answer));
}

const needsNoKeeper = ({ action }: Command) => action === "changeGrit" || action === "longRest";

/** Shows whether it can be taken back now, or lets it lapse. */
function review(outgoing: Outgoing): void {
  if (!outbox.has(outgoing.id)) return;
  if (hasLapsed(outgoing) && canTakeBack(outgoing)) giveUp(outgoing, "lapsed");
  else announce({ outbox: outgoing.command });
}

/** Runs when a command's sending has expired, and then at intervals, until the command is settled. */
function remind(outgoing: Outgoing): void {
  const now = performance.now();
  const moments = [now + PATIENCE, outgoing.validUntil, outgoing.since + LAPSE].filter((time) => time > now);
  outgoing.timer = setTimeout(
    () => {
      transmit(outgoing, false);
      remind(outgoing);
      review(outgoing);
      if (isInTouch() && hasExpired(outgoing) && !hasHeardUntil(outgoing.validUntil))
        catchUp().then(() => review(outgoing), logging("The server did not tell its time."));
    },
    Math.ceil(Math.min(...moments) - now),
  );
}

function post(id: string, command: Command, age: number, validFor: number): Promise<void> {
  const answered = new Promise<Answer>((settle) => {
    const card = "card" in command && command.card;
    const claim = unlanded().findLast((it) => it.command.action === "resist" && it.command.card === card);
    const now = performance.now();
    const outgoing: Outgoing = {
      id,
      commandId: commandIdOf(id, game.user),
      command,
      needs: claim?.id,
      settle,
      since: now - age,
      validUntil: now + validFor,
      validity: PATIENCE,
      begun: false,
      landed: false,
    };
    outbox.set(id, outgoing);
    announce({ outbox: command });
    transmit(outgoing, true);
    remind(outgoing);
  });
  return answered.then(({ refusal }) => {
    if (refusal) throw new Refusal(refusal.reason, refusal.details);
  });
}

/** A tab that is out of touch cannot tell who is connected. Its commands wait, and are sent after its reload. */
export function ensureKeeper(): void {
  ensure(game.users.activeGM || !isInTouch(), "noGM");
}

/** Resolves once the command has landed. Throws a Refusal if it was refused, taken back or lapsed. */
export function dispatch(command: Command): Promise<void> {
  if (!needsNoKeeper(command)) ensureKeeper();
  return post(newId(), command, 0, 0);
}

/** The keeper may leave before it answers, and the card that shows the command done may be deleted after. */
function noteLandings(): void {
  for (const outgoing of outbox.values()) {
    if (
      outgoing.landed ||
      !hasLanded(outgoing.commandId, outgoing.command) ||
      unfinishedPlan()?.id === outgoing.commandId
    )
      continue;
    outgoing.landed = true;
    setTimeout(() => close(outgoing, { refusal: null }), ANSWER_DUE);
  }
}

/** What a keeper had begun and not stored is lost with it. */
function forgetKeeper(): void {
  for (const outgoing of outbox.values()) outgoing.begun = false;
}

const fromBeforeReload = new Map<string | undefined, boolean | Promise<boolean>>();

/** For a command that was not answered before a reload: whether it lands in the end. */
export const isDoneAfterReload = async (id: string | undefined) => fromBeforeReload.get(id) ?? false;

function resendAfterReload(): void {
  const left = carryAcrossReloads("outbox", () =>
    [...outbox.values()].map(({ id, command, since, landed }) => ({
      id,
      command,
      landed,
      sent: Date.now() - performance.now() + since,
    })),
  );
  for (const { id, command, landed, sent } of left ?? []) {
    const isDone = landed || hasLanded(commandIdOf(id, game.user), command);
    fromBeforeReload.set(id, isDone || reporting(() => post(id, command, Date.now() - sent, PATIENCE)));
  }
}

export function openOutbox(): void {
  const own = ({ id, to }: { id: string; to: string }) => (to === game.user.id ? outbox.get(id) : undefined);
  hear("begun", (packet) => Object.assign(own(packet) ?? {}, { begun: true }));
  hear("answer", (packet) => {
    const outgoing = own(packet);
    if (outgoing) close(outgoing, packet);
    const what = packet.to === game.user.id && !packet.refusal && givenUp.get(packet.id);
    if (what && givenUp.delete(packet.id))
      notify("warning", t("FG.Outbox.DoneAfterAll", { what }), { permanent: true });
  });
  followClock((isNewKeeper) => {
    if (isNewKeeper) forgetKeeper();
    for (const outgoing of outbox.values()) if (!outgoing.begun) transmit(outgoing, true);
  });
  Hooks.on("userConnected", () => game.users.activeGM || forgetKeeper());
  onChange(noteLandings);
  resendAfterReload();
}
