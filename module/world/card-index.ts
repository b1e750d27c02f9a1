// Which cards wait and which belong together, so that nothing has to search the whole chat log.
import { CardData } from "../data/message/card.ts";
import {
  actorsConcernedBy,
  actorsReadBy,
  awaitedBy,
  type Card,
  claimantOf,
  isForGMToAnswer,
  linksOf,
  waits,
} from "../rules/model/cards.ts";

const idsByKey = new Map<string, Set<string>>();
const keysById = new Map<string, string[]>();
let built = false;

function keysOf(card: Card): string[] {
  const claimant = claimantOf(card);
  return [
    ...linksOf(card).map((link) => `follows ${link}`),
    ...(waits(card) ? ["", ...awaitedBy(card)].map((key) => `awaits ${key}`) : []),
    ...actorsReadBy(card).map((uuid) => `reads ${uuid}`),
    ...actorsConcernedBy(card).map(({ uuid }) => `about ${uuid}`),
    ...(isForGMToAnswer(card) ? ["for the GM to answer"] : []),
    ...(claimant ? [`claimed by ${claimant}`] : []),
  ];
}

/** Indexes a card, or removes it if `card` is undefined. A card keeps its position under a key that it already had. */
export function indexCard(id: string, card: Card | undefined): void {
  const keys = card ? keysOf(card) : [];
  for (const key of keysById.get(id) ?? []) if (!keys.includes(key)) idsByKey.get(key)?.delete(id);
  for (const key of keys) idsByKey.set(key, (idsByKey.get(key) ?? new Set<string>()).add(id));
  if (keys.length) keysById.set(id, keys);
  else keysById.delete(id);
}

/** A message's card, without the copy that `unverifiedCard` makes. Copying would slow start-up with a long log. */
const readInPlace = ({ id, type, system }: ChatMessage.Implementation) =>
  system instanceof CardData && system.isSound ? ({ id, type, state: system as object } as Card) : undefined;

/** The index is built on first use, because the chat log is rendered before the `ready` hook. */
function idsUnder(key: string): string[] {
  if (!built) {
    built = true;
    for (const message of game.messages.contents.sort((a, b) => a.timestamp - b.timestamp))
      indexCard(message.id, readInPlace(message));
  }
  return [...(idsByKey.get(key) ?? [])];
}

export const linkedTo = (id: string) => idsUnder(`follows ${id}`);

export const waitingIds = (key = "") => idsUnder(`awaits ${key}`);

export const claimedIds = (actor: string) => idsUnder(`claimed by ${actor}`);

export const readerIds = (actor: string) => idsUnder(`reads ${actor}`);
export const idsForGMToAnswer = () => idsUnder("for the GM to answer");

export const idsAbout = (actor: string) => idsUnder(`about ${actor}`);
