// The keeper is the one GM tab that decides and writes every command, one at a time. It exists because a player cannot
// update a GM's message, and because two people may click at once.
import { LIMITS } from "../rules/basics/limits.ts";
import { ensure, Refusal } from "../rules/basics/refusal.ts";
import { id as anId } from "../rules/basics/shape.ts";
import { decideInTurn } from "../rules/by-post.ts";
import { decide } from "../rules/decide.ts";
import { type Command, readCommand } from "../rules/model/commands.ts";
import type { Step } from "../rules/model/steps.ts";
import { awaitWritesInFlight, Election } from "./election.ts";
import { type KeptAnswer, readAnswer, undecided } from "./kept.ts";
import { type Answer, commandIdOf, type Envelope, isOverdue, LIFETIME, OVERDUE_AFTER } from "./packets.ts";
import { carryOut, finishPlan, hasLanded, Interrupted } from "./plan.ts";
import type { Ports, Store } from "./ports.ts";
import { operationsFor, stillToMake, writesOf } from "./writes.ts";

const ANSWERS_REMEMBERED = 1000;
const DONE: Answer = { refusal: null };

/** Turns a Refusal, or any other error, into the answer that its command's sender gets. */
function refusalFor(error: unknown): Answer {
  if (error instanceof Refusal) return { refusal: { reason: error.reason, details: error.details } };
  console.error(error);
  return { refusal: { reason: "keeperError", details: { message: String(error) } } };
}

export class Keeper {
  /** Runs before each turn, for work such as migrating the world. */
  upkeep: () => Promise<void> = () => Promise.resolve();
  /** Called when `isStuck` has changed. */
  onStuckChanged: () => void = () => undefined;

  readonly #ports: Ports;
  readonly #election: Election;
  /** The answers given, by command id. A command that is sent again gets the same answer, even a refusal. */
  readonly #answers = new Map<string, Answer>();
  /** The senders of the commands that wait for their turn, by command id. */
  readonly #queued = new Map<string, string>();
  #lastTurn: Promise<unknown> = Promise.resolve();
  #catchingUp: Promise<unknown> | undefined;
  #stuckPlan: string | undefined;

  constructor(ports: Ports, election: Election) {
    const { store } = ports;
    const write: Store["write"] = (...args) => this.#awakeAfter(store.write(...args));
    const writePlans: Store["writePlans"] = (plans) => this.#awakeAfter(store.writePlans(plans));
    const settleKept: Store["settleKept"] = (...args) => this.#awakeAfter(store.settleKept(...args));
    this.#ports = { ...ports, store: { ...store, write, writePlans, settleKept } };
    this.#election = election;
  }

