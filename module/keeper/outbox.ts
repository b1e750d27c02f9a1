// Holds this tab's commands, in order, until each is answered or lapses. Delivery is at least once: an unanswered
// command is sent again under the same id, and the keeper carries it out only once.
import { LIMITS } from "../rules/basics/limits.ts";
import { ensure, Refusal } from "../rules/basics/refusal.ts";
import type { Command } from "../rules/model/commands.ts";
import { Election } from "./election.ts";
import { Keeper } from "./keeper.ts";
import { type Answer, commandIdOf, type Envelope, LIFETIME, OVERDUE_AFTER } from "./packets.ts";
import { hasLanded } from "./plan.ts";
import type { Ports } from "./ports.ts";

/** How long to wait for the keeper's answer once the documents show that a command has landed. */
const ANSWER_DUE = 250;

export interface Outgoing extends Envelope {
  readonly command: Command;
  readonly commandId: string;
  /** Set once this tab's documents show the command's effect. */
  landed: boolean;
}

/** What a tab keeps of an unanswered command across a reload. */
export type Resendable = Pick<Outgoing, "id" | "command" | "landed"> & { timeLeft: number };

/** With no GM connected there is no keeper, so a character's owner writes these commands themselves. */
const needsNoKeeper = ({ action }: Command) => action === "changeGrit" || action === "longRest";

export class Outbox {
  /** Called when a command has been sent, has become overdue, or is settled. */
  onChanged: (command: Command) => void = () => undefined;
  /** Called for a command that lapsed and was then done after all, because a connection had stalled. */
  onDoneLate: (command: Command) => void = () => undefined;

  readonly #ports: Ports;
  readonly #election: Election;
  readonly #keeper: Keeper;
  readonly #waiting = new Map<string, Outgoing & { settle(answer: Answer): void }>();
  readonly #lapsed = new Map<string, Command>();
  #gmLeftAt = -Infinity;

  constructor(ports: Ports, election: Election, keeper: Keeper) {
    this.#ports = ports;
    this.#election = election;
    this.#keeper = keeper;
  }

