// How each type of card is rendered and folded. Its template is templates/cards/TYPE.hbs.
import { listed, t } from "../../foundry/words.ts";
import { isUnanswered } from "../../rules/consequence/following.ts";
import type { CardType } from "../../rules/model/card-types.ts";
import type { Card } from "../../rules/model/cards.ts";
import { isStillFull } from "../../rules/scene/full-clocks.ts";
import type { Seen } from "../../world/seen.ts";
import { saveTitle } from "../../world/titles.ts";
import { verdictOf } from "./call.ts";
import { clockCard } from "./clock.ts";
import { consequenceCard, filledBy } from "./consequence.ts";
import { newsCard } from "./news.ts";
import { proposalCard } from "./proposal.ts";
import { restCard } from "./rest.ts";
import { followedFrom, lessonView, saveCard } from "./save.ts";

interface CardLooks<C extends Card> {
  /** The data for the card's template. */
  view(card: C, seen: Seen): object | Promise<object>;
  /** Whether the card stays unfolded because this user can still act on it, although it waits for nobody. */
  staysOpen?(card: C, seen: Seen): boolean;
  /** Adds to or overrides the folded line's title and status. `all` are the cards that fold together with this one. */
  gist?(card: C, seen: Seen, all: readonly Card[]): object;
}

const teaches = (save: string, seen: Seen) => !seen.sender.isGM && lessonView(save, seen) !== false;

const CARD_LOOKS: { [Type in CardType]: CardLooks<Card & { type: Type }> } = {
  save: {
    view: ({ id, state }, seen) => saveCard(id, state, seen),
    staysOpen: (card, seen) =>
      card.state.status === "cast" || (seen.sender.isGM ? isUnanswered(card, seen) : teaches(card.id, seen)),
    gist: (card, seen, all) => ({
      ...verdictOf(card),
      // The message of a single Save names its thrower already.
      ...(all.length === 1 && { title: saveTitle(card.state) }),
      note: [card === all[0] && card.state.attempt, ...followedFrom(card.id, seen)]
        .filter(Boolean)
        .join(" → "),
    }),
  },
  consequence: {
    view: ({ id, state }, seen) => consequenceCard(id, state, seen),
    gist: ({ id, state }, seen) => ({ ...(state.gain && { tone: "" }), note: filledBy(id, state, seen) }),
  },
  proposal: {
    view: ({ id, state }, seen) => proposalCard(id, state, seen),
    staysOpen: ({ state }, seen) => teaches(state.save, seen),
  },
  clock: {
    view: clockCard,
    gist: (card, seen) => (isStillFull(card, seen) ? {} : { label: t("FG.Clock.NoLonger"), tone: "" }),
  },
  scene: { view: ({ state }) => ({ title: listed(state.situations), summary: state.summary }) },
  news: { view: ({ state }) => newsCard(state) },
  rest: { view: ({ id, state }, seen) => restCard(id, state, seen) },
};

export const rendererOf = ({ type }: Card): CardLooks<Card> => CARD_LOOKS[type];
