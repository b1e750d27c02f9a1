import { migrate } from "../data/format.ts";
import { CardData } from "../data/message/card.ts";
import { FullClockData } from "../data/message/clock.ts";
import { ConsequenceData } from "../data/message/consequence.ts";
import { ProposalData } from "../data/message/proposal.ts";
import { RestData } from "../data/message/rest.ts";
import { SaveData } from "../data/message/save.ts";
import { SceneEndData } from "../data/message/scene.ts";
import { MESSAGE_MODELS } from "../data/models.ts";
import { actorAt } from "../foundry/system.ts";
import type { Card } from "../rules/cards.ts";
import { isByGM } from "./authors.ts";

type Message = ChatMessage.Implementation;

/** The card that the message claims to be, whoever wrote it. */
export function claimedCard({ id, system }: Message): Card | undefined {
  if (!id || !(system instanceof CardData) || !system.isSound) return undefined;
  if (system instanceof SaveData) return { id, type: "save", state: system.state };
  if (system instanceof ConsequenceData) return { id, type: "consequence", state: system.state };
  if (system instanceof ProposalData) return { id, type: "proposal", state: system.state };
  if (system instanceof FullClockData) return { id, type: "clock", state: system.state };
  if (system instanceof SceneEndData) return { id, type: "scene", state: system.state };
  if (system instanceof RestData) return { id, type: "rest", state: system.state };
  return undefined;
}

/**
 * A player can write and edit any message of their own. So a card counts only when a GM wrote it, with one
 * exception: a finished Save of the author's own character, which does nothing until the GM acts on it.
 */
export function trustedCard(message: Message | undefined): Card | undefined {
  const card = message && claimedCard(message);
  if (!card) return undefined;
  const { author } = message;
  if (isByGM(message)) return card;
  if (card.type !== "save" || (card.state.status !== "rolled" && card.state.status !== "void"))
    return undefined;
  const thrower = actorAt(card.state.thrower.uuid);
  return !author || !thrower || thrower.testUserPermission(author, "OWNER") ? card : undefined;
}

/** Who may see a card. Foundry shows authors their own rolls, but the keeper is the author of other people's Saves. */
export function sightOf({ type, whisper, blind, author }: Message, user: User.Implementation) {
  if (!whisper.length) return "public";
  const isOwn = author === user && !blind && !(type === "save" && user.isGM);
  return isOwn || whisper.includes(user.id) ? "private" : "hidden";
}

/** A card that was stored outside a message, perhaps by an earlier release, as a message would now hold it. */
export function upgradedCard<C extends Card>(card: C): C {
  const { system } = migrate("ChatMessage", {
    type: card.type,
    system: foundry.utils.deepClone({ ...card.state }),
  });
  return { ...card, state: MESSAGE_MODELS[card.type].cleanData(system) };
}

export function commandsSeenBy(message: Message | undefined): readonly string[] {
  const system = message?.system;
  return system && "seen" in system && Array.isArray(system.seen) ? system.seen : [];
}
