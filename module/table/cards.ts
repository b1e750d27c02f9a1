import { ConsequenceData } from "../data/message/consequence.ts";
import { ProposalData } from "../data/message/proposal.ts";
import { SaveData } from "../data/message/save.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import type { Card } from "../rules/world.ts";

type Message = ChatMessage.Implementation;

/** What the message holds, whoever wrote it. */
export function writtenOn({ id, system }: Message): Card | undefined {
  if (!id) return undefined;
  if (system instanceof SaveData) return { id, type: "save", state: system.state };
  if (system instanceof ConsequenceData) return { id, type: "consequence", state: system.state };
  if (system instanceof ProposalData) return { id, type: "proposal", state: system.state };
  return undefined;
}

/**
 * A player can write and edit any message of their own. So a card counts only when a GM wrote it, with one
 * exception: a finished Save of the author's own character, which does nothing until the GM acts on it.
 */
export function trustedCard(message: Message | undefined): Card | undefined {
  const card = message && writtenOn(message);
  if (!card) return undefined;
  const { author } = message;
  const byGM = author ? author.isGM : game.settings.get(SYSTEM, "keepers")[message._source.author ?? ""];
  if (byGM) return card;
  if (card.type !== "save" || (card.state.status !== "rolled" && card.state.status !== "void"))
    return undefined;
  const thrower = actorAt(card.state.thrower.uuid);
  return !author || !thrower || thrower.testUserPermission(author, "OWNER") ? card : undefined;
}

/** Foundry's `isContentVisible` for a roll, but for any user. */
export function sightOf({ whisper, blind, author }: Message, user: User.Implementation) {
  if (!whisper.length) return "public";
  return whisper.includes(user.id) || (author === user && !blind) ? "private" : "hidden";
}

export function commandsSeenBy(message: Message | undefined): readonly string[] {
  const system = message?.system;
  return system && "seen" in system && Array.isArray(system.seen) ? system.seen : [];
}
