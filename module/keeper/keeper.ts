// The keeper is the one GM tab that decides and writes every command, one at a time. A player cannot update a GM's
// message, and two people may click at once.
import { ensureWritable, isReadOnly } from "../data/format.ts";
import { announce } from "../documents/changes.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { notify } from "../foundry/notices.ts";
import { t } from "../foundry/words.ts";
import { readCommand, type Command } from "../rules/commands.ts";
import { decide } from "../rules/decide.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure, Refusal } from "../rules/refusal.ts";
import { id as anId } from "../rules/shape.ts";
import { isKeeper, mayKeep, standForKeeper } from "./election.ts";
import { migrateWorld } from "./migration-runner.ts";
import { carryOut, finishPlan, Interrupted, unfinishedPlan, wasDone } from "./plan.ts";
import { commandIdOf, type Answer } from "./socket.ts";

const ANSWERS_REMEMBERED = 1000;

/** A command that is sent again gets the answer of its first sending, even if that was a refusal. */
const answers = new Map<string, Promise<Answer | undefined>>();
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
  if (await standForKeeper()) await turns.add(() => finish(skipping));
  else noteStuck();
}

function ensurePace(sender: User.Implementation): void {
  const now = performance.now();
  const recent = (arrivals.get(sender) ?? []).filter((time) => now - time < 1000);
  ensure(recent.length < LIMITS.commandsPerSecond, "tooFast", { limit: LIMITS.commandsPerSecond });
  arrivals.set(sender, [...recent, now]);
}

async function run(id: string, command: Command, sender: User.Implementation): Promise<void> {
  await finish(false);
  if (!isKeeper() || unfinishedPlan()?.id === id) throw new Interrupted();
  if (wasDone(id, command)) return;
  ensureWritable();
  ensure(!unfinishedPlan(), "stuck");
  const steps = decide(command, snapshotFor(sender, id));
  ensure(!steps.some((step) => step.do === "post" && game.messages.has(step.card.id)), "malformed", {
    field: "card",
  });
  try {
    await carryOut(id, steps, isKeeper);
  } catch (error) {
    noteStuck();
    // Once its plan is written a command can no longer be refused: it will be finished.
    throw unfinishedPlan()?.id === id ? new Interrupted() : error;
  }
}

async function answer(
  given: string,
  sent: unknown,
  sender: User.Implementation,
): Promise<Answer | undefined> {
  if (!(await standForKeeper())) return undefined;
  try {
    const id = commandIdOf(anId(given, "id"), sender);
    const command = readCommand(sent);
    if (!wasDone(id, command) && unfinishedPlan()?.id !== id) ensurePace(sender);
    await turns.add(() => run(id, command, sender));
    return { refusal: null };
  } catch (error) {
    if (error instanceof Interrupted) return undefined;
    if (error instanceof Refusal) return { refusal: { reason: error.reason, details: error.details } };
    console.error(error);
    return { refusal: { reason: "keeperError", details: { message: String(error) } } };
  }
}

/** Resolves to undefined when this tab has nothing to say: it is not the keeper, or the command is not finished. */
export function receive(id: string, sent: unknown, sender: User.Implementation): Promise<Answer | undefined> {
  if (!mayKeep()) return Promise.resolve(undefined);
  const key = `${sender.id}:${id}`;
  const known = answers.get(key);
  if (known) return known;
  const pending = answer(id, sent, sender).then((given) => {
    if (!given) answers.delete(key);
    return given;
  });
  answers.set(key, pending);
  if (answers.size > ANSWERS_REMEMBERED) answers.delete(answers.keys().next().value ?? "");
  return pending;
}
