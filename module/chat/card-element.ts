import { shownSnapshot } from "../api/actions.ts";
import { cardAt } from "../apps/controls.ts";
import { isNewerWorld } from "../data/format.ts";
import { claimedCard } from "../documents/cards.ts";
import { isRolling } from "../documents/rolling.ts";
import { cardAsSeen } from "../documents/snapshot.ts";
import { newElement } from "../foundry/dom.ts";
import { iconPath, SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { listed, t } from "../foundry/words.ts";
import type { Card } from "../rules/cards.ts";
import { isStillFull } from "../rules/clocks/announcing.ts";
import { callOf } from "../rules/save/calls.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { callCard } from "./call-card.ts";
import { consequenceCard } from "./consequence-card.ts";
import { gistFor } from "./folding.ts";
import { proposalCard } from "./proposal-card.ts";
import { restCard } from "./rest-card.ts";
import { saveCard, saveView } from "./save-card.ts";

type Message = ChatMessage.Implementation;

/** A roll stays readable after its author has lost the character, though nothing can follow from it. */
async function untrustedMarkup(message: Message, snapshot: Snapshot): Promise<string | undefined> {
  const claimed = claimedCard(message);
  const card = claimed && cardAsSeen(claimed, snapshot);
  if (card?.type !== "save" || card.state.status !== "rolled") return card && render("cards/untrusted", {});
  const disowned = t("FG.Notice.Disowned", {
    user: message.author?.name ?? "",
    name: card.state.thrower.name,
  });
  return render("cards/save", {
    save: await saveView(card.id, card.state, snapshot),
    disowned,
  });
}

function viewOf(card: Card, snapshot: Snapshot): object | Promise<object> {
  if (card.type === "save") return saveCard(card.id, card.state, snapshot);
  if (card.type === "proposal") return proposalCard(card.id, card.state, snapshot);
  if (card.type === "consequence") return consequenceCard(card.id, card.state, snapshot);
  if (card.type === "rest") return restCard(card.id, card.state, snapshot);
  if (card.type === "scene") return { title: listed(card.state.situations) };
  return { ...card.state, emptied: !isStillFull(card, snapshot) };
}

async function markupFor(message: Message): Promise<string | undefined> {
  if (message.type === "welcome")
    return render("cards/welcome", { isGM: game.user.isGM, img: iconPath("journal") });
  const snapshot = shownSnapshot();
  const card = snapshot.card(message.id ?? "");
  if (!card) return untrustedMarkup(message, snapshot);
  const call = callOf(card.id, snapshot);
  const isLead = call[0]?.id === card.id;
  const body = isLead
    ? render("cards/call", await callCard(call, snapshot))
    : render(`cards/${card.type}`, await viewOf(card, snapshot));
  return (await body) + (await gistFor(isLead ? call : [card], snapshot));
}

/** The card of a message as this user may see it now, if it has one. It has no listeners yet. */
export async function cardElement(message: Message): Promise<HTMLElement | undefined> {
  // Foundry draws a private or blind roll for everyone, and leaves the hiding to the card.
  const innerHTML = message.isContentVisible && !isNewerWorld() ? await markupFor(message) : undefined;
  if (!innerHTML) return undefined;
  const element = newElement("div", { className: `${SYSTEM} fg-card`, innerHTML, tabIndex: -1 });
  element.dataset.card = message.id ?? "";
  // They would be those of a roll that is stuck.
  for (const buttons of element.querySelectorAll(".fg-buttons"))
    if (isRolling(cardAt(buttons))) buttons.remove();
  return element;
}
