// A card that still waits depends on the sheets, which can change without a command. Every rule and every screen
// reads it through `current`, and its next write stores it so.
import { isAmong } from "./actors.ts";
import { type Card, saveOn, withSave } from "./cards.ts";
import { currentTerms } from "./save/entries.ts";
import type { Snapshot } from "./snapshot.ts";
import { waits } from "./waiting.ts";

type Sheets = Pick<Snapshot, "actor" | "isAway">;

/** Nothing waits for an actor that has been deleted, nor for the answer of one who is away (X5). */
function withoutTheGone(card: Card, { actor: find, isAway }: Sheets): Card {
  if (card.type === "proposal") {
    const voters = card.state.voters.filter(({ seat, vote }) => vote !== "waiting" || !isAway(seat));
    const status = find(card.state.learner.uuid) ? card.state.status : "retracted";
    return { ...card, state: { ...card.state, voters, status } };
  }
  if (card.type === "save")
    return find(card.state.thrower.uuid) ? card : { ...card, state: { ...card.state, status: "void" } };
  if (card.type !== "consequence") return card;
  const { state } = card;
  const parties = state.parties.filter(
    ({ uuid, answer }) => find(uuid) && (answer !== "waiting" || !find(uuid)?.away),
  );
  if (parties.length === state.parties.length) return card;
  const isAbandoned = state.status === "resisting" && !isAmong(parties, state.resist.thrower);
  return {
    ...card,
    state: isAbandoned ? { ...state, parties, status: "open", resist: null } : { ...state, parties },
  };
}

export function current(stored: Card, sheets: Sheets): Card {
  if (!waits(stored)) return stored;
  const card = withoutTheGone(stored, sheets);
  const save = saveOn(card);
  return save?.status === "open" ? withSave(card, currentTerms(save, sheets.actor)) : card;
}

/** The actors whose sheets a card follows: those of its open Save, the holder of its clock, or those who rested. */
export function actorsReadBy(card: Card): string[] {
  if (card.type === "rest") return card.state.rested.map(({ uuid }) => uuid);
  const save = saveOn(card);
  const clock = card.type === "clock" ? card.state : card.type === "consequence" && card.state.declared.tick;
  const terms =
    save?.status === "open"
      ? [save.thrower, ...save.foes, ...save.entries.flatMap((it) => it.holder ?? [])]
      : [];
  return [...terms, ...(clock ? [clock.holder] : [])].map(({ uuid }) => uuid);
}
