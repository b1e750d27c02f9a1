// A card's buttons depend on other cards and on actors, and Foundry does not render it again when those change. Only
// the cards that a change can alter are rendered, so the cost does not grow with the number of waiting cards.
import { seenNow } from "../../commands/shown.ts";
import { keepAtBottom } from "../../foundry/chat-log.ts";
import { actorAt } from "../../foundry/system.ts";
import { isUnanswered, unansweredToList } from "../../rules/consequence/following.ts";
import { gritToResist } from "../../rules/consequence/resisting.ts";
import { type Card, linksOf, saveOn } from "../../rules/model/cards.ts";
import { actorsNamedBy, cardsNamedBy } from "../../rules/model/commands.ts";
import { PLAN_WITHIN } from "../../ui/follower.ts";
import { CARDS_WITH_OFFERS } from "../../views/gains.ts";
import { linkedTo, readerIds, waitingIds } from "../../world/card-index.ts";
import { type Change, onChange } from "../../world/changes.ts";
import { unfinishedPlan } from "../../world/plans.ts";
import { leadOf } from "../cards/call.ts";
import { cardElement } from "../cards/element.ts";
import { ownWelcome, WORLD_WELCOME } from "../cards/welcome.ts";
import { cardElementsOf, renderedIds } from "./elements.ts";
import { morphCard } from "./rendering.ts";

const due = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

async function rerender(ids: Iterable<string>): Promise<void> {
  const seen = seenNow();
  const withLeads = new Set([...ids].flatMap((id) => [id, leadOf(id, seen)]));
  const messages = [...withLeads].flatMap((id) => (cardElementsOf(id).length && game.messages.get(id)) || []);
  if (messages.length) keepAtBottom();
  for (const message of messages) {
    const fresh = await cardElement(message);
    if (fresh)
      for (const old of cardElementsOf(message.id))
        morphCard(message, old, fresh.cloneNode(true) as HTMLElement);
  }
}

/** Each character's Grit state when their waiting cards were last rendered, to detect a change that matters. */
const gritShownOnCards = new Map<string, { toResist: string; justGainedFor: string }>();

/** The cards whose Resist buttons are affected by a change in this character's Grit. */
function affectedByGritOf(uuid: string): string[] {
  const seen = seenNow();
  const before = gritShownOnCards.get(uuid);
  const now = {
    toResist: gritToResist(uuid, seen),
    justGainedFor: seen.actor(uuid)?.justGainedFor ?? "",
  };
  gritShownOnCards.set(uuid, now);
  if (before?.toResist !== now.toResist) return waitingIds(uuid);
  return [before.justGainedFor, now.justGainedFor].flatMap(linkedTo);
}

const partiesOf = ({ type, state }: Card) =>
  type === "consequence" ? state.parties.map(({ uuid }) => uuid) : [];

/** A player's welcome cards, which offer Make my character until theirs is made. */
const greeting = (uuid: string) =>
  !game.user.isGM && actorAt(uuid)?.isOwner ? [WORLD_WELCOME, ownWelcome()] : [];

/** S2: the unrolled Saves, when a situation changes, since its difficulty may count in them. */
const madeIn = (uuid: string) =>
  actorAt(uuid)?.type === "situation"
    ? seenNow()
        .waiting()
        .flatMap((card) => (saveOn(card) ? card.id : []))
    : [];

/** The cards to render when an actor changes, since a GM's cards offer its threats, clocks and prompts. */
function offeringFrom(uuid: string): string[] {
  if (!game.user.isGM) return [];
  if (actorAt(uuid)?.type === "character") return recentlyUnanswered();
  const seen = seenNow();
  const recent = seen.latest(CARDS_WITH_OFFERS).filter(({ type }) => type === "save");
  return [...recent, ...unansweredToList(seen)].map(({ id }) => id);
}

function recentlyUnanswered(): string[] {
  const seen = seenNow();
  return seen.latest(CARDS_WITH_OFFERS).flatMap((card) => (isUnanswered(card, seen) ? card.id : []));
}

function affectedBy(change: Change): string[] {
  if ("all" in change) return renderedIds();
  if ("actor" in change)
    return [affectedByGritOf, readerIds, madeIn, offeringFrom, greeting].flatMap((find) =>
      find(change.actor),
    );
  if ("outbox" in change) return actorsNamedBy(change.outbox).flatMap(affectedByGritOf);
  if ("dealt" in change) return [change.dealt];
  if (!("card" in change)) return [];
  const { card } = change;
  const kin = [...linksOf(card).flatMap((link) => [link, ...linkedTo(link)]), ...linkedTo(card.id)];
  // X9: what has just been declared is no longer offered as a prompt.
  const prompting = card.type === "consequence" && game.user.isGM ? recentlyUnanswered() : [];
  return [...kin, ...prompting, ...partiesOf(card).flatMap(affectedByGritOf)].filter((id) => id !== card.id);
}

function refreshAffected(change: Change): void {
  // A card that this user has just clicked, or whose dice have just stopped, is rendered before the next frame.
  if ("outbox" in change) queueMicrotask(() => void rerender(cardsNamedBy(change.outbox)));
  if ("unveiled" in change) void rerender([change.card.id]);
  for (const id of affectedBy(change)) due.add(id);
  clearTimeout(timer);
  if (!due.size) return;
  timer = setTimeout(
    () => {
      const ids = [...due];
      due.clear();
      void rerender(ids);
    },
    unfinishedPlan() ? PLAN_WITHIN : 0,
  );
}

export function keepCardsCurrent(): void {
  for (const uuid of new Set(seenNow().waiting().flatMap(partiesOf))) affectedByGritOf(uuid);
  onChange(refreshAffected);
  // A call shows a GM the buttons for each row while no player is connected.
  Hooks.on("userConnected", () => {
    if (game.user.isGM) void rerender(waitingIds().filter((id) => game.messages.get(id)?.type === "save"));
  });
}
