// A waiting card depends on the sheets, which can change without a command. Rules and screens all read it through
// `current`, which brings it up to date. The card's next write stores that state.
import type { Sheets } from "./card-types.ts";
import { type Card, saveOn, waits, withoutAbsentees, withSave } from "./cards.ts";
import { currentTerms } from "./save/entries.ts";

export function current(stored: Card, sheets: Sheets): Card {
  if (!waits(stored)) return stored;
  const card = withoutAbsentees(stored, sheets);
  const save = saveOn(card);
  return save?.status === "open" ? withSave(card, currentTerms(save, sheets)) : card;
}
