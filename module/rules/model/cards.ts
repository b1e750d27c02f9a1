import {
  CARD_RULES,
  type CardRules,
  type CardStates,
  type CardType,
  type ActorLookups,
} from "./card-types.ts";
import { GM_SEAT } from "./proposal.ts";
import { asksForConsequence, isLetGo, type Save } from "./save.ts";

/** A chat message that holds a part of the game. Its `id` is the message's, and its `state` the message's `system`. */
export type Card = { [Type in CardType]: { id: string; type: Type; state: CardStates[Type] } }[CardType];

const rulesOf = ({ type }: Card): CardRules<Card["state"]> => CARD_RULES[type];

export const saveOn = (card: Card) => rulesOf(card).save?.(card.state) ?? null;
export const speakerOn = (card: Card) => rulesOf(card).speaker?.(card.state);
export const linksOf = (card: Card) => rulesOf(card).links?.(card.state).filter(Boolean) ?? [];
export const actorsConcernedBy = (card: Card) => rulesOf(card).concerns?.(card.state) ?? [];
export const waits = (card: Card) => rulesOf(card).waits?.(card.state) ?? false;
export const actorsAwaited = (card: Card) => (waits(card) && rulesOf(card).actorsAwaited?.(card.state)) || [];
export const votersAwaited = (card: Card) => (waits(card) && rulesOf(card).votersAwaited?.(card.state)) || [];

export const withoutAbsentees = (card: Card, sheets: ActorLookups) =>
  ({ ...card, state: rulesOf(card).withoutAbsentees?.(card.state, sheets) ?? card.state }) as Card;

/** The UUIDs of the actors whose sheets affect what a card shows, including those named by an open Save on it. */
export function actorsReadBy(card: Card): string[] {
  const save = saveOn(card);
  const inSave =
    save?.status === "open"
      ? [save.thrower, ...save.foes, ...save.entries.flatMap((it) => it.holder ?? [])]
      : [];
  return [...inSave, ...(rulesOf(card).reads?.(card.state) ?? [])].map(({ uuid }) => uuid);
}

export type SaveCard = Card & { type: "save" };

/** C1: whether the card is a failure or a Seven that the GM has not let go. It may already have a consequence. */
export const isForGMToAnswer = (card: Card): card is SaveCard =>
  card.type === "save" && asksForConsequence(card.state) && !isLetGo(card.state);

/** The card with the unrolled Save on it replaced. */
export function withSave(card: Card, save: Save): Card {
  if (card.type !== "consequence") return { id: card.id, type: "save", state: save };
  return { ...card, state: { ...card.state, status: "resisting", resist: save } };
}

/** The card as it looked while its dice were rolling: without their Result, or anything that came of it. */
export function whileRolling(card: Card): Card {
  const save = saveOn(card);
  if (save?.status !== "rolled") return card;
  const before =
    card.type === "consequence"
      ? { ...card, state: { ...card.state, softened: null, traces: [], grit: [] } }
      : card;
  return withSave(before as Card, { ...save, status: "open" });
}

export const isTakenBack = (card: Card | undefined) =>
  ["void", "withdrawn", "undone", "retracted"].includes(card?.state.status ?? "");

/** Whom a card waits for: actors by their UUIDs, voters by their users' ids, and the GM as `GM_SEAT`. */
export function awaitedBy(card: Card): string[] {
  const keys = [
    ...actorsAwaited(card).map(({ uuid }) => uuid),
    ...votersAwaited(card).map(({ seat }) => seat),
  ];
  return keys.length || !waits(card) ? keys : [GM_SEAT];
}

/** The actor who has claimed this card's Resist and not yet rolled it. */
export const claimantOf = ({ type, state }: Card) =>
  type === "consequence" && state.status === "resisting" ? state.resist.thrower.uuid : undefined;
