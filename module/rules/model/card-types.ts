// What each type of card means to the rules. Each type's title is in world/titles.ts, and its rendering and folding are
// in chat/cards/types.ts.
import { type FindActor, isAmong, type Named, type PlainActor } from "./actors.ts";
import type { FullClock } from "./clock.ts";
import { type Consequence, isPending } from "./consequence.ts";
import type { News } from "./news.ts";
import type { Proposal, Voter } from "./proposal.ts";
import type { Rest } from "./rest.ts";
import type { Save } from "./save.ts";
import type { SceneEnd } from "./scene-end.ts";

export interface CardStates {
  save: Save;
  consequence: Consequence;
  proposal: Proposal;
  clock: FullClock;
  scene: SceneEnd;
  rest: Rest;
  news: News;
}

export type CardType = keyof CardStates;

export interface ActorLookups {
  actor: FindActor;
  actorsAtTable(): readonly PlainActor[];
  actorsInPlay(): readonly PlainActor[];
  isAway(user: string): boolean;
}

/** How the rules read one type of card. A type omits the methods that do not apply to it. */
export interface CardRules<State> {
  /** The Save on the card: its own, or the Resist inside a consequence. */
  save?(state: State): Save | null;
  /** The actor in whose name the message is posted. */
  speaker?(state: State): Named;
  /** The ids of what the card follows from: other cards, the group that it was made with, or its clock. */
  links?(state: State): string[];
  /** The actors that the card is about. */
  concerns?(state: State): Named[];
  /** The actors whose sheets affect the card's text. */
  reads?(state: State): Named[];
  /** Whether somebody still has to act on the card. If no actor or voter is awaited, the card waits for the GM. */
  waits?(state: State): boolean;
  actorsAwaited?(state: State): Named[];
  votersAwaited?(state: State): Voter[];
  /** A waiting card does not wait for an actor that has been deleted, nor for anyone who is away (X5). */
  withoutAbsentees?(state: State, sheets: ActorLookups): State;
}

export const CARD_RULES: { [Type in CardType]: CardRules<CardStates[Type]> } = {
  save: {
    save: (save) => save,
    speaker: ({ thrower }) => thrower,
    links: ({ group }) => [group],
    concerns: ({ thrower }) => [thrower],
    waits: ({ status }) => status === "open",
    actorsAwaited: ({ thrower }) => [thrower],
    withoutAbsentees: (save, { actor }) => (actor(save.thrower.uuid) ? save : { ...save, status: "void" }),
  },

  consequence: {
    save: ({ resist }) => resist,
    links: ({ causes, escalates, group }) => [...causes.map(({ save }) => save), escalates, group],
    concerns: ({ declared, parties }) => [...declared.targets, ...parties],
    reads: ({ declared: { tick } }) => (tick ? [tick.holder] : []),
    waits: isPending,
    actorsAwaited({ status, resist, parties }) {
      if (status === "resisting") return [resist.thrower];
      return status === "open" ? parties.filter(({ answer }) => answer === "waiting") : [];
    },
    withoutAbsentees(state, { actor }) {
      const parties = state.parties.filter(
        ({ uuid, answer }) => actor(uuid) && (answer !== "waiting" || !actor(uuid)?.away),
      );
      const hasLostResister =
        parties.length < state.parties.length &&
        state.status === "resisting" &&
        !isAmong(parties, state.resist.thrower);
      return hasLostResister ? { ...state, parties, status: "open", resist: null } : { ...state, parties };
    },
  },

  proposal: {
    speaker: ({ learner }) => learner,
    links: ({ save }) => [save],
    concerns: ({ learner }) => [learner],
    waits: ({ status }) => status === "open",
    votersAwaited: ({ voters }) => voters.filter(({ vote }) => vote === "waiting"),
    withoutAbsentees: (state, { actor, isAway }) => ({
      ...state,
      voters: state.voters.filter(({ seat, vote }) => vote !== "waiting" || !isAway(seat)),
      status: actor(state.learner.uuid) ? state.status : "retracted",
    }),
  },

  clock: { links: ({ item, tick }) => [item, tick], reads: ({ holder }) => [holder] },
  scene: {},
  news: {},
  rest: { concerns: ({ rested }) => rested, reads: ({ rested }) => rested },
};
