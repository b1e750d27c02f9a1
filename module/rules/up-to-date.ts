// A waiting card depends on the sheets, which can change without a command. Rules and screens all read it through
// `upToDate`, which brings it up to date. The card's next write stores that state.
import type { ActorLookups } from "./model/card-types.ts";
import { type Card, saveOn, waits, withoutAbsentees, withSave } from "./model/cards.ts";
import { clockAt, isClockPublic } from "./model/clock.ts";
import { currentTerms } from "./save/entries.ts";

/** X2: a waiting consequence names its clock once the players can see that clock. */
function withTickShown(card: Card, { actor }: ActorLookups): Card {
  if (card.type !== "consequence" || !card.state.declared.tick?.secret) return card;
  const { declared } = card.state;
  const tick = card.state.declared.tick;
  const holder = actor(tick.holder.uuid);
  const clock = clockAt({ actor: tick.holder.uuid, item: tick.id }, actor);
  if (!holder || !clock || !isClockPublic(holder, clock)) return card;
  return { ...card, state: { ...card.state, declared: { ...declared, tick: { ...tick, secret: false } } } };
}

export function upToDate(stored: Card, sheets: ActorLookups): Card {
  if (!waits(stored)) return stored;
  const card = withTickShown(withoutAbsentees(stored, sheets), sheets);
  const save = saveOn(card);
  return save?.status === "open" ? withSave(card, currentTerms(save, sheets)) : card;
}
