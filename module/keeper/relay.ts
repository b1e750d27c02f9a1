import { onChange } from "../documents/changes.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { isInTouch } from "../foundry/connection.ts";
import { notify } from "../foundry/notices.ts";
import { newId } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import type { Command } from "../rules/commands.ts";
import { decide } from "../rules/decide.ts";
import { ensure, Refusal } from "../rules/refusal.ts";
import { isKeeper } from "./election.ts";
import { receive } from "./keeper.ts";
import { unfinishedPlan, wasDone } from "./plan.ts";
import { commandIdOf, emit, hear, type Answer } from "./socket.ts";
import { perform } from "./writes.ts";

/** How long a sender waits before it sends again, and says that the command is not confirmed yet. */
const RETRY = 2500;
/** How long a sender who has seen its command land still waits for the keeper to say so. */
const ANSWER_DUE = 250;

const awaited = new Map<string, (answer: Answer) => void>();
const turns = new foundry.utils.Semaphore(1);

/** Shows "not confirmed yet" while the work is slow, and "confirmed" if it then goes through. */
export async function patiently<T>(work: Promise<T>): Promise<T> {
  let dismiss: (() => void) | undefined;
  const timer = setTimeout(
    () => (dismiss = notify("warning", t("FG.Notice.NotConfirmed"), { permanent: true })),
    RETRY,
  );
  try {
    const result = await work;
    if (dismiss) notify("info", t("FG.Notice.Confirmed"));
    return result;
  } finally {
    clearTimeout(timer);
    dismiss?.();
  }
}

/** Sends the same id until a keeper answers. Silence is never taken for failure. */
async function throughKeeper(command: Command): Promise<void> {
  const id = newId();
  const commandId = commandIdOf(id, game.user);
  const answered = new Promise<Answer>((resolve) => awaited.set(id, resolve));
  const post = () => {
    if (!game.users.activeGM || !isInTouch()) return;
    if (!isKeeper()) emit({ kind: "command", id, command });
    void receive(id, command, game.user).then((answer) => answer && awaited.get(id)?.(answer));
  };
  // The keeper may leave before it answers, and the card that proves the command done may be deleted after.
  const stopWatching = onChange(() => {
    if (!wasDone(commandId, command) || unfinishedPlan()?.id === commandId) return;
    clearInterval(timer);
    setTimeout(() => awaited.get(id)?.({ refusal: null }), ANSWER_DUE);
  });
  post();
  const timer = setInterval(post, RETRY);
  const { refusal } = await answered;
  clearInterval(timer);
  stopWatching();
  awaited.delete(id);
  if (refusal) throw new Refusal(refusal.reason, refusal.details);
}

/** With no GM there is no keeper, and an owner writes their own Grit. */
function withoutKeeper(command: Command): Promise<void> {
  ensure(command.action === "changeGrit" || command.action === "longRest", "noGM");
  return turns.add(async () => {
    const id = newId();
    for (const [index, step] of decide(command, snapshotFor(game.user, id)).entries())
      await perform(step, id, index);
  });
}

/** Resolves once the command has landed; throws a Refusal if it was refused and nothing changed. */
export async function dispatch(command: Command): Promise<void> {
  // The dice of a locked Save wait for a keeper; they are never refused for the lack of one.
  const kept = game.users.activeGM || command.action === "sendDice";
  await patiently(kept ? throughKeeper(command) : withoutKeeper(command));
}

export function relayCommands(): void {
  hear("answer", (answer) => answer.to === game.user.id && awaited.get(answer.id)?.(answer));
  hear("command", async ({ id, command }, sender) => {
    const answer = await receive(id, command, sender);
    if (answer) emit({ kind: "answer", id, to: sender.id ?? "", ...answer });
  });
}
