import { migrate } from "../data/format.ts";
import { CardData } from "../data/message/card.ts";
import { MESSAGE_MODELS } from "../data/models.ts";
import { actorAt } from "../foundry/system.ts";
import type { Card } from "../rules/model/cards.ts";
import { isByGM } from "./authors.ts";

type Message = ChatMessage.Implementation;

/** The card that the message holds, whoever wrote it. */
export function unverifiedCard({ id, type, system }: Message): Card | undefined {
  // A message's type decides its data model, and so the type of its state.
  return id && system instanceof CardData && system.isSound
    ? ({ id, type, state: system.state } as Card)
    : undefined;
}

/**
 * A player can write and edit any message of their own. So a card counts only when a GM wrote it, with one
 * exception: a finished Save of the author's own character, which does nothing until the GM acts on it.
 */
export function trustedCard(message: Message | undefined): Card | undefined {
  const card = message && unverifiedCard(message);
  if (!card) return undefined;
  const { author } = message;
  if (isByGM(message)) return card;
  if (card.type !== "save" || (card.state.status !== "rolled" && card.state.status !== "void"))
    return undefined;
  const thrower = actorAt(card.state.thrower.uuid);
  return !author || !thrower || thrower.testUserPermission(author, "OWNER") ? card : undefined;
}

/** Migrates and cleans a card that was stored outside a message, perhaps by an earlier release. */
export function upgradedCard<C extends Card>(card: C): C {
  const { system } = migrate("ChatMessage", {
    type: card.type,
    system: foundry.utils.deepClone({ ...card.state }),
  });
  return { ...card, state: MESSAGE_MODELS[card.type].cleanData(system) };
}
