// The keeper is the one GM tab that decides and writes every command, one at a time. A player cannot update a GM's
// message, and two people may click at once.
import { ensureWritable, isReadOnly } from "../data/format.ts";
import { announce } from "../documents/changes.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { logging, notify } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { readCommand, type Command } from "../rules/commands.ts";
import { decide } from "../rules/decide.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure, Refusal } from "../rules/refusal.ts";
import { id as anId } from "../rules/shape.ts";
import { adoptCards } from "./adopting.ts";
import { askAgain, isInTime, tellTime } from "./clock.ts";
import { isKeeper, standForKeeper } from "./election.ts";
import { migrateWorld } from "./migration-runner.ts";
import { carryOut, finishPlan, hasLanded, Interrupted, unfinishedPlan } from "./plan.ts";
import { commandIdOf, emit, emitHere, type Answer, type Sending } from "./socket.ts";
import { operationsFor, sendAtOnce, stillToMake, writesOf } from "./writes.ts";

const ANSWERS_REMEMBERED = 1000;
const DONE: Answer = { refusal: null };

/** By command id. A command that is sent again gets the same answer, even if that was a refusal. */
const answers = new Map<string, Answer>();
const arrivals = new Map<User.Implementation, number[]>();
const turns = new foundry.utils.Semaphore(1);
let stuck: { plan: string; dismiss: () => void } | undefined;

/** Tells the GM, once, of a plan that a failing write has stopped. */
function noteStuck(): void {
  const plan = isKeeper() && !isReadOnly() ? unfinishedPlan()?.id : undefined;
  if (stuck?.plan === plan) return;
  stuck?.dismiss();
  stuck = plan ? { plan, dismiss: notify("error", t("FG.Notice.Stuck"), { permanent: true }) } : undefined;
  announce({ plan: true });
}

export const isStuck = () => stuck !== undefined && stuck.plan === unfinishedPlan()?.id;

async function finish(skipping: boolean): Promise<void> {
  await migrateWorld(isKeeper);
  if (!isReadOnly())
    await finishPlan(isKeeper, skipping).catch((error: unknown) => {
      if (!(error instanceof Refusal || error instanceof Interrupted)) throw error;
    });
  noteStuck();
}

/** Takes over if no keeper answers, and finishes what was left half done. */
export async function resume({ skipping = false } = {}): Promise<void> {
  if (!(await standForKeeper())) return noteStuck();
  await turns.add(adoptCards).catch(logging("A former GM's cards could not be taken over."));
  await turns.add(() => finish(skipping));
  if (isKeeper()) tellTime();
}

function ensurePace(sender: User.Implementation): void {
  const now = performance.now();
  const recent = (arrivals.get(sender) ?? []).filter((time) => now - time < 1000);
  ensure(recent.length < LIMITS.commandsPerSecond, "tooFast", { limit: LIMITS.commandsPerSecond });
  arrivals.set(sender, [...recent, now]);
}

/** Resolves to no answer if the command cannot be decided now, or is not finished. Its sender will ask again. */
async function run(
  sending: Sending,
  sender: User.Implementation,
  onBegun: () => void,
): Promise<Answer | undefined> {
  const id = commandIdOf(anId(sending.id, "id"), sender);
  const command = readCommand(sending.command);
  await finish(false);
  if (!isKeeper() || unfinishedPlan()?.id === id) return undefined;
  if (hasLanded(id, command)) return DONE;
  if (!isInTime(sending)) {
    askAgain();
    return undefined;
  }
  const answerTo = (earlier: unknown) => answers.get(commandIdOf(String(earlier), sender));
  ensureWritable();
  ensure(!unfinishedPlan(), "stuck");
  if (sending.after && !answerTo(sending.after)) return undefined;
  ensure(!sending.needs || !answerTo(sending.needs)?.refusal, "cancelled");
  ensurePace(sender);
  const steps = decide(command, snapshotFor(sender, id));
  ensure(!steps.some((step) => step.do === "post" && game.messages.has(step.card.id)), "alreadyPosted");
  onBegun();
  try {
    await carryOut(id, steps, isKeeper);
    return DONE;
  } catch (error) {
    noteStuck();
    // Once its plan is stored a command can no longer be refused: it will be finished.
    if (error instanceof Interrupted || unfinishedPlan()?.id === id) return undefined;
    throw error;
  }
}

/** The answer to give for work that throws if it is refused. */
async function answerFor<T>(work: () => Promise<T>): Promise<T | Answer> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return { refusal: { reason: error.reason, details: error.details } };
    console.error(error);
    return { refusal: { reason: "keeperError", details: { message: String(error) } } };
  }
}

/** Takes a command in its turn, if this tab is the keeper or can become it. `isOwn`: it was sent by this tab. */
export async function receive(sending: Sending, sender: User.Implementation, isOwn = false): Promise<void> {
  if (!(await standForKeeper(sending.overdue === true))) return;
  const address = { id: sending.id, to: sender.id ?? "" };
  const reply = isOwn ? emitHere : emit;
  const commandId = commandIdOf(sending.id, sender);
  await turns.add(async () => {
    const given =
      answers.get(commandId) ??
      (await answerFor(() => run(sending, sender, () => reply({ kind: "begun", ...address }))));
    if (!given) return;
    answers.set(commandId, given);
    if (answers.size > ANSWERS_REMEMBERED) answers.delete(answers.keys().next().value ?? "");
    reply({ kind: "answer", ...address, ...given });
  });
}

/** For a command that changes only its sender's own characters, in a tab that is not the keeper. */
export function decideAlone(id: string, command: Command): Promise<Answer> {
  return turns.add(() =>
    answerFor(async () => {
      if (hasLanded(id, command)) return DONE;
      const writes = writesOf(decide(command, snapshotFor(game.user, id)), id);
      await sendAtOnce(operationsFor(writes));
      ensure(!stillToMake(writes).length, "writeFailed");
      return DONE;
    }),
  );
}