  unanswered = (): Outgoing[] => [...this.#waiting.values()];

  /** The commands that this tab's documents do not show yet, oldest first. */
  unlanded = () =>
    this.unanswered().filter((it) => !it.landed && !hasLanded(this.#ports.store, it.commandId, it.command));

  /** Whether the keeper has begun to write the command, which then cannot lapse. */
  isBegun = ({ landed, commandId }: Outgoing) => landed || this.#ports.store.plans().plan?.id === commandId;

  /** Refuses if no GM is connected, unless one has only just left (probably to reload) or this tab is offline. */
  ensureKeeper(): void {
    const { transport, now } = this.#ports;
    ensure(transport.activeGM() || !transport.isInSync() || now() - this.#gmLeftAt < LIFETIME, "noGM");
  }

  /** Resolves once the command has landed. Throws a Refusal if it was refused or has lapsed. */
  send(command: Command): Promise<void> {
    if (!needsNoKeeper(command)) this.ensureKeeper();
    ensure(this.#waiting.size < LIMITS.commandsAtOnce, "tooFast", { limit: LIMITS.commandsAtOnce });
    return this.#post({ id: this.#ports.newId(), command, landed: false, timeLeft: LIFETIME });
  }

  toResend = (): Resendable[] =>
    this.unanswered().map(({ id, command, landed, expires }) => ({
      id,
      command,
      landed,
      timeLeft: expires - this.#ports.now(),
    }));

  /** Like `send`, for a command that was still unanswered when the page was reloaded. */
  async resend(earlier: Resendable): Promise<void> {
    const { store, transport } = this.#ports;
    const isDone =
      earlier.landed || hasLanded(store, commandIdOf(earlier.id, transport.userId()), earlier.command);
    if (!isDone) await this.#post(earlier);
  }

  async #post({ id, command, timeLeft }: Resendable): Promise<void> {
    const { transport, now } = this.#ports;
    // A change to a Resist makes no sense without the command that claims that Resist.
    const needs = this.unanswered().findLast(
      (it) => it.command.action === "resist" && "card" in command && it.command.card === command.card,
    )?.id;
    const commandId = commandIdOf(id, transport.userId());
    const timer = setInterval(() => this.#chase(id), OVERDUE_AFTER);
    const { refusal } = await new Promise<Answer>((settle) => {
      const outgoing = { id, commandId, command, needs, expires: now() + timeLeft, landed: false, settle };
      this.#waiting.set(id, outgoing);
      this.onChanged(command);
      this.#transmit(outgoing);
    }).finally(() => clearInterval(timer));
    if (refusal) throw new Refusal(refusal.reason, refusal.details);
  }

  #transmit(outgoing: Outgoing): void {
    const { transport, now } = this.#ports;
    const { id, commandId, command, expires } = outgoing;
    if (!transport.isInSync() || outgoing.landed) return;
    const take = (answer: Answer | undefined) => answer && this.onAnswer(id, answer);
    if (transport.activeGM()) {
      const envelope = this.#envelopeFor(outgoing);
      if (!this.#election.isKeeper()) transport.emit({ kind: "command", ...envelope });
      // A tab does not hear its own packets, and this one may be the keeper, or be about to take over.
      void this.#keeper.receive(envelope, transport.userId()).then(take);
    } else if (needsNoKeeper(command) && !this.isBegun(outgoing) && now() < expires)
      void this.#keeper.runAlone(commandId, command).then(take);
  }

  #envelopeFor(outgoing: Outgoing): Envelope {
    const { id, command, expires, needs } = outgoing;
    const all = this.unanswered();
    const earlier = all.slice(0, all.indexOf(outgoing));
    return { id, command, expires, needs, after: earlier.findLast((it) => !this.isBegun(it))?.id };
  }

  /** Sends an overdue command again. It lapses one interval after its expiry, in case it was begun just in time. */
  #chase(id: string): void {
    const { transport, now } = this.#ports;
    const outgoing = this.#waiting.get(id);
    if (!outgoing) return;
    const isExpired = now() > outgoing.expires + OVERDUE_AFTER / 2;
    if (isExpired && transport.isInSync() && !this.isBegun(outgoing)) {
      this.#lapsed.set(id, outgoing.command);
      return this.#close(id, { refusal: { reason: "lapsed", details: { seconds: LIMITS.secondsToLapse } } });
    }
    this.#transmit(outgoing);
    this.onChanged(outgoing.command);
  }

  #close(id: string, answer: Answer): void {
    const outgoing = this.#waiting.get(id);
    if (!outgoing) return;
    this.#waiting.delete(id);
    this.onChanged(outgoing.command);
    outgoing.settle(answer);
    if (!answer.refusal) return;
    for (const later of this.unanswered())
      if (later.needs === id) this.#close(later.id, { refusal: { reason: "cancelled", details: {} } });
  }

  onAnswer(id: string, answer: Answer): void {
    this.#close(id, answer);
    const lapsed = this.#lapsed.get(id);
    this.#lapsed.delete(id);
    if (lapsed && !answer.refusal) this.onDoneLate(lapsed);
  }

  onNewKeeper(): void {
    for (const outgoing of this.unanswered()) this.#transmit(outgoing);
  }

  onGMLeft(): void {
    this.#gmLeftAt = this.#ports.now();
  }

  /**
   * Settles the commands whose effects the documents now show, since the keeper may leave without answering. That is
   * noted on each, because its card may be deleted before it is settled.
   */
  onDocumentsChanged(): void {
    const { store } = this.#ports;
    for (const outgoing of this.unanswered()) {
      if (this.isBegun(outgoing) || !hasLanded(store, outgoing.commandId, outgoing.command)) continue;
      outgoing.landed = true;
      setTimeout(() => this.#close(outgoing.id, { refusal: null }), ANSWER_DUE);
    }
  }
}
