import { isAnswered, keptOn } from "../commands/forecast.ts";
import { isChatInSight } from "../foundry/chat-log.ts";
import { iconPath } from "../foundry/system.ts";
import { listed, plural, t } from "../foundry/words.ts";
import { refusalOf } from "../rules/basics/refusal.ts";
import { lessonOf } from "../rules/character/learning.ts";
import { awaitingSender, unansweredToList } from "../rules/consequence/following.ts";
import { objectionTo } from "../rules/decide.ts";
import {
  actorsAwaited,
  type Card,
  isForGMToAnswer,
  type SaveCard,
  saveOn,
  votersAwaited,
} from "../rules/model/cards.ts";
import { GM_SEAT } from "../rules/model/proposal.ts";
import { callOf, failedInCall, hasFailed } from "../rules/save/calls.ts";
import { cardsAbout } from "../world/lately.ts";
import type { Seen } from "../world/seen.ts";
import { cardTitle, statusOf } from "../world/titles.ts";
import { answerButtons, rollButtons, voteButtons } from "./answers.ts";
import { type Button, offer } from "./buttons.ts";
import { costLines } from "./costs.ts";
import { promptsView } from "./prompts.ts";
import { stakesButtons, stakesView, threatsAfterFailures } from "./threats.ts";

function namesAwaited(card: Card): string[] {
  const voters = votersAwaited(card).map(({ seat, name }) => (seat === GM_SEAT ? t("FG.TheGM") : name));
  return [...actorsAwaited(card).map(({ name }) => name), ...voters];
}

/** One user's list shows only this many of its latest cards, so that it stays short and quick to render. */
const MOST_SHOWN = 6;

const rowOf = (card: Card, note: string) => ({
  id: card.id,
  img: iconPath(card.type),
  title: cardTitle(card),
  note,
});

/** A card's status text. For an open consequence that awaits this user, the text says how they can answer. */
function statusFor(card: Card, seen: Seen): string {
  if (isAnswered(card, seen)) return t("FG.Post.Waits");
  if (card.type === "save" && card.state.rival && card.state.status === "open")
    return t("FG.Contest.Challenged", { name: card.state.rival.name });
  const isOpen = card.type === "consequence" && card.state.status === "open";
  const own = isOpen ? actorsAwaited(card).filter(({ uuid }) => seen.actor(uuid)?.owned) : [];
  if (!own.length) return statusOf(card);
  const mayResist = own.some(
    ({ uuid: actor }) => !objectionTo({ action: "resist", card: card.id, draft: { actor } }, seen),
  );
  return t(mayResist ? "FG.Waiting.AcceptOrResist" : "FG.Waiting.Accept");
}

/** The row for a card that does not wait for this user. Its note says if a Fact can be proposed from it (S6). */
export function outcomeRow(card: Card, seen: Seen) {
  const kept = keptOn(card.id, seen);
  if (kept) {
    const result = kept.save && statusOf({ id: card.id, type: "save", state: kept.save });
    return rowOf(card, [result, t("FG.Post.Waits")].filter(Boolean).join(" · "));
  }
  const teaches = !refusalOf(() => lessonOf(card.id, seen));
  const save = saveOn(card);
  const notes = [
    card.type !== "save" && save && statusOf({ id: card.id, type: "save", state: save }),
    statusOf(card),
    teaches && t("FG.Learn.Write"),
  ];
  return rowOf(card, notes.filter(Boolean).join(" · "));
}

/** The row for the latest card about this character, for a player whose chat may be out of sight. */
export const latestRows = (actor: string, waiting: readonly { id: string }[], seen: Seen) =>
  cardsAbout(actor, seen, 1)
    .filter((card) => !waiting.some(({ id }) => id === card.id))
    .map((card) => outcomeRow(card, seen));

/** A row for every waiting card and each recent failure or Seven, with the names of those it waits for. */
export function waitingForAnyone(seen: Seen) {
  const cards = [...seen.waiting(), ...unansweredToList(seen)];
  const rows = cards.map((card) => {
    const names = namesAwaited(card);
    return rowOf(
      card,
      t("FG.Waiting.For", { status: statusOf(card), names: names.length ? listed(names) : t("FG.TheGM") }),
    );
  });
  return { rows, more: false };
}

/** The rows for cards that wait for this user. Only the cards that will be shown are read. */
export function waitingList(ids: readonly string[], seen: Seen) {
  const shown = ids.slice(-MOST_SHOWN).flatMap((id) => seen.card(id) ?? []);
  return {
    rows: shown.map((card) => rowOf(card, statusFor(card, seen))),
    more: ids.length > MOST_SHOWN && plural("FG.Waiting.More", ids.length - MOST_SHOWN),
  };
}

/** The buttons with which this user can answer a card in one click. */
function answersTo(card: Card, seen: Seen): Button[] {
  const save = saveOn(card);
  if (card.type === "proposal") return voteButtons(card.id, seen);
  if (save?.status === "open") return rollButtons(card.id, save, seen);
  if (card.type !== "consequence") return [];
  const own = actorsAwaited(card).filter(({ uuid }) => seen.actor(uuid)?.owned);
  return own.flatMap(({ uuid, name }) =>
    answerButtons(card.id, card.state, uuid, seen).buttons.map((button) =>
      own.length > 1 ? { ...button, label: t("FG.Summary.Line", { who: name, what: button.label }) } : button,
    ),
  );
}

/** What the GM can do in one click after a failure or a Seven. Only the latest has every offer, to keep the list short. */
function offersAfter(card: SaveCard, isLatest: boolean, seen: Seen) {
  // A call's failures are answered together.
  const failed = hasFailed(card.state) ? failedInCall(callOf(card.id, seen), seen) : [];
  const saves = failed.length ? failed : [card];
  const hasStakes = hasFailed(card.state) && saves[0]?.id === card.id;
  const stakes = hasStakes ? stakesButtons(saves, seen).map((it) => ({ ...it, look: undefined })) : [];
  const letGo = offer(seen, { action: "letGo", card: card.id }, t("FG.Declare.LetGo"), {
    icon: "wind",
    look: "quiet",
  });
  if (!isLatest) return { buttons: [...stakes, ...letGo] };
  const { offers, prepared } = threatsAfterFailures(saves, seen);
  return {
    buttons: stakes,
    offers,
    prompts: promptsView(saves, prepared, seen),
    isOnCard: isChatInSight(),
    quiet: letGo,
  };
}

/** Adds the terms, costs and answer buttons to each row that waits for this user. */
export function withAnswers<List extends { rows: { id: string }[] }>(list: List, seen: Seen): List {
  const own = awaitingSender(seen);
  const latest = own.findLast(isForGMToAnswer);
  const rows = list.rows.map((row) => {
    const card = own.find(({ id }) => id === row.id);
    const save = card && saveOn(card);
    const terms = save?.status === "open" && { attempt: save.attempt, stakes: stakesView([save], seen) };
    const declared = card?.type === "consequence" && card.state.status !== "resisted" && card.state.declared;
    const costs = declared && [declared.harm && declared.text, ...costLines(declared)].filter(Boolean);
    if (card && isForGMToAnswer(card)) return { ...row, ...offersAfter(card, card.id === latest?.id, seen) };
    return { ...row, ...terms, costs, buttons: card && answersTo(card, seen) };
  });
  return { ...list, rows };
}
