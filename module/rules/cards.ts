import type { Named } from "./actors.ts";
import type { FullClock } from "./clocks/state.ts";
import type { Consequence } from "./consequence/state.ts";
import type { Proposal } from "./learning/state.ts";
import type { Rest } from "./rest/state.ts";
import { fails } from "./result.ts";
import { readingOf, type Save } from "./save/state.ts";
import type { SceneEnd } from "./scene/state.ts";

/** A chat message that holds a part of the game. Its `id` is the message's, and its `state` the message's `system`. */
export type Card = { id: string } & (
  | { type: "save"; state: Save }
  | { type: "consequence"; state: Consequence }
  | { type: "proposal"; state: Proposal }
  | { type: "clock"; state: FullClock }
  | { type: "scene"; state: SceneEnd }
  | { type: "rest"; state: Rest }
);

export type SaveCard = Card & { type: "save" };

/** C1: a failed Throw that the GM has not let go. It waits for them while no consequence follows from it. */
export const isFreshFailure = (card: Card): card is SaveCard =>
  card.type === "save" &&
  card.state.status === "rolled" &&
  card.state.waitsForGM &&
  fails(readingOf(card.state).result);

/** The Save on a card: the card's own, or the Resist inside a consequence. */
export function saveOn(card: Card): Save | null {
  if (card.type === "save") return card.state;
  return card.type === "consequence" ? card.state.resist : null;
}

/** What a card follows from: the ids of other cards, of the group that it was called or declared with, or of its clock. */
export function linksOf(card: Card): string[] {
  if (card.type === "clock") return [card.state.item];
  if (card.type === "proposal") return [card.state.save];
  if (card.type === "save") return card.state.group ? [card.state.group] : [];
  if (card.type !== "consequence") return [];
  return [...card.state.causes.map((cause) => cause.save), card.state.escalates, card.state.group].filter(
    Boolean,
  );
}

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
  return withSave(before as Card, { ...save, status: "locked", roller: "" });
}

/** The actors that a card is about. */
export function actorsConcernedBy(card: Card): Named[] {
  if (card.type === "save") return [card.state.thrower];
  if (card.type === "proposal") return [card.state.learner];
  if (card.type === "rest") return card.state.rested;
  return card.type === "consequence" ? [...card.state.declared.targets, ...card.state.parties] : [];
}

export const isTakenBack = (card: Card | undefined) =>
  ["void", "withdrawn", "undone", "retracted"].includes(card?.state.status ?? "");
