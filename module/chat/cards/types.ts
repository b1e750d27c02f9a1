// How each type of card is rendered and folded. Its template is templates/cards/TYPE.hbs.
import { listed, t } from "../../foundry/words.ts";
import type { CardType } from "../../rules/card-types.ts";
import type { Card } from "../../rules/cards.ts";
import { isStillFull } from "../../rules/clocks/announcing.ts";
import { isUnanswered } from "../../rules/consequence/following.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { saveTitle } from "../../world/titles.ts";
import { verdictOf } from "./call.ts";
import { clockCard } from "./clock.ts";
import { consequenceCard } from "./consequence.ts";
import { proposalCard } from "./proposal.ts";
import { restCard } from "./rest.ts";
import { followedFrom, lessonView, saveCard } from "./save.ts";

interface CardLooks<C extends Card> {
  /** The data for the card's template. */
  view(card: C, snapshot: Snapshot): object | Promise<object>;
  /** Whether the card stays unfolded because this user can still act on it, although it waits for nobody. */
  staysOpen?(card: C, snapshot: Snapshot): boolean;
  /** Adds to or overrides the folded line's title and status. `all` are the cards that fold together with this one. */
  gist?(card: C, snapshot: Snapshot, all: readonly Card[]): object;
}

const teaches = (save: string, snapshot: Snapshot) =>
  !snapshot.sender.isGM && lessonView(save, snapshot) !== false;

const CARD_LOOKS: { [Type in CardType]: CardLooks<Card & { type: Type }> } = {
  save: {
    view: ({ id, state }, snapshot) => saveCard(id, state, snapshot),
    staysOpen: (card, snapshot) =>
      card.state.status === "cast" ||
      (snapshot.sender.isGM ? isUnanswered(card, snapshot) : teaches(card.id, snapshot)),
    gist: (card, snapshot, all) => ({
      ...verdictOf(card),
      // The message of a single Save names its thrower already.
      ...(all.length === 1 && { title: saveTitle(card.state) }),
      note: [card === all[0] && card.state.attempt, ...followedFrom(card.id, snapshot)]
        .filter(Boolean)
        .join(" → "),
    }),
  },
  consequence: {
    view: ({ id, state }, snapshot) => consequenceCard(id, state, snapshot),
    gist: ({ state }) => (state.gain ? { tone: "" } : {}),
  },
  proposal: {
    view: ({ id, state }, snapshot) => proposalCard(id, state, snapshot),
    staysOpen: ({ state }, snapshot) => teaches(state.save, snapshot),
  },
  clock: {
    view: clockCard,
    gist: (card, snapshot) =>
      isStillFull(card, snapshot) ? {} : { label: t("FG.Clock.NoLonger"), tone: "" },
  },
  scene: { view: ({ state }) => ({ title: listed(state.situations), summary: state.summary }) },
  rest: { view: ({ id, state }, snapshot) => restCard(id, state, snapshot) },
};

export const looksOf = ({ type }: Card): CardLooks<Card> => CARD_LOOKS[type];
