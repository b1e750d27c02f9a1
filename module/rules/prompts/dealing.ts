// X9: chooses the prompts to show. The same Save always gets the same ones, since its id does the shuffling.
import { derivedId } from "../basics/derived-id.ts";
import type { SaveCard } from "../model/cards.ts";
import type { Command } from "../model/commands.ts";
import { isInForce } from "../model/consequence.ts";
import { itemUuid } from "../model/references.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Stakes } from "../model/threat.ts";
import { aimAtThrowers } from "../save/calls.ts";
import { clockOfThreat } from "../stage/threats.ts";
import { deckFor, FITS, type Material, type Prompt } from "./deck.ts";

/** How many consequences the GM is offered at once. */
const HAND = 3;

/** A prompt is not offered again while it is one of the last few consequences among these many messages. */
const JUST_DECLARED = { consequences: 3, messages: 30 };

const differ = (one: Prompt, other: Prompt) =>
  one.about !== other.about && one.declaration.kind !== other.declaration.kind;

/** Deals the whole deck into hands. Each takes the first prompts that are left and differ from one another. */
function handsFrom(deck: readonly Prompt[], sizeOfFirst: number): Prompt[][] {
  const hands: Prompt[][] = [];
  let left = deck;
  while (left.length) {
    const size = hands.length ? HAND : sizeOfFirst;
    const hand: Prompt[] = [];
    for (const prompt of left)
      if (hand.length < size && hand.every((it) => differ(it, prompt))) hand.push(prompt);
    hands.push(hand);
    left = left.filter((it) => !hand.includes(it));
  }
  return hands;
}

function justDeclared(snapshot: Snapshot): string[] {
  const offers = snapshot
    .latest(JUST_DECLARED.messages)
    .flatMap(({ type, state }) =>
      type === "consequence" && !state.gain && isInForce(state) ? state.offer : [],
    );
  return offers.slice(-JUST_DECLARED.consequences);
}

export interface Deal extends Material {
  /** The stakes and the threats that are on show already. They take the first hand's places. */
  prepared: readonly Stakes[];
  /** How many times the GM has asked for others. */
  round: number;
}

/** The prompts for these failures, or for this Seven, as commands that declare them. */
export function promptsAfter([first, ...others]: readonly SaveCard[], deal: Deal, snapshot: Snapshot) {
  if (!first) return [];
  const on = aimAtThrowers([first, ...others]);
  const preparedClocks = deal.prepared.flatMap(
    (it) => (it.tick.clock && clockOfThreat(it, on.targets, snapshot)) || [],
  );
  const stale = [...justDeclared(snapshot), ...preparedClocks.map(itemUuid)];
  const rank = ({ fit, declaration }: Prompt) =>
    `${FITS.indexOf(fit)} ${derivedId(declaration.offer, first.id)}`;
  const deck = deckFor([first.state, ...others.map(({ state }) => state)], deal, snapshot)
    .filter(({ declaration, about }) => !stale.includes(declaration.offer) && !stale.includes(about))
    .map((prompt) => ({ prompt, rank: rank(prompt) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ prompt }) => prompt);
  const hands = handsFrom(deck, Math.max(0, HAND - deal.prepared.length));
  const full = hands.filter((hand, index) => index === 0 || hand.length === HAND);
  return (full[deal.round % full.length] ?? []).map(
    ({ declaration }) =>
      ({
        action: "declare",
        ...on,
        blows: [{ ...declaration, card: derivedId(first.id, "prompt") }],
      }) satisfies Command,
  );
}
