// X12: the answers that were made with no GM connected. Each is stored on its player's User, which no other player can
// write, so where it is stored says whose it is. The keeper deletes one that has landed, and marks one that is refused.
import { LIMITS } from "../rules/basics/limits.ts";
import { id as anId, isRecord, list, record } from "../rules/basics/shape.ts";
import { finalOf, type Part } from "../rules/by-post.ts";
import { readCommand } from "../rules/model/commands.ts";
import { type Answer, commandIdOf } from "./packets.ts";

/** What a User stores of one answer, under the id of its last command. */
export interface StoredAnswer {
  /** When it was made, in milliseconds since 1970. Server time would not do, since it restarts with the world. */
  at: number;
  /** Each command with its id. They are untrusted until `readAnswer` has validated them. */
  sent: unknown;
  refusal?: Answer["refusal"];
  /** Its player has been told of the refusal. It stays for its dice, while its card waits. */
  isTold?: boolean;
}

export interface KeptAnswer extends StoredAnswer {
  id: string;
  user: string;
}

/** The answers in a User's flag, which that user can fill with anything. */
export function answersIn(flag: unknown, user: string): KeptAnswer[] {
  const entries = Object.entries(isRecord(flag) ? flag : {}).slice(0, LIMITS.commandsAtOnce);
  return entries.flatMap(([id, stored]) => {
    if (!/^[a-z0-9]{16}$/i.test(id) || !isRecord(stored)) return [];
    const at = typeof stored.at === "number" ? stored.at : 0;
    return {
      id,
      user,
      at,
      sent: stored.sent,
      refusal: stored.refusal as StoredAnswer["refusal"],
      isTold: stored.isTold === true,
    };
  });
}

/** The answers that no keeper has refused, oldest first. */
export const undecided = (all: readonly KeptAnswer[]) =>
  all.filter(({ refusal }) => !refusal).sort((a, b) => a.at - b.at);

const sentCommands = list(record({ id: anId, command: readCommand }), LIMITS.commandsAtOnce);

/** Validates an answer, or throws a Refusal. */
export function readAnswer({ sent, user }: Pick<KeptAnswer, "sent" | "user">) {
  const parts: Part[] = sentCommands(sent, "answer").map(({ id, command }) => ({
    command,
    commandId: commandIdOf(id, user),
  }));
  return { parts, final: finalOf(parts) };
}