  /** Pauses after a late packet or write. This tab may have been asleep, and be about to learn that it was replaced. */
  #catchUp(isLate: boolean): Promise<unknown> | undefined {
    if (isLate) this.#catchingUp ??= awaitWritesInFlight().finally(() => (this.#catchingUp = undefined));
    return this.#catchingUp;
  }

  async #awakeAfter(write: Promise<void>): Promise<void> {
    const sent = this.#ports.now();
    await write;
    await this.#catchUp(this.#ports.now() - sent >= OVERDUE_AFTER);
  }

  get #unfinished(): string | undefined {
    return this.#ports.store.plans().plan?.id;
  }

  /** Whether a failing write has stopped a plan, which then holds up every other command. */
  isStuck = () => this.#stuckPlan !== undefined && this.#stuckPlan === this.#unfinished;

  #noteStuck(): void {
    const isMine = this.#election.isKeeper() && this.#ports.store.format() === "current";
    const before = this.#stuckPlan;
    this.#stuckPlan = isMine ? this.#unfinished : undefined;
    if (this.#stuckPlan !== before) this.onStuckChanged();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = Promise.allSettled([turn]);
    return turn;
  }

  async #finishEarlierWork(skipping = false): Promise<void> {
    const { store } = this.#ports;
    if (this.#election.isKeeper()) await this.upkeep();
    try {
      if (store.format() === "current") await finishPlan(store, this.#election.isKeeper, skipping);
    } catch (error) {
      // After either of these the plan stays stored, and is tried again at the next turn or by the next keeper.
      if (!(error instanceof Refusal || error instanceof Interrupted)) throw error;
    }
    this.#noteStuck();
    await this.#decideKeptAnswers();
  }

  /** X12: decides the answers that were made with no GM there, oldest first, and so before any newer command. */
  async #decideKeptAnswers(): Promise<void> {
    const { store } = this.#ports;
    const mayGoOn = () => this.#election.isKeeper() && store.format() === "current" && !this.#unfinished;
    if (!mayGoOn()) return;
    for (const kept of undecided(store.keptAnswers())) {
      const id = commandIdOf(kept.id, kept.user);
      const answer = this.#answers.get(id) ?? (await this.#runKept(id, kept).catch(refusalFor));
      // An Assistant who may not store a plan leaves the answer to a GM who may.
      if (!answer || answer.refusal?.reason === "cannotKeep" || !mayGoOn()) return;
      this.#remember(id, answer);
      await store.settleKept(kept, answer);
      if (!mayGoOn()) return;
    }
  }

  async #runKept(id: string, kept: KeptAnswer): Promise<Answer | undefined> {
    const { store } = this.#ports;
    const { parts, final } = readAnswer(kept);
    if (hasLanded(store, id, final)) return DONE;
    return this.#write(id, decideInTurn(parts, store.snapshot(kept.user, id)));
  }

  /**
   * Takes over if no keeper answers, and finishes any stored plan. With `skipping`, writes that fail are left out.
   * Resolves to whether this tab is the keeper.
   */
  async resume({ skipping = false } = {}): Promise<boolean> {
    if (await this.#election.stand()) await this.#inTurn(() => this.#finishEarlierWork(skipping));
    else this.#noteStuck();
    return this.#election.isKeeper();
  }

  /** Resolves to undefined if the command cannot be decided yet or is unfinished. Its sender will send it again. */
  async #run(envelope: Envelope, sender: string): Promise<Answer | undefined> {
    const { store, now } = this.#ports;
    const id = commandIdOf(anId(envelope.id, "id"), sender);
    const command = readCommand(envelope.command);
    await this.#finishEarlierWork();
    if (!this.#election.isKeeper() || this.#unfinished === id) return undefined;
    if (hasLanded(store, id, command)) return DONE;
    // Server time restarts when the world is launched, so an expiry from before a relaunch lies too far ahead.
    const timeLeft = envelope.expires - now();
    if (!(timeLeft > 0 && timeLeft <= LIFETIME + OVERDUE_AFTER)) return undefined;
    ensure(store.format() === "current", "olderWorld");
    ensure(!this.#unfinished, "stuck");
    const answerTo = (earlier: unknown) => this.#answers.get(commandIdOf(String(earlier), sender));
    if (envelope.after && !answerTo(envelope.after)) return undefined;
    ensure(!envelope.needs || !answerTo(envelope.needs)?.refusal, "cancelled");
    return this.#write(id, decide(command, store.snapshot(sender, id)));
  }

  async #write(id: string, steps: Step[]): Promise<Answer | undefined> {
    const { store } = this.#ports;
    ensure(!steps.some((step) => step.do === "post" && store.message(step.card.id)), "alreadyPosted");
    try {
      await carryOut(store, { id, steps }, this.#election.isKeeper);
      return DONE;
    } catch (error) {
      this.#noteStuck();
      // Once its plan is stored, a command can no longer be refused: it will be finished.
      if (error instanceof Interrupted || this.#unfinished === id) return undefined;
      throw error;
    }
  }

  #remember(id: string, answer: Answer | undefined): Answer | undefined {
    if (answer) this.#answers.set(id, answer);
    if (this.#answers.size > ANSWERS_REMEMBERED)
      this.#answers.delete(this.#answers.keys().next().value ?? "");
    return answer;
  }

  /** Queues the work for a command, unless it has been answered or is queued already. */
  async #once(id: string, sender: string, work: () => Promise<Answer | undefined>) {
    if (this.#answers.has(id) || this.#queued.has(id)) return this.#answers.get(id);
    const limit = LIMITS.commandsAtOnce;
    if ([...this.#queued.values()].filter((it) => it === sender).length >= limit)
      return this.#remember(id, { refusal: { reason: "tooFast", details: { limit } } });
    this.#queued.set(id, sender);
    return this.#inTurn(async () => {
      const answer = await work().catch(refusalFor);
      this.#queued.delete(id);
      return this.#remember(id, answer);
    });
  }

  /** Queues a command, if this tab is the keeper or can become the keeper. */
  async receive(envelope: Envelope, sender: string): Promise<Answer | undefined> {
    const isLate = isOverdue(envelope, this.#ports.now());
    await this.#catchUp(isLate);
    if (!(await this.#election.stand({ asStandIn: isLate }))) return undefined;
    return this.#once(commandIdOf(envelope.id, sender), sender, () => this.#run(envelope, sender));
  }

  /** With no GM connected, decides and writes a command that changes only this user's own characters. */
  runAlone(id: string, command: Command): Promise<Answer | undefined> {
    const { store, transport } = this.#ports;
    return this.#once(id, transport.userId(), async () => {
      if (hasLanded(store, id, command)) return DONE;
      ensure(store.format() === "current", "olderWorld");
      const writes = writesOf({ id, steps: decide(command, store.snapshot(transport.userId(), id)) });
      await store.write(operationsFor(store, writes), "batch");
      ensure(!stillToMake(store, writes).length, "writeFailed");
      return DONE;
    });
  }
}
